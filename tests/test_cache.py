"""The cache, and the parsed files that the server keeps, may save time but never change a result."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from ascend_lint.engine import lint
from ascend_lint.engine.analysis import Analyser
from ascend_lint.engine.resident import Resident
from ascend_lint.errors import Abandoned
from ascend_lint.project import cache
from ascend_lint.project.settings import Settings

SETTINGS = Settings(jobs=1)
KERNEL = """\
#include "{header}"
__global__ __mix__(1, 2) void kernel()
{{
    if ASCEND_IS_AIC {{ CrossCoreSetFlag<MODE, PIPE_FIX>({flag}); }}
    if ASCEND_IS_AIV {{ CrossCoreWaitFlag<2, PIPE_V>(READY); }}
}}
"""
IDS = "#ifndef MODE\n#define MODE 2\n#endif\nconstexpr int READY = {};\n"
RULE = """\
name: team
level: warning
summary: A reserved id.
cases: [{{call: flag-wait, when: id == {}, message: reserved}}]
"""
# A kernel can reach its ids in each of these ways.
ROUTES = [
    '#include "ids.h"\n',
    '#include "steps.tpp"\n',
    '#define CHOSEN "ids.h"\n#include CHOSEN\n',
    '#define CHOSEN "ids.def"\n#include CHOSEN\n',
    '#if __has_include ("tuned.h")\n#include "ids.h"\n#else\n' + IDS.format(5) + "#endif\n",
]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("ASCEND_LINT_DEBUG", "1")
    (tmp_path / "project/.git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    write("common/ids.h", IDS.format(3))
    for name in "ab":
        write(f"{name}/op_kernel/{name}.cpp", KERNEL.format(header="route.h", flag=4))
        write(f"{name}/op_kernel/route.h", ROUTES[0])
        write(f"{name}/op_kernel/steps.tpp", ROUTES[0])


@pytest.fixture
def settle(monkeypatch):
    """Return a pause after which the times of files are trusted."""
    monkeypatch.setattr(cache, "SETTLING_NANOSECONDS", 20_000_000)
    return lambda: time.sleep(0.03)


@pytest.fixture
def evaluated(monkeypatch):
    """The names of the files that are evaluated."""
    names, analyse = set(), Analyser.analyse

    def spy(self, job):
        names.add(Path(job.path).name)
        return analyse(self, job)

    monkeypatch.setattr(Analyser, "analyse", spy)
    return names


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def write_keeping_the_time(name, text):
    before = os.stat(name)
    write(name, text)
    os.utime(name, ns=(before.st_atime_ns, before.st_mtime_ns))


def uncached(paths=(".",), settings=SETTINGS, **options):
    return lint(paths, replace(settings, cache=False), **options)


def entries():
    return [each for each in Path("../cache").rglob("*") if each.is_file()]


def edit_at_random(chance, settings, overlays):
    operator, number = chance.choice("ab"), chance.choice([3, 4, 5])
    kernel = f"{operator}/op_kernel"
    header = chance.choice(
        ["common/ids.h", "extra/ids.h", *(f"{kernel}/{each}" for each in ("ids.h", "ids.def", "tuned.h"))]
    )
    match chance.randrange(11):
        case 0 | 1:
            write(header, IDS.format(number))
        case 2:
            Path(header).unlink(missing_ok=True)
        case 3 if os.path.exists(header):
            write_keeping_the_time(header, IDS.format(number))
        case 4:
            write(f"{kernel}/route.h", chance.choice(ROUTES))
        case 5:
            write(f"{kernel}/{operator}.cpp", KERNEL.format(header="route.h", flag=number))
        case 6:
            chip = chance.choice(["ascend910b", "ascend950"])
            write(f"{operator}/op_host/def.cpp", f'void Define() {{ AddConfig("{chip}"); }}\n')
        case 7:
            write("rules.yaml", RULE.format(number))
            return replace(settings, rule_files=(os.path.abspath("rules.yaml"),))
        case 8:
            unsaved = {os.path.realpath(header): IDS.format(number)} if not overlays else {}
            overlays.clear()
            overlays |= unsaved
        case _:
            options = {
                "defines": [(), ("MODE=4",)],
                "include_dirs": [(), *((os.path.realpath(each),) for each in ("common", "extra"))],
                "chips": [(), ("950",)],
                "ignore": [(), ("unmatched-wait",)],
                "strict": [False, True],
                "tables": [False, True],
            }
            name = chance.choice(list(options))
            return replace(settings, **{name: chance.choice(options[name])})
    return settings


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_give_the_same_results_with_and_without(seed, settle):
    chance, settings, overlays, resident = random.Random(seed), SETTINGS, {}, Resident()
    settings = replace(settings, include_dirs=(os.path.realpath("common"),))
    different = []
    for step in range(40):
        settings = edit_at_random(chance, settings, overlays)
        if chance.random() < 0.7:
            settle()
        paths = [chance.choice([".", ".", *sorted(map(str, Path().rglob("*.h")))])]
        expected = uncached(paths, settings, overlays=overlays)
        assert lint(paths, settings, overlays=overlays) == expected, step
        assert uncached(paths, settings, overlays=overlays, resident=resident) == expected, step
        different += [expected.findings] * (expected.findings not in different)
    assert len(different) > 3


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("header", ["ids.h", "ids.def", "tuned.h"])
def test_a_header_that_appears_is_seen(route, header, settle):
    write("a/op_kernel/route.h", route)
    settle()
    resident = Resident()
    lint(["."], SETTINGS, resident=resident)
    write(f"a/op_kernel/{header}", IDS.format(4))
    settle()
    assert lint(["."], SETTINGS, resident=resident) == uncached()


def test_between_keystrokes_the_project_is_not_searched_again():
    resident, header = Resident(), os.path.realpath("common/ids.h")

    def kernels(is_disk_unchanged):
        resident.prepare(is_disk_unchanged)
        report = lint([header], SETTINGS, overlays={header: IDS.format(5)}, resident=resident)
        return {Path(each.location.path).name for each in report.findings}

    assert kernels(False) == {"a.cpp", "b.cpp"}
    write("c/op_kernel/c.cpp", KERNEL.format(header="ids.h", flag=4))
    assert kernels(True) == {"a.cpp", "b.cpp"}
    assert kernels(False) == {"a.cpp", "b.cpp", "c.cpp"}


def test_the_table_of_includers_follows_a_few_changes(settle):
    for number in range(200):
        write(f"other/{number}.h", "")
    header = "common/ids.h"

    def kernels():
        settle()
        return {Path(each.location.path).name for each in lint([header], SETTINGS).findings}

    assert kernels() == {"a.cpp", "b.cpp"}
    write("c/op_kernel/c.cpp", KERNEL.format(header="steps.tpp", flag=4))
    write("c/op_kernel/steps.tpp", ROUTES[0])
    write("a/op_kernel/route.h", IDS.format(4))
    assert kernels() == {"b.cpp", "c.cpp"}
    os.remove("b/op_kernel/b.cpp")
    assert kernels() == {"c.cpp"}


def test_unsaved_includes_stay_out_of_the_table_of_includers(settle):
    settle()
    lint(["common/ids.h"], SETTINGS, overlays={os.path.realpath("a/op_kernel/route.h"): IDS.format(4)})
    assert lint(["common/ids.h"], SETTINGS) == uncached(["common/ids.h"])


def test_an_include_that_is_typed_is_followed_at_once():
    resident, header, route = Resident(), *map(os.path.realpath, ("common/ids.h", "a/op_kernel/route.h"))
    for text in (IDS.format(4), ROUTES[0]):
        resident.prepare(is_disk_unchanged=True)
        overlays = {route: text}
        assert lint([header], SETTINGS, overlays=overlays, resident=resident) == uncached(
            [header], overlays=overlays
        )


def test_an_abandoned_run_stops_and_spoils_nothing(monkeypatch):
    resident, analyse = Resident(), Analyser.analyse
    with monkeypatch.context() as patch, pytest.raises(Abandoned):
        patch.setattr(Analyser, "analyse", lambda *a: resident.abandon() or analyse(*a))
        lint(["."], SETTINGS, resident=resident)
    resident.prepare(is_disk_unchanged=True)
    assert lint(["."], SETTINGS, resident=resident) == uncached()


def test_only_the_kernels_that_an_edit_touches_are_evaluated(evaluated):
    first = lint(["."], SETTINGS)
    assert first.findings and evaluated == {"a.cpp", "b.cpp"}
    evaluated.clear()
    assert lint(["."], SETTINGS) == first and not evaluated
    write("a/op_kernel/route.h", IDS.format(4))
    assert {Path(each.location.path).name for each in lint(["."], SETTINGS).findings} == {"b.cpp"}
    assert evaluated == {"a.cpp"}


def test_a_comment_that_speaks_of_an_include_does_not_keep_a_result_out(evaluated):
    write("a/op_kernel/route.h", "// The kernel has to #include this first.\n" + ROUTES[0])
    lint(["."], SETTINGS)
    evaluated.clear()
    lint(["."], SETTINGS)
    assert evaluated == set()


def test_an_edit_that_keeps_size_and_modification_time_is_seen(settle):
    settle()
    assert lint(["."], SETTINGS).findings
    write_keeping_the_time("common/ids.h", IDS.format(4))
    settle()
    assert not lint(["."], SETTINGS).findings


def test_a_kernel_without_flags_is_not_evaluated_for_rules_on_flags(evaluated):
    write("c/op_kernel/c.cpp", "__global__ __vector__ void kernel() { SyncAll(); }\n")
    lint(["."], replace(SETTINGS, select=("unmatched-wait", "flag-collides-syncall")))
    assert evaluated == {"a.cpp", "b.cpp"}
    lint(["."], replace(SETTINGS, select=("divergent-sync",)))
    assert "c.cpp" in evaluated


def test_another_version_evaluates_again(evaluated, monkeypatch):
    lint(["."], SETTINGS)
    evaluated.clear()
    monkeypatch.setattr(cache, "_program_digest", lambda: b"another")
    lint(["."], SETTINGS)
    assert evaluated == {"a.cpp", "b.cpp"}


def test_times_that_are_too_recent_are_not_trusted(settle, monkeypatch):
    settle()
    assert cache.stamp("common/ids.h") != cache.NO_STAMP
    monkeypatch.setattr(cache, "SETTLING_NANOSECONDS", 10**12)
    assert cache.stamp("common/ids.h") == cache.NO_STAMP


def test_a_file_edited_during_the_run_does_not_poison_the_cache(monkeypatch):
    expected, analyse = uncached(), Analyser.analyse
    with monkeypatch.context() as patch:
        patch.setattr(Analyser, "analyse", lambda *a: write("common/ids.h", IDS.format(4)) or analyse(*a))
        assert lint(["."], SETTINGS) != expected
    write("common/ids.h", IDS.format(3))
    assert lint(["."], SETTINGS) == expected


def test_an_internal_error_is_not_kept(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delenv("ASCEND_LINT_DEBUG")
        patch.setattr(Analyser, "analyse", lambda *_: 1 / 0)
        assert "internal error" in lint(["."], SETTINGS).notices[0].message
    assert lint(["."], SETTINGS) == uncached()


@pytest.mark.parametrize("damage", ["empty", "cut", "flipped", "swapped", "folder"])
def test_a_damaged_cache_costs_time_only(damage, settle):
    settle()
    expected = lint(["."], SETTINGS)
    contents = [each.read_bytes() for each in entries()]
    for path, content, other in zip(entries(), contents, contents[1:] + contents[:1], strict=True):
        path.unlink()
        if damage == "folder":
            path.mkdir()
        else:
            flipped = content.replace(b"wait", b"wail")
            path.write_bytes(
                {"empty": b"", "cut": content[:-9], "flipped": flipped, "swapped": other}[damage]
            )
    assert lint(["."], SETTINGS) == expected == lint(["."], SETTINGS)


def test_a_later_run_takes_the_built_in_rules_from_the_cache():
    script = (
        "import sys; from ascend_lint.catalog import bundled; from ascend_lint.cli import main;"
        "main(['check', '--output', 'found.txt']); print('yaml' in sys.modules, bundled.documents())"
    )
    first, second = (subprocess.check_output([sys.executable, "-c", script]).split(b" ", 1) for _ in "12")
    assert (first[0], second[0]) == (b"True", b"False") and first[1] == second[1]


def test_a_cache_that_cannot_be_written_costs_time_only():
    write("../cache", "a file where the folder should be")
    assert lint(["."], SETTINGS) == uncached()


def test_no_cache_writes_nothing():
    assert uncached().findings and not entries()


def test_the_least_recently_used_entries_go_first(monkeypatch):
    monkeypatch.setattr(cache, "MAX_INDEX_BYTES", 35_000)
    store = cache.Cache(True)
    for number in range(10):
        store.index(number).put("x" * 10_000)
    for each in entries():
        os.utime(each, (0, 0))
    assert store.index(4).get(str)
    store.close()
    assert len(entries()) == 3 and store.index(4).get(str)


def test_runs_side_by_side_agree():
    command = [sys.executable, "-m", "ascend_lint", "check", "--format", "json"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    outputs = {each.communicate()[0] for each in runs}
    assert outputs == {
        subprocess.run([*command, *more], capture_output=True).stdout for more in ([], ["--no-cache"])
    }
    assert len(outputs) == 1 and b"unmatched-wait" in outputs.pop()


@pytest.mark.parametrize("route", ROUTES[:3])
def test_a_named_header_is_checked_in_every_kernel_that_includes_it(route):
    write("a/op_kernel/route.h", route)
    write("c/only_a_header.h", KERNEL.format(header="ids.h", flag=4))
    os.symlink("../common/ids.h", "c/alias.h")
    write("c/linked.asc", KERNEL.format(header="alias.h", flag=4))
    names = {Path(each.location.path).name for each in lint(["common/ids.h"], SETTINGS).findings}
    assert names == {"a.cpp", "b.cpp", "only_a_header.h", "linked.asc"}


def test_a_named_file_with_a_launch_is_checked_in_the_files_that_include_it():
    write("c/base.asc", IDS.format(3) + "void Host() { other<<<1, 0, 0>>>(); }\n")
    write("c/user.asc", KERNEL.format(header="base.asc", flag=4))
    assert {Path(each.location.path).name for each in lint(["c/base.asc"], SETTINGS).findings} == {"user.asc"}


# The workers are patched by being forked.
WORKERS = """\
import multiprocessing, os, signal, sys, time
from ascend_lint.cli import main
from ascend_lint.engine.analysis import Analyser

