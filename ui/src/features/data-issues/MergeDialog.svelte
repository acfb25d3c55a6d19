<!-- @component Prompts for which of two duplicates to keep, and merges the other into it. -->
<script lang="ts" module>
  export interface MergeCandidate {
    value: string;
    label: string;
    hint: string;
  }
</script>

<script lang="ts">
  import { runCommand } from "@/lib/api";
  import { FormDialog, Notice, RadioGroup, showToast } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let {
    entityType,
    candidates,
    onclose,
  }: { entityType: "products" | "customers"; candidates: [MergeCandidate, MergeCandidate]; onclose: () => void } =
    $props();
  let keptId = $derived(candidates[0].value);

  async function mergeDuplicates(): Promise<void> {
    const [first, second] = candidates;
    const kept = keptId === first.value ? first : second;
    const duplicate = kept === first ? second : first;
    const command = entityType === "products" ? "merge_products" : "merge_customers";
    await runCommand(command, { survivor: keptId, duplicate: duplicate.value });
    showToast(t("attention-merged", { name: kept.label }));
  }
</script>

<FormDialog
  title={t(`attention-merge-${entityType}`)}
  submitLabel={t("attention-merge")}
  onsubmit={mergeDuplicates}
  {onclose}
>
  <RadioGroup label={t("attention-which")} options={candidates} bind:value={keptId} />
  <Notice>{t(`attention-merge-${entityType}-text`)}</Notice>
</FormDialog>
