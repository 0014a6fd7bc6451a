"""Makes one finding of those that several builds, chips or files give for one mistake."""

from collections.abc import Iterable

from msgspec.structs import replace

from ascend_lint.results import Finding


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """Keep the gravest finding of each rule at each place, with every chip that it is as grave on."""
    groups: dict[object, list[Finding]] = {}
    for each in findings:
        # The end of a name that a macro pastes together differs with each use.
        at = each.location
        groups.setdefault((at.path, at.line, at.column, each.rule), []).append(each)
    result = []
    for group in groups.values():
        first = min(group, key=lambda each: (each.strict_only, each.level))
        alike = [each for each in group if (each.strict_only, each.level) == (first.strict_only, first.level)]
        chips = tuple(dict.fromkeys(chip for each in alike for chip in each.chips))
        result.append(
            replace(
                first, chips=chips, fix=first.fix if all(each.fix == first.fix for each in alike) else None
            )
        )
    return result
