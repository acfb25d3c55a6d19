// Localized names of tenders, products and units.
import type { Quantity, TenderType, Unit } from "@/lib/api";
import { formatQuantity } from "./format.svelte";
import { getLanguage } from "./language.svelte";
import { hasMessage, t } from "./messages";

/** For a tender that the shop has removed, the name is derived from `method`. */
export function getTenderName(method: string, tenders: readonly TenderType[]): string {
  const configuredName = tenders.find((tender) => tender.method === method)?.name;
  return configuredName || (hasMessage(`tender-${method}`) ? t(`tender-${method}`) : method.replaceAll("_", " "));
}

export function getProductName({
  name,
  name_bn,
  variant,
}: {
  name: string;
  name_bn: string;
  variant?: string;
}): string {
  const localizedName = getLanguage() === "bn" ? name_bn || name : name || name_bn;
  return variant ? `${localizedName} (${variant})` : localizedName;
}

/** The abbreviation that follows a quantity. */
export const getUnitName = (unit: Unit): string => t(`unit-${unit}`);

export const formatQuantityWithUnit = (scaled: Quantity, unit: Unit): string =>
  `${formatQuantity(scaled)} ${getUnitName(unit)}`;

/** Like `formatQuantityWithUnit`, but omits the unit for pieces. */
export const formatSaleQuantity = (scaled: Quantity, unit: Unit): string =>
  unit === "piece" ? formatQuantity(scaled) : formatQuantityWithUnit(scaled, unit);

/** Returns the product's name in the other language, or "" unless it has both names. */
export function getSecondaryName({ name, name_bn }: { name: string; name_bn: string }): string {
  if (!name || !name_bn) return "";
  return getLanguage() === "bn" ? name : name_bn;
}
