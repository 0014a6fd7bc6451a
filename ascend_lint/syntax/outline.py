"""Splits preprocessed text into declarations by its brackets alone.

Nothing is parsed until its name is looked up, and a mistake spoils only the declaration that holds it.
"""

import re
from functools import cached_property
from typing import Literal

from ascend_lint.errors import LimitExceeded
from ascend_lint.syntax.nodes import CALL_OPERATOR, Block, Node
from ascend_lint.syntax.pieces import Piece, Span
from ascend_lint.syntax.source import IDENTIFIER

MAX_NESTING = 256

_ATTRIBUTE_WORDS = (
    *("__attribute__", "__declspec", "alignas", "__mix__", "__launch_bounds__", "__schedmode__", "_Pragma"),
    *("LAUNCH_BOUND", "__in_pipe__", "__out_pipe__", "__inout_pipe__"),
)
_BRACKETED = r"\s*\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)"
# Each choice starts with a plain character, which lets the search skip to the next such one.
ATTRIBUTE = re.compile(
    "|".join(word + _BRACKETED for word in _ATTRIBUTE_WORDS)
    + r"|\[\s*\[[^\[\]]*\]\s*\]|\[\s*(?:host|aicore|aicpu)\s*(?:,\s*\w+\s*)*\]"
)
_BRACE = re.compile(r"[{}]")
_PUNCTUATION = re.compile(r"[{}();]")
_ANGLE = re.compile(r"<<(?!<)|<=|->|[<>()]")
_LEADING = re.compile(r"(?:\s*(?:public|private|protected)\s*:(?!:))*\s*")
_NAMESPACE = re.compile(r'(\binline\s+)?\bnamespace\b([\w:\s]*)$|\bextern\s*" *"\s*$')
_CLASS = re.compile(r"\b(?:class|struct|union)\b([\w\s:]*?)\s*(?:\bfinal\s*)?(?:(?<!:):(?!:).*)?$", re.DOTALL)
_OPERATOR = re.compile(r"\boperator\s*(\(\s*\)|[^\s\w(][^\w(]*|(?<=\s)\w[^(]*)(?=\s*[(<])")
_FUNCTION = re.compile(r"(?<!\w)(~?\s*(?!decltype\b)[A-Za-z_]\w*)\s*\(")
_FUNCTION_POINTER = re.compile(r"\(\*\s*(\w+)\s*\)\s*\([^()]*\)")
_QUALIFIER = re.compile(r"(?<!\w)(\w+)\s*::\s*$")
_DECLARED = re.compile(r"(?<!\w)([A-Za-z_]\w*)\s*(?:[=\[{;,(]|:(?!:))")
_INITIALISER_OPENS = re.compile(r"\)\s*(?:noexcept\s*)?:(?!:).*(?<=\w)\s*$", re.DOTALL)
_CONTROL = re.compile(r"(?:if|else|for|while|do|switch|return)\b|$")
_STATEMENT = re.compile(r"[\w:.\->\[\]\s]*?(?<![\w\s])?\s*\w+\s*(?:\(|[-+*/]?=)")
_CAST_TO_BYTES = re.compile(r"(?:(?<!__gm__ )(?<!const )u?int\d+_t\s*\*\s*[>)]|memcpy\w*)[\s(&]*(\w+)")
_NO_FIELD = re.compile(r"(?:using|typedef|template|static|constexpr|__aicore__)\b")
_INITIALISER = re.compile(r"[={].*", re.DOTALL)
_SPACED_NAMES = re.compile(r"[\w*&]\s+[\w*&]")

Kind = Literal["function", "class", "enum", "using", "statement", "other"]


