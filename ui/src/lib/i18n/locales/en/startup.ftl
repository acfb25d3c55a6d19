# Starting with the computer.

startup-label = Start with the computer
startup-hint = Roshid opens by itself after a power cut. Turn this on for the main computer, which other tills sync with.
