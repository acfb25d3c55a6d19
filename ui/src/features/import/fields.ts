// The importable fields of each entity type.
import type { Field } from "@/lib/api";
import { t } from "@/lib/i18n";

export type ImportEntityType = "products" | "customers";

/** In display order. */
export const IMPORT_FIELDS: Record<ImportEntityType, Field[]> = {
  products: [
    "name",
    "variant",
    "price",
    "cost",
    "stock",
    "category",
    "sku",
    "barcodes",
    "name_bn",
    "aliases",
    "unit",
    "tax_rate",
    "low_stock",
    "pack_of",
    "pack_size",
    "favourite",
    "archived",
  ],
  customers: ["name", "phone", "due", "credit_limit", "nickname", "address", "tax_id", "archived"],
};

export const getFieldName = (field: Field): string => t(`catalog-field-${field}`);
