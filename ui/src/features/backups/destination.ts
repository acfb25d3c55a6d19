// Backup commands that involve the destination: the second directory, which receives a copy of each backup.
import { runCommand } from "@/lib/api";
import { showToast } from "@/lib/components";
import { t } from "@/lib/i18n";
import { isOnThisDiskOnly } from "./status";

export interface BackupDestination {
  directory: string;
  is_synced: boolean;
}

/** Creates a backup, and shows a toast that says whether it was copied to another disk. */
export async function createBackup(): Promise<void> {
  await runCommand("create_backup");
  const status = await runCommand("get_backup_status");
  if (isOnThisDiskOnly(status)) showToast(t("backups-same-disk"), { tone: "warning" });
  else showToast(t(status.second_place ? "backups-copied" : "backups-made"));
}

/** Also creates a backup, so that an unwritable directory fails immediately. */
export async function saveBackupDestination(destination: BackupDestination): Promise<void> {
  await runCommand("set_second_place", destination);
  await createBackup();
}
