"""Rewrites what tree-sitter's C++ grammar does not accept. No character moves."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from ascend_lint.syntax.nodes import CALL_OPERATOR
from ascend_lint.syntax.outline import ATTRIBUTE
from ascend_lint.syntax.source import closing_brace

EMPTY_BRACES = "__"
"""Stands for a default argument of `{}`."""
INSERTED = "template "

_Rewrite = tuple[str, re.Pattern[str], Callable[[re.Match[str]], str]]


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _becomes(template: str) -> Callable[[re.Match[str]], str]:
    return lambda match: match.expand(template).ljust(len(match[0]))


_QUALIFIERS = (
    "aicore|aicpu|host|host_aicore|global|device|gm|ubuf|cbuf|ca|cb|cc|fbuf|ssbuf|biasbuf|local_mem|vector|"
    "cube|simd_vf|simt_vf|simd_callee|simt_callee|VEC_SCOPE|BLOCK_LOCAL|block_local|kfc_workspace|inline|"
    "forceinline|force_inline|noinline|restrict|sk|no_simd_vf_fusion"
)
_IS_CALLED = r"(?=(?:[^;()]|\([^;()]*\))*\)\s*\()"
# Each rewrite is tried only on text that holds its first element.
_EVERYWHERE: list[_Rewrite] = [
    ("", ATTRIBUTE, _blank),
    ("__", re.compile(rf"__(?:(?:{_QUALIFIERS})__|restrict)\b"), _blank),
    # The data types are macros to us, and enumerators to some versions of the toolkit.
    ("::", re.compile(r"(?:AscendC|ge)\s*::(?=\s*\d)"), _blank),
    ("operator", re.compile(r"operator\s*\(\s*\)"), _becomes(CALL_OPERATOR)),
    ("template", re.compile(r"template\b(?=\s+\w+\s*[(;,>])"), _blank),
    ("{", re.compile(r"=\s*\{\s*\}(?=\s*[,)])"), _becomes("=" + EMPTY_BRACES)),
    # A pointer to a method is declared like one to a function, and `(a.*f)(x)` is called as `(a, f)(x)`.
    ("::*", re.compile(r"\(\s*[\w:]+(?:<[^;(){}]*>)?::(?=\*)"), _becomes("(")),
    ("->*", re.compile(rf"->\*{_IS_CALLED}"), _becomes(",")),
    (".*", re.compile(rf"(\(\s*[A-Za-z_][\w.\[\]]*\s*)\.\*{_IS_CALLED}"), _becomes(r"\1,")),
    ("<<<", re.compile(r"<<<([^;]*?)>>>"), _becomes(r"(  \1  )")),
    # `(a) - b` would read as a cast.
    (
        "(",
        re.compile(
            r"([-+*/%(,=?:&|]\s*)\((\s*(?!void|bool|char|int|float|half|[TU]\b)\w+(?<!_t)\s*)\)(?=\s*[-+*&])"
        ),
        _becomes(r"\1 \2 "),
    ),
]
_IN_BODIES: list[_Rewrite] = [
    ("typename", re.compile(r"typename\b(?!\s*\w*\s*[,>.])"), _blank),
    # Host code hands statements to check macros from absent headers.
    ("return", re.compile(r",\s*return\b\s*(?=[^;)\s][^;]*\)\s*;)"), _becomes(",+")),
    # A test of the core, by a macro from an absent header.
    ("if ", re.compile(r"if (?<!\wif )(\s*[A-Z]\w+) (?=\s*\{)"), _becomes(r"if(\1)")),
    # An empty `__VA_ARGS__` leaves a comma behind.
    (", >", re.compile(r",(?=\s*>)"), _blank),
    *_EVERYWHERE,
]
_REGISTER_SCOPE = re.compile(r"__VEC_SCOPE__\s*\{")
_PLAIN = r"[^<>;{}()&|]|\((?:[^()]|\([^()]*\))*\)"
_METHOD_TEMPLATE = re.compile(rf"(?:\.|->)(?=\s*\w+\s*<(?:{_PLAIN}|<(?:{_PLAIN}|<[^<>;]*>)*>)*>\s*\()")
_TYPENAME_BEFORE_SCOPE = re.compile(r"\btypename(?=\s+\w+\s*(?:::|<))")
_BRACED_DEFAULT = re.compile(r"=\s*\{[^{}]*\}(?=\s*[,)])")
_UNDEFINED_MACRO = re.compile(r"(?<![\w:])[A-Z_][A-Z0-9_]{3,}\b(?:\s*\([^()]*\))?(?=\s+[A-Za-z_~])")


def _fold_register_code(text: str) -> str:
    """Make each `__VEC_SCOPE__ { ... }` one call that spans it. Much of a kernel then needs no parsing."""
    parts: list[str] = []
    position = 0
    while opening := _REGISTER_SCOPE.search(text, position):
        end = closing_brace(text, opening.end()) + 1
        parts += (text[position : opening.start()], "__lint_simd(".ljust(end - opening.start() - 2), ");")
        position = end
    return "".join([*parts, text[position:]])[: len(text)]


def smooth(text: str, is_body: bool) -> str:
    if is_body and "__VEC_SCOPE__" in text:
        text = _fold_register_code(text)
    for sign, pattern, replacement in _IN_BODIES if is_body else _EVERYWHERE:
        if sign in text:
            text = pattern.sub(replacement, text)
    return text


def repairs(declaration: str) -> Iterator[str]:
    """Yield cruder rewrites of a declaration that did not parse."""
    yield _TYPENAME_BEFORE_SCOPE.sub(_blank, declaration)
    yield _BRACED_DEFAULT.sub(_becomes("=" + EMPTY_BRACES), declaration)
    for match in islice(_UNDEFINED_MACRO.finditer(declaration), 6):
        yield declaration[: match.start()] + _blank(match) + declaration[match.end() :]


def mark_method_templates(text: str) -> tuple[str, list[int]]:
    """Write `a.f<1>(x)` as `a.template f<1>(x)`, which would else read as comparisons.

    This alone moves text, so it also returns where each insertion ends.
    """
    ends: list[int] = []

    def insert(match: re.Match[str]) -> str:
        ends.append(match.end() + len(INSERTED) * (len(ends) + 1))
        return match[0] + INSERTED

    return _METHOD_TEMPLATE.sub(insert, text), ends
