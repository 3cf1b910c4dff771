"""Makes and changes a product from what was typed into a form."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from clipferry.domain.clips.product_form import ProductForm
from clipferry.domain.problems import Problem, Refusal, configs
from clipferry.domain.text.links import product_ids
from clipferry.features.products.config_draft import ConfigDraft
from clipferry.features.products.folder_names import folder_name
from clipferry.features.products.form_validation import tidied
from clipferry.features.products.library import read_product
from clipferry.features.products.problems import FORM_WITHOUT_NAME
from clipferry.features.products.writing import NewFolders, save
from clipferry.intake.config_file import CONFIG_NAMES
from clipferry.intake.folders import list_folder, printable


def open_draft(folder: Path) -> ConfigDraft:
    listing = list_folder(folder)
    if not listing.is_readable:
        kind = configs.PATH_UNREADABLE if folder.exists() else configs.PATH_MISSING
        raise Refusal(kind(path=str(printable(folder))))
    return ConfigDraft.open(listing)


def read_form(folder: Path) -> tuple[ProductForm, Problem | None]:
    """Also says why the form is blank, where the file cannot be understood."""
    draft = open_draft(folder)
    return draft.form, draft.fault


def change_product(folder: Path, typed: Mapping[str, Any]) -> None:
    draft, changes = open_draft(folder), tidied(typed)
    before = draft.form
    if not changes.get("name", before.name):
        raise Refusal(FORM_WITHOUT_NAME())
    if before.name and "name" in changes and not (before.code or changes.get("code")):
        # With no code its numbers belong to its name, and they must outlive a new one.
        changes["code"] = before.name
    if "links" in changes:
        changes.setdefault("spare_links", before.spares_beside(changes["links"]))
    draft.change(changes)
    if draft.form != before:
        save(draft)


def remaining_fault(folder: Path) -> Problem | None:
    """The form does not show every key, so a saved file may still stop its folder."""
    known = read_product(list_folder(folder))
    return known.problem if known else None


def create_product(into: Path, form: ProductForm) -> Path:
    changes = tidied({"name": form.name} | form.changes_since(ProductForm()))
    folder = NewFolders(into).make(changes["name"])
    if not changes.get("code"):
        ids = next(filter(None, map(product_ids, changes.get("links", ()))), None)
        # Two products of one name must not share their numbers.
        is_namesake = folder.name != folder_name(changes["name"])
        changes["code"] = ids[1] if ids else folder.name if is_namesake else ""
    draft = ConfigDraft(folder / CONFIG_NAMES[0])
    draft.change(changes)
    save(draft)
    return folder
