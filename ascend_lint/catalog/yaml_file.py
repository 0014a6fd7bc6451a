"""Reads YAML that a person wrote, with errors that name the file, the line and the nearest spelling.

It works on the node tree, which keeps lines and spellings: to YAML, `910_93` is 91093 and `off` is false.
"""

from collections.abc import Callable, Collection, Iterator

import yaml

from ascend_lint.errors import UsageError, suggestion

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NULL = "tag:yaml.org,2002:null"


class YamlFile:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        try:
            nodes: list[yaml.Node] = list(yaml.compose_all(text, Loader=yaml.SafeLoader))
        except yaml.MarkedYAMLError as error:
            line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
            raise UsageError(f"{path}{line}: not valid YAML: {error.problem}{_hint(error)}") from error
        except (yaml.YAMLError, RecursionError) as error:
            cause = "it holds NUL bytes: save it as UTF-8" if "\0" in text else str(error).splitlines()[0]
            raise UsageError(f"{path}: not valid YAML: {cause}") from error
        self.documents = [each for each in nodes if not is_empty(each)]

    def pairs(
        self, node: yaml.Node | None, read_key: Callable[[str], str]
    ) -> Iterator[tuple[str, yaml.Node]]:
        if node is None or is_empty(node):
            return
        if not isinstance(node, yaml.MappingNode):
            raise self.error(node, "expected `name: value` lines, with a plain colon and a space after it")
        seen = set()
        for key_node, value in node.value:
            key = self.value(key_node, read_key)
            if key in seen:
                raise self.error(key_node, f"'{key}' is given twice")
            seen.add(key)
            yield key, value

    def values[T](self, node: yaml.Node | None, read: Callable[[str], T]) -> tuple[T, ...]:
        return tuple(self.value(item, read) for item in items(node))

    def optional[T](self, node: yaml.Node | None, read: Callable[[str], T], default: T) -> T:
        return default if node is None or is_empty(node) else self.value(node, read)

    def value[T](self, node: yaml.Node, read: Callable[[str], T]) -> T:
        if node.tag.startswith("!"):
            raise self.error(node, "put a value that starts with ! in quotes")
        if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
            hint = "; put text that starts with { in quotes" * isinstance(node, yaml.MappingNode)
            raise self.error(node, f"expected a single value here{hint}")
        if "\ufffd" in node.value:
            raise self.error(node, "this value is not UTF-8: save the file as UTF-8")
        try:
            return read(node.value.strip())
        except UsageError as error:
            raise self.error(node, str(error)) from error

    def error(self, node: yaml.Node, message: str) -> UsageError:
        return UsageError(f"{self.path}:{node.start_mark.line + 1}: {message}")


def _hint(error: yaml.MarkedYAMLError) -> str:
    if "alias" in str(error.context):
        return "; put a pattern that starts with * in quotes"
    is_unquoted = "mapping values" in str(error.problem) or "<scalar>" in str(error.problem)
    return "; put text that holds ': ' or starts with { or a quote in quotes" * is_unquoted


def is_empty(node: yaml.Node) -> bool:
    return node.tag == _NULL or node.value == []


def items(node: yaml.Node | None) -> list[yaml.Node]:
    """Read a list, for which a single value may stand."""
    if node is None or is_empty(node):
        return []
    return node.value if isinstance(node, yaml.SequenceNode) else [node]


def choice(text: str, choices: Collection[str], kind: str) -> str:
    if text.lower() not in choices:
        hint = suggestion(text, choices) or f"; use one of {', '.join(choices)}"
        raise UsageError(f"unknown {kind} '{text}'{hint}")
    return text.lower()


def boolean(text: str) -> bool:
    return _BOOLEANS[choice(text, _BOOLEANS, "value")]


def path_pattern(text: str) -> str:
    """As gitignore patterns, `./vendor` and Windows' `src\\vendor` would silently match nothing."""
    text = text.replace("\\", "/")
    return text[1:] if text.startswith("./") else text
