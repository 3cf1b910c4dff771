"""`edit` and `undo`."""

from collections.abc import Sequence

from clipferry.cli import shapes
from clipferry.cli.commands.queue import tell_changed
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.clips.fields import CLIP_FIELDS, PLAIN_FIELDS, ClipField
from clipferry.domain.clips.metadata import EditableValues
from clipferry.domain.editing.change import Change, Content, Purpose
from clipferry.domain.editing.edit_rules import unknown_choice
from clipferry.domain.problems import Refusal, has_error
from clipferry.features.editing.commands import EditClips, EditResult, UndoEdit
from clipferry.features.editing.service import EditingService
from clipferry.features.editing.text import cost, differences, products_not_undone, tally
from clipferry.features.products.commands import SaveProduct
from clipferry.features.watching.product_fixes import ProductFix
from clipferry.features.watching.service import WatchingService
from clipferry.intake.fields import OF_CLIP


def edit(call: Invocation) -> Exit:
    arguments = call.arguments
    asked = {name: getattr(arguments, name) for name in CLIP_FIELDS}
    asked |= {field.name: _parsed(field, asked[field.name]) for field in PLAIN_FIELDS}
    asked["tags"] = None if arguments.tags is None else arguments.tags.split(",")
    change = Change(**asked, replace=arguments.replace, shift_days=arguments.shift_days)
    ids = tuple(call.app.queries.task_ids(arguments.ids))
    fixes = call.app.service(WatchingService).product_fixes(ids, change.replace) if change.replace else []
    if arguments.preview:
        return _preview(call, ids, change, _fix_products(call, fixes, save=False))
    result = call.do(EditClips(task_ids=ids, change=change))
    return _apply_and_tell(call, result, _fix_products(call, fixes, save=arguments.also_products))


def _fix_products(call: Invocation, fixes: list[ProductFix], *, save: bool) -> list[shapes.Json]:
    """Saves the replacement in the products, or else offers to. One that cannot be saved stops no other."""
    console, _ = call.console, call.console.words
    told = []
    for fix in fixes:
        is_saved = False
        try:
            is_saved = save and bool(call.do(SaveProduct(folder=fix.folder, changes=fix.changes)))
        except Refusal as refusal:
            console.refuse(refusal.problem)
        console.say(f"{'~' if is_saved else '?'} {fix.summary}")
        told.append(
            {"folder": str(fix.folder), "product": fix.name, "changes": fix.changes, "saved": is_saved}
        )
    if fixes and not call.arguments.also_products:
        console.say(
            _("These products would give new clips the old text. To change them too, add --also-products.")
        )
    return told


def _parsed(field: ClipField, text: str | None) -> object:
    """A flag takes what a config file does."""
    try:
        return None if text is None else OF_CLIP[field.name].parse(text)
    except ValueError as error:
        raise Refusal(unknown_choice(field, text or "")) from error


def undo(call: Invocation) -> Exit:
    return _apply_and_tell(call, call.do(UndoEdit(edit_id=call.arguments.id)))


def _apply_and_tell(call: Invocation, result: EditResult, products: Sequence[shapes.Json] = ()) -> Exit:
    console, _ = call.console, call.console.words
    remarks = [(each.task_id, each.file, each.problem) for each in result.refused]
    done = call.app.service(EditingService).apply_and_wait(result.edit_id) if result.edit_id else None
    remarks += [(each.task_id, each.title, each.problem) for each in done.remarks] if done else []
    waits = done.waits if done else ()
    for task_id, name, problem in remarks:
        console.hint(f"{task_id[:8]}  {name}")
        console.refuse(problem)
    tell_changed(
        call,
        done.changed if done else 0,
        edit_id=result.edit_id,
        products=products,
        waiting=done.waiting if done else 0,
        waits=[shapes.problem(problem, _) for problem in waits],
        problems=[{"task_id": task_id, **shapes.problem(problem, _)} for task_id, _name, problem in remarks],
    )
    if done and done.purpose is Purpose.UNDO:
        console.say(_("Taken back, starting with: {title}", title=done.first_title))
        if reminder := products_not_undone(done, _):
            console.say(reminder)
    if done and done.waiting:
        console.say(_("Still to do on YouTube: {count}.", count=done.waiting))
        for problem in waits:
            console.problem(problem)
        console.say(_("The rest follows while the window is open, or at the next “clipferry run”."))
    if done and done.can_be_undone and (done.changed or done.waiting):
        console.say(_("To take it back: clipferry undo {id}", id=done.id[:8]))
    return Exit.NEEDS_ATTENTION if has_error([*waits, *(each[2] for each in remarks)]) else Exit.DONE


def _preview(call: Invocation, ids: tuple[str, ...], change: Change, products: list[shapes.Json]) -> Exit:
    console, _ = call.console, call.console.words
    preview = call.app.service(EditingService).preview(ids, change)
    for clip in preview.clips:
        if clip.parts or clip.problems:
            console.say(f"{clip.task_id[:8]}  {clip.file_name}")
        for name, before, after in differences(clip, _):
            console.say(f"  {name}\n    - {_indented(before)}\n    + {_indented(after)}")
        for problem in clip.problems:
            console.problem(problem, "  ")
    for problem in preview.problems:
        console.problem(problem)
    console.say(f"{tally(preview, _)}\n{cost(preview, _)}")
    clips = [
        {
            "task_id": clip.task_id,
            "changes": clip.parts,
            "before": _shape(clip.before),
            "after": _shape(clip.after),
            "problems": [shapes.problem(problem, _) for problem in clip.problems],
        }
        for clip in preview.clips
    ]
    console.answer(
        {
            "clips": clips,
            "products": products,
            "units": preview.units,
            "last_day_at": shapes.time(preview.last_day_at),
        }
    )
    return Exit.NEEDS_ATTENTION if any(has_error(clip.problems) for clip in preview.clips) else Exit.DONE


def _indented(text: str) -> str:
    return text.replace("\n", "\n      ")


def _shape(content: Content) -> shapes.Json:
    shown = content.metadata.model_dump(include=set(EditableValues.model_fields))
    playlist = next(map(str, content.playlists), None)
    return shown | {"publish_at": shapes.time(content.metadata.publish_at), "playlist": playlist}
