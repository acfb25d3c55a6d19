<!-- @component Fetches the document for `printable` and renders it. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { createLiveQuery, runCommand, type Event, type Printable } from "@/lib/api";
  import { DocumentPreview, ErrorNotice } from "@/lib/components";
  import { getLanguage } from "@/lib/i18n";

  interface Props {
    printable: Printable;
    /** The events that trigger a refetch. */
    topics?: readonly Event[];
  }

  let { printable, topics }: Props = $props();
  const documentQuery = createLiveQuery(
    () => runCommand("get_document", { printable, language: getLanguage() }),
    untrack(() => topics),
  );
</script>

<ErrorNotice error={documentQuery.error} onretry={documentQuery.refresh} />
{#if documentQuery.value}<DocumentPreview document={documentQuery.value} />{/if}
