<!-- @component Opens a shift with the cash that is in the drawer. -->
<script lang="ts">
  import { printAfterSaving } from "@/features/printing/printJobs";
  import { runCommand } from "@/lib/api";
  import { Button, Card, Form, Keypad, TextField } from "@/lib/components";
  import { formatAmountInput, t } from "@/lib/i18n";
  import { focusUnlessOnTabs } from "./focus";

  const uuid = crypto.randomUUID();
  let float = $state("");
  let input = $state<HTMLInputElement>();

  async function openShift(): Promise<void> {
    await runCommand("open_shift", { uuid, float });
    printAfterSaving(null, true);
  }
</script>

<div class="opening">
  <Card title={t("shift-none")} description={t("shift-none-text")}>
    <Form onsubmit={openShift}>
      <TextField
        label={t("shift-float-ask")}
        kind="money"
        large
        placeholder={formatAmountInput(0)}
        bind:value={float}
        bind:input
        {@attach focusUnlessOnTabs}
      />
      <Keypad bind:value={float} {input} />
      {#snippet actions(busy)}
        <Button type="submit" variant="primary" large wide {busy}>{t("shift-open")}</Button>
      {/snippet}
    </Form>
  </Card>
</div>

<style>
  .opening {
    width: min(100%, 440px);
    margin: auto;
  }
</style>
