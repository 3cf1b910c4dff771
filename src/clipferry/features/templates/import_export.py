"""Imports and exports templates. An import is taken whole or not at all, and loses no template."""

from clipferry.domain.problems import Refusal
from clipferry.features.templates import commands
from clipferry.features.templates.handlers import checked
from clipferry.features.templates.problems import EXPORT_FAILED
from clipferry.features.templates.repository import Templates
from clipferry.features.templates.template_file import as_json, read_templates
from clipferry.features.templates.validation import NAME_LIMIT
from clipferry.store.database import Database
from clipferry.store.files.atomic_write import write_atomically

_ROOM_FOR_SUFFIX = 12


def import_templates(database: Database, command: commands.ImportTemplates) -> commands.TemplatesImported:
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
            short_name = old.name[: NAME_LIMIT - _ROOM_FOR_SUFFIX]
            kept.append(library.free_name(f"{short_name} (old)", also_taken=kept))
            stored.save(old.model_copy(update={"name": kept[-1], "caption": ""}))
    return commands.TemplatesImported(imported=imported, unchanged=unchanged, kept=kept, problems=warnings)


def export_templates(database: Database, command: commands.ExportTemplates) -> commands.TemplatesExported:
    with database.read() as tx:
        library = tx.using(Templates).library()
    chosen = library.own or library.all()
    try:
        write_atomically(command.file, as_json(chosen))
    except (OSError, Refusal) as failure:
        raise Refusal(EXPORT_FAILED(file=str(command.file))) from failure
    return commands.TemplatesExported(exported=[template.name for template in chosen])
