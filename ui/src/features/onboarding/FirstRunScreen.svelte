<!-- @component The first-run options: create a shop, join one, start the demo or restore a backup. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import MonitorSmartphone from "@lucide/svelte/icons/monitor-smartphone";
  import Sparkles from "@lucide/svelte/icons/sparkles";
  import Store from "@lucide/svelte/icons/store";
  import RestoreFromFileButton from "@/features/backups/RestoreFromFileButton.svelte";
  import { runCommand, toCommandError, type CoreError } from "@/lib/api";
  import { ErrorNotice, ProgressBar, StandaloneLayout } from "@/lib/components";
  import { getLanguage, t } from "@/lib/i18n";
  import CreateShopScreen from "./CreateShopScreen.svelte";
  import JoinShopScreen from "./JoinShopScreen.svelte";

  /** While `isSetupInProgress`, the app keeps this screen mounted even though the shop is open. */
  let { isSetupInProgress = $bindable() }: { isSetupInProgress: boolean } = $props();
  let step = $state<"start" | "join">();
  let error = $state.raw<CoreError>();

  async function startDemo(): Promise<void> {
    isSetupInProgress = true;
    error = undefined;
    await runCommand("start_demo", { language: getLanguage() }).catch(
      (thrown: unknown) => (error = toCommandError(thrown)),
    );
    isSetupInProgress = false;
  }
</script>

{#snippet optionButton(id: string, Icon: LucideIcon, onclick: () => unknown)}
  <button type="button" class="option" disabled={isSetupInProgress} {onclick}>
    <span class="icon"><Icon size={24} /></span>
    <span class="text grow">
      <strong>{t(`first-${id}`)}</strong>
      <span class="small muted">{t(`first-${id}-text`)}</span>
    </span>
    <ChevronRight size={20} class="muted" />
  </button>
{/snippet}

{#if step === "start"}
  <CreateShopScreen bind:isSetupInProgress onback={() => (step = undefined)} />
{:else if step === "join"}
  <JoinShopScreen onback={() => (step = undefined)} />
{:else}
  <StandaloneLayout title={t("first-title")} description={t("first-text")}>
    {@render optionButton("start", Store, () => (step = "start"))}
    {@render optionButton("join", MonitorSmartphone, () => (step = "join"))}
    {@render optionButton("demo", Sparkles, startDemo)}
    <RestoreFromFileButton variant="quiet" disabled={isSetupInProgress} />
    {#if isSetupInProgress}<ProgressBar label={t("first-demo-progress")} />{/if}
    <ErrorNotice {error} />
  </StandaloneLayout>
{/if}

<style>
  .option {
    display: flex;
    align-items: center;
    gap: var(--space-4);
    padding: var(--space-4);
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    text-align: start;
  }

  .option:enabled:hover {
    border-color: var(--accent);
    background: var(--hover);
  }

  .icon {
    display: flex;
    padding: 14px;
    border-radius: var(--radius-large);
    background: var(--accent-soft);
    color: var(--accent);
  }

  .text {
    display: grid;
  }

  strong {
    font-size: var(--text-l);
  }
</style>
