<!-- @component The counts of added, changed and unchanged rows, and of rows that set a stock or a balance. -->
<script lang="ts">
  import type { ImportCounts } from "@/lib/api";
  import { Stat } from "@/lib/components";
  import { formatCount, t } from "@/lib/i18n";
  import type { ImportEntityType } from "./fields";

  let { entityType, counts }: { entityType: ImportEntityType; counts: ImportCounts } = $props();
</script>

<div class="counts" data-counts>
  <Stat label={t("import-added")} value={formatCount(counts.added)} tone={counts.added > 0 ? "success" : undefined} />
  <Stat
    label={t("import-changed")}
    value={formatCount(counts.changed)}
    tone={counts.changed > 0 ? "info" : undefined}
  />
  <Stat label={t("import-unchanged")} value={formatCount(counts.unchanged)} />
  <Stat label={t(`import-figures-${entityType}`)} value={formatCount(counts.figures_set)} />
</div>

<style>
  .counts {
    display: grid;
    grid-template-columns: repeat(4, auto);
    gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--background);
  }
</style>
