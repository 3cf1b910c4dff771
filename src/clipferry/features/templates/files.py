"""Imports and exports templates. An import is taken whole or not at all, and loses no template."""

from clipferry.domain.problems import Refusal, templates
from clipferry.domain.template_checks import NAME_LIMIT
from clipferry.features.templates.keeping import checked
from clipferry.intake.template_file import as_json, read_templates
from clipferry.messages.responses import Result
from clipferry.messages.templates import ExportTemplates, ImportTemplates
from clipferry.store.database import Database
from clipferry.store.files import write_atomically
from clipferry.store.templates import Templates

_ROOM_FOR_SUFFIX = 12


def import_templates(database: Database, command: ImportTemplates) -> Result:
    found, warnings = read_templates(command.file)
    imported, unchanged, kept = list[str](), list[str](), list[str]()
    with database.write() as tx:
        stored = tx.using(Templates)
        library = stored.library()
        new = [checked(template, library) for template in found]
        displaced = []
        for template in new:
            old = library.find(template.name)
            if old == template:
                unchanged.append(template.name)
                continue
            if old and library.is_own(template.name):
                displaced.append(old)
            stored.save(template)
            imported.append(template.name)
        library = stored.library()
        for old in displaced:
            kept.append(
                library.free_name(f"{old.name[: NAME_LIMIT - _ROOM_FOR_SUFFIX]} (old)", also_taken=kept)
            )
            stored.save(old.model_copy(update={"name": kept[-1], "caption": ""}))
    problems = [warning.model_dump(mode="json") for warning in warnings]
    return {"imported": imported, "unchanged": unchanged, "kept": kept, "problems": problems}


def export_templates(database: Database, command: ExportTemplates) -> Result:
    with database.read() as tx:
        library = tx.using(Templates).library()
    chosen = library.own or library.all()
    try:
        write_atomically(command.file, as_json(chosen))
    except (OSError, Refusal) as failure:
        raise Refusal(templates.EXPORT_FAILED(file=str(command.file))) from failure
    return {"exported": [template.name for template in chosen]}
