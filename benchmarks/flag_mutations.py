"""The mutants of sets and waits. Each edit returns the mutated file, or nothing if it does not apply."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.mutants import Kind, Mutant
from benchmarks.sites import Site, sites_in

_AIV1_OFFSET = 16
_ADDS_OFFSET = re.compile(r"\+.*(?:\b16[uU]?\b|OFFSET|FLAG_ID_MAX)|\b(?:16|\w*OFFSET\w*)\s*\+")
_USUALLY_FREE_ID = 10
_NEXT_WAIT = re.compile(r";(?:\s|//.*)*((?:\w+::)*(?:CrossCoreWaitFlag|WaitEvent|wait_flag_dev)\b[^;]*);")


def _replaced(site: Site, part: slice, new: str) -> str:
    """Keep the line breaks, so that findings before and after compare by line."""
    breaks = re.findall(r"\\?\n", site.text[part])[new.count("\n") :]
    return site.text[: part.start] + new + "".join(breaks) + site.text[part.stop :]


def set_on_all_pipes(site: Site) -> str | None:
    return _replaced(site, site.fields["pipe"], "PIPE_ALL") if site.is_set and "pipe" in site.fields else None


def wait_without_arguments(site: Site) -> str | None:
    applies = not site.is_set and site.written("mode") and 4 in site.modes
    return _replaced(site, site.template, "") if applies else None


def deleted_twin_set(site: Site) -> str | None:
    ids = [number for _, _, use in site.uses for number in use.ids]
    is_twin = min(ids) >= _AIV1_OFFSET if ids else _ADDS_OFFSET.search(site.written("id"))
    return _replaced(site, site.call, "(void)0") if site.is_set and 4 in site.modes and is_twin else None


def changed_id(site: Site) -> str | None:
    if "id" not in site.fields:
        return None
    free = [set(table.free.get(row.bank, ())) for table, row, _ in site.uses + site.callers]
    unused = set.intersection(*free) if free else set()
    number = min(unused, key=lambda each: (abs(each - _USUALLY_FREE_ID), each), default=_USUALLY_FREE_ID)
    number += site.written("id") == str(number)
    if not site.name.startswith("CrossCore"):
        return _replaced(site, site.fields["id"], str(number))
    # A library's namesake takes a flag object, so a number needs the SDK's own call.
    return _replaced(site, site.call, f"AscendC::{site.name}{site.text[site.template]}({number})")


def deleted_set(site: Site) -> str | None:
    return _replaced(site, site.call, "(void)0") if site.is_set else None


def deleted_wait(site: Site) -> str | None:
    return None if site.is_set else _replaced(site, site.call, "(void)0")


def wait_before_its_set(site: Site) -> str | None:
    """Swap a set with the wait that directly follows it, and that takes the answer to it."""
    following = _NEXT_WAIT.match(site.text, site.call.stop)
    # Where a wait holds only its pipe, a set on another pipe goes ahead wherever it stands.
    pipes = set(re.findall(r"PIPE_\w+", following[1])) if following else set()
    if not site.is_set or not following or not pipes <= {"PIPE_S", site.written("pipe")}:
        return None
    between = site.text[site.call.stop : following.start(1)]
    return (
        site.text[: site.call.start]
        + following[1]
        + between
        + site.text[site.call]
        + site.text[following.end(1) :]
    )


def early_return_for_aiv1(site: Site) -> str | None:
    if not any("AIV1" in use.cores for _, _, use in site.uses):
        return None
    guarded = f"do {{ if (AscendC::GetSubBlockIdx() == 1) {{ return; }} {site.text[site.call]}; }} while (0)"
    return _replaced(site, site.call, guarded)


def _mutants(edit: Callable[[Site], str | None], checkout: Path) -> Iterator[Mutant]:
    for site in sites_in(checkout):
        if edit(site):
            texts = partial(lambda each: [edit(each)], site)
            yield Mutant(checkout, site.path, site.line, texts, site.is_at_or_beside, site.roots)


_UNPAIRED = ("unmatched-wait", "unmatched-set", "missing-aiv1-offset")
_UNBALANCED = (*_UNPAIRED, "deadlock", "divergent-sync", "flag-overflow")
KINDS = {
    name: Kind(partial(_mutants, edit), rules)
    for name, edit, rules in (
        ("set-on-all-pipes", set_on_all_pipes, ("unsupported-pipe",)),
        ("wait-without-arguments", wait_without_arguments, ("default-template-wait",)),
        ("deleted-twin-set", deleted_twin_set, ("missing-aiv1-offset", "unmatched-wait")),
        ("changed-id", changed_id, _UNPAIRED),
        ("deleted-set", deleted_set, _UNBALANCED),
        ("deleted-wait", deleted_wait, _UNBALANCED),
        ("wait-before-its-set", wait_before_its_set, ("deadlock",)),
        ("early-return-for-aiv1", early_return_for_aiv1, _UNBALANCED),
    )
}
