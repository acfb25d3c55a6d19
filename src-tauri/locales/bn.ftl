# Model-translated.
tray-open = রসিদ খুলুন
tray-quit = বন্ধ করুন
tray-working = রসিদ এখনো সিঙ্ক করছে
