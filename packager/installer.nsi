; windows.py defines APP_NAME, APP_LABEL (the name as a control shows it), APP_VERSION, APP_FOLDER and OUTPUT_FILE.
Unicode true
; Debian's NSIS has 64-bit stubs, and releases use them. NSIS for Windows comes with 32-bit ones only.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define WINDOW "clipferry-window.exe"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Clipferry"
!define RUN_KEY "Software\Microsoft\Windows\CurrentVersion\Run"
; Where the app unpacks its updates: `DataDir.versions`.
!define UPDATES "$LOCALAPPDATA\Clipferry\versions"
!define OLDEST_WINDOWS_BUILD 17763

Name "${APP_NAME}" "${APP_LABEL}"
OutFile "${OUTPUT_FILE}"
InstallDir "$LOCALAPPDATA\Programs\Clipferry"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
Caption "${APP_NAME}"
UninstallCaption "${APP_NAME}"
UninstallButtonText "$(Remove)"
BrandingText "${APP_LABEL} ${APP_VERSION}"
ShowInstDetails nevershow
ShowUninstDetails nevershow

VIProductVersion "${APP_VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${APP_NAME}"
VIAddVersionKey /LANG=0 FileDescription "${APP_NAME}"
VIAddVersionKey /LANG=0 FileVersion "${APP_VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

!ifdef SIGN
  !finalize '${SIGN} "%1"' = 0
  !uninstfinalize '${SIGN} "%1"' = 0
!endif

; Pages

!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_WELCOMEFINISHPAGE_BITMAP banner.bmp
; The page's shape follows the font, and would squash the logo.
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH NoStretchNoCropNoAlign
; Many who read only Thai have an English Windows, so the first question is in both.
!define MUI_LANGDLL_WINDOWTITLE "${APP_NAME}"
!define MUI_LANGDLL_INFO "เลือกภาษา แล้วกด OK เพื่อติดตั้ง$\nChoose a language. OK installs."
!define MUI_LANGDLL_ALLLANGUAGES
!define MUI_LANGDLL_ALWAYSSHOW
!define MUI_LANGDLL_REGISTRY_ROOT HKCU
!define MUI_LANGDLL_REGISTRY_KEY "${UNINSTALL_KEY}"
!define MUI_LANGDLL_REGISTRY_VALUENAME Language

!define MUI_PAGE_HEADER_TEXT "$(Installing)"
!define MUI_PAGE_HEADER_SUBTEXT "$(TakesAMinute)"
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(Installed)"
!define MUI_FINISHPAGE_TEXT "$(WhereItIs)"
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "$(OpenNow)"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenApp
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH

!define MUI_PAGE_HEADER_TEXT "$(Uninstall)"
!define MUI_PAGE_HEADER_SUBTEXT ""
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!define MUI_UNCONFIRMPAGE_TEXT_LOCATION "$(Folder)"
!insertmacro MUI_UNPAGE_CONFIRM
!define MUI_PAGE_HEADER_TEXT "$(Uninstall)"
!define MUI_PAGE_HEADER_SUBTEXT ""
!insertmacro MUI_UNPAGE_INSTFILES

; Text

!insertmacro MUI_LANGUAGE Thai
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_RESERVEFILE_LANGDLL
SetFont /LANG=${LANG_THAI} "Leelawadee UI" 9
SetFont /LANG=${LANG_ENGLISH} "Segoe UI" 9

!macro Text id english thai
  LangString ${id} ${LANG_ENGLISH} "${english}"
  LangString ${id} ${LANG_THAI} "${thai}"
!macroend

!insertmacro Text LanguageCode "en" "th"
!insertmacro Text Installing "Installing $(^NameDA)" "กำลังติดตั้ง $(^NameDA)"
!insertmacro Text TakesAMinute "This takes about a minute." "ใช้เวลาประมาณ 1 นาที"
!insertmacro Text Installed "$(^NameDA) is installed" "ติดตั้ง $(^NameDA) เรียบร้อยแล้ว"
!insertmacro Text WhereItIs "You will find it in the Start menu." "ครั้งต่อไปเปิดได้จากเมนู Start"
!insertmacro Text OpenNow "Open $(^NameDA) now" "เปิด $(^NameDA) เลย"
!insertmacro Text Uninstall "Uninstall $(^NameDA)" "ถอนการติดตั้ง $(^NameDA)"
!insertmacro Text Remove "Uninstall" "ถอนติดตั้ง"
!insertmacro Text Folder "Folder:" "โฟลเดอร์:"
!insertmacro Text DataStays \
  "Uploads stop, and the program is removed. Your clips, queue, history and settings stay on this computer." \
  "การอัปโหลดจะหยุด และโปรแกรมจะถูกลบออก$\nคลิป คิว ประวัติ และการตั้งค่าของคุณยังอยู่ในเครื่องนี้"
!insertmacro Text IsRunning \
  "$(^Name) is running, and will be closed for a moment. Uploads go on from where they stopped." \
  "$(^Name) เปิดอยู่ และจะถูกปิดสักครู่$\nหลังจากนั้นจะอัปโหลดต่อจากที่ค้างไว้"
!insertmacro Text WillNotClose \
  "$(^Name) could not be closed. Restart the computer, then try again." \
  "ปิด $(^Name) ไม่ได้ ให้รีสตาร์ตเครื่อง แล้วลองอีกครั้ง"
!insertmacro Text OldWindows \
  "$(^Name) needs 64-bit Windows 10 (version 1809) or newer." \
  "$(^Name) ต้องใช้ Windows 10 แบบ 64 บิต (เวอร์ชัน 1809) ขึ้นไป"

