<!-- @component The parked carts, newest first. Recalling one parks the current cart. -->
<script lang="ts">
  import Pause from "@lucide/svelte/icons/circle-pause";
  import type { ParkedCart } from "@/lib/api";
  import { EmptyState, ListRow } from "@/lib/components";
  import { formatMoney, formatTime, getProductName, joinDetails, t } from "@/lib/i18n";
  import Listbox from "../Listbox.svelte";
  import TaskPane from "../TaskPane.svelte";
  import type { CartStore } from "./cartStore.svelte";

  let { cartStore, carts, onback }: { cartStore: CartStore; carts: ParkedCart[]; onback: () => void } = $props();

  function recallCart({ uuid }: ParkedCart): void {
    cartStore.task = undefined;
    cartStore.changeCart({ type: "recall", value: uuid });
  }
</script>

<TaskPane title={t("sell-parked")} {onback}>
  {#if carts.length > 0}
    <Listbox id="parked" label={t("sell-parked")} items={carts} onselect={recallCart}>
      {#snippet row({ at, customer, note, first_lines, lines, total })}
        <ListRow
          title={joinDetails([customer, note]) || t("sell-items", { count: lines })}
          note={first_lines.map(getProductName).join(", ")}
          value={formatMoney(total)}
        >
          <span class="small muted numeric">{formatTime(at)}</span>
        </ListRow>
      {/snippet}
    </Listbox>
  {:else}
    <EmptyState icon={Pause} title={t("sell-none-parked")} description={t("sell-none-parked-text")} />
  {/if}
</TaskPane>
