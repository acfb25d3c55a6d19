<!-- @component A link to the data issues, with their count. Renders nothing if there are none. -->
<script lang="ts">
  import Flag from "@lucide/svelte/icons/flag";
  import { Reminder } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { navigate } from "@/lib/router.svelte";
  import { countDataIssues, createDataIssuesQuery } from "./queries";

  const issuesQuery = createDataIssuesQuery();
  const issueCount = $derived(countDataIssues(issuesQuery.value));
</script>

{#if issueCount > 0}
  <Reminder
    icon={Flag}
    tone="warning"
    text={t("attention-count", { count: issueCount })}
    onclick={() => navigate("sync", { tab: "attention" })}
  />
{/if}
