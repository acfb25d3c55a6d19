// Serializes cart commands, so that scans and keys take effect in input order. The queue is module state, so it keeps
// running after the checkout screen unmounts.
import pLimit from "p-limit";
import { playSound } from "@/features/scanner/sounds";
import { isApprovalDeclined, toCommandError, type CoreError } from "@/lib/api";
import { showErrorToast } from "@/lib/components";

const enqueue = pLimit(1);
let failureCount = 0;

/** Records that a requested operation did not happen, and plays the error sound. */
export function recordFailure(): void {
  failureCount += 1;
  playSound("error");
}

/**
 * Runs `task` after all earlier tasks. `priorTasksSucceeded` is false if one failed after `task` was enqueued, in which
 * case a typed-ahead payment must not proceed. `onError` receives `undefined` for a declined approval.
 */
export function enqueueCartTask(
  task: (priorTasksSucceeded: boolean) => unknown,
  onError?: (error: CoreError | undefined) => void,
): void {
  const failureCountAtEnqueue = failureCount;
  void enqueue(async () => {
    try {
      await task(failureCountAtEnqueue === failureCount);
    } catch (thrown) {
      recordFailure();
      const error = toCommandError(thrown);
      if (onError) onError(isApprovalDeclined(error) ? undefined : error);
      else showErrorToast(thrown);
    }
  });
}
