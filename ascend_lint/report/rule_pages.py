"""A rule's page, for `explain`, SARIF's help and the rule reference.

`python -m ascend_lint.report.rule_pages > docs/rules.md` writes the reference.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator

from ascend_lint.catalog.rules import Example, Rule
from ascend_lint.report.wording import as_text, columns, printable

_REFERENCE_INTRO = """\
# Rules

<!-- Generated from rules/checks/ by: python -m ascend_lint.report.rule_pages > docs/rules.md -->

An error is a proof: on the named chip the code hangs, faults or computes the wrong thing. A warning is a
hazard whose stated condition is true of the code. What `--strict` adds is always a warning.
`ascend-lint explain RULE` prints a rule's page.

| Rule | Group | Level | Reports |
|---|---|---|---|"""


def rule_list(rules: Iterable[Rule]) -> str:
    rows = [(rule.name, rule.level, _one_line(rule.summary)) for rule in _in_order(rules)]
    return as_text(columns(rows, indent=""))


def rule_text(rule: Rule) -> str:
    blocks = [f"{rule.name} ({rule.level})"]
    for heading, body, is_code in _sections(rule):
        text = body if is_code else _wrapped(body)
        blocks.append(f"{heading}:\n{textwrap.indent(text, '    ')}" if heading else text)
    return as_text(printable(line.expandtabs(4)) for line in "\n\n".join(blocks).split("\n"))


def rule_markdown(rule: Rule) -> str:
    blocks = [f"## {rule.name}"]
    for heading, body, is_code in _sections(rule):
        if is_code:
            blocks.append(f"**{heading}**\n\n```cpp\n{body}\n```")
        else:
            blocks.append(_prose(f"**{heading}:** {body}" if heading else body))
    return "\n\n".join(blocks) + "\n"


def reference(rules: Iterable[Rule]) -> str:
    ordered = _in_order(rules)
    index = [
        f"| [`{rule.name}`](#{rule.name}) | {rule.group} | {rule.level} | {_prose(_one_line(rule.summary))} |"
        for rule in ordered
    ]
    return "\n".join([as_text([_REFERENCE_INTRO, *index]), *map(rule_markdown, ordered)])


def _sections(rule: Rule) -> Iterator[tuple[str, str, bool]]:
    """Yield the heading, the body and whether it is code, for each part that the rule has."""
    for heading, text in (("", rule.summary), ("", rule.explanation), ("With --strict", rule.strict)):
        if text:
            yield heading, text.strip(), False
    for heading, example in (("Bad", rule.bad), ("Good", rule.good)):
        if example:
            yield heading + _conditions(example), example.code.strip("\n"), True
    if rule.source:
        yield "Source", rule.source.strip(), False


def _conditions(example: Example) -> str:
    options = filter(
        None, (example.platform and f"--platform {example.platform}", example.strict * "--strict")
    )
    return f" ({conditions})" if (conditions := " ".join(options)) else ""


def _prose(text: str) -> str:
    """Keep template arguments outside code spans from being read as HTML."""
    return re.sub(r"(`+).*?\1|<", lambda m: m[0] if m[1] else "&lt;", text, flags=re.DOTALL)


def _wrapped(text: str) -> str:
    """Wrap long lines and keep the author's own breaks."""
    lines = text.split("\n")
    return "\n".join(
        line if len(line) <= 110 else textwrap.fill(line, 100, break_long_words=False, break_on_hyphens=False)
        for line in lines
    )


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _in_order(rules: Iterable[Rule]) -> list[Rule]:
    return sorted(rules, key=lambda rule: (rule.group != "core", rule.group, rule.name))


if __name__ == "__main__":
    from ascend_lint.catalog import load_catalog

    print(reference(load_catalog().rules.values()), end="")
