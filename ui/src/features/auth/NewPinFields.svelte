<!-- @component A new PIN and its confirmation. The form is invalid until they match. -->
<script lang="ts">
  import { TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";

  /** `blankHint` makes the PIN optional, and explains what a blank one means. */
  let { label, value = $bindable(), blankHint }: { label: string; value: string; blankHint?: string } = $props();
  let confirmation = $state("");
  let input = $state<HTMLInputElement>();
  const mismatchMessage = $derived(confirmation === value ? "" : t("pin-differs"));

  $effect(() => input?.setCustomValidity(mismatchMessage));
</script>

<div class="columns">
  <TextField {label} kind="pin" hint={blankHint ?? t("pin-hint")} required={!blankHint} bind:value />
  <TextField
    label={t("pin-again")}
    kind="pin"
    error={confirmation.length >= value.length ? mismatchMessage : undefined}
    bind:value={confirmation}
    bind:input
  />
</div>
