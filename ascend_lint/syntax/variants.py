"""Chooses values of the build inputs so that each arm of each `#if` is read once."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice, product

from ascend_lint.syntax.conditions import Condition, comparisons, evaluate
from ascend_lint.syntax.preprocessor import Branch, Preprocessed
from ascend_lint.syntax.source import IDENTIFIER, Segment

_MAX_TRIES = 4096
UNLISTED = -1

Inputs = dict[str, int]


_Preprocess = Callable[[Mapping[str, int]], dict[str, Preprocessed]]
_Variant = tuple[Inputs, dict[str, Preprocessed]]


def cover_arms(preprocess: _Preprocess, default: Callable[[str], int]) -> Iterator[_Variant]:
    """Yield each variant, one unit for each kind of core, with the values of the inputs that it read."""

    def variant(chosen: Inputs) -> _Variant:
        result = preprocess(chosen)
        conditions = dict.fromkeys(branch.condition for branch in _branches(result))
        names = dict.fromkeys(name for each in conditions for name, _ in comparisons(each))
        return {name: chosen.get(name, default(name)) for name in names}, result

    covered: set[tuple[object, bool]] = set()
    goals: list[tuple[Branch, Inputs]] = []
    made: list[_Variant] = []
    chosen: Inputs | None = {}
    while chosen is not None:
        made.append(variant(chosen))
        yield made[-1]
        read, branches = made[-1][0], _branches(made[-1][1])
        covered.update((branch.place, branch.taken) for branch in branches)
        goals += ((branch, read) for branch in reversed(branches) if branch.has_later_arm or not branch.taken)
        chosen = None
        while goals and chosen is None:
            branch, start = goals.pop()
            if (branch.place, not branch.taken) not in covered:
                covered.add((branch.place, not branch.taken))
                chosen = _other_arm(branch, start)
    yield from _for_derived_tests(made, variant)


def _branches(result: dict[str, Preprocessed]) -> list[Branch]:
    return [branch for each in result.values() for branch in each.branches]


def _skipped(read: Preprocessed) -> set[Segment]:
    return {segment for segment, _ in read.skipped}


def _other_arm(branch: Branch, start: Inputs) -> Inputs | None:
    return _satisfy((*branch.reached_when, (branch.condition, not branch.taken)), start)


def _for_derived_tests(made: list[_Variant], variant: Callable[[Inputs], _Variant]) -> Iterator[_Variant]:
    """An `#if` may test macros that other `#if`s define, and want one of those flipped but not the next."""
    reads = [each for _, result in made for each in result.values()]
    never = set.intersection(*map(_skipped, reads)) if len(made) > 2 else set()
    unread = {
        segment
        for segment, test in {each for read in reads for each in read.skipped if each[0] in never}
        for name in IDENTIFIER.findall(segment.file.code, test.start, test.end)
        if len({id(each.macros.get(name)) for each in reads}) > 1
    }
    first, result = made[0]
    tried = [inputs for inputs, _ in made]
    for branch in {each.condition: each for each in _branches(result)}.values():
        if unread and (chosen := _other_arm(branch, first)) and chosen not in tried:
            tried.append(chosen)
            trial = variant(chosen)
            left = unread.intersection(*map(_skipped, trial[1].values()))
            if left != unread:
                unread = left
                yield trial


def _satisfy(constraints: tuple[tuple[Condition, bool], ...], start: Inputs) -> Inputs | None:
    """Change only the inputs of the last constraint, and those as little as will do."""
    candidates: dict[str, dict[int, None]] = {}
    for name, value in comparisons(constraints[-1][0]):
        candidates.setdefault(name, {start[name]: None})[start[name] if value is None else value] = None
    for condition, _ in constraints[:-1]:
        for name, value in comparisons(condition):
            if name in candidates and value is not None:
                candidates[name][value] = None
    for values in islice(product(*([*each, UNLISTED] for each in candidates.values())), _MAX_TRIES):
        trial = start | dict(zip(candidates, values, strict=True))
        if all(bool(evaluate(each, trial.__getitem__)) == wanted for each, wanted in reversed(constraints)):
            return trial
    return None
