"""Plants one mistake at a time in shipped kernels, and counts those that the linter names."""

import random
from argparse import ArgumentParser
from pathlib import Path

import msgspec
import yaml

from benchmarks import flag_mutations, text_mutations
from benchmarks.checkouts import SEED, add_checkout_arguments, chosen_checkouts, share
from benchmarks.mutants import Mutant, is_named, new_findings

KINDS = flag_mutations.KINDS | text_mutations.KINDS


class Equivalent(msgspec.Struct, forbid_unknown_fields=True):
    kind: str
    repository: str
    path: str
    line: int
    reason: str


def draw(
    kind: str, every: list[Mutant], count: int, seed: int, equivalents: list[Equivalent]
) -> list[Mutant]:
    reasons = {
        (each.repository, each.path, each.line): each.reason for each in equivalents if each.kind == kind
    }
    drawn: list[Mutant] = []
    # Ranking each site by its own place keeps the draw steady when other sites come or go.
    for each in sorted(every, key=lambda each: random.Random(f"{seed} {kind} {each.key}").random()):
        if len(drawn) < count and each.key in reasons:
            print("left out {} {}/{}:{}:".format(kind, *each.key), reasons[each.key])
        elif len(drawn) < count:
            drawn.append(each)
    return sorted(drawn, key=lambda each: each.key)


def is_caught(kind: str, mutant: Mutant) -> bool:
    if any(is_named(mutant, each) for each in new_findings(mutant, KINDS[kind].fitting_rules)):
        return True
    print("missed {} {}/{}:{}".format(kind, *mutant.key), flush=True)
    return False


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_checkout_arguments(parser)
    parser.add_argument("--kind", action="append", choices=KINDS, help="only this one (repeatable)")
    parser.add_argument("--count", type=int, default=50, help="mutants of each kind")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--equivalent", type=Path, default=Path(__file__).with_name("equivalent.yaml"))
    arguments = parser.parse_args()
    equivalents = msgspec.convert(yaml.safe_load(arguments.equivalent.read_bytes()) or [], list[Equivalent])
    for kind in arguments.kind or KINDS:
        every = [each for checkout in chosen_checkouts(arguments) for each in KINDS[kind].mutants(checkout)]
        drawn = draw(kind, every, arguments.count, arguments.seed, equivalents)
        named = [each for each in drawn if is_caught(kind, each)]
        print(f"{kind}: named {share(len(named), len(drawn))}, drawn from {len(every)} sites", flush=True)
        if reached := sum(bool(each.roots) for each in drawn):
            print(
                "  of those that an entry reaches:", share(sum(bool(each.roots) for each in named), reached)
            )


if __name__ == "__main__":
    main()
