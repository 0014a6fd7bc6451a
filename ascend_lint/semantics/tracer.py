"""Makes the Traces of one root file."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.errors import LimitExceeded
from ascend_lint.project.tree import is_unit
from ascend_lint.semantics import expressions, kernels, names, roots
from ascend_lint.semantics.builds import TILING_KEY, Build, Keyed, Undecided
from ascend_lint.semantics.capacities import Literal, derived_names
from ascend_lint.semantics.keys import KERNEL_TYPE, Keys, read_keys
from ascend_lint.semantics.relevance import Relevance
from ascend_lint.semantics.run import Context, Program, Run
from ascend_lint.semantics.trace import Branch, Const, Event, Expr, Trace, expressions_in, parts_of, steps_in
from ascend_lint.semantics.units import WHOLE_CORE, Units, Variant
from ascend_lint.syntax import parser
from ascend_lint.syntax.conditions import comparisons
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Piece, Span
from ascend_lint.syntax.preprocessor import Preprocessed
from ascend_lint.syntax.source import SourceFile
from ascend_lint.syntax.variants import UNLISTED

MAX_BUILDS = 2000
_MOST_PASSES = 12


class Sizes(NamedTuple):
    values: frozenset[int]
    literals: Callable[[SourceFile], list[Literal]]


Root = Callable[[Run], None]
_Programs = dict[str, dict[object, Program]]


class Tracer:
    def __init__(self, units: Units, sdk: Sdk, path: str, kinds: frozenset[str], sizes: Sizes | None) -> None:
        """With `sizes`, only what the literal capacities flow into is traced."""
        self._units = units
        self._sdk = sdk
        self._path = path
        self._kinds = kinds
        self._sizes = sizes
        self._seeds = sdk.call_names(kinds) | {"__lint_register_matmul", "__lint_kernel_type"}
        self._contexts: dict[tuple[Piece, ...], Context] = {}
        self._traces: dict[object, list[Trace]] = {}
        self._varying: dict[Span, set[str]] = {}
        self.cut_short: dict[str, Span] = {}
        """What a limit stopped, and where."""

    def _context(self, read: Preprocessed) -> Context:
        key = tuple(read.pieces)
        if key not in self._contexts:
            unit, sizes, lacks_headers = self._units.unit(read.pieces), self._sizes, bool(read.missing)
            seeds = (
                derived_names(unit, [each for file in read.files for each in sizes.literals(file)])
                if sizes
                else self._seeds
            )
            relevance = Relevance(unit, self._sdk, seeds, lacks_headers and not sizes)
            relevance.grant(set(seeds) if sizes else set())
            self._contexts[key] = Context(
                self._sdk, unit, self._units.prelude, read.macros, relevance, self._kinds,
                sizes.values if sizes else frozenset(), lacks_headers, self._varying,
            )  # fmt: skip
        return self._contexts[key]

    def kernels(self, variant: Variant) -> list[Trace]:
        """Trace the entries that the root file defines, and the templates that it launches."""
        contexts = {core: self._context(read) for core, read in variant.by_core.items()}
        key = (*contexts.values(), *variant.inputs.items())
        if key not in self._traces:
            self._traces[key] = list(self._kernels(contexts, _first_build(variant)))
        return self._traces[key]

    def _kernels(self, contexts: dict[str, Context], build: Build) -> Iterator[Trace]:
        entries: dict[str, dict[Context, Chunk]] = {}
        for context in dict.fromkeys(contexts.values()):
            for chunk in (each for file in context.unit.files for each in file.entries):
                home = chunk.at.piece.file.path
                if home == self._path or not is_unit(home) or chunk.is_template:
                    entries.setdefault("::".join((*chunk.path, chunk.name)), {})[context] = chunk
        launched = set()
        for chunks in entries.values():
            context, chunk = next(iter(chunks.items()))
            if not any(
                each in owner.relevance.reaching or (each.is_template and owner.relevance.carriers)
                for owner, each in chunks.items()
            ):
                continue
            keys = self._keys(context, build) if chunk.is_template else None
            if chunk.is_template and not keys:
                launched.add(chunk.name)
            elif chunk.at.piece.file.path == self._path or not is_unit(chunk.at.piece.file.path):
                start = replace(build, rows=(1 << keys.count) - 1) if keys else build
                yield from self._explore(contexts, start, partial(_run_entry, chunks, keys), chunk.at, keys)
        if launched:
            hosts = {
                context: Relevance(context.unit, self._sdk, frozenset(launched))
                for context in contexts.values()
            }
            at = Span(next(iter(contexts.values())).unit.files[-1].outline.piece, 0, 0)
            yield from self._explore(contexts, build, partial(_run_hosts, hosts), at)

    def _keys(self, context: Context, build: Build) -> Keys | None:
        statements = [each for file in context.unit.files for each in file.statements]
        if not any(each.at.text.startswith("ASCENDC_TPL") for each in statements):
            return None
        run = Run(context, "", build, Program("", statements[0].at))
        run.is_constant = True

        def evaluate(at: Span, chunk: Chunk) -> int | None:
            value = expressions.number(parser.expression(at), names.namespace(run, chunk.path))
            return value.value if isinstance(value, Const) else None

        return read_keys(statements, evaluate)

    def open_code(self, variant: Variant, is_wanted: Callable[[Span], bool]) -> list[Trace]:
        """Trace the root file's functions that hold wanted code."""
        contexts = {core: self._context(read) for core, read in variant.by_core.items()}
        if self._sizes:
            # Which core allocates is of no interest here, so both arms of a core test are taken.
            contexts = {
                f"{WHOLE_CORE}{index}": each for index, each in enumerate(dict.fromkeys(contexts.values()))
            }
        key = tuple(contexts.values())
        if key not in self._traces:
            paths = (
                [file.path for read in variant.by_core.values() for file in read.files]
                if self._sizes
                else [self._path]
            )
            groups = {
                (path, name): at
                for path in dict.fromkeys(paths)
                for each in key
                for name, at in roots.groups(each, path, is_wanted).items()
            }
            self._traces[key] = [
                replace(trace, is_open=True)
                for (path, name), at in groups.items()
                for trace in self._open_group(
                    contexts, _first_build(variant), roots.Group(path, name), at, is_wanted
                )
            ]
        return self._traces[key]

    def _open_group(
        self,
        contexts: dict[str, Context],
        build: Build,
        group: roots.Group,
        at: Span,
        is_wanted: Callable[[Span], bool],
    ) -> list[Trace]:
        """Start from the outermost functions, then add whatever wanted code no core has come to."""
        while True:
            traces = list(self._explore(contexts, build, group.run, at))
            if not group.add_unvisited(contexts.values(), is_wanted):
                return traces

    def _explore(
        self, contexts: dict[str, Context], start: Build, root: Root, at: Span, keys: Keys | None = None
    ) -> Iterator[Trace]:
        pending: list[tuple[Build, _Programs, bool]] = [(start, {}, False)]
        count = 0
        while pending:
            build, done, has_open_key = pending.pop()
            try:
                for core, context in contexts.items():
                    if core not in done:
                        run = _run(Run(context, core, build, Program("", at)), root)
                        done = done | {core: run.launched} | _other_core(run, contexts)
                        has_open_key |= run.has_open_key
            except Undecided as undecided:
                pending += ((each, done, has_open_key) for each in reversed(undecided.choice.split(build)))
                continue
            except LimitExceeded as error:
                self.cut_short.setdefault(str(error), at)
                return
            except RecursionError:
                self.cut_short.setdefault("expressions or statements nest too deeply", at)
                return
            # Only the tiling keys that the source names are compiled.
            is_unnamed_key = TILING_KEY not in build.values and build.excluded.get(TILING_KEY) and count
            if has_open_key or not is_unnamed_key:
                yield from _traces(done, build, keys, self._sdk)
            count += 1
            if count >= MAX_BUILDS and pending:
                self.cut_short.setdefault(f"it has more than {MAX_BUILDS:,} builds that sync differently", at)
                return