class Chunk:
    """One declaration. `names` may hold more than it declares; parsing settles that."""

    def __init__(self, kind: Kind, at: Span, path: tuple[str, ...], owner: Chunk | None) -> None:
        self.kind = kind
        self.at = at
        self.path = path
        """The enclosing namespaces."""
        self.owner = owner
        self.name = ""
        self.names: list[str] = []
        self.qualifiers: tuple[str, ...] = ()
        self.body: Span | None = None
        self.members: list[Chunk] = []
        self.parsed: list[Node] | None = None
        self.parsed_body: Block | None = None
        self.pruning: object = None
        """What the evaluator has learnt of the body's statements."""
        self._by_name: dict[str, list[Chunk]] | None = None

    def members_named(self, *names: str) -> list[Chunk]:
        if self._by_name is None:
            self._by_name = {}
            for member in self.members:
                for name in dict.fromkeys(member.names):
                    self._by_name.setdefault(name, []).append(member)
        if len(names) == 1:
            return self._by_name.get(names[0], [])
        return [member for name in dict.fromkeys(names) for member in self._by_name.get(name, ())]

    @cached_property
    def cast_to_bytes(self) -> list[str]:
        """The names that it may fill byte by byte, as copies of tiling data do."""
        text = self.at.text
        return _CAST_TO_BYTES.findall(text) if "_t *" in text or "_t*" in text or "memcpy" in text else []

    @cached_property
    def dependent_fields(self) -> list[str]:
        """Those of a class whose default initialisers name another of its fields."""
        fields = [each for each in self.members if each.kind == "other" and not _NO_FIELD.match(each.at.text)]
        declared = {name for each in fields for name in each.names}
        return [
            name
            for each in fields
            if (value := _INITIALISER.search(each.at.text))
            and not declared.isdisjoint(IDENTIFIER.findall(value[0]))
            for name in each.names
        ]

    @cached_property
    def is_entry(self) -> bool:
        return "__global__" in self.head

    @property
    def is_template(self) -> bool:
        return bool(re.search(r"\btemplate\s*<\s*[^\s>]", self.head))

    @property
    def head(self) -> str:
        return self.at.piece.text[self.at.start : self.body.start if self.body else self.at.end]


class Outline:
    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self.chunks: list[Chunk] = []
        self.functions: list[Chunk] = []
        """Every function with a body, methods included."""
        self.unbalanced: Span | None = None
        self._closers = self._match_braces(by_indent=False)
        if self.unbalanced:
            self._closers = self._match_braces(by_indent=True)
        elif piece.text.count("(") != piece.text.count(")"):
            self.unbalanced = Span(piece, 0, 0)
        self._scan(0, len(piece.text), (), None)
        self._closers = {}

    def _match_braces(self, by_indent: bool) -> dict[int, int]:
        """In half-typed code, a brace that starts a line closes whatever is indented deeper."""
        text = self.piece.text
        closers: dict[int, int] = {}
        opened: list[int] = []
        for match in _BRACE.finditer(text):
            position = match.start()
            if text[position] == "{":
                opened.append(position)
                if len(opened) > MAX_NESTING:
                    raise LimitExceeded(f"braces nest more than {MAX_NESTING} deep")
                continue
            if by_indent and (line := _line_before(text, position)).strip() == "":
                while len(opened) > 1 and _indent(text, opened[-1]) > len(line):
                    closers[opened.pop()] = position
            if opened:
                closers[opened.pop()] = position
            else:
                self.unbalanced = self.unbalanced or Span(self.piece, position, position + 1)
        for position in opened:
            self.unbalanced = self.unbalanced or Span(self.piece, position, position + 1)
            closers[position] = len(text)
        return closers

    def _scan(self, start: int, end: int, path: tuple[str, ...], owner: Chunk | None) -> None:
        text = self.piece.text
        position, parentheses = start, 0
        record: Chunk | None = None
        while match := _PUNCTUATION.search(text, position, end):
            mark, position = match[0], match.end()
            if mark in "()":
                parentheses = max(0, parentheses + (1 if mark == "(" else -1))
            elif mark != "{":
                if parentheses and text[start:position].lstrip().startswith("for"):
                    continue
                if record:
                    record.at = record.at.part(end=position)
                    record.names += IDENTIFIER.findall(text, record.body.end if record.body else 0, position)
                    if not record.name and record.at.text.startswith("typedef"):
                        record.name = record.names[-1]
                else:
                    self._simple(self._span(start, position), path, owner)
                start, parentheses, record = position, 0, None
            else:
                body = Span(self.piece, position - 1, min(self._closers[position - 1] + 1, end))
                position = body.end
                if not parentheses:
                    chunk = self._braced(self._span(start, body.end), body, path, owner)
                    if chunk and chunk is not True and chunk.kind in ("class", "enum"):
                        record = chunk
                    elif chunk:
                        start, record = position, None
        if not record and text[start:end].strip():
            self._simple(self._span(start, end), path, owner)

    def _span(self, start: int, end: int) -> Span:
        leading = _LEADING.match(self.piece.text, start, end)
        return Span(self.piece, leading.end() if leading else start, end)

    def _add(self, kind: Kind, at: Span, path: tuple[str, ...], owner: Chunk | None) -> Chunk:
        chunk = Chunk(kind, at, path, owner)
        (owner.members if owner else self.chunks).append(chunk)
        return chunk

    def _simple(self, at: Span, path: tuple[str, ...], owner: Chunk | None) -> None:
        written = at.text
        if len(written) < 2 or written.startswith(("static_assert", "friend")):
            return
        if written.startswith("using") and written.split()[1:2] == ["namespace"]:
            self._add("using", at, path, owner)
            return
        flat = _flatten(written)
        is_statement = not owner and _is_statement(flat)
        chunk = self._add("statement" if is_statement else "other", at, path, owner)
        if not is_statement:
            before, _, after = flat.partition("=")
            chunk.names = _DECLARED.findall(before.partition("(")[0] + ";")
            chunk.names += re.findall(r",\s*(\w+)(?=\s*[=\[;,{])", after) if "," in after else ()
            if (
                not owner
                and (qualified := re.search(r"\s(\w+)\s*::\s*(\w+)\s*(?:\[\w*\]\s*)?$", before))
                and after
            ):
                chunk.qualifiers = (qualified[1],)

    def _braced(self, at: Span, body: Span, path: tuple[str, ...], owner: Chunk | None) -> Chunk | bool:
        """Return what the brace opens; True for a namespace, False for an initialiser."""
        head = self.piece.text[at.start : body.start]
        if not owner and ("namespace" in head or "extern" in head) and (namespace := _NAMESPACE.search(head)):
            names = () if namespace[1] else tuple(IDENTIFIER.findall(namespace[2] or ""))
            self._scan(body.start + 1, body.end - 1, path + names, None)
            return True
        if _CONTROL.match(head):
            return self._add("statement", at, path, owner)
        flat = _flatten(head)
        if "enum" in flat and re.search(r"\benum\b[^()]*$", flat):
            chunk = self._add("enum", at, path, owner)
            chunk.names = IDENTIFIER.findall(flat if re.search(r"\b(class|struct)\b", flat) else at.text)
        elif ("class" in flat or "struct" in flat or "union" in flat) and (declared := _CLASS.search(flat)):
            chunk = self._add("class", at, path, owner)
            written = IDENTIFIER.findall(declared[1]) or [""]
            alias = re.match(r"using\s+(\w+)", flat)
            chunk.name = alias[1] if alias else written[-1]
            chunk.names = [chunk.name]
            self._scan(body.start + 1, body.end - 1, path, chunk)
        elif (name := _FUNCTION.search(flat)) and "=" not in flat[: name.start()]:
            if _INITIALISER_OPENS.search(flat, name.end()):
                return False
            chunk = self._add("function", at, path, owner)
            _name_function(chunk, flat, name)
            self.functions.append(chunk)
        else:
            return False
        chunk.body = body
        return chunk


