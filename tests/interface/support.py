import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ascend_lint.results import Finding, Location, Report

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "ascend_lint"]
HOSTILE = "100% ::error::x, <script>alert(1)</script> [a](b) {0} |\n::warning::y \x1b[2J \u202e ##[error]z"

FLAGS = """\
#pragma once
#include "kernel_operator.h"
using namespace AscendC;
constexpr uint16_t READY = 2;
"""
CUBE = """\
#include "flags.h"
__aicore__ inline void Produce()
{
    CrossCoreSetFlag<4, PIPE_FIX>(READY);
    CrossCoreSetFlag<4, PIPE_FIX>(READY + 16);
}
"""
VECTOR = """\
#include "flags.h"
__aicore__ inline void Consume()
{
    CrossCoreWaitFlag<4, PIPE_V>(READY);
}
"""
KERNEL = """\
#include "cube.h"
#include "vector.h"
__global__ __mix__(1, 2) void relay()
{
    if ASCEND_IS_AIC {
        Produce();
    }
    if ASCEND_IS_AIV {
        Consume();
    }
}
"""
CUBE_H = "op/arch35/cube.h"
VECTOR_H = "op/arch35/vector.h"
WAIT = "CrossCoreWaitFlag<4, PIPE_V>(READY)"
BARE_WAIT = "CrossCoreWaitFlag(READY)"


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(path.absolute())


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    write(name, text.replace(old, new))


def drop_template_arguments():
    """Give the project one finding, which has a fix: default-template-wait in vector.h."""
    edit(VECTOR_H, WAIT, BARE_WAIT)


def drop_sets():
    """Give the project one finding, in a file that was not edited: unmatched-wait in vector.h."""
    write(CUBE_H, '#include "flags.h"\n__aicore__ inline void Produce() {}\n')


def run(command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def cli(*arguments, **options):
    done = run([*COMMAND, *arguments], **options)
    assert "Traceback" not in done.stderr
    assert "internal error" not in done.stderr
    return done


def found(*arguments, **options):
    """Return the rule, path and line of each finding of a run."""
    done = cli("check", "--format", "json", *arguments, **options)
    assert done.returncode in (0, 1), done.stderr
    findings = json.loads(done.stdout)["findings"]
    return [(f["rule"], f["location"]["path"], f["location"]["line"]) for f in findings]


def git(*arguments):
    done = run(["git", *arguments])
    assert done.returncode == 0, done.stderr
    return done.stdout


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def with_command_on_path(**variables):
    """Return an environment in which `ascend-lint` is the one under test."""
    return {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        **variables,
    }


def locate(path, needle, occurrence=0):
    text = Path(path).read_text("utf-8-sig", errors="replace")
    start = -1
    for _ in range(occurrence + 1):
        start = text.index(needle, start + 1)

    def position(offset):
        return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)

    return Location(os.path.abspath(path), *position(start), *position(start + len(needle)))


def finding(location, **fields):
    defaults = {"rule": "unmatched-wait", "level": "error", "message": "nothing sets it"}
    return Finding(location=location, **defaults | fields)


def report(*findings, **fields):
    defaults = {
        "findings": list(findings),
        "strict_findings": [],
        "notices": [],
        "files": sorted({f.location.path for f in findings}),
        "kernels": 1,
        "sync_calls": [],
        "chip_choices": [],
        "tables": [],
    }
    return Report(**defaults | fields)
