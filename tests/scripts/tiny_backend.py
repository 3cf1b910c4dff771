"""Builds a tiny stand-in for the project, so that the scripts run for real with no network."""

import zipfile
from pathlib import Path

PROGRAM = """
import json, os, sys

def main():
    seen = {"arguments": sys.argv[1:], "cwd": os.getcwd(), "qt": os.environ.get("QT_QPA_PLATFORM")}
    print(json.dumps(seen), flush=True)
    if "--wait" in sys.argv:
        sys.stdin.read()
    sys.exit(3)
"""
METADATA = "Metadata-Version: 2.1\nName: clipferry\nVersion: 1\nProvides-Extra: dev\n"
FILES = {
    "stand_in.py": PROGRAM,
    "pytest.py": "from stand_in import main; main()",
    "clipferry-1.dist-info/METADATA": METADATA,
    "clipferry-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "clipferry-1.dist-info/entry_points.txt": "[console_scripts]\nclipferry = stand_in:main\n",
}


def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    name, record = "clipferry-1-py3-none-any.whl", "clipferry-1.dist-info/RECORD"
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as wheel:
        for path, text in FILES.items():
            wheel.writestr(path, text)
        wheel.writestr(record, "".join(f"{path},,\n" for path in [*FILES, record]))
    return name
