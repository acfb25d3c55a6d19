// The paginated product query, and inline edits of its rows.
import {
  createPagedQuery,
  runCommand,
  type ListedProduct,
  type PagedQuery,
  type ProductFilter,
  type ProductForm,
  type ProductId,
  type ProductView,
} from "@/lib/api";

/** Each row carries the total match count, so that the count and the rows come from one response. */
export function createProductsQuery(
  getFilter: () => ProductFilter,
): PagedQuery<ListedProduct & { matchCount: number }> {
  return createPagedQuery<ListedProduct & { matchCount: number }, ProductFilter>(
    getFilter,
    async (filter, { offset, limit }) => {
      const { products, count } = await runCommand("list_products", { filter, offset, limit });
      return products.map((product) => ({ ...product, matchCount: count }));
    },
    ["catalogue", "books"],
  );
}

export const saveProductFields = (id: ProductId, form: ProductForm): Promise<ProductView> =>
  runCommand("save_product", { uuid: crypto.randomUUID(), id, form });
