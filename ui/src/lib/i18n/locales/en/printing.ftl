# The printer and the cash drawer.

hardware-printed = Sent to the printer
hardware-sale-not-printed = The sale is saved, but its receipt did not print. Check the printer’s power, paper and cable.
hardware-not-printed = It is saved, but did not print. Check the printer’s power, paper and cable.
hardware-drawer-shut = It is saved, but the drawer did not open. Check the printer’s power and cable.
hardware-reprint = Reprint
hardware-save-pdf = Save as PDF
