"""Evaluates one root for each of its builds, and assembles the Traces.

An entry can have thousands of builds that differ only in data types and tile sizes, so they are sampled.
Where only flags are traced, each is first sketched: evaluated without computing any run-time value. Builds
with equal sketches, so with the same calls, constant arguments and nesting, share the Trace of the first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.errors import LimitExceeded
from ascend_lint.semantics.builds import TILING_KEY, Build, Equals, Keyed, Undecided
from ascend_lint.semantics.keys import KERNEL_TYPE, Keys
from ascend_lint.semantics.reuse import Runs
from ascend_lint.semantics.run import Context, Program, Run
from ascend_lint.semantics.sampling import InFocus, Novel, Sampler, covering_rows
from ascend_lint.semantics.sketches import outline
from ascend_lint.semantics.trace import (
    UNFOLLOWED,
    Branch,
    Const,
    Event,
    Expr,
    Region,
    Trace,
    expressions_in,
    parts_of,
    steps_in,
)
from ascend_lint.syntax.pieces import Span
from ascend_lint.syntax.variants import UNLISTED

MAX_ROOT_STEPS = 2_000_000
_STEPS_TO_START = 50
_MOST_PASSES = 12
_MOST_ROW_GROUPS = 8

Root = Callable[[Run], None]
_Programs = dict[str, dict[object, Program]]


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
        self._search = _Search(checkpoint)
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
        self, builds: Iterator[tuple[Build, _Programs]], keys: Keys | None, contexts: dict[str, Context]
    ) -> Iterator[Trace]:
        return (trace for each in builds for trace in self._assemble(*each, keys, contexts))

    def _assemble(
        self, build: Build, done: _Programs, keys: Keys | None, contexts: dict[str, Context]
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
            for rows in _rows_that_differ(trace, build.rows, most) if keys else [1]:
                name = _describe(replace(build, rows=rows), keys, self._sdk)
                yield replace(trace, row=rows & -rows, builds=[name] if name else [])


class _Search:
    """The builds of one root file. Data types are varied to reach each arm once, not in every combination."""

    def __init__(self, checkpoint: Callable[[], None]) -> None:
        self._checkpoint = checkpoint
        self._asked: set[object] = set()
        self._calls: set[object] = set()
        self._tried: dict[bool, set[object]] = {True: set(), False: set()}
        """The values of template keys that finished sketches, and other builds, have had."""
        self.sampler = Sampler()
        self.runs = Runs()

    def builds(
        self,
        contexts: dict[str, Context],
        start: Build,
        root: Root,
        at: Span,
        is_sketch: bool = False,
        is_sampled: bool = False,
        may_split: bool = True,
        keys: Keys | None = None,
    ) -> Iterator[tuple[Build, _Programs]]:
        pending: list[tuple[Build, _Programs, bool]] = [(start, {}, False)]
        is_first = True
        sampler = self.sampler if is_sampled else Sampler()
        while pending:
            build, done, has_open_key = pending.pop()
            sampler.start(build.is_admitted or (build.is_sibling and sampler.has_room), build.is_in_focus)
            try:
                for core, context in contexts.items():
                    if core not in done:
                        passes = [self._started(context, core, build, Program("", at), is_sketch, sampler)]
                        run = self._run(passes, root)
                        done = done | {core: run.launched} | _other_core(run, contexts)
                        has_open_key |= run.has_open_key
                        if sampler.has_skipped and _dispatch_is_shared(run, contexts):
                            done = dict.fromkeys(contexts, run.launched)
                        self.runs.give_back(run)
            except (Novel, InFocus) as cause:
                self.runs.give_back(passes[-1])
                is_new = isinstance(cause, Novel)
                again = replace(build, is_admitted=True) if is_new else replace(build, is_in_focus=True)
                pending.append((again, {}, False))
                continue
            except Undecided as undecided:
                if not may_split:
                    raise
                run = passes[-1]
                done = done if run.is_in_stage and not sampler.has_skipped else {}
                if done:
                    # Those cores are not evaluated again, and so would not tell their traits again.
                    sampler.finish(is_fruitful=True)
                wider = replace(
                    build,
                    refuted=build.refuted | run.refuted,
                    is_sibling=run.is_in_stage,
                    is_in_focus=sampler.is_in_focus,
                )
                first, *rest = self._split(undecided, wider, run, keys)
                self.runs.give_back(run)
                pending += ((replace(each, is_admitted=False), done, has_open_key) for each in reversed(rest))
                pending.append(
                    (replace(first, is_admitted=bool(done) or build.is_admitted), done, has_open_key)
                )
                continue
            # Only the tiling keys that the source names are compiled.
            is_unnamed_key = TILING_KEY not in build.values and build.excluded.get(TILING_KEY)
            if not sampler.has_skipped and (is_first or has_open_key or not is_unnamed_key):
                sampler.finish(is_sampled and self._makes_new_call(done, context.arch))
                self._tried[is_sketch] |= _values_in(build, keys)
                yield build, done
            is_first = False

    def _makes_new_call(self, done: _Programs, arch: str) -> bool:
        count = len(self._calls)
        for core, launched in done.items():
            for program in launched.values():
                events = (each for each in steps_in(program.steps) if isinstance(each, Event))
                made = {(each.calls[0], each.constants) for each in events}
                self._calls.update((arch, core, at.site[:2], constants) for at, constants in made)
        return len(self._calls) > count

    def _run(self, passes: list[Run], root: Root) -> Run:
        """Evaluate again until nothing that the events depend on was skipped or assumed wrongly."""
        for run in passes:
            self._checkpoint()
            try:
                root(run)
            finally:
                self._spend(run)
            misjudged = not run.stated_types and any(
                each.kernel_type and each.assumed_aivs not in (None, max(1, each.kernel_type.aiv))
                for each in run.launched.values()
            )
            if (run.kernel_relevance.grant(run.wants) or misjudged) and len(passes) < _MOST_PASSES:
                types = {each.name: each.kernel_type for each in run.launched.values() if each.kernel_type}
                stated = types if misjudged else run.stated_types
                same = run.context, run.core, run.build, run.program, run.is_sketch, run.sampler
                self.runs.give_back(run)
                passes.append(self._started(*same))
                passes[-1].stated_types = stated
        return passes[-1]

    def _started(
        self,
        context: Context,
        core: str,
        build: Build,
        program: Program,
        is_sketch: bool,
        sampler: Sampler | None,
    ) -> Run:
        return self.runs.take(context, core, build).start(core, build, program, is_sketch, sampler)

    def _spend(self, run: Run) -> None:
        self.sampler.spend(run.steps_taken + _STEPS_TO_START, is_sampled=run.sampler is self.sampler)
        if self.sampler.steps > MAX_ROOT_STEPS:
            raise LimitExceeded(f"its builds take more than {MAX_ROOT_STEPS:,} steps in all")

    def _split(self, undecided: Undecided, build: Build, run: Run, keys: Keys | None) -> list[Build]:
        """Inside a stage, a question that was asked before gets one answer, and any with a new value."""
        choice = undecided.choice
        narrower, tried = choice.split(build), self._tried[run.is_sketch]
        is_type = isinstance(choice, Equals) and not choice.is_tiling_key
        if run.is_in_stage and keys:
            narrower.sort(key=lambda each: -len(_values_in(each, keys) - tried))
        if (run.is_in_stage or run.is_open) and not self.sampler.has_room:
            return narrower[:1]
        if not is_type and not (run.is_in_stage and self.sampler.is_sparing):
            return narrower
        subject = choice.name if isinstance(choice, Equals) else run.context.arch
        question = (subject, undecided.place or run.latest, run.is_sketch)
        if question not in self._asked and is_type:
            self._asked.add(question)
            return narrower
        known = tried | _values_in(narrower[0], keys)
        return narrower[:1] + [each for each in narrower[1:] if not _values_in(each, keys) <= known]


def _values_in(build: Build, keys: Keys | None) -> set[object]:
    """The values that its template keys can have, for each type of kernel."""
    tables = keys.rows_by_value if keys else {}
    return {
        (kernel_type, name, value)
        for kernel_type, of_type in tables.get(KERNEL_TYPE, {0: -1}).items()
        if (own := of_type & build.rows)
        for name, table in tables.items()
        for value, rows in table.items()
        if rows & own
    }


def _dispatch_is_shared(run: Run, contexts: dict[str, Context]) -> bool:
    """Whether every core would come to the same stages, so that none can find them new."""
    pieces = {each.at.piece for each in run.visited} - run.context.prelude.pieces
    return not (run.has_tested_core or run.is_host) and all(
        pieces <= each.unit.pieces for each in contexts.values()
    )


def _other_core(run: Run, contexts: dict[str, Context]) -> _Programs:
    """Spare the AIC's evaluation where it does not run, or cannot differ."""
    if run.core != "AIV" or "AIC" not in contexts or not run.launched or run.is_host:
        return {}
    types = [each.kernel_type for each in run.launched.values()]
    if all(each and not each.aic for each in types):
        return {"AIC": {}}
    is_alike = contexts["AIC"] is run.context and not run.has_tested_core
    return {"AIC": run.launched} if is_alike and not any(types) and not run.is_open else {}