def _is_statement(flat: str) -> bool:
    opening = _STATEMENT.match(flat)
    return bool(_CONTROL.match(flat) or (opening and not _SPACED_NAMES.search(opening[0])))


def _name_function(chunk: Chunk, flat: str, name: re.Match[str]) -> None:
    if name[1].strip().isupper() and not flat[: name.start()].strip():
        # A macro from an absent header may stand before the function.
        name = _FUNCTION.search(flat, flat.find(")") + 1) or name
    chunk.name = "".join(name[1].split())
    chunk.names = [chunk.name]
    before = flat[: name.start()]
    while qualifier := _QUALIFIER.search(before):
        chunk.qualifiers = (qualifier[1], *chunk.qualifiers)
        before = before[: qualifier.start()]


def operator_name(symbol: str) -> str:
    """Spell an operator as a plain name."""
    symbol = "".join(symbol.split())
    if symbol == "()":
        return CALL_OPERATOR
    return "operator_" + ("cast" if symbol[:1].isalpha() else symbol.encode().hex())


def _flatten(head: str) -> str:
    """Drop attributes and everything between template brackets."""
    head = ATTRIBUTE.sub(" ", head)
    if "(*" in head:
        head = _FUNCTION_POINTER.sub(r" \1 ", head)
    if "operator" in head:
        head = _OPERATOR.sub(lambda match: operator_name(match[1]), head)
    if "<" not in head:
        return head
    kept: list[str] = []
    position = depth = parentheses = 0
    for match in _ANGLE.finditer(head):
        mark = match[0]
        if mark in "()":
            parentheses += (1 if mark == "(" else -1) * (depth > 0)
        elif mark == "<" and not parentheses:
            if not depth:
                kept.append(head[position : match.start()])
                position = match.start()
            depth += 1
        elif mark == ">" and depth and not parentheses:
            depth -= 1
            position = position if depth else match.end()
    return " ".join([*kept, head[position:]])


def _line_before(text: str, position: int) -> str:
    return text[text.rfind("\n", 0, position) + 1 : position]


def _indent(text: str, position: int) -> int:
    line = _line_before(text, position)
    return len(line) - len(line.lstrip())
