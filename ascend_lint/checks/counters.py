"""The model of the flag counters: which counter a set raises, and which one a wait lowers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ascend_lint.catalog.hardware import Chip

FFTS, INTRA = "ffts", "intra"
AIC, AIVS = "AIC", ("AIV0", "AIV1")
INTRA_MODE = 4
IDS = 16
"""The ids of one bank. In mode 4 an AIC has this many for each AIV."""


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
