"""Role checks. Each role may do all that the ones below it may."""

from clipduel.rules.models import ROLES, Person
from clipduel.rules.refusals import Refusal


def has(person: Person | None, role: str) -> bool:
    return person is not None and ROLES.index(person.role) >= ROLES.index(role)


def require(person: Person, role: str) -> None:
    if not has(person, role):
        raise Refusal("forbidden")


def require_above(person: Person, other: Person) -> None:
    if has(other, person.role):
        raise Refusal("forbidden")
