"""`products add` and `products import`."""

import sys

from clipferry.cli import shapes
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.problems import Refusal, has_error
from clipferry.features.products.commands import AddPastedProducts, ImportLinks, LinksImported
from clipferry.features.products.problems import PASTE_UNREADABLE, PASTE_WITHOUT_LINK
from clipferry.intake.encoding import decode
from clipferry.intake.share_text import MAX_CHARACTERS, read_share_text


def add(call: Invocation) -> Exit:
    texts = [_standard_input() if text == "-" else text for text in call.arguments.texts]
    # An argument is one share text, unless the shell has split unquoted text into words.
    each = [read_share_text(text) for text in texts]
    pasted = (
        [product for found in each for product in found] if all(each) else read_share_text(" ".join(texts))
    )
    if not pasted:
        raise Refusal(PASTE_WITHOUT_LINK())
    return _report(call, call.do(AddPastedProducts(into=call.arguments.into, products=tuple(pasted))))


def import_links(call: Invocation) -> Exit:
    return _report(call, call.do(ImportLinks(file=call.arguments.file, into=call.arguments.into)))


def _standard_input() -> str:
    # No character takes more than four bytes, so text past the limit is still seen to be.
    data = sys.stdin.buffer.read(4 * (MAX_CHARACTERS + 1)) if sys.stdin else b""
    try:
        return decode(data)
    except UnicodeDecodeError as error:
        raise Refusal(PASTE_UNREADABLE()) from error


def _report(call: Invocation, result: LinksImported) -> Exit:
    console, _ = call.console, call.console.words
    problems = result.problems
    for product in result.products:
        if product.outcome != "unchanged":
            console.say(f"{'+' if product.outcome == 'created' else '~'} {product.folder}")
    console.problems(problems)
    console.say(_("New products: {created} · Updated: {updated} · Unchanged: {unchanged}", **result.outcomes))
    if kept := sum(bool(product.kept) for product in result.products):
        console.say(_("Products where your own changes were kept: {count}", count=kept))
    console.answer(
        result.model_dump(mode="json")
        | result.outcomes
        | {"problems": [shapes.problem(problem, _) for problem in problems]}
    )
    return Exit.NEEDS_ATTENTION if has_error(problems) else Exit.DONE
