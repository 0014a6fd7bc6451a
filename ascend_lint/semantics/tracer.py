"""Makes the Traces of one root file."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.project.tree import is_unit
from ascend_lint.semantics import expressions, kernels, names, roots
from ascend_lint.semantics.builds import Build
from ascend_lint.semantics.exploring import Explorer
from ascend_lint.semantics.focus import with_macro_users
from ascend_lint.semantics.keys import Keys, read_keys
from ascend_lint.semantics.relevance import Relevance, WholeRelevance
from ascend_lint.semantics.run import Context, Program, Run
from ascend_lint.semantics.trace import Const, Event, Trace
from ascend_lint.semantics.units import Units, Variant
from ascend_lint.syntax import parser
from ascend_lint.syntax.conditions import comparisons
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Piece, Span
from ascend_lint.syntax.preprocessor import Preprocessed
from ascend_lint.syntax.variants import UNLISTED


class Tracer:
    def __init__(
        self,
        units: Units,
        sdk: Sdk,
        path: str,
        kinds: frozenset[str],
        is_enough: Callable[[Event], bool],
        checkpoint: Callable[[], None],
        asked: tuple[str, ...] = (),
    ) -> None:
        """With `asked` headers, only the builds that those have a bearing on are traced."""
        self._asked = asked
        self._units = units
        self._sdk = sdk = sdk.recording(kinds)
        self._path = path
        self._kinds = kinds
        self._seeds = sdk.call_names(kinds) | {"__lint_register_matmul", "__lint_kernel_type"}
        self._contexts: dict[tuple[Piece, ...], Context] = {}
        self._traces: dict[object, list[Trace]] = {}
        self._varying: dict[Span, set[str]] = {}
        self._keys: dict[tuple[Chunk, ...], Keys | None] = {}
        self._functions: set[tuple[str, str, str]] = set()
        self.explorer = Explorer(sdk, is_enough, checkpoint)

    def _context(self, read: Preprocessed) -> Context:
        key = tuple(read.pieces)
        if key not in self._contexts:
            unit, lacks_headers = self._units.unit(read.pieces), bool(read.missing)
            kind = WholeRelevance if self._sdk.traces_tensors else Relevance
            make = partial(kind, unit, self._sdk, self._seeds, lacks_headers)
            earlier = next(reversed(self._contexts.values()), None)
            context = self._contexts[key] = Context(
                self._sdk,
                unit,
                self._units.tensor_prelude if self._sdk.traces_tensors else self._units.prelude,
                read.macros,
                make,
                self._kinds,
                lacks_headers,
                self._varying,
                asked=with_macro_users(self._asked, read),
            )
            context.inherit(earlier)
        return self._contexts[key]

    def kernels(self, variant: Variant) -> list[Trace]:
        """Trace the entries that the root file defines, and the templates that it launches."""
        contexts = {core: self._context(read) for core, read in variant.by_core.items()}
        key = (*contexts.values(), *variant.inputs.items())
        if key not in self._traces:
            is_wanted = self._has_new_code(contexts) or self.explorer.has_room
            self._traces[key] = list(self._kernels(contexts, first_build(variant))) if is_wanted else []
        return self._traces[key]

    def _has_new_code(self, contexts: dict[str, Context]) -> bool:
        """Many variants differ only in a constant or a type that stands outside every function."""
        count = len(self._functions)
        for core, context in contexts.items():
            reaching = self._relevance(context).reaching
            # New rows of template keys may lead to functions that the others do not.
            rows = (each for file in context.unit.files for each in file.key_statements)
            self._functions.update((core, context.arch, each.at.text) for each in (*reaching, *rows))
        return len(self._functions) > count

    def _relevance(self, context: Context) -> Relevance:
        return context.relevance if self._sdk.traces_tensors else context.sketch

    def _kernels(self, contexts: dict[str, Context], build: Build) -> Iterator[Trace]:
        entries: dict[object, dict[Context, Chunk]] = {}
        for context in dict.fromkeys(contexts.values()):
            for chunk in (each for file in context.unit.files for each in file.entries):
                if self._relevance(context).may_reach_event(chunk):
                    entries.setdefault((chunk.path, kernels.kernel_name(chunk)), {})[context] = chunk
        launched = set()
        for chunks in entries.values():
            context, chunk = next(iter(chunks.items()))
            keys = self._read_keys(context, build) if chunk.is_template else None
            home = chunk.at.piece.file.path
            if chunk.is_template and not keys:
                launched.add(chunk.name)
            elif home == self._path or not is_unit(home):
                start = replace(build, rows=(1 << keys.count) - 1) if keys else build
                traces = self.explorer.traces(
                    contexts, start, partial(_run_entry, chunks, keys), chunk.at, keys
                )
                # Its other half is compiled from another file.
                is_half = chunk.name != kernels.kernel_name(chunk) and len(chunks) == 1
                yield from (replace(each, is_open=True) if is_half else each for each in traces)
        if launched:
            hosts = {each: Relevance(each.unit, self._sdk, frozenset(launched)) for each in contexts.values()}
            # An `#if` may leave one kind of core no code at all.
            last = next(each.unit.files[-1] for each in contexts.values() if each.unit.files)
            at = Span(last.outline.piece, 0, 0)
            yield from self.explorer.traces(contexts, build, partial(_run_hosts, hosts), at)

    def _read_keys(self, context: Context, build: Build) -> Keys | None:
        statements = tuple(each for file in context.unit.files for each in file.key_statements)
        if statements and statements not in self._keys:
            run = Run(context).start("", build, Program("", statements[0].at), not self._sdk.traces_tensors)
            run.is_constant = True

            def evaluate(at: Span, chunk: Chunk) -> int | None:
                value = expressions.number(parser.expression(at), names.namespace(run, chunk.path))
                return value.value if isinstance(value, Const) else None

            self._keys[statements] = read_keys(statements, evaluate)
        return self._keys.get(statements)

    def open_code(self, variant: Variant, is_wanted: Callable[[Span], bool]) -> list[Trace]:
        """Trace the root file's functions that hold wanted code."""
        contexts = {core: self._context(read) for core, read in variant.by_core.items()}
        key = tuple(contexts.values())
        if key not in self._traces:
            self._traces[key] = []
            groups = {
                name: at for each in key for name, at in roots.groups(each, self._path, is_wanted).items()
            }
            for name, at in groups.items():
                # Start from the outermost functions, then add whatever wanted code no core has come to.
                group = roots.Group(self._path, name)
                traces = self.explorer.exact_traces(contexts, first_build(variant), group.run, at)
                if group.add_unvisited(key, is_wanted):
                    traces = self.explorer.exact_traces(contexts, first_build(variant), group.run, at)
                is_loose = group.is_loose(key)
                self._traces[key] += (replace(each, is_open=True, is_loose=is_loose) for each in traces)
        return self._traces[key]


def first_build(variant: Variant) -> Build:
    """The build that knows what the variant's `#if`s assumed, and nothing more."""
    values = {name: value for name, value in variant.inputs.items() if value != UNLISTED}
    excluded: dict[str, set[int]] = {}
    for read in variant.by_core.values():
        for branch in read.branches:
            for name, value in comparisons(branch.condition):
                if name not in values and value is not None:
                    excluded.setdefault(name, set()).add(value)
    return Build(1, values, {name: frozenset(each) for name, each in excluded.items()})


def _run_entry(chunks: dict[Context, Chunk], keys: Keys | None, run: Run) -> None:
    if run.context in chunks:
        kernels.run_entry(run, chunks[run.context], keys)


def _run_hosts(hosts: dict[Context, Relevance], run: Run) -> None:
    run.is_host, run.relevance = True, hosts[run.context]
    for chunk in dict.fromkeys([*run.relevance.outermost(), *run.relevance.reaching]):
        is_plain = not (chunk.is_entry or chunk.is_template or chunk.owner or chunk.qualifiers)
        if is_plain and chunk not in run.visited:
            roots.run_functions(run, chunk.name, [chunk])
