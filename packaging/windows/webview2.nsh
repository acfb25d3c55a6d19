; Sees to Microsoft's WebView2, which draws the till's window.

!define WEBVIEW2_KEY "Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}"
!define WEBVIEW2_URL "https://go.microsoft.com/fwlink/p/?LinkId=2124703"
; The download is about 2 MB; it fetches the rest itself.
!define DOWNLOAD_WITHIN_SECONDS 180

!macro ReturnIfVersionAt ROOT KEY
    ReadRegStr $0 ${ROOT} "${KEY}" pv
    ${If} $0 != ""
    ${AndIf} $0 != "0.0.0.0"
        Return
    ${EndIf}
!macroend

!macro ReturnIfWebView2IsThere
    !insertmacro ReturnIfVersionAt HKLM "Software\WOW6432Node\${WEBVIEW2_KEY}"
    !insertmacro ReturnIfVersionAt HKCU "Software\${WEBVIEW2_KEY}"
!macroend

!macro TryWebView2Installer PATH
    ${If} ${FileExists} "${PATH}"
        ExecWait '"${PATH}" /silent /install'
        !insertmacro ReturnIfWebView2IsThere
    ${EndIf}
!macroend

; Returns only if WebView2 is there.
Function ProvideWebView2
    !insertmacro ReturnIfWebView2IsThere
    SetDetailsPrint both
    DetailPrint "$(GettingWebView2)"
    SetDetailsPrint none
    !insertmacro TryWebView2Installer "$EXEDIR\MicrosoftEdgeWebView2RuntimeInstallerX64.exe"
    !insertmacro TryWebView2Installer "$EXEDIR\MicrosoftEdgeWebview2Setup.exe"

    InitPluginsDir
    nsExec::Exec '"$SYSDIR\curl.exe" --fail --location --proto =https --max-time ${DOWNLOAD_WITHIN_SECONDS} \
        --output "$PLUGINSDIR\webview2.exe" "${WEBVIEW2_URL}"'
    Pop $0
    ${If} $0 == 0
        !insertmacro TryWebView2Installer "$PLUGINSDIR\webview2.exe"
    ${EndIf}

    MessageBox MB_ICONEXCLAMATION "$(NoWebView2)" /SD IDOK
    SetErrorLevel ${EXIT_NO_WEBVIEW2}
    Quit
FunctionEnd
