// Print and cash drawer jobs. They never block or undo a saved record.
import pLimit from "p-limit";
import { runCommand, toCommandError, type LabelOrder, type Printable, type Printer } from "@/lib/api";
import { saveFileWithToast, showToast } from "@/lib/components";
import { formatErrorDetails, getLanguage, t } from "@/lib/i18n";
import { getDeviceSettings, getPrinter, hasDrawer } from "./deviceSettings";

/** A receipt printer accepts one connection at a time, and jobs must print in order. */
const enqueuePrinterJob = pLimit(1);

function sendToPrinter(printer: Printer, printable: Printable): Promise<unknown> {
  return enqueuePrinterJob(() => runCommand("print_document", { printable, language: getLanguage(), printer }));
}

export async function savePdf(printable: Printable): Promise<void> {
  await saveFileWithToast(
    await runCommand("export_pdf", { printable, language: getLanguage(), paper: getPrinter()?.paper ?? "mm80" }),
  );
}

/** Prints, or saves a PDF if no printer is set up. Rejects with a `CoreError`. */
export async function printDocument(printable: Printable): Promise<void> {
  const printer = getPrinter();
  if (!printer) return savePdf(printable);
  await sendToPrinter(printer, printable);
  showToast(t("hardware-printed"));
}

/** Rejects with a `CoreError`. */
export async function printLabels(printer: Printer, orders: LabelOrder[]): Promise<void> {
  await enqueuePrinterJob(() => runCommand("print_labels", { orders, language: getLanguage(), printer }));
  showToast(t("hardware-printed"));
}

/** Does nothing if this computer has no drawer. Rejects with a `CoreError`. */
export async function openDrawer(): Promise<void> {
  const printer = getPrinter();
  if (printer && hasDrawer()) await enqueuePrinterJob(() => runCommand("open_drawer", { printer }));
}

/** Prints a saved sale and, if `movesCash`, opens the drawer, per the device settings. Never blocks or throws. */
export function printAfterSale(uuid: string, movesCash: boolean): void {
  void runAfterSave({ type: "record", uuid }, movesCash, t("hardware-sale-not-printed"));
}

/** Like `printAfterSale`, for other records. With a `null` `printable`, it only opens the drawer. */
export function printAfterSaving(printable: Printable | null, movesCash: boolean): void {
  void runAfterSave(printable, movesCash, t("hardware-not-printed"));
}

async function runAfterSave(printable: Printable | null, movesCash: boolean, failureMessage: string): Promise<void> {
  const printer = getPrinter();
  const automaticPrintable = getDeviceSettings().automatic ? printable : null;
  try {
    // The drawer opens first, because the customer is waiting for change.
    if (movesCash) await openDrawer();
    if (printer && automaticPrintable) await sendToPrinter(printer, automaticPrintable);
  } catch (thrown) {
    showToast(automaticPrintable ? failureMessage : t("hardware-drawer-shut"), {
      tone: "warning",
      details: formatErrorDetails(toCommandError(thrown)),
      action: automaticPrintable
        ? { label: t("hardware-reprint"), run: () => runAfterSave(automaticPrintable, false, failureMessage) }
        : undefined,
    });
  }
}
