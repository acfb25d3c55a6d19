<!-- @component One queued record: its delivery error, its attempts and its document. -->
<script lang="ts">
  import { createLiveQuery, runCommand, type QueueItem } from "@/lib/api";
  import { DocumentPreview, ErrorNotice, Notice, TechnicalDetails } from "@/lib/components";
  import { getLanguage, joinDetails, t } from "@/lib/i18n";
  import { getCauseText, getCauseTitle } from "../connection/causes";
  import { createCountdown } from "../countdown.svelte";
  import { QUEUE_LISTS } from "../status.svelte";

  let { item, nextAttemptAt }: { item: QueueItem; nextAttemptAt: number | null } = $props();

  const uuid = $derived(item.uuid);
  const isDamaged = $derived(item.code === "DAMAGED");
  const documentQuery = createLiveQuery(() =>
    isDamaged ? undefined : runCommand("get_queue_document", { uuid, language: getLanguage() }),
  );
  const listStyle = $derived(QUEUE_LISTS.find(({ id }) => id === item.state));
  const countdown = createCountdown(() => (item.state === "waiting" ? nextAttemptAt : null));
</script>

<Notice tone={listStyle?.tone} icon={listStyle?.icon} title={getCauseTitle(item.code)}>
  <p>{getCauseText(item.code, (getLanguage() === "bn" && item.subject_bn) || item.subject)}</p>
  {#if item.is_relayed}<p>{t("sync-relayed-text")}</p>{/if}
  {#if item.stuck}<p>{t("sync-stuck-text")}</p>{/if}
  <p class="attempts small muted" aria-live="off">
    {joinDetails([
      item.attempts > 0 && t("sync-attempts", { attempts: item.attempts }),
      countdown.seconds > 0 && t("sync-next-try", { seconds: countdown.seconds }),
    ])}
  </p>
  <TechnicalDetails text={[item.code, item.detail, item.uuid].filter(Boolean).join("\n")} />
</Notice>
<ErrorNotice error={documentQuery.error} />
{#if documentQuery.value}<DocumentPreview document={documentQuery.value} />{/if}

<style>
  /* Reserves the line, which is briefly empty during each attempt. */
  .attempts {
    min-height: 1.45em;
  }
</style>
