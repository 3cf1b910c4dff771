"""Every kind of problem, by its code."""

from clipferry.domain.problems import (
    ProblemKind,
    accounts,
    branding,
    checkup,
    configs,
    data,
    desktop,
    earnings,
    edits,
    files,
    plans,
    products,
    queue,
    reports,
    schedules,
    steps,
    templates,
    updates,
    uploads,
    watching,
)

_AREAS = (
    accounts,
    branding,
    checkup,
    configs,
    data,
    desktop,
    earnings,
    edits,
    files,
    plans,
    products,
    queue,
    reports,
    schedules,
    steps,
    templates,
    updates,
    uploads,
    watching,
)

KINDS = {kind.code: kind for area in _AREAS for kind in vars(area).values() if isinstance(kind, ProblemKind)}
