<!--
@component The demo's practice panel, which injects real sync failures so that each queue list fills and clears.
-->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import pLimit from "p-limit";
  import { createLiveQuery, runCommand, type Practice } from "@/lib/api";
  import { Button, Switch } from "@/lib/components";
  import { t } from "@/lib/i18n";

  const FAILURE_MODES: (keyof Practice)[] = ["link_cut", "frozen", "refuse_oversell"];

  let { onaction }: { onaction: () => void } = $props();
  const practiceQuery = createLiveQuery(() => runCommand("get_practice"), ["queue"]);
  /** Serializes the actions, because each change is a read-modify-write of the practice state. */
  const enqueue = pLimit(1);

  function setFailureMode(failureMode: keyof Practice, enabled: boolean): Promise<unknown> {
    onaction();
    return enqueue(async () => {
      const practice = await runCommand("get_practice");
      return runCommand("set_practice", { practice: { ...practice, [failureMode]: enabled } });
    });
  }

  function createPracticeSale(oversell: boolean): Promise<unknown> {
    onaction();
    return enqueue(() => runCommand("create_practice_sale", { oversell }));
  }
</script>

<section class="panel" aria-label={t("practice-title")}>
  <div class="row">
    <p class="grow small"><strong>{t("practice-title")}</strong> <span class="muted">{t("practice-text")}</span></p>
    <Button icon={Plus} onclick={() => createPracticeSale(false)}>{t("practice-sale")}</Button>
    <Button icon={Plus} onclick={() => createPracticeSale(true)}>{t("practice-oversell")}</Button>
  </div>
  <div class="switches small">
    {#each FAILURE_MODES as failureMode (failureMode)}
      <Switch
        label={t(`practice-${failureMode}`)}
        hint={t(`practice-${failureMode}-hint`)}
        checked={practiceQuery.value?.[failureMode] ?? false}
        onchange={(enabled) => setFailureMode(failureMode, enabled)}
      />
    {/each}
  </div>
</section>

<style>
  section {
    display: grid;
    gap: var(--space-1);
    padding: var(--space-2) var(--space-4);
  }

  .switches {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
  }

  .switches > :global(:not(:first-child)) {
    margin-left: var(--space-4);
    padding-left: var(--space-4);
    border-left: 1px solid var(--border);
    border-radius: 0;
  }
</style>
