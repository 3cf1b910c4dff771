; windows.py fills in the values that start with a dollar sign.
[Setup]
AppId=app.clipferry.Clipferry
AppName=$name
AppVersion=$version
AppPublisher=$name
VersionInfoVersion=$version
PrivilegesRequired=lowest
DefaultDirName={autopf}\Clipferry
DisableDirPage=yes
DisableProgramGroupPage=yes
MinVersion=10.0.17763
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
SetupIconFile=$icon
UninstallDisplayIcon={app}\clipferry-window.exe
UninstallDisplayName=$name
OutputDir=$dist
OutputBaseFilename=$output
Compression=lzma2/fast
SolidCompression=yes
WizardStyle=modern

[Languages]
#if FileExists(AddBackslash(CompilerPath) + "Languages\Thai.isl")
Name: "th"; MessagesFile: "compiler:Languages\Thai.isl"
#endif
Name: "en"; MessagesFile: "compiler:Default.isl"

[Tasks]
Name: "desktopicon"; Description: "{cm:CreateDesktopIcon}"

[InstallDelete]
; An older release's libraries must not be loaded beside the new ones.
Type: filesandordirs; Name: "{app}\_internal"

[UninstallDelete]
; An update brings files that the installer does not know of. The user's data is in another folder.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "$app\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\$name"; Filename: "{app}\clipferry-window.exe"
Name: "{autodesktop}\$name"; Filename: "{app}\clipferry-window.exe"; Tasks: desktopicon

[Registry]
; The app writes this to start at login.
Root: HKCU; Subkey: "Software\Microsoft\Windows\CurrentVersion\Run"; ValueName: "Clipferry"; Flags: uninsdeletevalue dontcreatekey

[Run]
Filename: "{app}\clipferry-window.exe"; Description: "{cm:LaunchProgram,$caption}"; Flags: nowait postinstall skipifsilent
