"""Shares jobs out among workers. The text that a job may read is all that tells its cost beforehand."""

from collections.abc import Mapping
from itertools import groupby

from ascend_lint.engine.jobs import Job

_HEAVY = 200_000
"""Characters. Evaluating so many takes far longer than starting a process."""
_FEWEST_JOBS_TO_SHARE = 8
_JOBS_IN_A_BATCH = 4


def is_worth_sharing(weights: Mapping[Job, int]) -> bool:
    return len(weights) >= _FEWEST_JOBS_TO_SHARE or sum(each > _HEAVY for each in weights.values()) > 1


def batches(weights: Mapping[Job, int]) -> list[list[Job]]:
    """Neighbours read the same headers, so they stay together. The heavy go first, lest one end alone."""
    if len(weights) < _FEWEST_JOBS_TO_SHARE:
        return [[each] for each in weights]
    heavy: list[list[Job]] = []
    light: list[list[Job]] = []
    for _, of_one_file in groupby(weights, key=lambda each: each.path):
        jobs = list(of_one_file)
        if weights[jobs[0]] > _HEAVY:
            heavy.append(jobs)
        elif light and len(light[-1]) < _JOBS_IN_A_BATCH:
            light[-1] += jobs
        else:
            light.append(jobs)
    return sorted(heavy, key=lambda each: -weights[each[0]]) + light
