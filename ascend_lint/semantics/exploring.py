"""Evaluates one root for each of its builds, and assembles the Traces.

An entry can have thousands of builds that differ only in data types and tile sizes, so they are sampled.
Where only flags are traced, each is first sketched: evaluated without computing any run-time value. Builds
with equal sketches, so with the same calls, constant arguments and nesting, share the Trace of the first.
"""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.errors import LimitExceeded
from ascend_lint.semantics.builds import TILING_KEY, Build, Keyed, Undecided
from ascend_lint.semantics.keys import KERNEL_TYPE, Keys
from ascend_lint.semantics.rows import rows_that_differ
from ascend_lint.semantics.run import Context
from ascend_lint.semantics.searching import Programs, Root, Search
from ascend_lint.semantics.sketches import outline
from ascend_lint.semantics.trace import (
    UNFOLLOWED,
    Branch,
    Const,
    Event,
    Trace,
    expressions_in,
    steps_in,
)
from ascend_lint.syntax.pieces import Span
from ascend_lint.syntax.variants import UNLISTED

_MOST_ROW_GROUPS = 8


class Explorer:
    def __init__(
        self,
        sdk: Sdk,
        is_enough: Callable[[Event], bool] = lambda _: False,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> None:
        """`is_enough` accepts the events for which no selected rule needs to know when they happen."""
        self._is_enough = is_enough
        self._sdk = sdk
        self._search = Search(checkpoint)
        self._by_sketch: dict[object, list[Trace]] = {}
        self._started: set[object] = set()
        self.cut_short: dict[str, Span] = {}
        """What a limit stopped, and where."""

    @property
    def has_room(self) -> bool:
        return self._search.sampler.has_room

    @property
    def has_narrowed(self) -> bool:
        return self._search.sampler.has_narrowed

    def traces(
        self, contexts: dict[str, Context], start: Build, root: Root, at: Span, keys: Keys | None = None
    ) -> list[Trace]:
        if self._sdk.traces_tensors:
            builds = self._search.builds(contexts, start, root, at, is_sampled=True, keys=keys)
            return self._within_limits(self._assemble_all(builds, keys, contexts), at)
        return self._within_limits(self._traces(contexts, start, root, at, keys), at)

    def exact_traces(self, contexts: dict[str, Context], start: Build, root: Root, at: Span) -> list[Trace]:
        builds = self._search.builds(contexts, start, root, at)
        return self._within_limits(self._assemble_all(builds, None, contexts), at)

    def _within_limits(self, traces: Iterator[Trace], at: Span) -> list[Trace]:
        found: dict[Trace, None] = {}
        try:
            for trace in traces:
                found[trace] = None
        except LimitExceeded as error:
            self.cut_short.setdefault(str(error), at)
        except RecursionError:
            self.cut_short.setdefault("expressions or statements nest too deeply", at)
        self._search.runs.close()
        return list(found)

    def _traces(
        self, contexts: dict[str, Context], start: Build, root: Root, at: Span, keys: Keys | None
    ) -> Iterator[Trace]:
        def exact(build: Build, may_split: bool = True) -> list[Trace]:
            builds = self._search.builds(contexts, build, root, at, may_split=may_split, keys=keys)
            return list(self._assemble_all(builds, keys, contexts))

        if at.site[:2] not in self._started:
            # Most roots have one build, and then a sketch would be wasted.
            self._started.add(at.site[:2])
            try:
                yield from exact(start, may_split=False)
                return
            except Undecided:
                pass
        for build, done in self._search.builds(
            contexts, start, root, at, is_sketch=True, is_sampled=True, keys=keys
        ):
            sketches = list(self._assemble(build, done, keys, contexts))
            key = frozenset(map(outline, sketches))
            if key not in self._by_sketch:
                self._by_sketch[key] = sketches if all(map(self._is_final, sketches)) else exact(build)
            elif self._by_sketch[key]:
                self._by_sketch[key][0].builds += [name for each in sketches for name in each.builds]
            yield from self._by_sketch[key]

    def _is_final(self, sketch: Trace) -> bool:
        """Whether following run-time values would add nothing."""
        steps = [step for program in sketch.programs.values() for step in steps_in(program)]
        events = [step for step in steps if isinstance(step, Event)]
        fields = (value for each in events for value in expressions_in(each.fields))
        if any(each.kind == UNFOLLOWED for each in events) or not all(
            isinstance(each, Const) for each in fields
        ):
            return False
        is_plain = all(isinstance(step.condition, Keyed) for step in steps if isinstance(step, Branch))
        return is_plain or ("AIV" in sketch.programs and all(map(self._is_enough, events)))

    def _assemble_all(
        self, builds: Iterator[tuple[Build, Programs]], keys: Keys | None, contexts: dict[str, Context]
    ) -> Iterator[Trace]:
        return (trace for each in builds for trace in self._assemble(*each, keys, contexts))

    def _assemble(
        self, build: Build, done: Programs, keys: Keys | None, contexts: dict[str, Context]
    ) -> Iterator[Trace]:
        garbled = next((each.unit.unbalanced for each in contexts.values() if each.unit.unbalanced), None)
        by_kernel = (
            tuple((core, launched[key]) for core, launched in done.items() if key in launched)
            for key in {key: None for launched in done.values() for key in launched}
        )
        guessed = [name for name in [*build.values, *build.excluded] if name.startswith(("ORIG_", "FORMAT_"))]
        for programs in map(dict, dict.fromkeys(by_kernel)):
            first = next(iter(programs.values()))
            trace = Trace(
                first.name,
                first.at,
                {core: each.steps for core, each in programs.items()},
                next((each.kernel_type for each in programs.values() if each.kernel_type), None),
                guesses={name: build.values.get(name, UNLISTED) for name in guessed},
                problems=[problem for each in programs.values() for problem in each.problems],
                garbled=garbled,
                has_tensors=self._sdk.traces_tensors,
            )
            most = 1 if self._search.sampler.is_sparing else _MOST_ROW_GROUPS
            for rows in rows_that_differ(trace, build.rows, most) if keys else [1]:
                name = _describe(replace(build, rows=rows), keys, self._sdk)
                yield replace(trace, row=rows & -rows, builds=[name] if name else [])


def _describe(build: Build, keys: Keys | None, sdk: Sdk) -> str:
    words: list[str] = []
    for name, value in build.values.items():
        if name == TILING_KEY:
            words.insert(0, f"tiling key {value}")
        elif name.startswith("ORIG_"):
            words.append(f"{name.removeprefix('ORIG_')}={sdk.type_of_code.get(value, value)}")
    for name, table in keys.rows_by_value.items() if keys else ():
        possible = [value for value, rows in table.items() if rows & build.rows]
        if len(possible) == 1 < len(table) and name != KERNEL_TYPE:
            words.append(f"{name}={possible[0]}")
    return ", ".join(words)
