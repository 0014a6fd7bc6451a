"""Finds the mistakes in rules and calls that would otherwise make them silently do nothing."""

import re
from collections.abc import Collection

from ascend_lint.catalog import formulas
from ascend_lint.catalog.hardware import Call
from ascend_lint.catalog.rules import Case, Rule
from ascend_lint.catalog.sdk import Sdk
from ascend_lint.errors import suggestion

COMMON_FACTS = ("call", "core", "cores", "aivs", "chip", "kernel", "written", "tables")
"""What the checks tell of every call, beside its own fields."""

_NEEDED_FIELDS = {
    "flag-set": ("mode", "pipe", "id"),
    "flag-wait": ("mode", "pipe", "id"),
    "barrier": ("vector_only",),
}


class Mistake(Exception):
    def __init__(self, owner: Rule | Case | Call, key: str, message: str) -> None:
        super().__init__(f"{key}: {message}")
        self.owner = owner
        self.key = key


def validate_call(call: Call) -> None:
    for name in call.names:
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
            raise Mistake(call, "names", f"'{name}' is not a plain name, without namespace or class")
    parameters = [*call.template, *call.arguments]
    for key in ("template", "arguments", "defaults", "computed"):
        for field in getattr(call, key):
            if not field.isidentifier():
                raise Mistake(call, key, f"'{field}' is not a plain name; write a list as [first, second]")
            if field in COMMON_FACTS or parameters.count(field) > 1:
                raise Mistake(call, key, f"the name '{field}' is taken")
    for field in _NEEDED_FIELDS.get(call.kind, ()):
        if field not in call.fields:
            remedy = "name it in template or arguments, or give it in defaults or computed"
            raise Mistake(call, "kind", f"a {call.kind} needs the field '{field}': {remedy}")
    if call.writes and call.writes not in call.arguments:
        raise _unknown(call, "writes", "argument", call.writes, call.arguments)


def validate_rule(rule: Rule, sdk: Sdk) -> None:
    if not re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", rule.name):
        raise Mistake(rule, "name", f"'{rule.name}' must be lower-case words joined by hyphens")
    for case in rule.cases:
        if case.calls:
            _validate_case(case, sdk)
        elif not rule.check:
            raise Mistake(case, "call", "a case must say which kind of call it tests")


def _validate_case(case: Case, sdk: Sdk) -> None:
    for word in case.calls:
        if not sdk.described_as(word):
            raise _unknown(case, "call", "kind or name of call", word, [*sdk.kinds, *sdk.calls])
    fields = sorted(
        {field for word in case.calls for call in sdk.described_as(word) for field in call.fields}
    )
    if case.blame and case.blame.partition(".")[0] not in fields:
        raise _unknown(case, "blame", "field", case.blame, fields)
    known = [*fields, *COMMON_FACTS]
    for key in ("when", "message", "label", "help"):
        for formula in [case.when] if key == "when" else formulas.fields_of(getattr(case, key)):
            try:
                read = formulas.facts_read(formula)
            except formulas.FormulaError as error:
                raise Mistake(case, key, str(error)) from error
            for fact in sorted(each for each in read if each.isidentifier() and each not in known):
                if fact.isupper() and fact.lower() not in known:
                    raise Mistake(case, key, f"unknown fact {fact}; write a constant in quotes: '{fact}'")
                raise _unknown(case, key, "fact", fact, known)


def _unknown(owner: Case | Call, key: str, what: str, word: str, known: Collection[str]) -> Mistake:
    hint = suggestion(word, known) or f"; known: {', '.join(known) or 'none'}"
    return Mistake(owner, key, f"unknown {what} '{word}'{hint}")
