<!-- @component The optional onboarding step that sets the backup destination. -->
<script lang="ts">
  import { Button, Form } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { saveBackupDestination } from "./destination";
  import DestinationFields from "./DestinationFields.svelte";

  let { ondone }: { ondone: () => void } = $props();
  let destination = $state({ directory: "", is_synced: false });
</script>

<div {@attach (step) => step.querySelector<HTMLElement>("button, input")?.focus()}>
  <Form onsubmit={() => saveBackupDestination(destination).then(ondone)}>
    <DestinationFields bind:destination />
    {#snippet actions(busy)}
      <div class="row space-between">
        <Button disabled={busy} onclick={ondone}>{t("backups-skip")}</Button>
        <Button type="submit" variant="primary" large {busy}>{t("backups-use-place")}</Button>
      </div>
    {/snippet}
  </Form>
</div>
