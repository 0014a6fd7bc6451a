"""The state of one evaluation: one unit, one kind of core, one build."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct

from ascend_lint.catalog.hardware import KernelType
from ascend_lint.catalog.sdk import Sdk
from ascend_lint.errors import LimitExceeded
from ascend_lint.semantics.builds import CORE_TYPE, Build
from ascend_lint.semantics.flow import Flow
from ascend_lint.semantics.focus import Focus
from ascend_lint.semantics.relevance import Relevance
from ascend_lint.semantics.sampling import Sampler, Trait
from ascend_lint.semantics.trace import Const, Step, Want
from ascend_lint.semantics.unit import Unit
from ascend_lint.semantics.values import Bound, Home, Namespace, Scope, Value
from ascend_lint.syntax.macros import Macro
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Span

MAX_STEPS = 200_000
MAX_DEPTH = 200


@dataclass(eq=False)
class Context:
    """What the runs on one unit share."""

    sdk: Sdk
    unit: Unit
    prelude: Unit
    macros: Mapping[str, Macro]
    make_relevance: Callable[[], Relevance]
    kinds: frozenset[str]
    """The kinds of event to record."""
    lacks_headers: bool
    varying: dict[Span, set[str]]
    """For each loop, the names of the cells that it changes."""
    capacities: frozenset[int] = frozenset()
    """The literals to mark, when it is their flow that is traced."""
    constants: dict[object, Value] = field(default_factory=dict)
    """Those made of literals alone, which every run may share."""
    asked: Collection[str] = ()
    """The headers for whose sake it is evaluated; none where all of it is wanted."""
    _earlier: Context | None = None

    def inherit(self, earlier: Context | None) -> None:
        """Another variant of the same root will want much the same, so start from its wants."""
        self._earlier = earlier
        self.constants = earlier.constants if earlier else {}

    def _relevance(self, name: str) -> Relevance:
        made, earlier = self.make_relevance(), self._earlier
        made.is_sketch = name == "sketch"
        while earlier and name not in vars(earlier):
            earlier = earlier._earlier
        made.grant(getattr(earlier, name).granted if earlier else set())
        return made

    @cached_property
    def relevance(self) -> Relevance:
        return self._relevance("relevance")

    @cached_property
    def sketch(self) -> Relevance:
        return self._relevance("sketch")

    @cached_property
    def focus(self) -> Focus:
        return Focus(self.unit, self.relevance, self.asked)

    @cached_property
    def arch(self) -> str:
        return self.macros["__NPU_ARCH__"].body.text

    @cached_property
    def may_set_flags(self) -> bool:
        return any(map(self.unit.mentioning, self.sdk.call_names(["flag-set"])))


class Program(Struct, eq=False):
    """What one kind of core does in one kernel."""

    name: str
    at: Span
    steps: list[Step] = []
    kernel_type: KernelType | None = None
    type_is_final: bool = False
    assumed_aivs: int | None = None
    problems: list[tuple[str, Span]] = []


class _Declaring(list[str]):
    """The names whose declarations are being evaluated. An instance or a base has an empty one.

    All that stays is computed while this is not empty. After a failure it stays so: work is half done.
    """

    def of(self, name: str = "") -> _Declaring:
        self.append(name)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            self.pop()


class Run:
    """One evaluation after another. What they have declared stays, for as long as it holds."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.sdk = context.sdk
        self.homes: list[Home] = []
        self.captured: set[Scope] = set()
        self.root = Namespace(self, None, (), is_prelude=False)
        self.prelude = Namespace(self, None, (), is_prelude=True)
        self.namespaces = {self.root.path: self.root}
        self.declaring = _Declaring()
        self.premises: dict[str, object] = {}
        """What the declarations have read of the build and the core."""
        self.has_variables = False
        """Whether they include a global variable, which an evaluation may have changed."""
        self.toolkit_types: dict[str, Value] = {}

    def start(
        self, core: str, build: Build, program: Program, is_sketch: bool, sampler: Sampler | None = None
    ) -> Run:
        self.sampler = sampler
        self.is_in_stage = False
        self.is_sketch = is_sketch
        self.relevance = self.kernel_relevance = self.context.sketch if is_sketch else self.context.relevance
        self.core = core
        self.build = build
        self.program = program
        self.flow = Flow()
        self.local_scopes: set[Scope] = set()
        """Those of the captured scopes that end with this evaluation."""
        self.given: dict[str, Value] = {}
        """The names that the build or the core decides."""
        self.outside: dict[str, Value] = {}
        """The places that stand for the parts of unknown objects, by name."""
        self.spaces: dict[Value, Const] = {}
        """The position of each array that is declared in an on-chip memory."""
        self.joined: dict[Value, Value | None] = {}
        """The tensor, if any, that each choice between values is."""
        self.chosen: dict[object, Bound | None] = {}
        """The overload that fits each list of types."""
        self.wants: set[Want] = set()
        self.is_thorough = False
        """Inside a wanted call, where every call is followed."""
        self.carriers: dict[Value, bool] = {}
        self.refuted: set[object] = set()
        self.visited: set[Chunk] = set()
        self.launched: dict[object, Program] = {}
        self.instances: dict[object, Program] = {}
        self.launch_traits: set[Trait] = set()
        self.stated_types: dict[str, KernelType] = {}
        """Kernel types that an earlier run met only after it had asked for the number of AIVs."""
        self.is_open = self.is_host = self.is_constant = self.is_unevaluated = False
        self.has_template_keys = self.has_open_key = False
        self.has_tested_core = CORE_TYPE in self.premises
        self.steps_taken = 0
        self.depth = 0
        self.latest = ""
        return self

    def descend(self, what: str) -> None:
        """Count a call or an instantiation. The caller lowers `depth` again when it is done."""
        self.depth += 1
        self.latest = what
        self.steps_taken += 1
        if self.depth > MAX_DEPTH:
            raise LimitExceeded(f"calls and templates nest more than {MAX_DEPTH} deep at {what}")
        if self.steps_taken > MAX_STEPS:
            raise LimitExceeded(f"the evaluation takes more than {MAX_STEPS:,} steps, the last in {what}")

    def aside(self, is_constant: bool = True, is_unevaluated: bool = False) -> _Aside:
        """Evaluate something that belongs to no point in the program, such as a constant."""
        return _Aside(self, is_constant, is_unevaluated)


class _Aside:
    """A class and not a generator, since it is entered for nearly every constant."""

    __slots__ = ("_run", "_saved")

    def __init__(self, run: Run, is_constant: bool, is_unevaluated: bool) -> None:
        self._run = run
        self._saved = run.flow, run.is_constant, run.is_unevaluated
        run.flow, run.is_constant, run.is_unevaluated = (
            Flow(run.flow.clock, is_constant),
            is_constant,
            is_unevaluated,
        )

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        run = self._run
        self._saved[0].clock = run.flow.clock
        run.flow, run.is_constant, run.is_unevaluated = self._saved
