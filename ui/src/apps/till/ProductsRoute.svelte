<!--
@component Routes to the catalog or the importer. Parameters: `id` (a product to edit), `shelf` (a status filter) or
`import` ("products" or "customers").
-->
<script lang="ts">
  import ProductsScreen from "@/features/catalog/ProductsScreen.svelte";
  import ImportScreen from "@/features/import/ImportScreen.svelte";
  import { getRoute } from "@/lib/router.svelte";

  const { id, status: statusFilter, import: entityType } = getRoute().parameters;
</script>

{#if entityType === "products" || entityType === "customers"}
  <ImportScreen {entityType} />
{:else}
  <ProductsScreen editedProductId={id} initialStatusFilter={statusFilter} />
{/if}
