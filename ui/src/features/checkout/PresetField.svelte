<!-- @component A task pane's default-focus input. It shows `preset`, selected, until the user edits it. -->
<script lang="ts">
  import { TextField } from "@/lib/components";

  interface Props {
    label: string;
    hideLabel?: boolean;
    kind?: "money" | "number" | "text";
    suffix?: string;
    preset?: string;
    inputText: string | undefined;
    input?: HTMLInputElement;
  }

  let { kind = "money", preset = "", inputText = $bindable(), input = $bindable(), ...restProps }: Props = $props();
  let lastPreset: string | undefined;

  $effect(() => {
    if (inputText !== undefined) return;
    lastPreset = preset;
    input?.setSelectionRange(0, preset.length);
  });

  /** The scanner handler reverts a scan with a synthetic input event, which must leave the field unedited. */
  function handleScanRevert(event: Event): void {
    if (!event.isTrusted && input?.value === lastPreset) inputText = undefined;
  }
</script>

<!-- `inputmode="none"` suppresses the system's on-screen keyboard, which would cover the keypad. -->
<TextField
  {kind}
  {...restProps}
  large
  data-default-focus
  inputmode={kind === "text" ? "text" : "none"}
  oninput={handleScanRevert}
  bind:value={() => inputText ?? preset, (text) => (inputText = text)}
  bind:input
/>
