"""The errors that end up in front of a user."""

from collections.abc import Iterable


class UsageError(Exception):
    """A mistake in the command line, the configuration or a rule file."""


class LimitExceeded(Exception):
    """Input past a stated limit. It ends one file's or one kernel's analysis, never the run."""


class Abandoned(BaseException):
    """Nobody waits for the result any more. Like Ctrl-C, it is no failure of a job."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return "; did you mean ...?" for the nearest known word, or nothing."""
    from difflib import get_close_matches

    by_lower_case = {name.lower(): name for name in known}
    nearest = get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.5)
    return f"; did you mean '{by_lower_case[nearest[0]]}'?" if nearest else ""
