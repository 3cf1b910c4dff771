"""`backup export` and `backup import`."""

from clipferry.cli import shapes
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.features.recovery import text
from clipferry.features.recovery.commands import ExportBackup, ImportBackup


def export(call: Invocation) -> Exit:
    result = call.do(ExportBackup(file=call.arguments.file))
    call.console.say("\n".join(text.exported(result, call.console.words)))
    call.console.answer(result.model_dump(mode="json"))
    return Exit.DONE


def bring_in(call: Invocation) -> Exit:
    console, _ = call.console, call.console.words
    result = call.do(ImportBackup(file=call.arguments.file, places=tuple(call.arguments.folders)))
    console.say("\n".join(text.imported(result, _)))
    console.problems(result.problems)
    problems = [shapes.problem(problem, _) for problem in result.problems]
    console.answer(result.model_dump(mode="json") | {"problems": problems})
    return Exit.DONE
