"""Each fixture gives just the marked findings, and none once its mistakes are repaired."""

import pytest
from marked_kernels import FIXTURES, described, lint_files, marks, name_of, options_of, place, read, repaired

from ascend_lint.catalog import load_catalog

every_fixture = pytest.mark.parametrize("fixture", FIXTURES, ids=name_of)


@every_fixture
def test_marked_findings_and_no_others(fixture, tmp_path):
    files = read(fixture)
    report = lint_files(tmp_path, files, options_of(files))
    expected = {}
    for level in ("error", "warning"):
        for path, line, text in marks(files, level):
            rule, _, chips = text.partition(" on ")
            expected[path, line, level, rule] = tuple(chips.split())
    found = described(tmp_path, report)
    assert sorted(found) == sorted(expected)
    for key, finding in zip(found, report.findings, strict=True):
        assert finding.chips == (expected[key] or finding.chips)


@every_fixture
def test_correct_form_is_understood_and_silent(fixture, tmp_path):
    files = read(fixture)
    report = lint_files(tmp_path, repaired(files), options_of(files))
    assert described(tmp_path, report) == []
    unresolved = {place(tmp_path, each.location) for each in report.sync_calls if each.unresolved}
    assert unresolved <= {(path, line) for path, line, _ in marks(files, "unresolved")}
    notices = [text for _, _, text in marks(files, "notice")]
    assert len(report.notices) == len(notices), report.notices
    assert all(any(text in each.message for each in report.notices) for text in notices)


def test_folders_are_named_after_rules():
    assert {each.parent.name for each in FIXTURES} <= load_catalog().rules.keys()
