"""Findings per rule, the resolved share, changes between commits, and labels."""

import random
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

import msgspec
import yaml

from benchmarks.checkouts import SEED, add_checkout_arguments, chosen_checkouts, share
from benchmarks.snapshot import Found, Snapshot, take, take_at


class Label(msgspec.Struct, forbid_unknown_fields=True):
    repository: str
    path: str
    line: int
    rule: str
    verdict: str
    reason: str


def _key(each: Found | Label) -> tuple[str, str, int, str]:
    return each.repository, each.path, each.line, each.rule


def _load(path: Path) -> Snapshot:
    return msgspec.json.decode(path.read_bytes(), type=Snapshot)


def _per_rule(snapshot: Snapshot) -> Counter[tuple[str, str]]:
    return Counter((each.rule, each.level) for each in snapshot.findings)


def record(arguments: Namespace) -> None:
    checkouts = chosen_checkouts(arguments)
    snapshot = take_at(arguments.commit, checkouts) if arguments.commit else take(checkouts)
    arguments.output.write_bytes(msgspec.json.format(msgspec.json.encode(snapshot)))
    for (rule, level), count in sorted(_per_rule(snapshot).items()):
        print(f"{rule:28}{level:9}{count:5}")
    calls = resolved = 0
    for name, coverage in snapshot.coverage.items():
        known = coverage.sync_calls - sum(coverage.unresolved.values())
        calls, resolved = calls + coverage.sync_calls, resolved + known
        print(f"{name}: resolved {share(known, coverage.sync_calls)}, {coverage.notices} notices")
        for reason, count in Counter(coverage.unresolved).most_common():
            print(f"{count:7} {reason}")
    print(f"overall: resolved {share(resolved, calls)}")


def compare(arguments: Namespace) -> None:
    old, new = _load(arguments.old), _load(arguments.new)
    if old.coverage.keys() != new.coverage.keys():
        sys.exit("the two files cover different repositories")
    before, after = _per_rule(old), _per_rule(new)
    for key in sorted(before | after):
        print(f"{key[0]:28}{key[1]:9}{before[key]:5} ->{after[key]:5}")
    for sign, these, others in (("-", old, new), ("+", new, old)):
        kept = {(_key(each), each.level) for each in others.findings}
        for each in these.findings:
            if (_key(each), each.level) not in kept:
                print(sign, each)


def sample(arguments: Namespace) -> None:
    warnings = [
        each
        for each in _load(arguments.snapshot).findings
        if each.level == "warning" and arguments.rule in (None, each.rule)
    ]
    # Ranking each by its own place keeps most of a draw, and its labels, when other findings come or go.
    warnings.sort(key=lambda each: random.Random(f"{arguments.seed} {_key(each)}").random())
    for each in sorted(warnings[: arguments.count]):
        print(f"# {each.message}")
        print(yaml.safe_dump([msgspec.to_builtins(Label(*_key(each), "", ""))], sort_keys=False), end="")


def labels(arguments: Namespace) -> None:
    entries = [each for path in arguments.labels for each in yaml.safe_load(path.read_bytes()) or []]
    listed = msgspec.convert(entries, list[Label])
    verdicts = {_key(each): each.verdict for each in listed if each.verdict and each.reason}
    findings = _load(arguments.snapshot).findings
    counts = Counter((each.level, verdicts.get(_key(each), "unlabelled")) for each in findings)
    for (level, verdict), count in sorted(counts.items()):
        print(f"{level:9}{verdict:12}{count:5}")
    missing = [each for each in findings if each.level == "error" and _key(each) not in verdicts]
    if missing:
        sys.exit("\n".join(["errors without a label:", *map(str, missing)]))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("record", help="lint the checkouts and write the findings to a file")
    add_checkout_arguments(command)
    command.add_argument("output", type=Path)
    command.add_argument("--commit", help="run this commit of the linter, not the working tree")
    command.set_defaults(run=record)

    command = commands.add_parser("compare", help="show how two recorded files differ")
    command.add_argument("old", type=Path)
    command.add_argument("new", type=Path)
    command.set_defaults(run=compare)

    command = commands.add_parser("sample", help="draw warnings, as labels to fill in")
    command.add_argument("snapshot", type=Path)
    command.add_argument("--rule")
    command.add_argument("--count", type=int, default=50)
    command.add_argument("--seed", type=int, default=SEED)
    command.set_defaults(run=sample)

    command = commands.add_parser("labels", help="count the verdicts; fail if an error has no label")
    command.add_argument("snapshot", type=Path)
    every = sorted(Path(__file__).parent.glob("*labels.yaml"))
    command.add_argument("--labels", type=Path, nargs="+", default=every)
    command.set_defaults(run=labels)

    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
