"""Every kind of problem, by its code."""

from clipferry.domain.problems import (
    ProblemKind,
    accounts,
    automation,
    branding,
    clock,
    configs,
    data,
    desktop,
    edits,
    files,
    machines,
    plans,
    products,
    reports,
    requeue,
    schedules,
    server,
    steps,
    team,
    uploads,
    watching,
)
from clipferry.features.accounts import problems as accounts_problems
from clipferry.features.earnings import problems as earnings_problems
from clipferry.features.queueing import problems as queueing_problems
from clipferry.features.templates import problems as templates_problems
from clipferry.features.updates import problems as updates_problems

_AREAS = (
    accounts,
    automation,
    branding,
    accounts_problems,
    clock,
    configs,
    data,
    desktop,
    earnings_problems,
    edits,
    files,
    machines,
    plans,
    products,
    queueing_problems,
    reports,
    requeue,
    schedules,
    server,
    steps,
    team,
    templates_problems,
    updates_problems,
    uploads,
    watching,
)

KINDS = {kind.code: kind for area in _AREAS for kind in vars(area).values() if isinstance(kind, ProblemKind)}
