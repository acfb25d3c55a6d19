<!-- @component This computer's receipt printer and drawer settings. Each change is saved immediately. -->
<script lang="ts">
  import Inbox from "@lucide/svelte/icons/inbox";
  import PrinterIcon from "@lucide/svelte/icons/printer";
  import { createLiveQuery, runCommand, type Connection, type DeviceSettings, type Paper } from "@/lib/api";
  import {
    Button,
    Card,
    ErrorNotice,
    Notice,
    RadioGroup,
    Select,
    showToast,
    Switch,
    TextField,
  } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import { getDeviceSettings, getPrinter, hasDrawer, saveDeviceSettings } from "./deviceSettings";
  import { openDrawer, printDocument } from "./printJobs";

  const CONNECTION_TYPES = ["none", "network", "device", "queue"] as const;
  const PAPERS: Paper[] = ["mm58", "mm80", "mm80_narrow", "mm82"];

  const { printer: savedPrinter, automatic, drawer } = getDeviceSettings();
  const form = $state({
    // Each connection type's input is retained while another type is selected.
    address: "",
    path: "",
    name: "",
    ...savedPrinter?.connection,
    type: (savedPrinter?.connection.type ?? "none") as (typeof CONNECTION_TYPES)[number],
    paper: savedPrinter?.paper ?? "mm80",
    cut: savedPrinter?.cut ?? true,
    automatic,
    drawer,
  });

  const printQueuesQuery = createLiveQuery(() => (form.type === "queue" ? runCommand("list_print_queues") : undefined));

  function buildConnection(): Connection | null {
    const address = form.address.trim();
    const path = form.path.trim();
    const { type, name } = form;
    if (type === "network" && address) return { type, address };
    if (type === "device" && path) return { type, path };
    return type === "queue" && name ? { type, name } : null;
  }

  function buildSettings(): DeviceSettings {
    const connection = buildConnection();
    const { paper, cut, automatic, drawer } = form;
    return { printer: connection && { connection, paper, cut }, automatic, drawer };
  }

  let savedJson = JSON.stringify(buildSettings());

  $effect(() => {
    const settings = buildSettings();
    if (JSON.stringify(settings) === savedJson) return;
    savedJson = JSON.stringify(settings);
    void saveDeviceSettings(settings);
  });

  async function testDrawer(): Promise<void> {
    await openDrawer();
    showToast(t("settings-drawer-tried"));
  }
</script>

<Card title={t("settings-printer")} description={t("settings-printer-text")}>
  <RadioGroup
    label={t("settings-connection")}
    hideLabel
    options={CONNECTION_TYPES.map((value) => ({ value, label: t(`settings-by-${value}`) }))}
    bind:value={form.type}
  />
  {#if form.type === "none"}
    <Notice tone="neutral">{t("settings-no-printer")}</Notice>
  {:else}
    <div class="columns">
      {#if form.type === "network"}
        <TextField label={t("settings-address")} hint={t("settings-address-hint")} bind:value={form.address} />
      {:else if form.type === "device"}
        <TextField label={t("settings-device")} hint={t("settings-device-hint")} bind:value={form.path} />
      {:else}
        {const installed = $derived(printQueuesQuery.value ?? [])}
        <Select
          label={t("settings-queue")}
          hint={printQueuesQuery.value?.length === 0 ? t("settings-no-queues") : undefined}
          options={[
            ...(installed.includes(form.name) ? [] : [{ value: form.name, label: form.name || t("settings-choose") }]),
            ...installed.map((value) => ({ value, label: value })),
          ]}
          bind:value={form.name}
        />
      {/if}
      <Select
        label={t("settings-paper")}
        options={PAPERS.map((value) => ({ value, label: t(`settings-paper-${value}`) }))}
        bind:value={form.paper}
      />
    </div>
    <ErrorNotice error={printQueuesQuery.error} onretry={printQueuesQuery.refresh} />
    <div class="stack compact">
      <Switch label={t("settings-automatic")} hint={t("settings-automatic-hint")} bind:checked={form.automatic} />
      <Switch label={t("settings-cut")} bind:checked={form.cut} />
      <Switch label={t("settings-drawer")} hint={t("settings-drawer-hint")} bind:checked={form.drawer} />
    </div>
    <div class="row wrap">
      <Button icon={PrinterIcon} disabled={!getPrinter()} onclick={() => printDocument({ type: "test_page" })}>
        {t("settings-test-print")}
      </Button>
      <Button icon={Inbox} disabled={!hasDrawer()} onclick={testDrawer}>{t("settings-test-drawer")}</Button>
    </div>
  {/if}
</Card>
