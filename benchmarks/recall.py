"""Plants one mistake at a time in shipped kernels, and counts those that the linter names."""

import os
import random
from argparse import ArgumentParser
from functools import cache
from pathlib import Path

import msgspec
import yaml

from ascend_lint.engine import lint
from ascend_lint.project.settings import Settings
from ascend_lint.results import Finding
from benchmarks.checkouts import SEED, add_checkout_arguments, chosen_checkouts, share
from benchmarks.mutations import KINDS
from benchmarks.sites import Site, sites_in


class Equivalent(msgspec.Struct, forbid_unknown_fields=True):
    kind: str
    repository: str
    path: str
    line: int
    reason: str


def _identity(finding: Finding) -> tuple[str, str, str, int]:
    return finding.rule, finding.message, finding.location.path, finding.location.line


def _settings(kind: str) -> Settings:
    return Settings(select=tuple(sorted(KINDS[kind].fitting_rules)), jobs=1)


@cache
def _known(path: str, kind: str) -> set[tuple[str, str, str, int]]:
    return set(map(_identity, lint([path], _settings(kind)).findings))


def _new_findings(site: Site, mutant: str, kind: str) -> list[Finding]:
    # In a checkout without `.git`, the working directory says where the project begins.
    os.chdir(site.checkout)
    findings = lint([site.path], _settings(kind), overlays={site.path: mutant}).findings
    return [each for each in findings if _identity(each) not in _known(site.path, kind)]


def _names(finding: Finding, kind: str, site: Site) -> bool:
    places = [finding.location, *(each.location for each in finding.related)]
    return finding.rule in KINDS[kind].fitting_rules and any(map(site.is_at_or_beside, places))


def measure(kind: str, sites: list[Site], count: int, seed: int, equivalents: list[Equivalent]) -> str:
    mutate = KINDS[kind].mutate
    reasons = {
        (each.repository, each.path, each.line): each.reason for each in equivalents if each.kind == kind
    }
    # Ranking each site by its own place keeps the draw steady when other sites come or go.
    ranked = sorted(sites, key=lambda site: random.Random(f"{seed} {kind} {site.key}").random())
    fitting = [site for site in ranked if mutate(site)]
    named = tried = 0
    for site in fitting:
        if tried == count:
            break
        place = "{}/{}:{}".format(*site.key)
        if site.key in reasons:
            print(f"left out {kind} {place}: {reasons[site.key]}")
            continue
        tried += 1
        new = _new_findings(site, mutate(site) or "", kind)
        if any(_names(each, kind, site) for each in new):
            named += 1
            continue
        print(f"missed {kind} {place}: {' '.join(site.text[site.call].split())}", flush=True)
        for each in new:
            print(f"    new, but not counted: {each.rule} at {each.location.path}:{each.location.line}")
    return f"{kind}: named {share(named, tried)}, drawn from {len(fitting)} sites"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_checkout_arguments(parser)
    parser.add_argument("--kind", action="append", choices=KINDS, help="only this one (repeatable)")
    parser.add_argument("--count", type=int, default=50, help="mutants of each kind")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--equivalent", type=Path, default=Path(__file__).with_name("equivalent.yaml"))
    arguments = parser.parse_args()
    equivalents = msgspec.convert(yaml.safe_load(arguments.equivalent.read_bytes()) or [], list[Equivalent])
    sites = [site for checkout in chosen_checkouts(arguments) for site in sites_in(checkout)]
    kinds = arguments.kind or KINDS
    print(*[measure(kind, sites, arguments.count, arguments.seed, equivalents) for kind in kinds], sep="\n")


if __name__ == "__main__":
    main()
