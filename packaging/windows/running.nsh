; Stops the programs that run from the install folder, since Windows will not replace a file that is in use.
; They are ended outright: closing the window would only send the till to the tray, and all it holds is on disk.

; Room for 16,384 process ids, far more than a desktop runs.
!define PROCESS_LIST_BYTES 65536
; An ended process lets go of its files once its pending writes are done.
!define STOP_WITHIN_MS 30000
; PROCESS_TERMINATE | PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE
!define PROCESS_RIGHTS 0x101001

Var TillWasOpen
Var MayStop

; PREFIX is "un." in the uninstaller, which has been given leave already.
!macro StopPrograms PREFIX
    !if "${PREFIX}" == un.
        StrCpy $MayStop yes
    !endif
    System::Alloc ${PROCESS_LIST_BYTES}
    Pop $R0
    System::Call "psapi::EnumProcesses(p R0, i ${PROCESS_LIST_BYTES}, *i .R1)"
    ${DoWhile} $R1 > 0
        IntOp $R1 $R1 - 4
        IntPtrOp $R2 $R0 + $R1
        System::Call "*$R2(i .R2)"
        System::Call "kernel32::OpenProcess(i ${PROCESS_RIGHTS}, i 0, i R2) p .R2"
        ${If} $R2 P<> 0
            System::Call "kernel32::QueryFullProcessImageNameW(p R2, i 0, w .R3, *i ${NSIS_MAX_STRLEN})"
            ${If} $R3 == "$INSTDIR\roshid.exe"
            ${OrIf} $R3 == "$INSTDIR\roshid-cli.exe"
            ${OrIf} $R3 == "$INSTDIR\roshid-server.exe"
                ${If} $MayStop != yes
                ${AndIf} ${Cmd} `MessageBox MB_ICONINFORMATION|MB_OKCANCEL "$(ConfirmStop)" /SD IDOK IDCANCEL`
                    SetErrorLevel 1
                    Quit
                ${EndIf}
                StrCpy $MayStop yes
                ${IfThen} $R3 == "$INSTDIR\roshid.exe" ${|} StrCpy $TillWasOpen yes ${|}
                System::Call "kernel32::TerminateProcess(p R2, i 1)"
                System::Call "kernel32::WaitForSingleObject(p R2, i ${STOP_WITHIN_MS})"
            ${EndIf}
            System::Call "kernel32::CloseHandle(p R2)"
        ${EndIf}
    ${Loop}
    System::Free $R0
!macroend
