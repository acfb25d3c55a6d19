tray-open = Open Roshid
tray-quit = Quit
tray-working = Roshid is still syncing
