"""Makes the Traces of one root file."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.errors import LimitExceeded
from ascend_lint.project.tree import is_unit
from ascend_lint.semantics import expressions, kernels, names, roots
from ascend_lint.semantics.builds import TILING_KEY, Build, Undecided
from ascend_lint.semantics.keys import KERNEL_TYPE, Keys, read_keys
from ascend_lint.semantics.relevance import Relevance
from ascend_lint.semantics.run import Context, Program, Run
from ascend_lint.semantics.trace import Const, Trace
from ascend_lint.semantics.units import Units, Variant
from ascend_lint.syntax import parser
from ascend_lint.syntax.conditions import comparisons
from ascend_lint.syntax.mentions import Mentions
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Piece, Span
from ascend_lint.syntax.preprocessor import Preprocessed
from ascend_lint.syntax.variants import UNLISTED

MAX_BUILDS = 2000

Root = Callable[[Run], None]
_Programs = dict[str, dict[object, Program]]


class Tracer:
    def __init__(self, units: Units, sdk: Sdk, path: str, kinds: frozenset[str], capacities: frozenset[int]) -> None:
        self._units = units
        self._sdk = sdk
        self._path = path
        self._kinds = kinds
        self._capacities = capacities
        self._seeds = sdk.call_names(kinds) | {"__lint_register_matmul", "__lint_kernel_type"}
        self._contexts: dict[tuple[Piece, ...], Context] = {}
        self._traces: dict[object, list[Trace]] = {}
        self._varying: dict[Span, set[str]] = {}
        self.cut_short: dict[str, Span] = {}
        """What a limit stopped, and where."""

    def _context(self, read: Preprocessed, also: Callable[[Mentions], bool] = lambda _: False) -> Context:
        key = tuple(read.pieces)
        if key not in self._contexts:
            unit = self._units.unit(read.pieces)
            relevance = Relevance(unit, self._sdk, self._seeds, also)
            self._contexts[key] = Context(
                self._sdk, unit, self._units.prelude, read.macros, relevance, self._kinds, self._capacities,
                bool(read.missing), self._varying,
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
            if not any(each in owner.relevance.reaching for owner, each in chunks.items()):
                continue
            keys = self._keys(context, build) if chunk.is_template else None
            if chunk.is_template and not keys:
                launched.add(chunk.name)
            elif chunk.at.piece.file.path == self._path or not is_unit(chunk.at.piece.file.path):
                start = replace(build, rows=(1 << keys.count) - 1) if keys else build
                yield from self._explore(contexts, start, partial(_run_entry, chunks, keys), chunk.at, keys)
        if launched:
            hosts = {
                context: Relevance(context.unit, self._sdk, frozenset(launched), follows_values=False)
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

    def open_code(self, variant: Variant, is_wanted: Callable[[Span], bool], whole: bool) -> list[Trace]:
        """Trace the root file's functions that hold wanted code. With `whole`, all their calls are followed."""

        def is_own(function: Mentions) -> bool:
            return whole and function.chunk.at.piece.file.path == self._path and function.is_host

        contexts = {core: self._context(read, is_own) for core, read in variant.by_core.items()}
        if whole and not any(each.is_device for each in contexts.values()):
            contexts = dict([next(iter(contexts.items()))])
        key = tuple(contexts.values())
        if key not in self._traces:
            groups = {each: roots.groups(each, self._path, is_wanted) for each in dict.fromkeys(key)}
            self._traces[key] = [
                replace(trace, is_open=True)
                for name, at in {name: group[0].at for each in groups.values() for name, group in each.items()}.items()
                for trace in self._explore(contexts, _first_build(variant), partial(_run_group, groups, name), at)
            ]
        return self._traces[key]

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
    root(run)
    for program in run.launched.values():
        stated = program.kernel_type
        if stated and program.assumed_aivs not in (None, max(1, stated.aiv)) and not run.stated_types:
            again = Run(run.context, run.core, run.build, run.program)
            again.stated_types = {each.name: each.kernel_type for each in run.launched.values() if each.kernel_type}
            return _run(again, root)
    return run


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
    launchers = [each for each in run.relevance.outermost_first() if not each.is_template and not each.owner]
    for chunk in launchers:
        if not chunk.is_entry and chunk not in run.visited:
            roots.run_group(run, chunk.name, [chunk])


def _run_group(groups: dict[Context, dict[str, list[Chunk]]], name: str, run: Run) -> None:
    if name in groups[run.context]:
        roots.run_group(run, name, groups[run.context][name])


def _traces(done: _Programs, build: Build, keys: Keys | None, sdk: Sdk) -> Iterator[Trace]:
    seen = set()
    for key in {key: None for launched in done.values() for key in launched}:
        programs = {core: launched[key] for core, launched in done.items() if key in launched}
        if tuple(programs.values()) in seen:
            continue
        seen.add(tuple(programs.values()))
        first = next(iter(programs.values()))
        yield Trace(
            first.name,
            first.at,
            {core: each.steps for core, each in programs.items()},
            next((each.kernel_type for each in programs.values() if each.kernel_type), None),
            _describe(build, keys, sdk),
            {
                name: build.values.get(name, UNLISTED)
                for name in [*build.values, *build.excluded]
                if name.startswith(("ORIG_", "FORMAT_"))
            },
            problems=[problem for each in programs.values() for problem in each.problems],
            is_garbled=any(each.is_garbled for each in programs.values()),
        )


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
