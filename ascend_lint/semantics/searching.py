"""Goes through the builds of one root, and evaluates each that is worth it on every kind of core."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from ascend_lint.errors import LimitExceeded
from ascend_lint.semantics.builds import TILING_KEY, Build, Equals, Undecided
from ascend_lint.semantics.keys import KERNEL_TYPE, Keys
from ascend_lint.semantics.reuse import Runs
from ascend_lint.semantics.run import Context, Program, Run
from ascend_lint.semantics.sampling import InFocus, Novel, Sampler
from ascend_lint.semantics.trace import (
    Event,
    steps_in,
)
from ascend_lint.syntax.pieces import Span

MAX_ROOT_STEPS = 2_000_000
_STEPS_TO_START = 50
_MOST_PASSES = 12

Root = Callable[[Run], None]
Programs = dict[str, dict[object, Program]]
"""For each kind of core, those of the kernels that were launched."""


class Search:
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
    ) -> Iterator[tuple[Build, Programs]]:
        pending: list[tuple[Build, Programs, bool]] = [(start, {}, False)]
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
            except LimitExceeded, RecursionError:
                # Some of its cycles are hidden from the collector.
                self.runs.give_back(passes[-1])
                raise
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

    def _makes_new_call(self, done: Programs, arch: str) -> bool:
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


def _other_core(run: Run, contexts: dict[str, Context]) -> Programs:
    """Spare the AIC's evaluation where it does not run, or cannot differ."""
    if run.core != "AIV" or "AIC" not in contexts or not run.launched or run.is_host:
        return {}
    types = [each.kernel_type for each in run.launched.values()]
    if all(each and not each.aic for each in types):
        return {"AIC": {}}
    is_alike = contexts["AIC"] is run.context and not run.has_tested_core
    return {"AIC": run.launched} if is_alike and not any(types) and not run.is_open else {}
