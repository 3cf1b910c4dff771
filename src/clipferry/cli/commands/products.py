"""`products import` and `products page`."""

from clipferry.cli import shapes
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.problems import has_error
from clipferry.features.products.commands import ExportLinkPage, ImportLinks


def import_links(call: Invocation) -> Exit:
    console, _, arguments = call.console, call.console.words, call.arguments
    result = call.do(ImportLinks(file=arguments.file.absolute(), into=arguments.into.absolute()))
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


def export_page(call: Invocation) -> Exit:
    console, _ = call.console, call.console.words
    result = call.do(ExportLinkPage(file=call.arguments.file.absolute()))
    console.say(_("The page of links is saved as {file}.", file=result.file))
    if result.left_out:
        console.say(_("Products left out, with no link or a fault: {count}", count=len(result.left_out)))
    console.answer(result.model_dump(mode="json"))
    return Exit.DONE
