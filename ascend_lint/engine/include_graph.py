"""What each file includes, going by the names in the text and whatever `#if` says."""

from ascend_lint.engine.survey import Survey
from ascend_lint.project.cache import digest
from ascend_lint.project.workspace import Workspace


class IncludeGraph:
    def __init__(self, workspace: Workspace, survey: Survey) -> None:
        self._candidates = workspace.includes.candidates
        self._survey = survey
        self._resolved: dict[str, list[list[str]]] = {}
        self._closures: dict[str, list[str]] = {}
        self._fingerprints: dict[str, bytes] = {}

    def _headers(self, path: str) -> list[list[str]]:
        if path not in self._resolved:
            # The signs come first, so that they and the includes are of the same text.
            self._survey.signs(path)
            self._resolved[path] = [self._candidates(name, path) for name in self._survey.includes(path)]
        return self._resolved[path]

    def closure(self, path: str) -> list[str]:
        """A file and all that it may read."""
        if path not in self._closures:
            found, seen = [path], {path}
            for each in found:
                for candidates in self._headers(each):
                    for header in candidates:
                        if header not in seen:
                            seen.add(header)
                            found.append(header)
            self._closures[path] = found
        return self._closures[path]

    def fingerprint(self, path: str) -> bytes:
        """It changes with the text of any file in the closure, and with what any include resolves to."""
        closure = self.closure(path)
        for each in closure:
            if each not in self._fingerprints:
                facts = (each, self._survey.signs(each).digest, self._headers(each))
                self._fingerprints[each] = digest(ascii(facts))
        return digest(b"".join(map(self._fingerprints.__getitem__, closure)))
