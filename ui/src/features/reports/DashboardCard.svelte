<!-- @component A dashboard card, with a button that opens the full report. -->
<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { Snippet } from "svelte";
  import { Button } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let { title, onopen, legend, children }: { title: string; onopen: () => void; legend?: Snippet; children: Snippet } =
    $props();
</script>

<section class="panel">
  <div class="header row">
    <h2>{title}</h2>
    {@render legend?.()}
    <span class="grow"></span>
    <Button variant="quiet" icon={ChevronRight} label={t("reports-open", { title })} onclick={onopen} />
  </div>
  {@render children()}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    min-width: 0;
    padding: var(--space-1) 20px var(--space-4);
  }

  .header {
    position: relative;
    margin-right: -14px;
  }

  h2 {
    font-size: var(--text-m);
  }
</style>
