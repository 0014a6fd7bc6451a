"""Splits C++ just far enough to tell code from comments and layout."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""
      (?P<comment> //[^\n]* | /\*.*?(?:\*/|\Z) )
    | R"(?P<fence>\w{0,16})\(.*?\)(?P=fence)"
    | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
    | \d[\w']* | \w+ | :: | [^\s\\]
    """,
    re.VERBOSE | re.DOTALL,
)


def tokens(text: str) -> Iterator[re.Match[str]]:
    """Yield words, literals, punctuation and comments; a comment has the group `comment`."""
    return _TOKEN.finditer(text)


def code_tokens(text: str) -> Iterator[re.Match[str]]:
    return (token for token in tokens(text) if not token["comment"])
