"""Every kind of problem, the core's and the features', by its code."""

from importlib import import_module
from pkgutil import iter_modules

from clipferry.discovery import feature_modules
from clipferry.domain import problems

_CORE = (
    f"{problems.__name__}.{area.name}" for area in iter_modules(problems.__path__) if area.name != "catalog"
)
MODULES = [*map(import_module, _CORE), *feature_modules("problems")]
KINDS = {
    kind.code: kind
    for module in MODULES
    for kind in vars(module).values()
    if isinstance(kind, problems.ProblemKind)
}