def _first_build(variant: Variant) -> Build:
    values = {_canonical(name): value for name, value in variant.inputs.items() if value != UNLISTED}
    excluded: dict[str, set[int]] = {}
    for read in variant.by_core.values():
        for branch in read.branches:
            for name, value in comparisons(branch.condition):
                if _canonical(name) not in values and value is not None:
                    excluded.setdefault(_canonical(name), set()).add(value)
    return Build(1, values, {name: frozenset(each) for name, each in excluded.items()})


def _canonical(name: str) -> str:
    return name if not name.startswith("DTYPE_") else "#" + name


def _run(run: Run, root: Root) -> Run:
    """Evaluate again until nothing that the events depend on was skipped or assumed wrongly."""
    for _ in range(_MOST_PASSES):
        root(run)
        types = {each.name: each.kernel_type for each in run.launched.values() if each.kernel_type}
        misjudged = any(
            each.kernel_type and each.assumed_aivs not in (None, max(1, each.kernel_type.aiv))
            for each in run.launched.values()
        )
        if not run.context.relevance.grant(set() if run.context.capacities else run.wants) and not (
            misjudged and not run.stated_types
        ):
            return run
        last, run = run, Run(run.context, run.core, run.build, run.program)
        run.stated_types = types if misjudged else last.stated_types
    return last


