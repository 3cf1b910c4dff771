"""Makes the keys for updates, and signs archives into a feed: a flat folder that any web server can serve."""

import argparse
import os
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography.hazmat.primitives.serialization import load_pem_private_key
from securesystemslib.signer import CryptoSigner
from tuf.api.exceptions import RepositoryError
from tuf.api.metadata import Metadata, MetaFile, Root, Snapshot, TargetFile, Targets, Timestamp

from clipferry.features.updates.model import VERSION

CHECKOUT = Path(__file__).resolve().parent.parent
FEED_DAYS = 730
"""Long, since releases are rare and nobody is there to renew a feed each week."""

_ROOT_DAYS = 3653
_FEED_ROLES = ("targets", "snapshot", "timestamp")
_ARCHIVE = re.compile(rf"clipferry-(?P<version>{VERSION})-(?P<platform>\w+-\w+)\.tar\.gz")


class NotSigned(Exception):
    """Says what is wrong, and the mend."""


def make_keys(folder: Path) -> Path:
    """Returns the public root that builds are to trust."""
    if folder.resolve().is_relative_to(CHECKOUT):
        raise NotSigned(f"{folder} is inside the repository. Keep private keys somewhere else.")
    if (folder / "root.pem").exists():
        raise NotSigned(f"{folder} has keys already. To replace its feed key, use “rotate”.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    root = Root(consistent_snapshot=False)
    root.add_key(_new_key(folder / "root.pem").public_key, "root")
    return _give_new_feed_key(root, folder)


def rotate(folder: Path) -> Path:
    """Replaces the feed key, and gives the root its full life again."""
    root = _newest([*folder.glob("*.root.json")])
    root.version += 1
    for role in _FEED_ROLES:
        root.revoke_key(root.roles[role].keyids[0], role)
    return _give_new_feed_key(root, folder)


def sign(
    archives: Sequence[Path],
    notes: Mapping[str, str],
    key: Path,
    roots: Sequence[Path],
    out: Path,
    days: int = FEED_DAYS,
) -> None:
    signer = _read_key(key)
    if signer.public_key.keyid not in _newest(roots).roles["targets"].keyids:
        raise NotSigned(f"{key} is not the feed key of the newest root. Give feed.pem, and every root.")
    _require_unbroken(roots)
    now = datetime.now(UTC)
    # Numbered by the clock, so that a release needs nothing of the feed before it.
    version, expires = int(now.timestamp()), now + timedelta(days=days)
    if (out / "timestamp.json").exists():
        version = max(version, Metadata.from_file(str(out / "timestamp.json")).signed.version + 1)
    targets = {target.path: target for target in (_target(archive, notes) for archive in archives)}
    if len(targets) < len(archives):
        raise NotSigned("Two archives are for the same system. Give only the newest of each.")
    out.mkdir(parents=True, exist_ok=True)
    for archive in archives:
        _copy(archive, out / archive.name)
    for root in roots:
        _copy(root, out / f"{read_root(root).version}.root.json")
    for role in (
        Targets(version, expires=expires, targets=targets),
        Snapshot(version, expires=expires, meta={"targets.json": MetaFile(version)}),
        Timestamp(version, expires=expires, snapshot_meta=MetaFile(version)),
    ):
        _write(role, signer, out / f"{role.type}.json")


def read_root(file: Path) -> Root:
    with suppress(RepositoryError):
        metadata = Metadata[Root].from_bytes(file.read_bytes())
        if isinstance(root := metadata.signed, Root):
            root.verify_delegate("root", metadata.signed_bytes, metadata.signatures)
            return root
    raise NotSigned(f"{file} is not a signed root. Give an N.root.json just as “keys” or “rotate” wrote it.")


def _target(archive: Path, notes: Mapping[str, str]) -> TargetFile:
    if not (named := _ARCHIVE.fullmatch(archive.name)):
        raise NotSigned(f"{archive} is not named as package.py names a portable archive.")
    target = TargetFile.from_file(named["platform"], str(archive), ["sha256"])
    target.unrecognized_fields["custom"] = {"version": named["version"], "file": archive.name, "notes": notes}
    return target


def _give_new_feed_key(root: Root, folder: Path) -> Path:
    root_key, feed_key = _read_key(folder / "root.pem"), _new_key(folder / "feed.pem")
    for role in _FEED_ROLES:
        root.add_key(feed_key.public_key, role)
    root.expires = datetime.now(UTC) + timedelta(days=_ROOT_DAYS)
    _write(root, root_key, file := folder / f"{root.version}.root.json")
    return file


def _newest(roots: Sequence[Path]) -> Root:
    if not roots:
        raise NotSigned("There is no root.json. Make one with “keys”.")
    return max(map(read_root, roots), key=lambda root: root.version)


def _require_unbroken(roots: Sequence[Path]) -> None:
    """An installed app follows them one by one, and would stop for ever at a gap."""
    given = {read_root(root).version for root in roots}
    if missing := set(range(min(given), max(given))) - given:
        raise NotSigned(f"{min(missing)}.root.json is missing, and older apps need it. Give every root.")


def _new_key(file: Path) -> CryptoSigner:
    key = CryptoSigner.generate_ed25519()
    with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as private:
        private.write(key.private_bytes)
    return key


def _read_key(file: Path) -> CryptoSigner:
    try:
        return CryptoSigner(load_pem_private_key(file.read_bytes(), None))
    except (ValueError, TypeError):
        raise NotSigned(f"{file} is not a private key as “keys” writes them.") from None


def _write(role: Root | Targets | Snapshot | Timestamp, signer: CryptoSigner, file: Path) -> None:
    metadata = Metadata(role)  # type: ignore[type-var]
    metadata.sign(signer)
    file.write_bytes(metadata.to_bytes())


def _copy(source: Path, target: Path) -> None:
    if source.resolve() != target.resolve():
        shutil.copyfile(source, target)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="release.py", description=__doc__)
    command = parser.add_subparsers(dest="command", required=True).add_parser
    command("keys", help="make the keys, outside the repository").add_argument("folder", type=Path)
    command("rotate", help="replace the feed key").add_argument("folder", type=Path)
    add = command("sign", help="sign portable archives into a feed").add_argument
    add("archives", nargs="+", type=Path, metavar="ARCHIVE")
    add("--key", type=Path, required=True, metavar="FILE", help="feed.pem")
    add("--root", type=Path, required=True, nargs="+", metavar="FILE", help="every N.root.json")
    add("--out", type=Path, required=True, metavar="DIR")
    notes = CHECKOUT / "docs" / "whats-new"
    add("--notes", type=Path, default=notes, metavar="DIR", help="holds en.txt and th.txt")
    add("--days", type=int, default=FEED_DAYS, help="how long the feed is trusted")
    return parser


def main(arguments: Sequence[str]) -> None:
    asked = _parser().parse_args(arguments)
    try:
        if asked.command == "sign":
            notes = {
                language: (asked.notes / f"{language}.txt").read_text(encoding="utf-8-sig").strip()
                for language in ("en", "th")
            }
            sign(asked.archives, notes, asked.key, asked.root, asked.out, asked.days)
            print(f"Publish every file in {asked.out}. It is trusted for {asked.days} days.")
        else:
            root = (make_keys if asked.command == "keys" else rotate)(asked.folder)
            print(f"Build with --update-root {root}. Keep root.pem offline, and feed.pem secret.")
    except (NotSigned, OSError, RepositoryError, UnicodeError) as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main(sys.argv[1:])
