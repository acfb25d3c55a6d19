<!-- @component The carts that are still parked as a shift closes. -->
<script lang="ts">
  import type { ParkedCart } from "@/lib/api";
  import { Card, ListRow } from "@/lib/components";
  import { formatMoney, formatTime, getProductName, joinDetails, t } from "@/lib/i18n";

  let { parkedCarts }: { parkedCarts: ParkedCart[] } = $props();
</script>

<Card title={t("shift-parked", { count: parkedCarts.length })} description={t("shift-parked-text")}>
  <ul class="stack compact">
    {#each parkedCarts as cart (cart.uuid)}
      <li class="row">
        <ListRow
          title={cart.first_lines.map(getProductName).join(", ")}
          note={joinDetails([formatTime(cart.at), cart.customer, cart.note])}
          value={formatMoney(cart.total)}
        />
      </li>
    {/each}
  </ul>
</Card>
