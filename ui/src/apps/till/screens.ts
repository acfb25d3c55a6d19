// The till's route table.
import type { LucideIcon } from "@lucide/svelte";
import Boxes from "@lucide/svelte/icons/boxes";
import ChartColumn from "@lucide/svelte/icons/chart-column";
import ReceiptText from "@lucide/svelte/icons/receipt-text";
import RefreshCw from "@lucide/svelte/icons/refresh-cw";
import SettingsIcon from "@lucide/svelte/icons/settings";
import ShoppingBasket from "@lucide/svelte/icons/shopping-basket";
import Tags from "@lucide/svelte/icons/tags";
import Users from "@lucide/svelte/icons/users";
import Wallet from "@lucide/svelte/icons/wallet";
import type { Component } from "svelte";
import CheckoutScreen from "@/features/checkout/CheckoutScreen.svelte";
import QueueBadge from "@/features/sync/QueueBadge.svelte";
import type { Role } from "@/lib/api";

export interface Screen {
  /** The first argument of `navigate`. */
  id: string;
  icon: LucideIcon;
  /** The message key of its sidebar label. */
  label: string;
  /** Hides the screen from lower roles. The core enforces permissions too. */
  minimumRole?: Role;
  /** Shows the stale-data banner while another till's records may be missing. */
  showsSharedData?: boolean;
  /** Rendered on the corner of its icon. */
  badge?: Component;
  load: () => Promise<{ default: Component }>;
}

/** In sidebar order, which also assigns the Ctrl+digit shortcuts. */
export const SCREENS: Screen[] = [
  {
    id: "sell",
    icon: ShoppingBasket,
    label: "sell-title",
    // In the entry chunk, because every launch opens it.
    load: () => Promise.resolve({ default: CheckoutScreen }),
  },
  {
    id: "sales",
    icon: ReceiptText,
    label: "sales-title",
    load: () => import("@/features/receipts/ReceiptsScreen.svelte"),
  },
  {
    id: "customers",
    icon: Users,
    label: "customers-title",
    showsSharedData: true,
    load: () => import("@/features/customers/CustomersScreen.svelte"),
  },
  {
    id: "shift",
    icon: Wallet,
    label: "shift-title",
    load: () => import("@/features/shifts/ShiftScreen.svelte"),
  },
  {
    id: "products",
    icon: Tags,
    label: "products-title",
    minimumRole: "manager",
    showsSharedData: true,
    load: () => import("./ProductsRoute.svelte"),
  },
  {
    id: "stock",
    icon: Boxes,
    label: "stock-title",
    minimumRole: "manager",
    showsSharedData: true,
    load: () => import("@/features/inventory/InventoryScreen.svelte"),
  },
  {
    id: "reports",
    icon: ChartColumn,
    label: "reports-title",
    minimumRole: "manager",
    load: () => import("@/features/reports/ReportsScreen.svelte"),
  },
  {
    id: "sync",
    icon: RefreshCw,
    label: "sync-title",
    badge: QueueBadge,
    load: () => import("@/features/sync/SyncScreen.svelte"),
  },
  {
    id: "settings",
    icon: SettingsIcon,
    label: "settings-title",
    load: () => import("@/features/settings/SettingsScreen.svelte"),
  },
];

/** Ctrl+1 opens the first screen, and Ctrl+0 the tenth. */
export const getShortcutDigit = (screen: Screen): number => (SCREENS.indexOf(screen) + 1) % 10;
