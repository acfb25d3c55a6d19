// The backup status query, and the warnings derived from it.
import { createLiveQuery, runCommand, type BackupStatus, type LiveQuery } from "@/lib/api";
import { formatTimeAgo, getCurrentTime, t } from "@/lib/i18n";

/** Long enough that a drive unplugged for a weekend triggers no reminder. */
const OVERDUE_MS = 3 * 86_400_000;

/** Call during component initialization. */
export const createBackupStatusQuery = (): LiveQuery<BackupStatus> =>
  createLiveQuery(() => runCommand("get_backup_status"), ["backups"]);

/** True if a disk failure would destroy both the data and the destination. */
export const isOnThisDiskOnly = ({ is_same_disk, is_synced }: BackupStatus): boolean =>
  is_same_disk === true && !is_synced;

/** Returns `undefined` while there is a recent copy on another disk. */
export function getBackupWarning(status: BackupStatus): string | undefined {
  const { fault: error, copied: copiedAt } = status;
  if (error && error.code !== "PLACE_MISSING") return t("backups-worry-failed");
  if (copiedAt === null || isOnThisDiskOnly(status)) return t("backups-worry-never");
  return getCurrentTime() - copiedAt > OVERDUE_MS
    ? t("backups-worry-old", { ago: formatTimeAgo(copiedAt) })
    : undefined;
}