; The running app

Var Processes
Var HadWindow

!define PROCESS_ACCESS 0x1001 ; QUERY_LIMITED_INFORMATION | TERMINATE
!define MOST_ID_BYTES 65536

!macro IfProgramStartsWith prefix
  StrLen $6 "${prefix}"
  StrCpy $6 $5 $6
  ${If} $6 == "${prefix}"
    StrCpy $7 1
  ${EndIf}
!macroend

!macro ProcessFunctions un
  ; Counts the app's processes into $Processes, and ends them if $R0 is "end".
  ; By path, not by name: ffmpeg holds files too, and a portable copy is none of ours.
  Function ${un}VisitProcesses
    StrCpy $Processes 0
    System::Alloc ${MOST_ID_BYTES}
    Pop $0
    System::Call "psapi::EnumProcesses(p r0, i ${MOST_ID_BYTES}, *i 0 r1)"
    ${DoWhile} $1 > 0
      IntOp $1 $1 - 4
      IntPtrOp $2 $0 + $1
      System::Call "*$2(i .r3)"
      System::Call "kernel32::OpenProcess(i ${PROCESS_ACCESS}, i 0, i r3) p .r4"
      ${If} $4 P<> 0
        StrCpy $5 ""
        StrCpy $7 0
        System::Call "kernel32::QueryFullProcessImageNameW(p r4, i 0, w .r5, *i ${NSIS_MAX_STRLEN})"
        !insertmacro IfProgramStartsWith "$INSTDIR\clipferry.exe"
        !insertmacro IfProgramStartsWith "$INSTDIR\${WINDOW}"
        !insertmacro IfProgramStartsWith "$INSTDIR\_internal\"
        !insertmacro IfProgramStartsWith "${UPDATES}\"
        ${If} $7 == 1
          IntOp $Processes $Processes + 1
          StrCpy $6 $5 "" -11
          ${If} $6 == "-window.exe"
            StrCpy $HadWindow 1
          ${EndIf}
          ${If} $R0 == "end"
            System::Call "kernel32::TerminateProcess(p r4, i 1)"
          ${EndIf}
        ${EndIf}
        System::Call "kernel32::CloseHandle(p r4)"
      ${EndIf}
    ${Loop}
    System::Free $0
  FunctionEnd

  ; The queue is made to outlive a kill. The watchdog ends too, before its pause is over.
  Function ${un}EndProcesses
    StrCpy $R0 "end"
    ${For} $R1 1 60
      Call ${un}VisitProcesses
      ${If} $Processes == 0
        Return
      ${EndIf}
      Sleep 500
    ${Next}
    MessageBox MB_ICONSTOP "$(WillNotClose)" /SD IDOK
    Abort
  FunctionEnd
!macroend

!insertmacro ProcessFunctions ""
!insertmacro ProcessFunctions "un."

; Installing

Function .onInit
  !insertmacro MUI_LANGDLL_DISPLAY
FunctionEnd

Function OpenApp
  ; A first start takes its language from here.
  System::Call 'kernel32::SetEnvironmentVariable(t "LANGUAGE", t "$(LanguageCode)")'
  Exec '"$INSTDIR\${WINDOW}"'
FunctionEnd

; The installer's language is not in force before this.
Section -Check
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastBuild} ${OLDEST_WINDOWS_BUILD}
    MessageBox MB_ICONSTOP "$(OldWindows)" /SD IDOK
    Quit
  ${EndIf}
  StrCpy $R0 "count"
  Call VisitProcesses
  ${If} $Processes > 0
    MessageBox MB_OKCANCEL|MB_ICONINFORMATION "$(IsRunning)" /SD IDOK IDOK +2
    Quit
  ${EndIf}
  Call EndProcesses
SectionEnd

Section -Install
  SetDetailsPrint none
  ; An older release's libraries must not be loaded beside the new ones.
  RMDir /r "$INSTDIR\_internal"
  SetOutPath "$INSTDIR"
  File /r "${APP_FOLDER}\*"

  CreateShortcut "$SMPROGRAMS\${APP_NAME}.lnk" "$INSTDIR\${WINDOW}"
  ; An icon that the user has deleted does not come back.
  ${IfNot} ${FileExists} "$INSTDIR\uninstall.exe"
    CreateShortcut "$DESKTOP\${APP_NAME}.lnk" "$INSTDIR\${WINDOW}"
  ${EndIf}

  WriteUninstaller "$INSTDIR\uninstall.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${APP_NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${APP_VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\${WINDOW}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "${APP_NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Language $LANGUAGE
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1

  ; Or the uploads would wait for somebody to notice.
  ${If} $HadWindow == 1
    Exec '"$INSTDIR\${WINDOW}" --hidden'
  ${EndIf}
SectionEnd

; Uninstalling

Function un.onInit
  !insertmacro MUI_UNGETLANGUAGE
FunctionEnd

Section Uninstall
  SetDetailsPrint none
  SetAutoClose true
  Call un.EndProcesses
  ; File by file, since /D may have named a folder that holds other things.
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\clipferry.exe"
  Delete "$INSTDIR\${WINDOW}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  ; The rest of the data folder is the user's.
  RMDir /r "${UPDATES}"
  Delete "$SMPROGRAMS\${APP_NAME}.lnk"
  Delete "$DESKTOP\${APP_NAME}.lnk"
  DeleteRegValue HKCU "${RUN_KEY}" Clipferry
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
