"""The practice server's port, kept in its folder so that saved session URIs outlive a restart."""

from pathlib import Path


def port_file(folder: Path) -> Path:
    return folder / "port"


def saved_port(folder: Path) -> int:
    """Zero, which lets the system choose, where none is saved."""
    try:
        port = int(port_file(folder).read_bytes())
    except (OSError, ValueError):
        return 0
    return port if 0 < port < 2**16 else 0


def url_of(port: int) -> str:
    return f"http://127.0.0.1:{port}"
