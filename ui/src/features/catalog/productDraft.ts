// The product editor's state, and its conversion to a `ProductForm`.
import type { Money, ProductForm, ProductId, ProductView, Quantity, Rate } from "@/lib/api";
import { formatAmountInput, formatQuantityInput } from "@/lib/i18n";

export interface ProductDraft extends Required<Omit<ProductForm, "pack" | "archived">> {
  openPrice: boolean;
  tax: "default" | "exempt" | "custom";
  isPack: boolean;
  packOf: ProductId | null;
  packSize: string;
  /** Input not yet added to its list. It is included on save. */
  nextBarcode: string;
  nextAlias: string;
}

export const formatOptionalAmount = (minor?: Money | null): string => (minor == null ? "" : formatAmountInput(minor));
export const formatOptionalQuantity = (scaled?: Quantity | null): string =>
  scaled == null ? "" : formatQuantityInput(scaled);

function getTaxMode(rate: Rate | null | undefined): ProductDraft["tax"] {
  if (rate == null) return "default";
  return rate === 0 ? "exempt" : "custom";
}

export function createProductDraft(product: Partial<ProductView> = {}): ProductDraft {
  const rate = product.tax_rate;
  return {
    name: product.name ?? "",
    name_bn: product.name_bn ?? "",
    variant: product.variant ?? "",
    sku: product.sku ?? "",
    barcodes: [...(product.barcodes ?? [])],
    nextBarcode: "",
    aliases: [...(product.aliases ?? [])],
    nextAlias: "",
    category: product.category ?? "",
    unit: product.unit ?? "piece",
    price: formatOptionalAmount(product.price),
    openPrice: product.price === null,
    cost: formatOptionalAmount(product.cost),
    tax: getTaxMode(rate),
    tax_rate: rate ? formatQuantityInput(rate) : "",
    stock: formatOptionalQuantity(product.stock),
    low_stock: formatOptionalQuantity(product.low_stock),
    isPack: Boolean(product.pack),
    packOf: product.pack?.of ?? null,
    packSize: formatOptionalQuantity(product.pack?.size),
    favourite: product.favourite ?? false,
  };
}

/** Copies `product` without the fields that are specific to one variant. */
export function getVariantDefaults(product: ProductView): Partial<ProductView> {
  return { ...product, variant: "", sku: "", barcodes: [], stock: null, pack: null, favourite: false };
}

export function toProductForm(draft: ProductDraft): ProductForm {
  const { openPrice, tax, isPack, packOf, packSize, nextBarcode, nextAlias, ...fields } = draft;
  return {
    ...fields,
    barcodes: [...fields.barcodes, nextBarcode].filter(Boolean),
    aliases: [...fields.aliases, nextAlias].filter(Boolean),
    price: openPrice ? "" : fields.price,
    tax_rate: { default: "", exempt: "0", custom: fields.tax_rate }[tax],
    pack: isPack ? { of: packOf, size: packSize } : { of: null, size: "" },
    // A pack's stock derives from its base product, and setting it here would discard the loose units.
    stock: isPack ? undefined : fields.stock,
  };
}
