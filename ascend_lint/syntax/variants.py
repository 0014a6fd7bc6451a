"""Chooses values of the build inputs so that each arm of each `#if` is read once."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice, product

from ascend_lint.syntax.conditions import Condition, comparisons, evaluate
from ascend_lint.syntax.preprocessor import Branch, Preprocessed

_MAX_TRIES = 4096
UNLISTED = -1

Inputs = dict[str, int]


def cover_arms(
    preprocess: Callable[[Mapping[str, int]], dict[str, Preprocessed]], default: Callable[[str], int]
) -> Iterator[tuple[Inputs, dict[str, Preprocessed]]]:
    """Yield each variant, one unit for each kind of core, with the values of the inputs that it read."""
    covered: set[tuple[object, bool]] = set()
    goals: list[tuple[Branch, Inputs]] = []
    chosen: Inputs | None = {}
    while chosen is not None:
        result = preprocess(chosen)
        branches = [branch for each in result.values() for branch in each.branches]
        read = {
            name: chosen.get(name, default(name))
            for branch in branches
            for name, _ in comparisons(branch.condition)
        }
        yield read, result
        covered.update((branch.place, branch.taken) for branch in branches)
        goals += ((branch, read) for branch in reversed(branches) if branch.has_later_arm or not branch.taken)
        chosen = None
        while goals and chosen is None:
            branch, start = goals.pop()
            if (branch.place, not branch.taken) not in covered:
                covered.add((branch.place, not branch.taken))
                chosen = _satisfy((*branch.reached_when, (branch.condition, not branch.taken)), start)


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
