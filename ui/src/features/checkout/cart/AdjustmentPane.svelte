<!-- @component Edits one cart line, or sets the cart's discount, total or note. -->
<script lang="ts">
  import Trash from "@lucide/svelte/icons/trash-2";
  import { Button, ErrorNotice } from "@/lib/components";
  import { getProductName, getUnitName, t } from "@/lib/i18n";
  import PresetField from "../PresetField.svelte";
  import PresetKeypad from "../PresetKeypad.svelte";
  import SegmentedControl from "../SegmentedControl.svelte";
  import TaskPane from "../TaskPane.svelte";
  import type { Adjustment, AdjustmentField } from "./adjustment.svelte";

  let { adjustment, onback }: { adjustment: Adjustment; onback: () => void } = $props();
  let input = $state<HTMLInputElement>();
  const { field, fields, line } = $derived(adjustment);
  const title = $derived(
    line ? getProductName(line) : t(adjustment.scope === "line" ? "sell-key-line" : "sell-whole-cart"),
  );
  const suffix = $derived.by(() => {
    if (field === "percent") return "%";
    return field === "quantity" && line ? getUnitName(line.unit) : undefined;
  });

  function selectField(nextField: AdjustmentField): void {
    adjustment.selectField(nextField);
    input?.focus();
  }
</script>

<TaskPane {title} {onback} onenter={() => adjustment.applyInput()}>
  <SegmentedControl
    label={t("sell-what-to-change")}
    options={fields.map((value) => ({ value, label: t(`sell-aspect-${value}`) }))}
    value={field}
    columns={fields.length / 2}
    onchange={selectField}
  />
  <PresetField
    label={t(`sell-field-${field}`)}
    kind={field === "note" ? "text" : suffix || field === "quantity" ? "number" : "money"}
    {suffix}
    preset={adjustment.currentText}
    bind:inputText={adjustment.inputText}
    bind:input
  />
  <ErrorNotice error={adjustment.error} />
  {#if field !== "note"}<PresetKeypad {input} bind:inputText={adjustment.inputText} />{/if}
  {#snippet footer()}
    {#if adjustment.scope === "line"}
      <Button large variant="danger" icon={Trash} onclick={() => adjustment.removeLine()}>{t("common-remove")}</Button>
    {/if}
    <Button large wide variant="primary" shortcut="Enter" onclick={() => adjustment.applyInput()}>
      {t("sell-apply")}
    </Button>
  {/snippet}
</TaskPane>
