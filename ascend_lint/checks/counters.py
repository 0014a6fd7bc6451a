"""The model of the flag counters: which counter a set raises, and which one a wait lowers."""

from collections.abc import Iterable
from typing import NamedTuple

from ascend_lint.catalog.hardware import Chip

FFTS, INTRA = "ffts", "intra"
AIC, AIVS = "AIC", ("AIV0", "AIV1")
INTRA_MODE = 4
BARRIER_MODES = (0, 1)
"""In these a set reaches cores of its own kind."""
IDS = 16
"""The ids of one bank. In mode 4 an AIC has this many for each AIV."""
CAPACITY = 15
"""The signals that one counter holds."""


class Counter(NamedTuple):
    core: str
    bank: str
    id: int
    symbol: str = ""
    """In open code, the unknown base that the id is added to."""


def kind_of(core: str) -> str:
    return core.rstrip("01")


def bank_of(mode: int, chip: Chip) -> str:
    return INTRA if mode == INTRA_MODE and INTRA_MODE in chip.flag_modes else FFTS


def id_limit(core: str, bank: str) -> int:
    return 2 * IDS if bank == INTRA and core == AIC else IDS


def raised(core: str, mode: int, number: int, bank: str) -> list[tuple[str, int]]:
    """The cores that a set signals, each with the id that it sees."""
    number %= id_limit(core, bank)
    if bank == INTRA:
        return (
            [(AIVS[number // IDS], number % IDS)] if core == AIC else [(AIC, number + IDS * AIVS.index(core))]
        )
    own, other = ([AIC], AIVS) if core == AIC else (AIVS, [AIC])
    receivers: Iterable[str] = other if mode % 4 == 2 else () if mode % 4 == 1 and core == AIC else own
    return [(receiver, number) for receiver in receivers]


def senders(core: str, bank: str) -> tuple[str, ...]:
    """The cores of one block that must all make this set before a counter rises."""
    return AIVS if bank == FFTS and core in AIVS else (core,)


def spans_blocks(mode: int, bank: str) -> bool:
    return bank == FFTS and mode % 4 == 0


class Action(NamedTuple):
    """One set or wait, as the counters see it."""

    is_set: bool
    mode: int
    id: int
    pipe: str = ""
    """Empty where it is made in program order with every other call of its core."""
    event: int = -1
    """The number of the Trace's event that makes it."""


def barrier_actions(core: str, is_vector_only: bool, chip: Chip, aivs: int) -> list[Action]:
    """What SyncAll does on one core. Its ids are those that `taken_ids` in rules/sdk/flags.yaml lists."""
    has_intra = INTRA_MODE in chip.flag_modes
    if is_vector_only:
        return [] if core == AIC and has_intra else [Action(True, 0, 14), Action(False, 0, 14)]
    mode, offsets = (INTRA_MODE, (0, IDS)) if has_intra and aivs == 2 else (2, (0,))
    if core != AIC:
        return [Action(True, mode, 12), Action(False, mode, 13)]
    return [
        *(Action(False, mode, 12 + each) for each in offsets),
        Action(True, 0, 11),
        Action(False, 0, 11),
        *(Action(True, mode, 13 + each) for each in offsets),
    ]
