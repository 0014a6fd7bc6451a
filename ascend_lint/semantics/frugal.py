"""The relevance of an evaluation that traces tensors.

Most of a cube kernel computes run-time sizes and conditions, which no rule can judge. So a first look
grants only the wants that an operand has asked for. What it finds is confirmed with all wants granted.
"""

from __future__ import annotations

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.semantics import pruning
from ascend_lint.semantics.relevance import HOLDER, Relevance
from ascend_lint.semantics.trace import Want
from ascend_lint.semantics.unit import Unit
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.mentions import Mentions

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
    }
)


class FrugalRelevance(Relevance):
    def __init__(
        self, unit: Unit, sdk: Sdk, seeds: frozenset[str], asked: set[Want], is_thorough: bool
    ) -> None:
        super().__init__(unit, sdk, seeds)
        self.asked = asked
        self._is_thorough = is_thorough
        self._parameters = _PARAMETERS if "Mmad" in seeds or "Fixpipe" in seeds else frozenset()
        # Whoever fills a parameter struct names its type, or else has it as a member.
        fillers = (
            each
            for name in sorted(self._parameters)
            for each in self._writers_of(name)
            if len(name) > 1 or "mad" in each.chunk.at.text
        )
        self._effectful.add(fillers)

    def _making(self, seed: str) -> list[Mentions]:
        return [each for each in super()._making(seed) if self._sdk.may_call(seed, each.chunk.at.text)]

    def grant(self, wants: set[Want]) -> bool:
        if not self._is_thorough:
            holders = {each for each in wants if isinstance(each, str) and each.startswith(HOLDER)}
            wants = holders | (wants & self.asked)
        return super().grant(wants)

    def _is_wanted(self, item: pruning.Item) -> bool:
        """Also in a sketch, so that builds with other constant parameters are told apart."""
        return not self._parameters.isdisjoint(item.writes) and not isinstance(item.node, n.Declare)
