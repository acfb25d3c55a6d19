<!-- @component This till's shift from its float to its Z report and, for managers, every till's past shifts. -->
<script lang="ts">
  import { getSession, hasRole } from "@/features/session/session.svelte";
  import { createLiveQuery, runCommand, type ShiftReport } from "@/lib/api";
  import { ErrorNotice, Page, Tabs } from "@/lib/components";
  import { t } from "@/lib/i18n";
  import CashCountForm from "./CashCountForm.svelte";
  import ClosedShift from "./ClosedShift.svelte";
  import CurrentShift from "./CurrentShift.svelte";
  import OpenShiftForm from "./OpenShiftForm.svelte";
  import PastShifts from "./PastShifts.svelte";

  const shiftQuery = createLiveQuery(() => runCommand("get_open_shift"), ["books"]);
  let tab = $state<"current" | "past">("current");
  let isCounting = $state(false);
  let closedReport = $state.raw<ShiftReport>();

  function startCount(): void {
    isCounting = true;
    // Parking a cart emits no event.
    shiftQuery.refresh();
  }
</script>

{#snippet currentTab()}
  <ErrorNotice error={shiftQuery.error} onretry={shiftQuery.refresh} />
  {#if closedReport}
    <ClosedShift report={closedReport} ondone={() => (closedReport = undefined)} />
  {:else if isCounting}
    <CashCountForm
      parkedCarts={shiftQuery.value?.parked ?? []}
      onclosed={(report) => {
        closedReport = report;
        isCounting = false;
      }}
      oncancel={() => (isCounting = false)}
    />
  {:else if shiftQuery.value}
    <CurrentShift shift={shiftQuery.value} oncount={startCount} />
  {:else if shiftQuery.value === null}
    <OpenShiftForm />
  {/if}
{/snippet}

<Page title={t(isCounting ? "shift-count-title" : "shift-title")}>
  {#if hasRole("manager") && !isCounting && !closedReport}
    <Tabs
      label={t("shift-title")}
      tabs={[
        { id: "current", label: t("shift-this-till", { code: getSession().till_code }) },
        { id: "past", label: t("shift-past") },
      ]}
      bind:value={tab}
    >
      {#if tab === "past"}<PastShifts />{:else}{@render currentTab()}{/if}
    </Tabs>
  {:else}
    {@render currentTab()}
  {/if}
</Page>
