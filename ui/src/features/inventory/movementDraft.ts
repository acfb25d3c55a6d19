// An unsaved delivery, supplier return or wastage. It is stored as a preference, so that it survives navigation and a
// restart. The preference's key and members are persisted and must not be renamed.
import { getSession } from "@/features/session/session.svelte";
import {
  createPreference,
  runCommand,
  type MovementForm,
  type MovementLine,
  type ProductView,
  type StockReason,
} from "@/lib/api";
import { localizeDigits, parseWholeNumber } from "@/lib/i18n";

type LineInput = Omit<MovementLine, "product">;

export interface DraftLine extends LineInput {
  key: string;
  product: ProductView;
}

interface StoredDraft extends Pick<MovementForm, "supplier" | "note"> {
  /** The idempotency key: saving a draft twice moves the stock once. */
  uuid: string;
  lines: DraftLine[];
}

const createEmptyDraft = (): StoredDraft => ({ uuid: crypto.randomUUID(), supplier: null, note: "", lines: [] });

export class MovementDraft {
  private readonly preference: { value: StoredDraft };

  constructor(readonly reason: StockReason) {
    this.preference = createPreference(`stock-draft-${getSession().shop}-${reason}`, createEmptyDraft());
  }

  get lines(): readonly DraftLine[] {
    return this.preference.value.lines;
  }

  get form(): MovementForm {
    const { supplier, note, lines } = this.preference.value;
    return {
      reason: this.reason,
      supplier,
      note,
      lines: lines.map(({ product, quantity, cost, batch, expiry }) => ({
        product: product.id,
        quantity,
        cost,
        batch,
        expiry,
      })),
    };
  }

  updateDraft(change: Partial<Omit<StoredDraft, "uuid">>): void {
    this.preference.value = { ...this.preference.value, ...change };
  }

  /** Prepends a line. A product may have one line for each batch. */
  addLine(product: ProductView, input: Partial<LineInput> = {}): void {
    const line = { key: crypto.randomUUID(), product, quantity: localizeDigits(1), cost: "", batch: "", expiry: null };
    this.updateDraft({ lines: [{ ...line, ...input }, ...this.lines] });
  }

  /**
   * Increments the product's latest line and moves it to the top. Adds a new line if its quantity is not an integer.
   */
  incrementLine(product: ProductView): void {
    const line = this.lines.find((other) => other.product.id === product.id);
    const currentCount = line && parseWholeNumber(line.quantity);
    if (!line || currentCount === undefined) return this.addLine(product);
    this.updateDraft({
      lines: [{ ...line, quantity: localizeDigits(currentCount + 1) }, ...this.lines.filter((other) => other !== line)],
    });
  }

  updateLine(key: string, input: Partial<LineInput>): void {
    this.updateDraft({ lines: this.lines.map((line) => (line.key === key ? { ...line, ...input } : line)) });
  }

  removeLine(key: string): void {
    this.updateDraft({ lines: this.lines.filter((line) => line.key !== key) });
  }

  discard(): void {
    this.preference.value = createEmptyDraft();
  }

  async save(): Promise<void> {
    await runCommand("record_movement", { uuid: this.preference.value.uuid, form: this.form });
    this.discard();
  }
}
