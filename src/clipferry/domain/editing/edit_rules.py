"""The rules of an edit and of its undoing. The preview, the queue and YouTube all get their answer here."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from clipferry.domain.clips.fields import PLAIN_FIELDS, ClipField
from clipferry.domain.clips.metadata import PLAYLIST_TITLE_LIMIT, Metadata, Privacy, Visibility, fit_tags
from clipferry.domain.clips.product import Playlist
from clipferry.domain.editing.change import Change, Content, Part, fold_name
from clipferry.domain.problems import Level, Problem, Refusal, edits, plans
from clipferry.domain.scheduling.schedule import days_later, in_utc
from clipferry.domain.text import templates

_TEXTS = {Part.TITLE: templates.TITLE, Part.DESCRIPTION: templates.DESCRIPTION}
_SAFE_BRACKETS = str.maketrans("<>", "‹›")
_TOO_CLOSE = timedelta(minutes=1)
"""YouTube publishes at once a clip whose time passes while the request is on its way."""
MOST_SHIFT_DAYS = 3650


class EditOutcome(NamedTuple):
    content: Content
    warnings: tuple[Problem, ...] = ()


def checked(change: Change, zone: ZoneInfo) -> Change:
    """Refuses what is wrong for every clip alike. A time without a zone is the user's."""
    if not change.asked:
        raise Refusal(edits.NOTHING_ASKED())
    if change.replace and not change.replace[0]:
        raise Refusal(edits.NOTHING_TO_FIND())
    for field in PLAIN_FIELDS:
        if field.choices and (value := getattr(change, field.name)) not in (None, *field.choices):
            raise Refusal(unknown_choice(field, value))
    if change.playlist and len(change.playlist) > PLAYLIST_TITLE_LIMIT:
        raise Refusal(edits.PLAYLIST_NAME_TOO_LONG(limit=PLAYLIST_TITLE_LIMIT))
    if change.shift_days is not None:
        if change.publish_at or change.times:
            raise Refusal(edits.TIME_AND_SHIFT())
        if not 0 < abs(change.shift_days) <= MOST_SHIFT_DAYS:
            raise Refusal(edits.BAD_SHIFT(days=change.shift_days, limit=MOST_SHIFT_DAYS))
    return change.model_copy(
        update={
            "publish_at": change.publish_at and in_utc(change.publish_at, zone),
            "times": {task_id: in_utc(at, zone) for task_id, at in change.times.items()},
            "shift_zone": zone.key if change.shift_days else None,
        }
    )


def unknown_choice(field: ClipField, value: str) -> Problem:
    known = ", ".join(map(str, field.choices))
    if field.name == "category_id":
        return edits.UNKNOWN_CATEGORY(category=value, known=known)
    return edits.UNKNOWN_CHOICE(key=field.short_name, value=value, known=known)


