"""Saves the page of links, keeps its title and address, and tells when it is out of date."""

import re
import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from clipferry.domain.channel import Channel
from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.problems import Problem, Refusal
from clipferry.features.link_page import commands, problems
from clipferry.features.link_page.entries import entries_of, for_channel, left_out
from clipferry.features.link_page.model import Changes, Entry, PageStatus, SavedPage, digest
from clipferry.features.link_page.page_folder import INDEX, PICTURES, PageFolder
from clipferry.features.link_page.pictures import Picture, find_picture
from clipferry.features.link_page.rendering import render
from clipferry.features.link_page.repository import LinkPages
from clipferry.features.products.service import ProductsService, folder_name, writing_in
from clipferry.features.services import Service, Services
from clipferry.features.templates.service import TemplatesService
from clipferry.i18n.translator import Translator, translator_for
from clipferry.intake.folders import printable
from clipferry.intake.section import excerpt
from clipferry.store.files.atomic_write import replace_file
from clipferry.store.repositories.link_numbers import LinkNumbers
from clipferry.store.transaction import Transaction
from clipferry.store.write_locks import Turn

_PAGES_FOLDER = "link-pages"
"""Apart from the products, so that the seller finds the folder to drag, and drags no other."""
_ADDRESS = re.compile(r"(?i)(https?://)?[^\s/:@.]+(\.[^\s/:@.]+)+(:\d+)?(/\S*)?")


class LinkPageService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._products, self._templates = services.get(ProductsService), services.get(TemplatesService)
        self._saving = threading.Lock()
        services.router.on_own_thread(commands.ExportLinkPage, self._export_file)
        services.router.on_own_thread(commands.SaveLinkPageFolder, self._save_folder)
        services.router.in_transaction(commands.DescribeLinkPage, _describe)

    def status(self, channel_id: str, known: Sequence[KnownProduct] | None = None) -> PageStatus:
        """Of a channel's page. `known` spares reading every product again."""
        with self._database.read() as tx:
            pages, channels = tx.using(LinkPages), tx.accounts.all()
            profile, saved = pages.profile(channel_id), pages.saved(channel_id)
            with_clips = pages.channels_with_clips() if len(channels) > 1 else {}
        every = self._products.all() if known is None else known
        own = for_channel(every, channel_id, channels, with_clips)
        _ = self._viewers_words(self._language(own, channel_id))
        channel_title = next((channel.title for channel in channels if channel.id == channel_id), "")
        usual = self._products.products_place() / _PAGES_FOLDER / folder_name(f"link-page {channel_title}")
        status = PageStatus(
            profile=profile,
            default_title=channel_title or _("Products from my clips"),
            language=_.language,
            folder=saved.folder if saved else usual,
            entries=self._entries(own, self._templates.affiliate_id(channel_id), channel_id, _),
            left_out=left_out(own),
            of_other_channels=len(every) - len(own),
        )
        if saved and (saved.folder / INDEX).is_file():
            return status._replace(saved_at=saved.at, changes=_changes(status, saved))
        return status

    def reminders(self) -> dict[str, Problem]:
        """By channel, why viewers cannot buy what its Shorts point to. It reads no folder, so it is quick."""
        library = self._templates.library()
        with self._database.read() as tx:
            return {
                channel.id: problem
                for channel in tx.accounts.all()
                if library.default(Kind.SHORT, channel_id=channel.id).gives_link_number
                and (problem := _reminder(tx.using(LinkPages), channel))
            }

    def _language(self, known: Sequence[KnownProduct], channel_id: str) -> str:
        """That in which most of these products' Shorts are written."""
        stated = Counter(each.product.options.language for each in known if each.product)
        commonest = max(stated, key=stated.__getitem__, default=None)
        return self._templates.library().default(Kind.SHORT, commonest, channel_id).language

    def _viewers_words(self, language: str) -> Translator:
        return Translator(language, self._services.settings.current().zone)

    def _entries(
        self, known: Sequence[KnownProduct], affiliate_id: str, channel_id: str, words: Translator
    ) -> list[Entry]:
        with self._database.read() as tx:
            numbers = tx.using(LinkNumbers).all({each.product.key for each in known if each.product})
        tracks = self._services.settings.current().shopee.tracked_links
        return entries_of(
            known, numbers, words, affiliate_id=affiliate_id, tracks_links=tracks, channel_id=channel_id
        )

    def _numbered(self, entries: list[Entry]) -> list[Entry]:
        """In order, each with the number that it keeps for good."""
        with self._database.write(Turn.NEW_CLIPS) as tx:
            numbers = tx.using(LinkNumbers)
            numbered = [each._replace(number=each.number or numbers.assign(each.key)) for each in entries]
        return sorted(numbered, key=lambda entry: entry.number)

    def _export_file(self, command: commands.ExportLinkPage) -> commands.LinkPageExported:
        _, file = translator_for(self._services.settings.current()), command.file
        known = self._products.all()
        if file.exists() and file.suffix.lower() not in (".html", ".htm"):
            raise Refusal(problems.PAGE_OVER_OTHER_FILE(file=file.name))
        if not (entries := self._entries(known, self._products.affiliate_id(), "", _)):
            raise Refusal(problems.PAGE_WITHOUT_LINKS())
        entries = self._numbered(entries)
        with writing_in(file.parent):
            replace_file(file, render(_("Products from my clips"), entries, {}, self._context.clock(), _))
        return _result(file, entries, left_out(known))

    def _save_folder(self, command: commands.SaveLinkPageFolder) -> commands.LinkPageExported:
        with self._saving:
            status, now = self.status(command.channel_id), self._context.clock()
            if not status.entries:
                raise Refusal(problems.PAGE_WITHOUT_LINKS())
            folder = PageFolder(command.folder)
            entries = self._numbered(status.entries)
            wanted = _pictures(entries)
            made = folder.add_pictures(list(wanted.values()))
            shown = {key: f"{PICTURES}/{each.name}" for key, each in wanted.items() if each in made}
            words = self._viewers_words(status.language)
            folder.publish(render(status.title, entries, shown, now, words), made)
            saved = SavedPage(
                folder=command.folder,
                at=now,
                heading=status.heading_digest,
                entries=_digests(entries, wanted),
            )
            with self._database.write() as tx:
                tx.using(LinkPages).record(command.channel_id, saved)
        unusable = [
            problems.PAGE_PICTURE_UNUSABLE(
                name=entry.short_name, file=printable(wanted[entry.key].source).name
            )
            for entry in entries
            if entry.key in wanted and entry.key not in shown
        ]
        return _result(folder.index, entries, status.left_out, unusable)


