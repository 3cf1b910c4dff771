"""Saves the page of links, keeps its title and address, and tells when it is out of date."""

import re
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.problems import Problem, Refusal
from clipferry.features.link_page import commands, problems
from clipferry.features.link_page.entries import entries_of, for_channel, left_out
from clipferry.features.link_page.model import Changes, Entry, PageStatus, Profile, SavedPage, digest
from clipferry.features.link_page.page_folder import INDEX, PICTURES, PageFolder
from clipferry.features.link_page.pictures import Picture, find_picture
from clipferry.features.link_page.rendering import render
from clipferry.features.products.service import ProductsService, folder_name, writing_in
from clipferry.features.services import Service, Services
from clipferry.features.templates.service import TemplatesService
from clipferry.i18n.translator import Translator, translator_for
from clipferry.intake.folders import printable
from clipferry.intake.section import excerpt
from clipferry.store.files.atomic_write import replace_file
from clipferry.store.repositories.link_numbers import LinkNumbers
from clipferry.store.transaction import Transaction

_PROFILE_KEY = "link_page"
_SAVED_KEY = "place:link_page"
"""Like every place, it is this computer's own."""
_ADDRESS = re.compile(r"(?i)(https?://)?[^\s/:@.]+(\.[^\s/:@.]+)+(:\d+)?(/\S*)?")


class LinkPageService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._products = services.get(ProductsService)
        self._saving = threading.Lock()
        services.router.on_own_thread(commands.ExportLinkPage, self._export_file)
        services.router.on_own_thread(commands.SaveLinkPageFolder, self._save_folder)
        services.router.in_transaction(commands.DescribeLinkPage, _describe)

    def status(self, channel_id: str, known: Sequence[KnownProduct] | None = None) -> PageStatus:
        """Of a channel's page. `known` spares reading every product again."""
        _ = self._words()
        with self._database.read() as tx:
            channels = tx.accounts.all()
            profile, stored = _profile(tx, channel_id), _stored(tx, _SAVED_KEY, channel_id)
        known = for_channel(self._products.all() if known is None else known, channels, channel_id)
        affiliate_id = self._services.get(TemplatesService).affiliate_id(channel_id)
        entries = self._entries(known, affiliate_id, channel_id)
        channel_title = next((channel.title for channel in channels if channel.id == channel_id), "")
        default_title = channel_title or _("Products from my clips")
        name = folder_name(f"link-page {channel_title}")
        status = PageStatus(
            profile,
            default_title,
            self._products.products_place() / name,
            None,
            Changes(),
            entries,
            left_out(known),
        )
        if stored is None:
            return status
        saved = SavedPage.model_validate(stored)
        if not (saved.folder / INDEX).is_file():
            return status._replace(folder=saved.folder)
        now = _digests(entries, _pictures(entries))
        changes = Changes(
            new=len(now.keys() - saved.entries.keys()),
            changed=sum(saved.entries.get(key, each) != each for key, each in now.items()),
            removed=len(saved.entries.keys() - now.keys()),
            has_new_heading=saved.heading != digest(status.title, _.language),
        )
        return status._replace(folder=saved.folder, saved_at=saved.at, changes=changes)

    def _words(self) -> Translator:
        return translator_for(self._services.settings.current())

    def _entries(self, known: Sequence[KnownProduct], affiliate_id: str, channel_id: str) -> list[Entry]:
        with self._database.read() as tx:
            numbers = tx.using(LinkNumbers).all({each.product.key for each in known if each.product})
        tracks = self._services.settings.current().shopee.tracked_links
        return entries_of(
            known,
            numbers,
            self._words(),
            affiliate_id=affiliate_id,
            tracks_links=tracks,
            channel_id=channel_id,
        )

    def _numbered(self, entries: list[Entry]) -> list[Entry]:
        """In order, each with the number that it keeps for good."""
        with self._database.write() as tx:
            numbers = tx.using(LinkNumbers)
            numbered = [each._replace(number=each.number or numbers.assign(each.key)) for each in entries]
        return sorted(numbered, key=lambda entry: entry.number)

    def _export_file(self, command: commands.ExportLinkPage) -> commands.LinkPageExported:
        _, file, known = self._words(), command.file, self._products.all()
        if file.exists() and file.suffix.lower() not in (".html", ".htm"):
            raise Refusal(problems.PAGE_OVER_OTHER_FILE(file=file.name))
        if not (entries := self._entries(known, self._products.affiliate_id(), "")):
            raise Refusal(problems.PAGE_WITHOUT_LINKS())
        entries = self._numbered(entries)
        with writing_in(file.parent):
            replace_file(file, render(_("Products from my clips"), entries, {}, self._context.clock(), _))
        return _result(file, entries, left_out(known))

    def _save_folder(self, command: commands.SaveLinkPageFolder) -> commands.LinkPageExported:
        with self._saving:
            _, status, now = self._words(), self.status(command.channel_id), self._context.clock()
            if not status.entries:
                raise Refusal(problems.PAGE_WITHOUT_LINKS())
            folder = PageFolder(command.folder)
            entries = self._numbered(status.entries)
            wanted = _pictures(entries)
            made = folder.add_pictures(list(wanted.values()))
            shown = {key: f"{PICTURES}/{each.name}" for key, each in wanted.items() if each in made}
            folder.publish(render(status.title, entries, shown, now, _), made)
            heading = digest(status.title, _.language)
            saved = SavedPage(
                folder=command.folder, at=now, heading=heading, entries=_digests(entries, wanted)
            )
            with self._database.write() as tx:
                tx.state.put(_key(_SAVED_KEY, command.channel_id), saved.model_dump(mode="json"))
        unusable = [
            problems.PAGE_PICTURE_UNUSABLE(name=entry.name, file=printable(wanted[entry.key].source).name)
            for entry in entries
            if entry.key in wanted and entry.key not in shown
        ]
        return _result(folder.index, entries, status.left_out, unusable)


