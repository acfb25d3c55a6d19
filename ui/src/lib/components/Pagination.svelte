<!-- @component Previous and next buttons for a `PagedQuery`. Renders nothing for a single page. -->
<script lang="ts">
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { PagedQuery } from "@/lib/api";
  import { t } from "@/lib/i18n";
  import Button from "./Button.svelte";

  let { query }: { query: PagedQuery<unknown> } = $props();
</script>

{#if query.offset > 0 || query.hasNext}
  <div class="pagination row space-between">
    <Button
      variant="quiet"
      icon={ChevronLeft}
      label={t("common-previous-page")}
      disabled={query.offset === 0}
      onclick={query.goToPreviousPage}
    />
    <span class="small muted numeric">
      {t("common-rows", { first: query.offset + 1, last: query.offset + (query.value?.length ?? 0) })}
    </span>
    <Button
      variant="quiet"
      icon={ChevronRight}
      label={t("common-next-page")}
      disabled={!query.hasNext}
      onclick={query.goToNextPage}
    />
  </div>
{/if}

<style>
  .pagination {
    padding: 2px var(--space-1);
    border-top: 1px solid var(--border);
  }
</style>
