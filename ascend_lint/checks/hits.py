"""What a check finds, before a rule file's words turn it into a finding."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from msgspec import Struct

from ascend_lint.checks.counters import AIVS
from ascend_lint.checks.kernel import Use
from ascend_lint.results import Edit, Remark
from ascend_lint.semantics.blame import written_site
from ascend_lint.semantics.builtins import PRELUDE_PATH
from ascend_lint.semantics.trace import Const, Event, Expr, Origin, Pick
from ascend_lint.syntax.source import Site

_MOST_DEFINITIONS = 4


class Hit(Struct, eq=False):
    rule: str
    case: str
    site: Site
    facts: dict[str, Any]
    related: list[Remark] = []
    event: Event | None = None
    is_pairing: bool = False
    is_unsure: bool = False
    """It is then a warning at most."""
    is_about_types: bool = False
    is_unexcused: bool = False
    """An `if` around the call does not suggest that other builds are meant."""
    fix: Edit | None = None
    story: list[Remark] = []


def blamed(event: Event, argument: str = "") -> Site:
    """The call at which the author chose an argument's value."""
    chosen = event.arguments.get(argument)
    return chosen.call if chosen else written_site(event.calls[0])


def origins(value: object) -> list[Origin]:
    """The named constants that a value is made of."""
    found: dict[Origin, None] = {}
    pending = [value] if isinstance(value, Expr) else []
    for part in pending:
        if isinstance(part, Const):
            found |= dict.fromkeys(part.origins)
        elif len(pending) < 40:
            pending += part.operands[isinstance(part, Pick) :]
    return [each for each in found if each.name and each.at.piece.file.path != PRELUDE_PATH]


def hit(rule: str, case: str, event: Event, blame: str, facts: dict[str, Any], **more: Any) -> Hit:
    """Point at the author's call, with the SDK call behind it and the constants that it was given."""
    site, inner = blamed(event, blame), blamed(event)
    found = Hit(rule, case, site, facts, event=event, **more)
    if inner[:3] != site[:3]:
        found.related.append(Remark(inner.location, f"it is passed on to {event.name} here"))
        sites = [written_site(each) for each in event.calls]
        between = takewhile(lambda each: each[:3] != site[:3], sites[1:])
        found.related += [Remark(each.location, "by way of this call") for each in between if site in sites]
    elif site.via:
        found.related.append(Remark(site.via.location, "the macro is used here"))
    value: Any = event.fields
    for part in blame.split(".") if blame else ():
        value = value.get(part) if isinstance(value, dict) else None
    found.related += definitions(value)
    return found


def definitions(value: object) -> list[Remark]:
    chosen = origins(value)[:_MOST_DEFINITIONS]
    return [Remark(written_site(each.at).location, f"{each.name} is {each.value}") for each in chosen]


def partner(use: Use, label: str, blame: str = "id") -> list[Remark]:
    """The other call of a pair, with whatever an edit that broke the pair may have touched."""
    site, inner = blamed(use.event, blame), blamed(use.event)
    behind = [Remark(inner.location, f"through this {use.event.name}")] if inner[:3] != site[:3] else []
    return [Remark(site.location, label), *behind, *definitions(use.event.fields.get(blame))]


def cores_in_words(cores: Iterable[str]) -> str:
    names = sorted(set(cores))
    words = ["the AIC"] * ("AIC" in names) + (
        ["each AIV"] if set(AIVS) <= set(names) else [n for n in names if n != "AIC"]
    )
    return " and ".join(words)


def flag_in_words(numbers: Iterable[int], symbol: str = "") -> str:
    ordered = sorted(set(numbers))
    if symbol:
        return " or ".join(f"{symbol} + {each}" if each else symbol for each in ordered)
    return " or ".join(map(str, ordered))
