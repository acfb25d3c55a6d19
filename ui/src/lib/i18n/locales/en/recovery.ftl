# The recovery code, restores and repairs, and the state of the disk.

recovery-code = Recovery code
recovery-code-hint = The 20 digits that the owner wrote down.
recovery-code-purpose = You will need this code if you forget your PIN, or to open a backup or take over on another computer when this one breaks.
recovery-code-once = It cannot be shown again later. Write it on paper and keep it away from the counter.
recovery-code-pen = Have a pen and paper ready.
recovery-code-renewal = The old code stops working once you confirm the new one, except for opening older backups. Have a pen and paper ready.
recovery-code-propose-title = Make a recovery code
recovery-code-propose-action = Show the code
recovery-code-show-title = Write down your recovery code
recovery-code-show-action = I have written it down
recovery-code-show-again = Show it again
recovery-code-confirm-title = Type your recovery code
recovery-code-confirm-action = Confirm
recovery-code-confirm-text = Backups are locked with this code, so the till first checks that you have it.
recovery-code-type-back = Type it from your paper, to be sure that you copied it correctly.
recovery-code-missing = I do not have it
recovery-code-enter = Confirm the code
recovery-code-confirmed = The recovery code is confirmed
recovery-code-unconfirmed = Confirm that you have a recovery code. Until then, backups are not locked.
recovery-code-outdated = The recovery code has changed. This computer's backups open with the old one until you confirm the new one.

recovery-running-title = Recovering the shop's books
recovery-running-text = Leave the computer on. If the power goes, this carries on at the next start.
recovery-running = Checking every record…
recovery-restored-title = The backup is restored
recovery-restored-text = It was added to all that this computer could still read.
recovery-repaired-title = Damage was found on the disk
recovery-repaired-text = The books were rebuilt from every good copy on this computer. Please tell the owner.
recovery-merged-title = The books were checked
recovery-merged-text = Whatever the backups and earlier restores on this computer held is in the books.
recovery-shop = Shop
recovery-backup-time = Backup made
recovery-backup-sales = Sales in the backup
recovery-newer-sales = Newer sales on this computer
recovery-unreadable = Unreadable records
recovery-sales = Sales in the books now
recovery-unreadable-text = They come back by themselves if the server or another till has them. Any that were never sent are listed under Sync.
recovery-unknown-loss = Part of the damaged file could not be read at all. Sales that had not been sent may be missing: compare the last receipts with the list of sales.
recovery-backup-damaged = The backup is damaged, and only part of it can be read. Restore another as well, if you have one.
recovery-other-shop = This backup is of { $shop }, and this till was selling for { $other }. That shop’s books stay on this computer, and its unsent sales stay under Sync.
recovery-adopted-till = This computer takes the place of till { $code }. Do not go on using the old one.
recovery-becomes-main = It also becomes the shop's main computer.
recovery-kept-in = The damaged files are kept in this folder:

disk-title = This computer's disk
disk-text = Every record is checked each day, and repaired if it is damaged.
disk-verified = Last checked { $when }
disk-verify = Check now
disk-verifying = Checking. You can go on selling.
disk-intact =
    { $count ->
        [one] { $count } record was checked. Nothing is damaged.
       *[other] { $count } records were checked. Nothing is damaged.
    }
disk-repaired = Damage was found, and repaired.
disk-unreadable =
    { $count ->
        [one] { $count } record has no good copy on this computer
       *[other] { $count } records have no good copy on this computer
    }
disk-failing = This computer's disk has damaged some data, and may be failing.
disk-advice = What to do
disk-failing-advice = Back up to a USB stick today, and have the disk checked or replaced.
disk-acknowledge = Clear this warning
