<!-- @component Prompts for an item's price, or for which product it is. -->
<script lang="ts">
  import LinkIcon from "@lucide/svelte/icons/link";
  import type { ProductView } from "@/lib/api";
  import { Button, ErrorNotice, Notice, TextField } from "@/lib/components";
  import { getProductName, getUnitName, t } from "@/lib/i18n";
  import Listbox from "../Listbox.svelte";
  import PresetField from "../PresetField.svelte";
  import PresetKeypad from "../PresetKeypad.svelte";
  import TaskPane from "../TaskPane.svelte";
  import type { ItemEntryController } from "./itemEntry";
  import type { ItemPrompt } from "./itemPrompt.svelte";
  import LinkCodePane from "./LinkCodePane.svelte";
  import ProductRow from "./ProductRow.svelte";

  interface Props {
    prompt: ItemPrompt;
    itemEntry: ItemEntryController;
    /** The number of prompts queued after this one. */
    remainingCount: number;
    onback: () => void;
  }

  let { prompt, itemEntry, remainingCount, onback }: Props = $props();
  let input = $state<HTMLInputElement>();
  const { reason, code, repeatedScans } = $derived(prompt);
  const product = $derived(reason.type === "needs_price" ? reason.product : undefined);
  const title = $derived(product ? getProductName(product) : t(code ? "sell-unknown" : "sell-new-item"));
  const note = $derived(
    repeatedScans.length > 0 ? t("sell-scanned-times", { code, count: repeatedScans.length + 1 }) : code,
  );

  const selectProduct = (selectedProduct: ProductView): void => itemEntry.resolveWithProduct(prompt, selectedProduct);
  const submitPrice = (): void => itemEntry.resolveWithPrice(prompt);
</script>

{#snippet notices()}
  <ErrorNotice error={prompt.error} />
  {#if remainingCount > 0}<Notice>{t("sell-more-questions", { count: remainingCount })}</Notice>{/if}
{/snippet}

{#if reason.type === "choose"}
  <TaskPane title={t("sell-which")} note={t("sell-which-text")} backLabel={t("sell-skip")} {onback}>
    {@render notices()}
    <Listbox id="ambiguous-products" label={t("sell-which")} items={reason.products} onselect={selectProduct}>
      {#snippet row(product)}<ProductRow {product} />{/snippet}
    </Listbox>
  </TaskPane>
{:else if prompt.isLinking}
  <LinkCodePane {code} error={prompt.error} {onback} onselect={selectProduct} />
{:else}
  <TaskPane {title} {note} backLabel={t("sell-skip")} {onback} onenter={submitPrice}>
    <PresetField
      label={t("sell-aspect-price")}
      suffix={product && product.unit !== "piece" ? `/${getUnitName(product.unit)}` : undefined}
      bind:inputText={prompt.price}
      bind:input
    />
    {#if !product}<TextField label={t(code ? "sell-name-optional" : "common-name")} bind:value={prompt.name} />{/if}
    {@render notices()}
    <PresetKeypad {input} bind:inputText={prompt.price} />
    {#if code}
      <Button icon={LinkIcon} shortcut="F9" onclick={() => (prompt.isLinking = true)}>{t("sell-link")}</Button>
    {/if}
    {#snippet footer()}
      <Button large wide variant="primary" shortcut="Enter" disabled={!prompt.price?.trim()} onclick={submitPrice}>
        {t("sell-add-to-cart")}
      </Button>
    {/snippet}
  </TaskPane>
{/if}
