// Display text for products.
import type { ProductView } from "@/lib/api";
import { getSecondaryName, joinDetails } from "@/lib/i18n";

/** The line under a product's name: its name in the other language, and its SKU. */
export function formatProductNote(product: Pick<ProductView, "name" | "name_bn" | "sku">): string {
  return joinDetails([getSecondaryName(product), product.sku]);
}
