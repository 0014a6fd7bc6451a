import os
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ascend_lint.adoption.fixes import repairs
from ascend_lint.errors import UsageError
from ascend_lint.results import Edit

from .support import finding, git, locate, report, write


def fixing(path, *texts, old="Wait(1)"):
    at = locate(path, old)
    return report(*(finding(at, fix=Edit(at, text)) for text in texts))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], derandomize=True, deadline=None)
@given(
    start=st.sampled_from([b"", b"\xef\xbb\xbf"]),
    before=st.lists(
        st.sampled_from([b"\r\n", b"\r", b"\x0c", "等待".encode("gbk"), "😀".encode()]) | st.binary()
    ),
    after=st.binary(),
)
def test_a_fix_keeps_every_other_byte(start, before, after):
    head = start + b"".join(before)
    (repair,) = repairs(fixing(write("a.h", head + b"Wait(1)" + after), "Wait<4>(1)"))
    assert repair.after == head + b"Wait<4>(1)" + after


def test_a_fix_keeps_links_permissions_and_line_ends():
    path = write("real.h", "Wait(1);\r\n")
    os.chmod(path, 0o640)
    os.symlink("real.h", "link.h")
    (repair,) = repairs(fixing("link.h", "Wait<4>(\n1)"))
    repair.write(time.time())
    assert os.path.islink("link.h")
    assert Path(path).read_bytes() == b"Wait<4>(\r\n1);\r\n"
    assert os.stat(path).st_mode & 0o777 == 0o640


def test_equal_fixes_are_made_once_and_rival_or_lossy_ones_never():
    path = write("a.h", "Wait(1);")
    assert [repair.after for repair in repairs(fixing(path, "A", "A"))] == [b"A;"]
    assert list(repairs(fixing(path, "A", "B"))) == []
    assert list(repairs(fixing(path, "Wait(/* \ufffd */ 1)"))) == []


def test_a_file_that_was_not_asked_for_is_left_alone():
    findings = fixing(write("vendor.h", "Wait(1);"), "A")
    findings.files = []
    assert list(repairs(findings)) == []


def test_a_file_saved_during_the_run_is_left_alone():
    path = write("a.h", "Wait(1);")
    (repair,) = repairs(fixing(path, "A"))
    with pytest.raises(UsageError, match="changed during the run"):
        repair.write(os.path.getmtime(path) - 1)
    assert Path(path).read_text() == "Wait(1);"


@pytest.mark.parametrize("name", ["a.h", "算子/a b.h", 'odd"\n\x1b.h'])
@pytest.mark.parametrize("content", [b"Wait(1);", b"\xef\xbb\xbf// \xb5\xc8\r\nWait(1);\r\n"])
def test_git_applies_the_diff(name, content):
    git("init", "-q")
    (repair,) = repairs(fixing(write(name, content), "Wait<4>(1)"))
    git("apply", write("fix.patch", repair.diff()))
    assert Path(name).read_bytes() == content.replace(b"Wait", b"Wait<4>")
