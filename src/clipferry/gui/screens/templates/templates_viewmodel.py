from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from clipferry.bus.command import Command
from clipferry.domain.clips.clip import Kind
from clipferry.domain.planning.recipe import VARIABLES
from clipferry.domain.text.template_library import STANDARD, Library, Template, name_key
from clipferry.domain.topics import Topic
from clipferry.domain.unsaved_work import UnsavedTemplate
from clipferry.features.templates import commands
from clipferry.features.templates.service import TemplatesService
from clipferry.gui.common.display_values import Action, Note, Option, Question, Tone
from clipferry.gui.common.drafts import split_tags
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.templates import form
from clipferry.gui.screens.templates.preview_viewmodel import TemplatePreviewViewModel


class TemplateEntry(NamedTuple):
    name: str
    label: str
    detail: str


class TemplatesViewModel(ScreenViewModel):
    """What was typed into a template stays while another is opened, until it is saved or undone."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._library = Library()
        recovered = session.autosave.recovered.templates
        self._typed = {name: form.TemplateDraft(**dict(left)) for name, left in recovered.items()}
        self._wanted = next(iter(self._typed), None)
        self._reader = Refresher(session, lambda: session.app.service(TemplatesService).library, self._show)
        self.trial = TemplatePreviewViewModel(session)
        self.name = STANDARD
        self.search = ""
        self.category: str | None = None
        self.refresh_on(Topic.TEMPLATES)

    def refresh(self) -> None:
        self._reader.request()
        self.trial.read_products()

    @property
    def entries(self) -> list[TemplateEntry]:
        wanted, templates = name_key(self.search).split(), form.in_order(self._library, self._session.words)
        return [self._entry(template) for template in templates if self._matches(template, wanted)]

    @property
    def categories(self) -> list[Option]:
        _ = self._session.words
        used = dict.fromkeys(template.category for template in self._library.all() if template.category)
        return [
            Option(None, _("All categories")),
            *(Option(each, form.category_label(each, _)) for each in used),
        ]

    @property
    def choices(self) -> list[Option]:
        return [Option(each.name, each.label) for each in form.in_order(self._library, self._session.words)]

    @property
    def variables(self) -> list[Option]:
        _ = self._session.words
        return [Option(f"{{{name}}}", f"{_(meaning)}   {{{name}}}") for name, meaning in VARIABLES.items()]

    @property
    def sheet(self) -> form.TemplateDraft:
        return self._typed.get(self.name) or form.draft_of(self._template, self._session.words)

    @property
    def caption(self) -> str:
        """Only a built-in template has one, and its name cannot be changed."""
        return self._template.caption

    @property
    def is_read_only(self) -> bool:
        """A template's words reach a manager's clips unreviewed."""
        return not self._session.may_publish()

    @property
    def actions(self) -> list[Action]:
        _ = self._session.words
        if self.is_read_only:
            return []
        if self.name in self._typed:
            save = Action(_("Save"), self.save, "check", is_main=True)
            return [Action(_("Undo my changes"), self.discard), save]
        actions = [Action(_("Make a copy"), self.copy, "content-copy")]
        if self._library.is_own(self.name):
            label = _("Restore the original") if self.caption else _("Delete")
            actions.append(Action(label, partial(self._ask_delete, label), "delete-outline"))
        return actions

    @property
    def tag_rules(self) -> list[tuple[str, str]]:
        return form.rules_as_typed(self._library)

    @property
    def medical_words(self) -> str:
        return "\n".join(self._library.medical_words)

    def default_for(self, kind: str) -> str:
        return self._library.default(Kind(kind)).name

    def narrow(self, search: str, category: str | None) -> None:
        self.search, self.category = search, category
        self.changed.emit()

    def open(self, name: str) -> None:
        self.name = name
        self._announce()

    def edit(self, field: str, text: str) -> None:
        self._typed[self.name] = self.sheet._replace(**{field: text})
        if self.sheet == form.draft_of(self._template, self._session.words):
            del self._typed[self.name]
        self._announce()

    def discard(self) -> None:
        self._typed.pop(self.name, None)
        self._announce()

    def save(self) -> None:
        name, sheet = self.name, self.sheet

        def saved(result: commands.TemplateSaved) -> None:
            if (typed_since := self._typed.pop(name, sheet)) != sheet:
                self._typed[result.name] = typed_since
            self._keep_typing()
            self._session.autosave.save()
            self._reread(result.name if self.name == name else None)
            _ = self._session.words
            text = _("The template is saved. Queued clips keep their text.")
            self._session.told.emit(Note(text, Tone.GOOD))

        template = form.template_of(sheet, self._session.words)
        self._session.send(commands.SaveTemplate(template=template, replaces=name), saved)

    def new(self) -> None:
        _ = self._session.words
        self._add(Library().default(Kind.VIDEO, _.language), _("My template"))

    def copy(self) -> None:
        _ = self._session.words
        self._add(self._template, _("{name} (copy)", name=self._template.label[:60]))

    def set_default(self, kind: str, name: str) -> None:
        self._send(commands.SetDefaultTemplate(kind=Kind(kind), name=name))

    def set_tag_rules(self, rules: Iterable[tuple[str, str]]) -> None:
        self._send(commands.SetTagRules(rules=form.rules_of(rules)))

    def set_medical_words(self, text: str | None) -> None:
        """None brings back the built-in list."""
        if text != self.medical_words:
            self._send(commands.SetMedicalWords(words=None if text is None else split_tags(text)))

    def import_file(self, file: Path) -> None:
        self._session.send(commands.ImportTemplates(file=file), self._imported)

    def export_file(self, file: Path) -> None:
        def exported(result: commands.TemplatesExported) -> None:
            _ = self._session.words
            text = _("Templates saved in {file}: {count}.", file=file.name, count=len(result.exported))
            self._session.told.emit(Note(text, Tone.GOOD))

        self._session.send(commands.ExportTemplates(file=file), exported)

    @property
    def _template(self) -> Template:
        return self._library.find(self.name) or self._library.default(Kind.VIDEO)

    def _matches(self, template: Template, wanted: list[str]) -> bool:
        category = form.category_label(template.category, self._session.words)
        text = name_key(" ".join((template.name, template.label, category, *template.titles)))
        return self.category in (None, template.category) and all(word in text for word in wanted)

    def _entry(self, template: Template) -> TemplateEntry:
        _, name = self._session.words, template.name
        if name in self._typed:
            state = _("Not saved yet")
        else:
            state = _("Yours") if self._library.is_own(name) else name
        detail = " · ".join(filter(None, (form.category_label(template.category, _), state)))
        return TemplateEntry(name, template.label, detail)

    def _add(self, model: Template, name: str) -> None:
        template = model.model_copy(update={"name": self._library.free_name(name)})
        self._session.send(commands.SaveTemplate(template=template), lambda saved: self._reread(saved.name))

    def _ask_delete(self, label: str) -> None:
        _ = self._session.words
        text = _("What you wrote in this template will be gone. Queued clips keep their text.")
        yes = Action(label, partial(self._send, commands.DeleteTemplate(name=self.name)))
        self._session.asked.emit(Question(f"{label}: {self._template.label}", text, yes))

    def _imported(self, result: commands.TemplatesImported) -> None:
        _ = self._session.words
        counts = {"imported": len(result.imported), "unchanged": len(result.unchanged)}
        details = [_.problem(problem) for problem in result.problems[:2]]
        if result.kept:
            details.append(_("Yours of the same name are kept as: {names}", names=", ".join(result.kept[:5])))
        text = _("Templates imported: {imported}. Here already: {unchanged}.", **counts)
        self._session.told.emit(Note(text, Tone.WARNING if details else Tone.GOOD, " ".join(details)))
        self._reread(next(iter(result.imported), None))

    def _send(self, command: Command[None]) -> None:
        self._session.send(command, lambda _result: self._reread())

    def _reread(self, then_open: str | None = None) -> None:
        self._wanted = then_open or self._wanted
        self._reader.request()

    def _show(self, library: Library) -> None:
        if self._reader.is_outdated:
            return
        self._library = library
        self._typed = {name: sheet for name, sheet in self._typed.items() if library.find(name)}
        if self._wanted and self._wanted != self.name:
            self.name, self.search, self.category = self._wanted, "", None
        if self.category not in (option.value for option in self.categories):
            self.category = None
        self.name, self._wanted = self._template.name, None
        self._announce()

    def _keep_typing(self) -> None:
        typed = {name: UnsavedTemplate(**sheet._asdict()) for name, sheet in self._typed.items()}
        self._session.autosave.keep(templates=typed)

    def _announce(self) -> None:
        self._keep_typing()
        self.trial.try_out(form.template_of(self.sheet, self._session.words))
        self.changed.emit()
