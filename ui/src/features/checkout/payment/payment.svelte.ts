// A payment in progress: the tenders taken, and the one being entered.
import { runCommand, type CoreError, type TenderInput } from "@/lib/api";
import type { CartStore } from "../cart/cartStore.svelte";
import { enqueueCartTask, recordFailure } from "../taskQueue";

export const CASH = "cash";
export const CREDIT = "credit";

export class Payment {
  readonly kind = "pay";
  method = $state(CASH);
  /** `undefined` until the user edits the amount, which defaults to the remainder. */
  inputText = $state<string>();
  reference = $state("");
  error = $state.raw<CoreError>();
  /** True while a tender awaits the core's response. */
  busy = $state(false);
  private completed = false;
  /** The duplicate reference that has already blocked one Enter. */
  private warnedReference: string | undefined;

  constructor(private readonly cartStore: CartStore) {}

  get takenTenders(): TenderInput[] {
    return this.cartStore.takenTenders;
  }

  get currentTender(): TenderInput {
    const hasReference = this.method !== CASH && this.method !== CREDIT;
    return {
      method: this.method,
      amount: this.inputText?.trim() || null,
      reference: hasReference ? this.reference : null,
    };
  }

  open(): void {
    this.cartStore.task = this;
    enqueueCartTask((priorTasksSucceeded) => {
      if (!this.cartStore.checkReadyToPay(priorTasksSucceeded)) this.cartStore.closeTask(this);
    });
  }

  selectMethod(method: string): void {
    this.method = method;
    this.error = undefined;
  }

  removeTender(tender: TenderInput): void {
    this.cartStore.takenTenders = this.cartStore.takenTenders.filter((other) => other !== tender);
    this.error = undefined;
  }

  /** Takes the current tender, and completes the sale if that covers the total. */
  takeTender(): void {
    this.enqueueTender(this.currentTender, true);
  }

  /** Takes the entered amount, if any, and selects credit for the remainder. */
  switchToCredit(): void {
    if (this.method !== CREDIT && this.currentTender.amount) this.enqueueTender(this.currentTender, false);
    this.inputText = undefined;
    this.selectMethod(CREDIT);
  }

  payRestInCash(): void {
    this.enqueueTender({ method: CASH }, true);
  }

  private enqueueTender(tender: TenderInput, mayComplete: boolean): void {
    const { method, inputText, reference } = this;
    // The inputs reset immediately, because the next tender's keys may arrive before the response.
    this.inputText = undefined;
    this.reference = "";
    this.error = undefined;
    this.busy = true;
    if (method !== CREDIT) this.method = CASH;
    const restoreInput = (error?: CoreError): void => {
      this.method = method;
      this.inputText = inputText;
      this.reference = reference;
      this.error = error;
      this.busy = false;
    };
    enqueueCartTask(async (priorTasksSucceeded) => {
      if (this.completed || !this.cartStore.checkReadyToPay(priorTasksSucceeded)) {
        this.busy = false;
        return;
      }
      const tenders = [...this.cartStore.takenTenders, tender];
      const quote = await runCommand("quote_checkout", { tenders });
      const quotedReference = quote.tenders.at(-1)?.reference;
      // A fast cashier presses Enter before reading the warning, so a second Enter is required.
      if (
        mayComplete &&
        quotedReference &&
        quotedReference !== this.warnedReference &&
        quote.repeated_references.includes(quotedReference)
      ) {
        this.warnedReference = quotedReference;
        recordFailure();
        return restoreInput();
      }
      if (mayComplete && quote.remaining === 0) {
        await this.cartStore.pay(tenders);
        this.completed = true;
      } else if (quote.tenders.at(-1)?.amount !== 0) {
        this.cartStore.takenTenders = tenders;
      }
      this.busy = false;
    }, restoreInput);
  }
}
