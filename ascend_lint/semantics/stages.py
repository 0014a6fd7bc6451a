"""Tells the calls that lead from an entry's dispatch into the kernel proper, and whether they are new."""

from ascend_lint.semantics.run import Run
from ascend_lint.semantics.sampling import Trait, traits_of
from ascend_lint.semantics.values import Bound, Scope, Value
from ascend_lint.syntax.pieces import Span


def is_dispatching(run: Run) -> bool:
    return not (run.is_in_stage or run.is_constant or run.is_open or run.is_host)


def is_stage(bound: Bound, run: Run) -> bool:
    """A method that leads to an event, or a function that makes one itself. Others may only dispatch."""
    function, relevance = bound.function, run.relevance
    if function.owner:
        return function.chunk in relevance.reaching
    return function.chunk is not None and function.chunk in relevance.making and not function.chunk.is_entry


def admits_stage(bound: Bound, this: Value | None, given: list[Value], caller: Scope) -> bool:
    run = caller.run
    function, sampler = bound.function, run.sampler
    if sampler is None:
        return True
    subject = (run.context.arch, run.core, run.program.kernel_type, function.signature.name.at.site[:2])
    arguments = [
        *(function.owner.arguments if function.owner else ()),
        *(bound.scope.names.values() if function.template else ()),
    ]
    if run.context.asked and not sampler.is_in_focus:
        involved = [*arguments, *given, *filter(None, [this, function.owner])]
        if not sampler.focuses(run.context.focus.concerns(function, involved, caller.frame)):
            return False
    # Another `#if` arm anywhere below makes another piece.
    pieces = (Trait(each, run.context.arch) for each in run.relevance.reaching_pieces)
    return sampler.admits([Trait(subject), *traits_of(subject, arguments), *pieces])


def note_event(at: Span, run: Run) -> None:
    """An event that the dispatch makes itself may be all that is new in a build."""
    if run.sampler:
        run.sampler.admits([Trait((run.context.arch, run.core, at.site[:2]))])
