// The tabs of the Settings screen.
import type { LucideIcon } from "@lucide/svelte";
import Banknote from "@lucide/svelte/icons/banknote";
import HardDrive from "@lucide/svelte/icons/hard-drive";
import KeyRound from "@lucide/svelte/icons/key-round";
import Monitor from "@lucide/svelte/icons/monitor";
import PrinterIcon from "@lucide/svelte/icons/printer";
import Store from "@lucide/svelte/icons/store";
import type { Component } from "svelte";
import type { Role } from "@/lib/api";

interface SettingsSection {
  /** The value of the route's `section` parameter. */
  id: string;
  icon: LucideIcon;
  /** The message key of its tab label. */
  label: string;
  minimumRole?: Role;
  load: () => Promise<{ default: Component }>;
}

export const SECTIONS: SettingsSection[] = [
  {
    id: "shop",
    icon: Store,
    label: "settings-shop",
    minimumRole: "owner",
    load: () => import("./sections/ShopSettings.svelte"),
  },
  {
    id: "money",
    icon: Banknote,
    label: "settings-money",
    minimumRole: "owner",
    load: () => import("./sections/MoneySettings.svelte"),
  },
  {
    id: "staff",
    icon: KeyRound,
    label: "settings-staff",
    minimumRole: "owner",
    load: () => import("@/features/staff/StaffSettings.svelte"),
  },
  {
    id: "hardware",
    icon: PrinterIcon,
    label: "settings-hardware",
    load: () => import("./sections/HardwareSettings.svelte"),
  },
  {
    id: "backups",
    icon: HardDrive,
    label: "backups-title",
    minimumRole: "manager",
    load: () => import("@/features/backups/BackupSettings.svelte"),
  },
  {
    id: "computer",
    icon: Monitor,
    label: "settings-computer",
    load: () => import("./sections/ComputerSettings.svelte"),
  },
];
