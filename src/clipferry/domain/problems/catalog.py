"""Every kind of problem, by its code."""

from clipferry.domain.problems import ProblemKind, accounts, configs, data, files, plans, steps, uploads

KINDS = {
    kind.code: kind
    for area in (accounts, configs, data, files, plans, steps, uploads)
    for kind in vars(area).values()
    if isinstance(kind, ProblemKind)
}
