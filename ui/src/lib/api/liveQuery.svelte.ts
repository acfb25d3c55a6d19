// A query that refetches when its inputs or the core's data change.
import { toCommandError } from "./commands";
import { subscribeToEvents } from "./events";
import type { Event, CoreError } from "./generated/api";

/** The delay between refetches during a burst of events, so that a long sync does not starve checkout. */
const REFETCH_THROTTLE_MS = 150;

export interface LiveQuery<Value> {
  /** The latest result, retained during a refetch. */
  readonly value: Value | undefined;
  readonly error: CoreError | undefined;
  readonly loading: boolean;
  refresh(): void;
}

/**
 * Runs `fetchValue` immediately, when state that it reads before its first `await` changes, and on each event in
 * `topics`. `fetchValue` returns `undefined` to skip the request. Call during component initialization.
 */
export function createLiveQuery<Value>(
  fetchValue: () => Promise<Value> | undefined,
  topics: readonly Event[] = [],
): LiveQuery<Value> {
  let value = $state.raw<Value>();
  let error = $state.raw<CoreError>();
  let loading = $state(true);
  let revision = $state(0);
  let busy = false;
  let isStale = false;

  function refresh(): void {
    if (busy) isStale = true;
    else revision += 1;
  }

  $effect(() => subscribeToEvents(topics, refresh));

  $effect(() => {
    void revision;
    let isCurrent = true;
    let refetchTimer: ReturnType<typeof setTimeout> | undefined;

    function storeResult(result: Value | undefined, fetchError?: CoreError): void {
      if (!isCurrent) return;
      value = result;
      error = fetchError;
      loading = false;
      if (isStale) refetchTimer = setTimeout(() => (revision += 1), REFETCH_THROTTLE_MS);
      else busy = false;
    }

    busy = true;
    isStale = false;
    loading = true;
    const request = fetchValue();
    if (request) request.then(storeResult, (thrown: unknown) => storeResult(undefined, toCommandError(thrown)));
    else storeResult(undefined);

    return () => {
      isCurrent = false;
      clearTimeout(refetchTimer);
    };
  });

  return {
    get value() {
      return value;
    },
    get error() {
      return error;
    },
    get loading() {
      return loading;
    },
    refresh,
  };
}
