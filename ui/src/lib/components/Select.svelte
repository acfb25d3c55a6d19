<!-- @component A labelled drop-down whose values may be of any type. Its keys match those of a native select. -->
<script lang="ts" generics="Value">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import { Select } from "bits-ui";
  import { attachSnapshotSource, type RestoreControl } from "./controlSnapshots";
  import FormField from "./FormField.svelte";
  import SelectPopup from "./SelectPopup.svelte";

  interface Props {
    label: string;
    /** The control is blank while no option has this value. */
    value: Value;
    options: readonly { value: Value; label: string }[];
    hint?: string;
    hideLabel?: boolean;
    disabled?: boolean;
    onchange?: (value: Value) => void;
  }

  let { label, value = $bindable(), options, hint, hideLabel, disabled, onchange }: Props = $props();
  let isOpen = $state(false);
  let trigger = $state<HTMLElement | null>(null);
  let highlightedIndex = -1;

  // Bits UI's values are strings, so each option is identified by its index.
  const items = $derived(options.map((option, index) => ({ value: String(index), label: option.label })));
  const selectedIndex = $derived(options.findIndex((option) => option.value === value));

  function setValue(nextValue: Value): void {
    if (nextValue === value) return;
    value = nextValue;
    onchange?.(nextValue);
  }

  function selectIndex(index: number): void {
    const option = options[index];
    if (option) setValue(option.value);
  }

  /** Arrow keys, Home and End change the value while the list is closed. Tab accepts the highlighted option. */
  function handleKeydown(event: KeyboardEvent): void {
    if (isOpen && event.key === "Tab") selectIndex(highlightedIndex);
    if (isOpen || event.altKey) return;
    const indexByKey: Partial<Record<string, number>> = {
      ArrowUp: selectedIndex - 1,
      ArrowLeft: selectedIndex - 1,
      ArrowDown: selectedIndex + 1,
      ArrowRight: selectedIndex + 1,
      Home: 0,
      End: options.length - 1,
    };
    const index = indexByKey[event.key];
    if (index === undefined) return;
    // This also skips Bits UI's handler, which would open the list.
    event.preventDefault();
    selectIndex(index);
  }

  /** A scan's characters act as typeahead, which the scanner handler must be able to revert. */
  function takeSnapshot(): RestoreControl {
    const savedValue = value;
    return () => setValue(savedValue);
  }
</script>

<FormField {label} {hint} {hideLabel}>
  {#snippet children(controlProps)}
    <Select.Root
      type="single"
      {items}
      {disabled}
      bind:open={isOpen}
      bind:value={() => items[selectedIndex]?.value ?? "", (itemValue) => selectIndex(Number.parseInt(itemValue))}
    >
      <Select.Trigger {...controlProps} onkeydown={handleKeydown} bind:ref={trigger}>
        {#snippet child({ props })}
          <button {...props} class="control row" {@attach attachSnapshotSource(takeSnapshot)}>
            <span class="grow truncate">{options[selectedIndex]?.label}</span>
            <ChevronDown size={18} class="muted" />
          </button>
        {/snippet}
      </Select.Trigger>
      <SelectPopup {label} {items} {trigger} onhighlight={(index) => (highlightedIndex = index)} />
    </Select.Root>
  {/snippet}
</FormField>

<style>
  button {
    gap: 6px;
    text-align: start;
  }
</style>
