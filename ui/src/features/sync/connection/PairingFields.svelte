<!-- @component A pairing code and the main computer's address, discovered or entered. -->
<script lang="ts">
  import Monitor from "@lucide/svelte/icons/monitor";
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import { createLiveQuery, runCommand } from "@/lib/api";
  import { Button, ProgressBar, TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let { pairing = $bindable() }: { pairing: { address: string; code: string } } = $props();
  const discoveryQuery = createLiveQuery(() => runCommand("discover_main_computers"));
</script>

<TextField
  label={t("pairing-code")}
  hint={t("pairing-code-hint")}
  inputmode="numeric"
  large
  required
  bind:value={pairing.code}
/>
<TextField label={t("pairing-address")} hint={t("pairing-address-hint")} bind:value={pairing.address} />
{#if discoveryQuery.loading}
  <ProgressBar label={t("pairing-looking")} />
{:else}
  <div class="row wrap">
    {#each discoveryQuery.value ?? [] as computer, index (index)}
      <Button icon={Monitor} onclick={() => (pairing.address = computer.address)}>
        {computer.shop} · {computer.address}
      </Button>
    {:else}
      <span class="small muted grow">{t("pairing-none-found")}</span>
    {/each}
    <Button variant="quiet" icon={RefreshCw} onclick={discoveryQuery.refresh}>{t("pairing-look-again")}</Button>
  </div>
{/if}
