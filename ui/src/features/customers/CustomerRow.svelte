<!-- @component A customer's list row: name, nickname, phone and balance. -->
<script lang="ts">
  import DueBadge from "@/features/accounts/DueBadge.svelte";
  import type { CustomerView } from "@/lib/api";
  import { ListRow } from "@/lib/components";
  import { joinDetails } from "@/lib/i18n";

  let { customer }: { customer: CustomerView } = $props();
</script>

<ListRow title={customer.name} note={joinDetails([customer.nickname, customer.phone])}>
  <DueBadge due={customer.due} />
</ListRow>