def _other_core(run: Run, contexts: dict[str, Context]) -> _Programs:
    """Spare the AIC's evaluation where it does not run, or cannot differ."""
    if run.core != "AIV" or "AIC" not in contexts or not run.launched or run.is_host:
        return {}
    types = [each.kernel_type for each in run.launched.values()]
    if all(each and not each.aic for each in types):
        return {"AIC": {}}
    is_alike = contexts["AIC"] is run.context and not run.has_tested_core
    return {"AIC": run.launched} if is_alike and not any(types) and not run.is_open else {}


def _run_entry(chunks: dict[Context, Chunk], keys: Keys | None, run: Run) -> None:
    if run.context in chunks:
        kernels.run_entry(run, chunks[run.context], keys)


def _run_hosts(hosts: dict[Context, Relevance], run: Run) -> None:
    run.is_host, run.relevance = True, hosts[run.context]
    first = run.relevance.outermost(lambda _: True)
    for chunk in dict.fromkeys([*first, *run.relevance.reaching]):
        if not (
            chunk.is_entry or chunk.is_template or chunk.owner or chunk.qualifiers or chunk in run.visited
        ):
            roots.run_functions(run, chunk.name, [chunk])


def _traces(done: _Programs, build: Build, keys: Keys | None, sdk: Sdk) -> Iterator[Trace]:
    seen = set()
    for key in {key: None for launched in done.values() for key in launched}:
        programs = {core: launched[key] for core, launched in done.items() if key in launched}
        if tuple(programs.values()) in seen:
            continue
        seen.add(tuple(programs.values()))
        first = next(iter(programs.values()))
        trace = Trace(
            first.name,
            first.at,
            {core: each.steps for core, each in programs.items()},
            next((each.kernel_type for each in programs.values() if each.kernel_type), None),
            "",
            {
                name: build.values.get(name, UNLISTED)
                for name in [*build.values, *build.excluded]
                if name.startswith(("ORIG_", "FORMAT_"))
            },
            problems=[problem for each in programs.values() for problem in each.problems],
            is_garbled=any(each.is_garbled for each in programs.values()),
        )
        for rows in _rows_that_differ(trace, build.rows) if keys else [1]:
            yield replace(trace, row=rows & -rows, build=_describe(replace(build, rows=rows), keys, sdk))


def _rows_that_differ(trace: Trace, rows: int) -> list[int]:
    """Group the rows by the template keys that decide a branch or a field of an event."""
    groups = [rows]
    seen: set[Expr] = set()
    for step in (each for program in trace.programs.values() for each in steps_in(program)):
        is_decided = isinstance(step, Branch) and step.condition.choice
        values = (
            expressions_in(step.fields)
            if isinstance(step, Event)
            else [step.condition]
            if isinstance(step, Branch) and is_decided
            else []
        )
        for part in (part for value in values for part in parts_of(value, seen)):
            if isinstance(part, Keyed):
                groups = [
                    group & each for group in groups for each in part.rows_by_value.values() if group & each
                ]
    return groups


def _describe(build: Build, keys: Keys | None, sdk: Sdk) -> str:
    words = []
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
