"""Compares what one kind of core writes with what the other reads, and the flags around each."""

from collections.abc import Iterator
from itertools import permutations

from ascend_lint.checks.hits import Hit, blamed, hit
from ascend_lint.checks.pipeline.clocks import PIPES
from ascend_lint.checks.pipeline.exchanges import Exchange
from ascend_lint.checks.pipeline.exploration import Exploration
from ascend_lint.results import Remark
from ascend_lint.semantics.trace import Event

RULE = "cross-core-race"


def check(explorations: list[Exploration]) -> Iterator[Hit]:
    for giver, taker in permutations(explorations, 2):
        writes = _best([path.traffic.exchanges.writes for path in giver.paths])
        reads = _best([path.traffic.exchanges.reads for path in taker.paths])
        # Where both write it, either may be reading back its own.
        own = {each.region for path in taker.paths for each in path.traffic.exchanges.writes.values()}
        shared = {each.region for each in reads} - own
        for region in dict.fromkeys(each.region for each in writes if each.region in shared):
            written, read = ([each for each in side if each.region == region] for side in (writes, reads))
            yield from _compare(written, read, giver.kind, taker.kind)


def _best(by_path: list[dict[Event, Exchange]]) -> list[Exchange]:
    """For each call, a path on which it is covered if there is one."""
    found: dict[Event, Exchange] = {}
    for exchanges in by_path:
        for event, each in exchanges.items():
            if event not in found or (each.is_covered, bool(each.flag)) > (
                found[event].is_covered,
                bool(found[event].flag),
            ):
                found[event] = each
    return list(found.values())


def _compare(writes: list[Exchange], reads: list[Exchange], giver: str, taker: str) -> Iterator[Hit]:
    awaited = next((each for each in reads if each.flag and each.is_flag_first), None)
    announced = next((each for each in writes if each.is_covered and each.flag), None)
    late = next((each for each in writes if not each.is_covered and each.flag), None)
    early = next((each for each in reads if not each.is_covered and each.flag), None)
    if late and awaited and not announced:
        yield _hit("signal-first" if late.is_flag_first else "other-pipe", late, awaited, taker)
    elif early and announced and (early.is_flag_first or not awaited):
        yield _hit("pipe-not-held" if early.is_flag_first else "read-first", early, announced, giver)


def _hit(case: str, own: Exchange, other: Exchange, peer: str) -> Hit:
    assert own.flag
    access, theirs = own.access, other.access
    facts = {"call": access.event.name, "name": access.touch.name, "pipe": PIPES[access.pipe], "peer": peer}
    found = hit(RULE, case, own.flag, "pipe", facts, is_pairing=True)
    verbs = {True: "writes", False: "reads"}
    found.related[:0] = [
        Remark(blamed(access.event).location, f"this {verbs[access.touch.is_write]} it, on {facts['pipe']}"),
        Remark(blamed(theirs.event).location, f"the {peer} {verbs[theirs.touch.is_write]} it here"),
    ]
    return found
