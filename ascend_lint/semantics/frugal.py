"""The relevance of an evaluation that traces tensors.

Most of a cube kernel computes run-time sizes and conditions, which no rule can judge. So a first look
grants only the wants that an operand has asked for. What it finds is confirmed with all wants granted.
"""

from __future__ import annotations

import re

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.semantics import pruning
from ascend_lint.semantics.relevance import HOLDER, Relevance
from ascend_lint.semantics.trace import Want
from ascend_lint.semantics.unit import Unit
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.mentions import Mentions

_IN_UB = "__ubuf__"
_ON_CUBE = re.compile("[mM]madParam|[fF]ix[pP]|unitFlag|quantPre|logicPos")
_PARAMETERS = frozenset(
    {
        "m",
        "n",
        "k",
        "mSize",
        "nSize",
        "dstStride",
        "quantPre",
        "reluEn",
        "unitFlag",
        "dualDstCtl",
        "isChannelSplit",
        "logicPos",
    }
)


class FrugalRelevance(Relevance):
    def __init__(
        self, unit: Unit, sdk: Sdk, seeds: frozenset[str], asked: set[Want], is_thorough: bool
    ) -> None:
        super().__init__(unit, sdk, seeds)
        self.asked = asked
        self._given_constant: dict[str, bool] = {}
        self._is_thorough = is_thorough
        self._parameters = _PARAMETERS if "Mmad" in seeds or "Fixpipe" in seeds else frozenset()
        if not self._parameters:
            # Only the cube rules look at the calls on their way, so a name such as LocalTensor can go.
            self._seeds = frozenset(each for each in seeds if each.startswith("__") or self._making(each))
        # Other structs have fields of these names too, so a first look asks for a word on the cube as well.
        writers = (each for name in sorted(self._parameters) for each in unit.mentioning(name))
        fillers = dict.fromkeys(
            each for each in writers if is_thorough or _ON_CUBE.search(each.chunk.at.text)
        )
        self._effectful.add(
            each
            for each in fillers
            if any(each.may_write(name, frozenset()) for name in self._parameters & each.names)
        )

    def _making(self, seed: str) -> list[Mentions]:
        return [each for each in super()._making(seed) if self._sdk.may_call(seed, each.chunk.at.text)]

    def is_given_constant(self, field: str) -> bool:
        if field not in self._given_constant:
            pattern = re.compile(rf"{field}\s*=\s*(?:[A-Z_][A-Z_\d]*|\d{{2,}})[A-Z_\d\s*/+-]*;")
            writers = self._writers_of(field)
            self._given_constant[field] = all(pattern.search(each.chunk.at.text) for each in writers)
        return self._given_constant[field]

    def grant(self, wants: set[Want]) -> bool:
        if not self._is_thorough:
            holders = {each for each in wants if isinstance(each, str) and each.startswith(HOLDER)}
            wants = holders | (wants & self.asked)
        return super().grant(wants)

    def _is_wanted(self, item: pruning.Item) -> bool:
        """Also in a sketch, so that builds with other constant parameters are told apart."""
        if not isinstance(item.node, n.Declare):
            return not self._parameters.isdisjoint(item.writes)
        # The parser does not see the qualifier, so it lies just before the statement.
        return _IN_UB in self._seeds and item.at.piece.text.endswith(f"{_IN_UB} ", 0, item.at.start)