multiprocessing.set_start_method("fork")
# A shell starts background jobs with SIGINT ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
analyse = Analyser.analyse

def patched(self, job):
    if job.path.endswith("copy3/op_kernel/a.cpp"):
        {action}
    return analyse(self, job)

Analyser.analyse = patched
sys.exit(main(["check", "--jobs", "2", "--format", "concise"]))
"""


def start_with_workers(action):
    for number in range(10):
        shutil.copytree("a", f"copy{number}")
    command = [sys.executable, "-c", WORKERS.format(action=action)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, start_new_session=True)


def test_workers_that_are_not_forked_give_the_same_results():
    for number in range(10):
        shutil.copytree("a", f"copy{number}")
    start = "import multiprocessing as m; m.set_start_method('spawn'); from ascend_lint.cli import main;"
    outputs = {
        subprocess.run([sys.executable, "-c", start + f"main({options})"], capture_output=True).stdout
        for options in (["check", "--no-cache", "--jobs", jobs] for jobs in "12")
    }
    assert len(outputs) == 1 and b"copy9" in outputs.pop()


def test_a_dead_worker_is_reported_and_loses_only_its_own_file():
    output, summary = start_with_workers("os._exit(9)").communicate(timeout=120)
    assert summary.count("a worker process died") == 1 and "copy3" in summary
    assert all(f"copy{number}/" in output for number in range(10) if number != 3)
    assert lint(["."], SETTINGS) == uncached()


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGINT, 130), (os.kill, signal.SIGKILL, -9)],
)
def test_stopping_a_run_stops_its_workers(send, number, status):
    run = start_with_workers("print('busy', flush=True); time.sleep(300)")
    assert run.stdout.readline() == "busy\n"
    send(run.pid, number)
    # The pipes close only when every worker is gone.
    assert "Traceback" not in run.communicate(timeout=120)[1]
    assert run.returncode == status
    assert lint(["."], SETTINGS) == uncached()
