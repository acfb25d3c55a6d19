; What the installer says. NSIS has no Bengali of its own, so its few visible strings (^Name) are here too.
; The Bengali is model-translated.

!define ENGLISH 1033
!define BENGALI 2117
LoadLanguageFile "${NSISDIR}\Contrib\Language files\English.nlf"

!macro Say NAME IN_ENGLISH IN_BENGALI
    LangString ${NAME} ${ENGLISH} "${IN_ENGLISH}"
    LangString ${NAME} ${BENGALI} "${IN_BENGALI}"
!macroend

!insertmacro Say ^SetupCaption "Roshid Setup" "রসিদ ইনস্টল"
!insertmacro Say ^UninstallCaption "Remove Roshid" "রসিদ আনইনস্টল"
!insertmacro Say ^InstallingSubCaption " " " "
!insertmacro Say ^UninstallingSubCaption " " " "
!insertmacro Say ^CompletedSubCaption " " " "
!insertmacro Say ^UnCompletedSubCaption " " " "
!insertmacro Say ^Completed "Done" "হয়ে গেছে"
!insertmacro Say ^BackBtn "Back" "পেছনে"
!insertmacro Say ^CancelBtn "Cancel" "বাতিল"
!insertmacro Say ^CloseBtn "Close" "বন্ধ করুন"
!insertmacro Say ^FileError_NoIgnore \
    "This file could not be written:$\n$0$\n$\nClose Roshid, check that the disk has room, and try again." \
    "এই ফাইলটি লেখা যায়নি:$\n$0$\n$\nরসিদ বন্ধ করুন, ডিস্কে জায়গা আছে কি না দেখুন, তারপর আবার চেষ্টা করুন।"

!insertmacro Say OldWindows "Roshid needs Windows 10 or later." "রসিদ চালাতে Windows 10 বা তার পরের সংস্করণ লাগবে।"
!insertmacro Say Copying "Installing Roshid…" "রসিদ ইনস্টল হচ্ছে…"
!insertmacro Say ConfirmStop \
    "Roshid is running, and will be closed now. Every sale is kept, and so is the open cart." \
    "রসিদ চালু আছে, এখন বন্ধ করা হবে। সব বিক্রি আর খোলা কার্ট যেমন আছে তেমনই থাকবে।"
!insertmacro Say ConfirmRemoval \
    "Remove Roshid from this computer?$\n$\nThe shop's data, with any sales that are not synced yet, stays in $LOCALAPPDATA\roshid." \
    "এই কম্পিউটার থেকে রসিদ সরাবেন?$\n$\nদোকানের সব হিসাব, সিঙ্ক না হওয়া বিক্রিসহ, এখানে থেকে যাবে: $LOCALAPPDATA\roshid"
!insertmacro Say GettingWebView2 \
    "Installing Microsoft WebView2. This can take a few minutes…" \
    "Microsoft WebView2 ইনস্টল হচ্ছে। কয়েক মিনিট লাগতে পারে…"
!insertmacro Say NoWebView2 \
    "Roshid is installed, but cannot open without Microsoft WebView2.$\n$\nConnect to the internet and run this \
    installer again.$\n$\nOr, on another computer, get the Evergreen Standalone Installer (x64) from \
    developer.microsoft.com/microsoft-edge/webview2, and run it on this one." \
    "রসিদ ইনস্টল হয়েছে, কিন্তু Microsoft WebView2 ছাড়া খুলবে না।$\n$\nইন্টারনেট চালু করে এই ইনস্টলারটি আবার \
    চালান।$\n$\nঅথবা অন্য কম্পিউটারে developer.microsoft.com/microsoft-edge/webview2 থেকে Evergreen Standalone \
    Installer (x64) নামিয়ে এনে এই কম্পিউটারে চালান।"

SetFont /LANG=${ENGLISH} "Segoe UI" 9
SetFont /LANG=${BENGALI} "Nirmala UI" 9

!macro AskLanguage
    Push ""
    Push ${ENGLISH}
    Push "English"
    Push ${BENGALI}
    Push "বাংলা (Bangla)"
    Push A
    LangDLL::LangDialog "Roshid" "Language / ভাষা"
    Pop $LANGUAGE
    ${If} $LANGUAGE == cancel
        Abort
    ${EndIf}
!macroend
