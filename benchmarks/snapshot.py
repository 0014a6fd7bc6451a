"""What one version of the linter says about the checkouts."""

import io
import json
import os
import subprocess
import sys
import tarfile
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from benchmarks.checkouts import CHECK

PROJECT = Path(__file__).resolve().parents[1]


class Found(Struct, frozen=True, order=True):
    repository: str
    path: str
    line: int
    rule: str
    level: str
    message: str

    def __str__(self) -> str:
        return f"{self.repository}/{self.path}:{self.line}: {self.level}: {self.message} [{self.rule}]"


class Coverage(Struct):
    sync_calls: int
    unresolved: dict[str, int]
    """How many calls each reason accounts for."""
    notices: int


class Snapshot(Struct):
    findings: list[Found]
    coverage: dict[str, Coverage]


def take(checkouts: list[Path], package_folder: Path = PROJECT) -> Snapshot:
    snapshot = Snapshot([], {})
    environment = os.environ | {"PYTHONPATH": str(package_folder)}
    for checkout in checkouts:
        command = [*CHECK, "--format", "json"]
        run = subprocess.run(command, cwd=checkout, env=environment, capture_output=True, text=True)
        if not run.stdout:
            sys.exit(f"the linter failed on {checkout.name}:\n{run.stderr}")
        report = json.loads(run.stdout)
        for each in report["findings"]:
            place = each["location"]["path"], each["location"]["line"]
            snapshot.findings.append(
                Found(checkout.name, *place, each["rule"], each["level"], each["message"])
            )
        summary = report["summary"]
        reasons = Counter(each["unresolved"] for each in summary["unresolved_sync_calls"])
        snapshot.coverage[checkout.name] = Coverage(summary["sync_calls"], reasons, len(report["notices"]))
    return snapshot


def take_at(commit: str, checkouts: list[Path]) -> Snapshot:
    """Run a commit of this project from a copy, leaving the working tree alone."""
    archive = subprocess.check_output(["git", "archive", commit, "ascend_lint", "rules"], cwd=PROJECT)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        Path(folder, "rules").rename(Path(folder, "ascend_lint", "rules"))
        return take(checkouts, Path(folder))
