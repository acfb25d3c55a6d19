// A countdown whose timer runs only while it is mounted and has time remaining.

/** The whole seconds until the deadline by the system clock, or 0 if it has passed or is `null`. */
export function createCountdown(getDeadline: () => number | null): { readonly seconds: number } {
  const deadline = $derived(getDeadline());
  let seconds = $state(0);
  $effect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function updateSeconds(): void {
      const remainingSeconds = Math.max(0, Math.ceil(((deadline ?? 0) - Date.now()) / 1000));
      seconds = remainingSeconds;
      if (remainingSeconds > 0) timer = setTimeout(updateSeconds, 1000);
    }
    updateSeconds();
    return () => clearTimeout(timer);
  });
  return {
    get seconds() {
      return seconds;
    },
  };
}
