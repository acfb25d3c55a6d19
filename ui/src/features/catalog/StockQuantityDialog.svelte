<!-- @component Prompts for the counted quantity of one product, with a keypad. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { ProductView } from "@/lib/api";
  import { FormDialog, KeypadLayout, TextField } from "@/lib/components";
  import { getProductName, getUnitName } from "@/lib/i18n";

  interface Props {
    product: ProductView;
    label: string;
    hint?: string;
    submitLabel?: string;
    /** Disables the submit button while the input is blank. */
    required?: boolean;
    onsubmit: (quantity: string) => Promise<void>;
    onclose: () => void;
    children?: Snippet;
  }

  let { product, label, hint, submitLabel, required = false, onsubmit, onclose, children }: Props = $props();
  let quantityText = $state("");
  let input = $state<HTMLInputElement>();
</script>

<FormDialog
  title={getProductName(product)}
  {submitLabel}
  disabled={required && quantityText.trim() === ""}
  onsubmit={() => onsubmit(quantityText)}
  {onclose}
>
  <KeypadLayout bind:value={quantityText} {input}>
    <TextField
      {label}
      {hint}
      kind="number"
      large
      suffix={getUnitName(product.unit)}
      bind:value={quantityText}
      bind:input
    />
  </KeypadLayout>
  {@render children?.()}
</FormDialog>
