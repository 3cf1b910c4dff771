"""`templates …`."""

from clipferry.cli.invocation import Invocation
from clipferry.domain.clips.clip import Kind
from clipferry.features.templates.commands import ExportTemplates, ImportTemplates
from clipferry.features.templates.service import TemplatesService


def list_templates(call: Invocation) -> None:
    console, _ = call.console, call.console.words
    library = call.app.service(TemplatesService).library()
    marks = {Kind.VIDEO: _("Default for videos"), Kind.SHORT: _("Default for Shorts")}
    width = max(len(template.name) for template in library.all())
    listed = []
    for template in library.all():
        default_for = [kind for kind in Kind if library.default(kind) is template]
        facts = {"label": template.label, "built_in": not library.is_own(template.name)}
        listed.append(template.model_dump(exclude={"caption"}) | facts | {"default_for": default_for})
        about = " · ".join(filter(None, (template.caption, *(marks[kind] for kind in default_for))))
        console.show(f"{template.name:<{width}}  {about}".rstrip())
    console.answer({"templates": listed})


def import_templates(call: Invocation) -> None:
    console, _ = call.console, call.console.words
    result = call.do(ImportTemplates(file=call.arguments.file))
    problems = result.problems
    counts = {"imported": len(result.imported), "unchanged": len(result.unchanged)}
    console.say(_("Templates imported: {imported}. Here already: {unchanged}.", **counts))
    if result.kept:
        console.say(_("Yours of the same name are kept as: {names}", names=", ".join(result.kept)))
    console.problems(problems)
    told = [{"code": each.code, "level": each.level, "message": _.problem(each)} for each in problems]
    console.answer(result.model_dump() | {"problems": told})


def export_templates(call: Invocation) -> None:
    console, _, file = call.console, call.console.words, call.arguments.file
    result = call.do(ExportTemplates(file=file))
    console.say(_("Templates saved in {file}: {count}.", file=str(file), count=len(result.exported)))
    console.answer(result.model_dump())