def _describe(tx: Transaction, command: commands.DescribeLinkPage) -> None:
    profile = _profile(tx, command.channel_id).model_dump()
    if command.title is not None:
        profile["title"] = " ".join(command.title.split())
    if command.address is not None:
        profile["address"] = _address(command.address.strip())
    tx.state.put(_key(_PROFILE_KEY, command.channel_id), profile)


def _address(typed: str) -> str:
    """Browsers hide the `https://`, so it may be left out."""
    if not typed:
        return ""
    if not (found := _ADDRESS.fullmatch(typed)):
        raise Refusal(problems.PAGE_ADDRESS_INVALID(value=excerpt(typed)))
    return typed if found[1] else f"https://{typed}"


def _key(prefix: str, channel_id: str) -> str:
    return f"{prefix}:{channel_id}" if channel_id else prefix


def _stored(tx: Transaction, prefix: str, channel_id: str) -> object:
    """A lone channel inherits the page that was made before it was connected."""
    own = tx.state.get(_key(prefix, channel_id))
    return own or (tx.state.get(prefix) if len(tx.accounts.ids()) == 1 else None)


def _profile(tx: Transaction, channel_id: str) -> Profile:
    return Profile.model_validate(_stored(tx, _PROFILE_KEY, channel_id) or {})


def _pictures(entries: Sequence[Entry]) -> dict[str, Picture]:
    return {entry.key: picture for entry in entries if (picture := find_picture(entry.folder))}


def _digests(entries: Sequence[Entry], pictures: Mapping[str, Picture]) -> dict[str, str]:
    names = {key: picture.name for key, picture in pictures.items()}
    return {e.key: digest(e.number, e.name, e.price, e.link, names.get(e.key)) for e in entries}


def _result(
    file: Path, entries: Sequence[Entry], skipped: list[Path], more: Sequence[Problem] = ()
) -> commands.LinkPageExported:
    return commands.LinkPageExported(
        file=file,
        links=[commands.NumberedLink(number=e.number, product=e.name, link=e.link) for e in entries],
        left_out=skipped,
        problems=[*(entry.warning for entry in entries if entry.warning), *more],
    )
