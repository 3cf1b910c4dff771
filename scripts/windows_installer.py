#!/usr/bin/env python3
"""On Linux: compiles the installer of a Windows app that `package.py --no-installer` has built.

It takes `dist/clipferry/` and `build/installer/`, and needs Debian's or Ubuntu's `nsis`.
If WINDOWS_CERTIFICATE names a PKCS #12 file, `osslsigncode` signs the app, the installer and the uninstaller,
with WINDOWS_CERTIFICATE_PASSWORD and a timestamp from WINDOWS_TIMESTAMP_URL.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from environment import CHECKOUT, say, succeeds

APP, SOURCE = CHECKOUT / "dist" / "clipferry", CHECKOUT / "build" / "installer"
NSIS = Path("/usr/share/nsis")
CERTIFICATE = os.environ.get("WINDOWS_CERTIFICATE")
_SIGN_ONE = "--sign"


def require_tools() -> None:
    """Installs the missing ones if it may, else ends with how to."""
    if (missing := _missing_packages()) and os.geteuid() == 0 and shutil.which("apt-get"):
        say(f"Installing {' and '.join(missing)}.")
        os.environ.setdefault("DEBIAN_FRONTEND", "noninteractive")
        succeeds("apt-get", "update", "-qq")
        succeeds("apt-get", "install", "-qq", "--yes", "--no-install-recommends", *missing)
    if missing := _missing_packages():
        sys.exit(f"The installer needs more. Install it with:\n  sudo apt-get install {' '.join(missing)}")


def build() -> None:
    if not (script := next(SOURCE.glob("*-setup.nsi"), None)):
        sys.exit(f"{SOURCE} has no script. Run package.py --no-installer on Windows, or wine.py package.")
    say("Compiling the installer. This takes about three minutes.")
    if CERTIFICATE:
        _compile_signed(script)
    else:
        _compile(script, NSIS)
    installer = APP.with_name(f"{script.stem}.exe")
    print(f"{installer.stat().st_size / 1e6:5.0f} MB  {installer.relative_to(CHECKOUT)}")


def sign(file: Path) -> None:
    signed = file.with_name(file.name + ".signed")
    command = ["osslsigncode", "sign", "-h", "sha256", "-pkcs12", CERTIFICATE, "-readpass", "/dev/stdin"]
    if url := os.environ.get("WINDOWS_TIMESTAMP_URL"):
        command += ["-ts", url]
    with tempfile.TemporaryFile("w+") as password:
        print(os.environ.get("WINDOWS_CERTIFICATE_PASSWORD", ""), file=password, flush=True)
        done = subprocess.run([*command, "-in", file, "-out", signed], stdin=password, capture_output=True)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        sys.exit(f"{file.name} could not be signed, as above. Check the certificate and its password.")
    shutil.copymode(file, signed)
    signed.replace(file)


def _missing_packages() -> list[str]:
    has = {
        "nsis": shutil.which("makensis") and any(NSIS.glob("Stubs/*-amd64-unicode")),
        "osslsigncode": shutil.which("osslsigncode") or not CERTIFICATE,
    }
    return [package for package, is_there in has.items() if not is_there]


def _compile_signed(script: Path) -> None:
    """Smart App Control checks every library that is loaded, the installer's plug-ins among them."""
    with tempfile.TemporaryDirectory() as scratch:
        nsis = shutil.copytree(NSIS, Path(scratch, "nsis"))
        for file in (*APP.rglob("*"), *nsis.glob("Plugins/amd64-unicode/*")):
            if file.suffix.lower() in (".exe", ".dll", ".pyd") and not _is_signed(file):
                sign(file)
        # An update downloads the archive.
        archive = APP.with_name(script.stem.removesuffix("-setup"))
        shutil.make_archive(str(archive), "gztar", APP.parent, APP.name)
        _compile(script, nsis, f'-DSIGN="{sys.executable}" "{Path(__file__).resolve()}" {_SIGN_ONE}')


def _is_signed(file: Path) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        command = ["osslsigncode", "extract-signature", "-in", file, "-out", Path(scratch, "signature")]
        return subprocess.run(command, capture_output=True).returncode == 0


def _compile(script: Path, nsis: Path, *options: str) -> None:
    env = os.environ | {"NSISDIR": str(nsis), "LC_ALL": "C.UTF-8"}
    if subprocess.call(["makensis", "-V2", "-WX", *options, script], env=env):
        sys.exit("makensis failed, as above.")


if __name__ == "__main__":
    if sys.argv[1:2] == [_SIGN_ONE]:
        sign(Path(sys.argv[2]))
    elif sys.argv[1:]:
        say(__doc__)
    else:
        require_tools()
        build()