def _describe(tx: Transaction, command: commands.DescribeLinkPage) -> None:
    pages, changes = tx.using(LinkPages), {}
    if command.title is not None:
        changes["title"] = " ".join(command.title.split())
    if command.address is not None:
        changes["address"] = _address(command.address.strip())
    pages.describe(command.channel_id, pages.profile(command.channel_id).model_copy(update=changes))


def _address(typed: str) -> str:
    """Browsers hide the `https://`, so it may be left out."""
    if not typed:
        return ""
    if not (found := _ADDRESS.fullmatch(typed)):
        raise Refusal(problems.PAGE_ADDRESS_INVALID(value=excerpt(typed)))
    return typed if found[1] else f"https://{typed}"


def _reminder(pages: LinkPages, channel: Channel) -> Problem | None:
    if not pages.profile(channel.id).address:
        return problems.PAGE_WITHOUT_ADDRESS(channel=channel.title) if pages.has_shorts(channel.id) else None
    saved = pages.saved(channel.id)
    if saved and (missing := pages.products_of_shorts_since(channel.id, saved.at) - saved.entries.keys()):
        return problems.PAGE_LACKS_PRODUCTS(channel=channel.title, count=len(missing))
    return None


def _changes(status: PageStatus, saved: SavedPage) -> Changes:
    now = _digests(status.entries, _pictures(status.entries))
    return Changes(
        new=len(now.keys() - saved.entries.keys()),
        changed=sum(saved.entries.get(key, each) != each for key, each in now.items()),
        removed=len(saved.entries.keys() - now.keys()),
        has_new_heading=saved.heading != status.heading_digest,
    )


def _pictures(entries: Sequence[Entry]) -> dict[str, Picture]:
    return {entry.key: picture for entry in entries if (picture := find_picture(entry.folder))}


def _digests(entries: Sequence[Entry], pictures: Mapping[str, Picture]) -> dict[str, str]:
    names = {key: picture.name for key, picture in pictures.items()}
    return {e.key: digest(e.number, e.name, e.short_name, e.price, e.link, names.get(e.key)) for e in entries}


def _result(
    file: Path, entries: Sequence[Entry], skipped: list[Path], more: Sequence[Problem] = ()
) -> commands.LinkPageExported:
    return commands.LinkPageExported(
        file=file,
        links=[commands.NumberedLink(number=e.number, product=e.name, link=e.link) for e in entries],
        left_out=skipped,
        problems=[*(entry.warning for entry in entries if entry.warning), *more],
    )
