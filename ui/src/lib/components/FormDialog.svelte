<!-- @component A form in a dialog, with Cancel and submit buttons. It closes when `onsubmit` succeeds. -->
<script lang="ts">
  import type { ComponentProps, Snippet } from "svelte";
  import { t } from "@/lib/i18n";
  import Button from "./Button.svelte";
  import Dialog from "./Dialog.svelte";
  import Form from "./Form.svelte";

  interface Props extends Omit<ComponentProps<typeof Dialog>, "footer"> {
    /** Return `false` to stay open. */
    onsubmit: () => unknown;
    /** Defaults to "Save". */
    submitLabel?: string;
    danger?: boolean;
    disabled?: boolean;
    /** Rendered at the start of the footer. */
    secondaryActions?: Snippet;
  }

  let {
    onsubmit,
    onclose,
    submitLabel,
    danger = false,
    disabled = false,
    secondaryActions,
    children,
    ...restProps
  }: Props = $props();
  const id = $props.id();
  let busy = $state(false);

  async function handleSubmit(): Promise<void> {
    if ((await onsubmit()) !== false) onclose();
  }
</script>

<Dialog {onclose} {...restProps}>
  <Form {id} onsubmit={handleSubmit} bind:busy>{@render children()}</Form>
  {#snippet footer()}
    {#if secondaryActions}<div class="row grow">{@render secondaryActions()}</div>{/if}
    <Button onclick={onclose}>{t("common-cancel")}</Button>
    <Button type="submit" form={id} variant={danger ? "danger" : "primary"} {busy} {disabled}>
      {submitLabel ?? t("common-save")}
    </Button>
  {/snippet}
</Dialog>
