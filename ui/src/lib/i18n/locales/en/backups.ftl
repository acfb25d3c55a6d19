# Backing up, restoring and exporting.

backups-title = Backups
backups-daily = Daily backup
backups-daily-text = Made and checked by itself, each day and before an update.
backups-now = Back up now
backups-working = Backing up. You can go on selling.
backups-made = Backed up on this computer
backups-copied = Backed up, and copied to the second place
backups-last = Last backup
backups-last-copy = Last copy elsewhere
backups-never = Not yet
backups-worry-never = No backup has left this disk yet
backups-worry-old = A backup last left this disk { $ago }
backups-worry-failed = The last backup, or its copy, failed

backups-first-title = Keep a copy somewhere else
backups-first-text = Roshid backs up every day. A copy in a second place saves your books if this computer breaks or is stolen.
backups-skip = Skip for now
backups-place = Second place
backups-place-text = Each backup is copied here, in case this computer breaks or is stolen.
backups-place-hint = A USB stick, or a folder that syncs, such as Google Drive.
backups-no-place = None yet. Plug in a USB stick, then choose it.
backups-no-place-ask = None yet. Ask the owner to choose one.
backups-choose-place = Choose a place
backups-change-place = Change
backups-use-place = Keep copies here
backups-stop-copying = Stop copying
backups-folder = Folder
backups-file = Backup file
backups-file-hint = Its name starts with roshid-backup and has its date in it. Take the newest.
backups-browse-folder = Choose a folder…
backups-browse-file = Choose the file…

backups-list = On this computer
backups-list-text = The latest week's are kept, and a few from earlier months.
backups-none = None yet. The first is made a few minutes after the till starts.
backups-rescue-none = This computer has none. Look on your USB stick or in your synced folder.
backups-restore = Restore
backups-restore-file = Restore from a backup file
backups-restore-title = Restore a backup
backups-restore-safe = No sale is removed
backups-restoring = Restoring. Leave the computer on.

backups-export = Export everything
backups-export-text = Your data, for any program
backups-export-hint = One zip of CSV and JSON Lines files is saved here. It cannot be restored as a backup can.
backups-exporting = Writing the files…
backups-support = Support bundle
backups-support-text = Logs only: no sales or PINs

backups-restore-safe-text = The backup is added to all that this computer can still read. The server and the other tills then fill in what is missing.
backups-reading = Reading the backup. Nothing is changed yet.
backups-before-upgrade = Before an update
backups-encrypted = The copies are locked. On another computer they open only with the recovery code.
backups-synced = This folder syncs to the internet
backups-synced-hint = Through Google Drive, OneDrive or Dropbox. Leave it off for a USB stick.
backups-same-disk = The second place is on the same disk as the shop. If that disk fails, both are lost.
