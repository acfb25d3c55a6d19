<!-- @component Shows the current staff member, and locks the till on click, on Ctrl+L and after the idle timeout. -->
<script lang="ts">
  import LockKeyhole from "@lucide/svelte/icons/lock-keyhole";
  import { getSession } from "@/features/session/session.svelte";
  import { runCommand } from "@/lib/api";
  import { t } from "@/lib/i18n";
  import SidebarButton from "./SidebarButton.svelte";

  /** A timer longer than 2³¹ ms fires at once. */
  const MAX_TIMEOUT_MS = 2 ** 31 - 1;

  const name = $derived(getSession().staff.find(({ id }) => id === getSession().current_staff)?.name ?? "");
  const idleTimeoutMs = $derived(Math.min(getSession().settings.lock_minutes * 60_000, MAX_TIMEOUT_MS));
  let timer: ReturnType<typeof setTimeout> | undefined;

  const lockTill = (): Promise<unknown> => runCommand("lock_till");

  function restartTimer(): void {
    clearTimeout(timer);
    if (idleTimeoutMs > 0) timer = setTimeout(lockTill, idleTimeoutMs);
  }

  function handleKeydown(event: KeyboardEvent): void {
    restartTimer();
    if (!event.ctrlKey || event.altKey || event.code !== "KeyL") return;
    event.preventDefault();
    void lockTill();
  }

  $effect(() => {
    restartTimer();
    return () => clearTimeout(timer);
  });
</script>

<svelte:window onkeydowncapture={handleKeydown} onpointerdowncapture={restartTimer} />

<SidebarButton
  icon={LockKeyhole}
  aria-label={t("lock-button", { name })}
  aria-keyshortcuts="Control+L"
  title="{t('lock-button', { name })} (Ctrl+L)"
  onclick={lockTill}
>
  {name}
</SidebarButton>
