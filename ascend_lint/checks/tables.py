"""Describes a kernel's flags: who sets each, who waits, and which ids are left. Or its use of memory."""

from msgspec.structs import replace

from ascend_lint.checks.counters import FFTS, IDS, INTRA, INTRA_MODE
from ascend_lint.checks.cube.budget import Budget
from ascend_lint.checks.hits import blamed, origins
from ascend_lint.checks.kernel import Kernel, Use
from ascend_lint.results import FlagRow, FlagTable, FlagUse
from ascend_lint.semantics.blame import written_site


def flag_table(kernel: Kernel) -> FlagTable | None:
    uses: dict[tuple[str, int | None], list[Use]] = {}
    for use in kernel.uses:
        numbers = sorted({each % IDS for each in use.ids}) if use.ids and not use.symbol else [None]
        for number in numbers:
            uses.setdefault((use.bank or FFTS, number), []).append(use)
    libraries: dict[tuple[str, int | None], set[str]] = {}
    for each in kernel.taken:
        libraries.setdefault((each.bank, each.id), set()).add(each.visit.event.name)
    keys = sorted({*uses, *libraries}, key=lambda key: (key[1] is None, key[0], key[1] or 0))
    banks = [FFTS] + [INTRA] * (INTRA_MODE in kernel.chip.flag_modes)
    rows = tuple(_row(*key, uses.get(key, []), libraries.get(key, set())) for key in keys)
    free = {bank: tuple(number for number in range(IDS) if (bank, number) not in keys) for bank in banks}
    return replace(_empty(kernel), rows=rows, free=free) if keys else None


def memory_table(kernel: Kernel) -> FlagTable | None:
    memories = () if kernel.trace.is_open else Budget(kernel).uses()
    return replace(_empty(kernel), memories=memories) if memories else None


def _empty(kernel: Kernel) -> FlagTable:
    trace = kernel.trace
    return FlagTable(
        f"{trace.name} (no entry reaches it)" if trace.is_open else trace.name,
        written_site(trace.at.part(end=trace.at.start + 1) if trace.is_open else trace.at).location,
        (kernel.chip.name,),
        tuple(trace.builds),
        trace.kernel_type.name if trace.kernel_type else "",
        (),
        {},
    )


def _row(bank: str, number: int | None, uses: list[Use], libraries: set[str]) -> FlagRow:
    sets, waits = (_merged([each for each in uses if each.is_set == is_set]) for is_set in (True, False))
    names = dict.fromkeys(filter(None, map(flag_name, uses)))
    return FlagRow(bank, number, tuple(names), sets, waits, tuple(sorted(libraries)))


def flag_name(use: Use) -> str:
    named = [each for each in origins(use.event.fields.get("id")) if each.value != IDS]
    written = use.event.arguments["id"].written if "id" in use.event.arguments else None
    # A wrapper's own locals say less than the constant that they copy.
    constant = next((each for each in named if each.name.isupper()), named[0] if named else None)
    return (
        constant.name
        if constant
        else use.symbol or (written.text if written and not written.text[:1].isdigit() else "")
    )


def _merged(uses: list[Use]) -> tuple[FlagUse, ...]:
    groups: dict[object, list[Use]] = {}
    for use in uses:
        groups.setdefault((blamed(use.event, "id")[:3], use.pipe, use.mode), []).append(use)
    return tuple(
        FlagUse(
            blamed(group[0].event, "id").location,
            tuple(sorted({each.core for each in group})),
            group[0].pipe or "",
            group[0].mode,
            tuple(sorted({number for each in group if not each.symbol for number in each.ids or ()})),
        )
        for group in groups.values()
    )