def _rows_that_differ(trace: Trace, rows: int, most: int) -> list[int]:
    """Group the rows by the template keys that decide a branch or a field of an event.

    Where that makes too many groups, return enough to make each call and to try each value of each key.
    """
    values: list[Expr] = []
    for step in (each for program in trace.programs.values() for each in steps_in(program)):
        if isinstance(step, Event):
            values += expressions_in(step.fields)
        elif isinstance(step, Branch) and step.condition.choice:
            values.append(step.condition)
    seen: set[Expr] = set()
    parts = (part for value in values for part in parts_of(value, seen))
    tables = dict.fromkeys(tuple(each.rows_by_value.values()) for each in parts if isinstance(each, Keyed))
    groups = [rows]
    for table in tables:
        groups = [group & each for group in groups for each in table if group & each]
        if len(groups) > most:
            return covering_rows(rows, [_rows_of_calls(trace), *tables])
    return groups


def _rows_of_calls(trace: Trace) -> list[int]:
    """The rows that get past the template keys on the way to each flag call."""
    pending = [(program, -1) for program in trace.programs.values() if not trace.has_tensors]
    found: dict[int, None] = {}
    for steps, rows in pending:
        for step in steps:
            if isinstance(step, Branch):
                table = step.condition.rows_by_value if isinstance(step.condition, Keyed) else {0: -1, 1: -1}
                pending += ((step.then, rows & table.get(1, 0)), (step.otherwise, rows & table.get(0, 0)))
            elif isinstance(step, Region):
                pending.append((step.body, rows))
            elif isinstance(step, Event):
                found[rows] = None
    return sorted(found, key=int.bit_count)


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