@dataclass(frozen=True)
class EditTarget:
    """A clip as it is at this moment."""

    task_id: str
    content: Content
    now: datetime
    queued_at: datetime
    is_published: bool
    rewritten: Collection[str] = ()
    """The texts that were changed in YouTube Studio."""

    def as_seen(self, live: Metadata) -> Self:
        """Believes YouTube over our record."""
        seen = self.content.model_copy(update={"metadata": live})
        rewritten = [part for part in self.content.differences(seen) if part in _TEXTS]
        return type(self)(self.task_id, _literal(seen, rewritten), self.now, self.queued_at, True, rewritten)

    def revised(self, change: Change) -> EditOutcome:
        """Raises a `Refusal` where the clip cannot take the change."""
        if change.shift_days:
            at = self._shifted(change.shift_days, ZoneInfo(change.shift_zone or "UTC"))
            change = change.model_copy(update={"publish_at": at})
        content, warnings = self._rewritten(self._rescheduled(change), change)
        if change.replace:
            content = _replaced(content, *change.replace)
        template = change.template_as_read
        if change.tags is not None or (template and template.tags):
            added = (*content.metadata.tags, *(template.tags if template else ()))
            tags, dropped = fit_tags(added if change.tags is None else change.tags)
            content = content.with_metadata(tags=tags)
            warnings += [plans.TAGS_DROPPED(tags=", ".join(dropped))] if dropped else []
        for field in PLAIN_FIELDS:
            if (value := getattr(change, field.name)) is not None:
                content = content.with_metadata(**{field.name: value})
        if change.playlist is not None:
            content = _moved(content, change.playlist)
        return EditOutcome(content, (*warnings, *self._surprises(change, content)))

    def _surprises(self, change: Change, content: Content) -> Iterator[Problem]:
        """What follows from an edit that the user may not have meant."""
        before, after = self.content.metadata, content.metadata
        if change.publish_at and not after.publish_at:
            yield plans.SCHEDULE_UNUSED()
        if (
            after.publish_at
            and not change.privacy
            and before.visibility in (Visibility.PRIVATE, Visibility.UNLISTED)
        ):
            yield edits.WILL_GO_PUBLIC(publish_at=after.publish_at)
        link = content.recipe.values.get("shopee_link", "")
        if change.description is not None and link in before.description and link not in after.description:
            yield plans.LINK_LEFT_OUT(link=link)

    def undone(self, before: Content, after: Content) -> EditOutcome:
        """Takes back what went from `before` to `after`, but nothing that was changed again since."""
        current = self.content
        wanted = set(before.differences(after)) & set(current.differences(before))
        parts = wanted - set(current.differences(after))
        warnings = [edits.CHANGED_SINCE()] if parts != wanted else []
        content = current.taking(parts, before)
        if current.recipe == after.recipe and not wanted - parts:
            content = content.model_copy(update={"recipe": before.recipe, "dated": before.dated})
        else:
            content = _literal(content, parts)
        at = before.metadata.publish_at
        if Part.VISIBILITY in parts and at and (self._is_public or self._has_passed(at)):
            content = content.with_metadata(privacy=Privacy.PRIVATE, publish_at=None)
            warnings.append(edits.TIME_NOT_RESTORED(publish_at=at))
        return EditOutcome(content, tuple(warnings))

    @property
    def _is_public(self) -> bool:
        return self.is_published and self.content.metadata.privacy is Privacy.PUBLIC

    def _has_passed(self, at: datetime) -> bool:
        return at <= self.now + (_TOO_CLOSE if self.is_published else timedelta())

    def _shifted(self, days: int, zone: ZoneInfo) -> datetime:
        if not (at := self.content.metadata.publish_at):
            raise Refusal(edits.ALREADY_PUBLIC() if self._is_public else edits.NO_TIME_TO_SHIFT())
        return days_later(at, days, zone)

    def _rescheduled(self, change: Change) -> Content:
        content, at = self.content, change.publish_at
        if at and change.privacy in (None, Privacy.PUBLIC):
            if self._is_public:
                raise Refusal(edits.ALREADY_PUBLIC())
            if self._has_passed(at):
                raise Refusal(edits.TIME_GONE(publish_at=at))
            content, dated = content.with_metadata(privacy=Privacy.PRIVATE, publish_at=at), at
        elif change.privacy:
            content = content.with_metadata(privacy=change.privacy, publish_at=None)
            dated = content.dated if self.is_published else self.queued_at
        else:
            at = content.metadata.publish_at
            if at and not self.is_published and not content.recipe.rule and self._has_passed(at):
                raise Refusal(plans.TIME_PASSED(publish_at=at))
            return content
        recipe = content.recipe.model_copy(update={"rule": None})
        return content.model_copy(update={"recipe": recipe, "dated": dated})

    def _rewritten(self, content: Content, change: Change) -> tuple[Content, list[Problem]]:
        """Writes only the texts that the change bears on, so the others stay as they are to the letter."""
        typed = {part.value: text for part in _TEXTS if (text := getattr(change, part)) is not None}
        stated = set(_TEXTS) if change.template_as_read else set(typed)
        recipe, warnings = content.recipe, []
        if fresh := change.recipes.get(self.task_id):
            kept = {part: getattr(recipe, part) for part in self.rewritten if part not in stated}
            recipe = fresh.model_copy(update={"rule": recipe.rule, **kept})
            warnings += [edits.STUDIO_TEXT_KEPT()] if kept else []
        if change.template_as_read:
            recipe = recipe.with_template(change.template_as_read)
        content = content.model_copy(update={"recipe": recipe.model_copy(update=typed)})
        for part in _TEXTS:
            text, problems = _render(content, part)
            if part in stated or text != _render(self.content, part)[0]:
                for problem in problems:
                    if problem.level is Level.ERROR:
                        raise Refusal(problem)
                warnings += [problem for problem in problems if problem not in warnings]
                content = _with_text(content, part, text)
        return content, warnings


def _render(content: Content, part: Part) -> tuple[str, list[Problem]]:
    values = content.recipe.values_at(content.dated, content.metadata.language)
    return templates.render(getattr(content.recipe, part), values, _TEXTS[part])


def _with_text(content: Content, part: Part, text: str) -> Content:
    field = _TEXTS[part]
    if part is Part.TITLE and not text.strip():
        raise Refusal(plans.TITLE_EMPTY())
    if (length := field.measure(text)) > field.limit:
        raise Refusal(field.too_long(length=length, limit=field.limit))
    return content.with_metadata(**{part.value: text})


def _replaced(content: Content, old: str, new: str) -> Content:
    """The recipe follows, so that a later move to another day does not bring the old text back."""
    old, new = old.translate(_SAFE_BRACKETS), new.translate(_SAFE_BRACKETS)
    found = [part for part in _TEXTS if old in getattr(content.metadata, part)]
    if not found:
        return content
    in_step = [part for part in _TEXTS if _is_in_step(content, part)]
    for part in found:
        text = getattr(content.metadata, part).replace(old, new)
        content = _with_text(content, part, " ".join(text.split()) if part is Part.TITLE else text.strip())
    content = content.model_copy(update={"recipe": content.recipe.with_replacement(old, new)})
    return _literal(content, [part for part in {*found, *in_step} if not _is_in_step(content, part)])


def _is_in_step(content: Content, part: Part) -> bool:
    text, problems = _render(content, part)
    return text == getattr(content.metadata, part) and not plans.UNKNOWN_VARIABLE.among(problems)


def _literal(content: Content, parts: Collection[str]) -> Content:
    """Makes the recipe give these texts exactly as they stand."""
    texts = {p: templates.as_template(getattr(content.metadata, p)) for p in parts if p in _TEXTS}
    return content.model_copy(update={"recipe": content.recipe.model_copy(update=texts)})


def playlists_named(name: str, known: Collection[Playlist]) -> tuple[Playlist, ...]:
    """The one of that name, or none for an empty name."""
    name = " ".join(name.translate(_SAFE_BRACKETS).split())
    same = (playlist for playlist in known if fold_name(playlist.name) == fold_name(name))
    return (next(same, Playlist(name=name)),) if name else ()


def _moved(content: Content, name: str) -> Content:
    return content.model_copy(update={"playlists": playlists_named(name, content.playlists)})
