; The Windows installer and uninstaller: for one user, with no question but the language.
; Neither touches the shop's data, which is in %LOCALAPPDATA%\roshid.

Target amd64-unicode
SetCompressor /SOLID lzma
; The programs share much of their code, which only a window wider than one of them can see.
SetCompressorDictSize 64
RequestExecutionLevel user
ManifestDPIAware true
XPStyle on

!include LogicLib.nsh
!include WinVer.nsh

!define WINDOWS_KEY "Software\Microsoft\Windows\CurrentVersion"
!define APP_KEY "${WINDOWS_KEY}\Uninstall\Roshid"
; NSIS itself exits with 1 when cancelled and 2 when it fails.
!define EXIT_NO_WEBVIEW2 3

!include messages.nsh
!include running.nsh
!include webview2.nsh

Name Roshid
OutFile "${INSTALLER}"
Icon ../../icons/icon.ico
UninstallIcon ../../icons/icon.ico
BrandingText "Roshid ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Roshid"
InstallDirRegKey HKCU "${APP_KEY}" InstallLocation
AllowSkipFiles off
AutoCloseWindow true
ShowInstDetails nevershow
ShowUninstDetails nevershow
!finalize './sign "%1"' = 0
!uninstfinalize './sign "%1"' = 0

VIProductVersion "${NUMERIC_VERSION}"
VIAddVersionKey /LANG=0 ProductName Roshid
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "Roshid Setup"
VIAddVersionKey /LANG=0 LegalCopyright "The Roshid contributors"

Page instfiles
UninstPage instfiles

Function .onInit
    ${IfNot} ${Silent}
        !insertmacro AskLanguage
    ${EndIf}
FunctionEnd

Section
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "$(OldWindows)" /SD IDOK
        Quit
    ${EndIf}
    !insertmacro StopPrograms ""

    SetDetailsPrint both
    DetailPrint "$(Copying)"
    SetDetailsPrint none
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Roshid.lnk" "$INSTDIR\roshid.exe"
    CreateShortcut "$DESKTOP\Roshid.lnk" "$INSTDIR\roshid.exe"

    WriteRegStr HKCU "${APP_KEY}" DisplayName Roshid
    WriteRegStr HKCU "${APP_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APP_KEY}" DisplayIcon "$INSTDIR\roshid.exe"
    WriteRegStr HKCU "${APP_KEY}" Publisher "The Roshid contributors"
    WriteRegStr HKCU "${APP_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${APP_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${APP_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${APP_KEY}" NoModify 1
    WriteRegDWORD HKCU "${APP_KEY}" NoRepair 1
    WriteRegDWORD HKCU "${APP_KEY}" Language $LANGUAGE
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${APP_KEY}" EstimatedSize $0

    Call ProvideWebView2
    ${IfNot} ${Silent}
    ${OrIf} $TillWasOpen == yes
        Exec '"$INSTDIR\roshid.exe"'
    ${EndIf}
SectionEnd

Function un.onInit
    ReadRegDWORD $LANGUAGE HKCU "${APP_KEY}" Language
FunctionEnd

Section Uninstall
    ${If} ${Cmd} `MessageBox MB_ICONQUESTION|MB_OKCANCEL "$(ConfirmRemoval)" /SD IDOK IDCANCEL`
        SetErrorLevel 1
        Quit
    ${EndIf}
    !insertmacro StopPrograms un.

    ; Files go by name, so that whatever else was put in this folder stays.
    SetDetailsPrint none
    Delete "$INSTDIR\roshid.exe"
    Delete "$INSTDIR\roshid-cli.exe"
    Delete "$INSTDIR\roshid-server.exe"
    Delete "$INSTDIR\WebView2Loader.dll"
    Delete "$INSTDIR\uninstall.exe"
    RMDir /r "$INSTDIR\licences"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Roshid.lnk"
    Delete "$DESKTOP\Roshid.lnk"

    ; "Start with the computer" is written for the whole machine if the till was run as an administrator.
    DeleteRegValue HKCU "${WINDOWS_KEY}\Run" Roshid
    DeleteRegValue HKCU "${WINDOWS_KEY}\Explorer\StartupApproved\Run" Roshid
    DeleteRegValue HKLM "${WINDOWS_KEY}\Run" Roshid
    DeleteRegKey HKCU "${APP_KEY}"
    SetDetailsPrint both
SectionEnd
