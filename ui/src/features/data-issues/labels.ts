// Summaries that distinguish similar products or customers.
import { formatDue } from "@/features/accounts/labels";
import type { CustomerView, ProductView } from "@/lib/api";
import { formatMoney, formatQuantityWithUnit, joinDetails, t } from "@/lib/i18n";

export const formatStock = ({ stock, unit }: ProductView): string => formatQuantityWithUnit(stock ?? 0, unit);

export function describeProduct(product: ProductView): string {
  const { price, stock, sku, barcodes } = product;
  return joinDetails([
    price !== null && formatMoney(price),
    stock !== null && t("attention-stock", { stock: formatStock(product) }),
    sku,
    barcodes[0],
  ]);
}

export const describeCustomer = ({ nickname, phone, address, due }: CustomerView): string =>
  joinDetails([formatDue(due), nickname, phone, address]);
