"""What the host code says about a launch: whether all blocks start together, and how many there are.

It is read by names, file by file. Where names leave a doubt, the answer is the one that reports nothing.
"""

import re
from collections.abc import Iterable

from msgspec import Struct

_SCHEDULE = re.compile(r"SetScheduleMode\s*\((?!\s*0\s*\))")
_BLOCK_DIM = re.compile(r"Set(?:Block[Dd]im|NumBlocks)\s*\((?!\s*(?:const )?u?int\w* )([^;{]*)")
_LAUNCH = re.compile(r"<<<([^,>]*)[^;]*?>>>([^;]*)")
_STORE = re.compile(
    r"\b(?:(\w+)\s*(?:\.|->)\s*)?(?:set_(\w+)\s*\(([^;]*)\)|(\w+)\s*=(?!=)([^;]*))\s*;",
)
_STORE_SIGN = re.compile("set_|=")
# It starts at the bracket, since a search that starts at every word is slow.
_PARAMETERS = re.compile(r"\(([^(){};]+)\)\s*(?:const\s*)?\{")
_FUNCTION = re.compile(r"\b(?!if|for|while|switch)\w+\Z")
_NAME = re.compile(r"[A-Za-z_]\w*")
_CAST = re.compile(r"static_cast<[^>]*>|\(\s*u?int\w*\s*\)|[()\s]")
_COPY = re.compile(r"(?:\w+(?:\.|->|::))*(\w+)")
_OFFSET = re.compile(r"\s[-+]\s[\w.]+\s*$")
_DECORATION = re.compile(r"^[gs]et|_")
_COUNT = re.compile(r"core|block|aic|aiv", re.IGNORECASE)
_CORE_QUERY = "corenum"
LAUNCH_WORDS = ("SetScheduleMode", "SetBlock", "SetNumBlocks", "<<<")


class Host(Struct, frozen=True):
    is_known: bool = True
    """False for an operator whose host code is not there."""
    batch_chips: tuple[str, ...] = ()
    """The chips on which all blocks are started together."""
    is_direct: bool = False
    """The kernel's own files launch it."""
    is_single: bool = False
    """Every launch has one block."""
    passes_count: bool = False
    """A direct launch hands its number of blocks to the kernel."""
    tied: tuple[str, ...] = ()
    """The tiling fields that hold the number of blocks, as `owner.field`."""
    loose: tuple[str, ...] = ()
    """Those that count cores, but that the number of blocks does not follow."""
    manual_sync_chips: tuple[str, ...] = ()
    """The chips for which the build turns the compiler's own synchronisation off."""

    def may_launch_more_than(self, field: str) -> bool:
        """`field` is a path such as `tiling.base.usedCoreNum`."""
        owner, _, name = (plain(each) for each in field.rpartition("."))
        for ending in (f"{owner.rpartition('.')[2]}.{name}", f".{name}"):
            tied, loose = (any(each.endswith(ending) for each in names) for names in (self.tied, self.loose))
            if tied or loose:
                return not tied
        return False


NO_HOST = Host(is_known=False)


def plain(name: str) -> str:
    """Make `usedCoreNum_`, `GetUsedCoreNum` and `used_core_num` one name."""
    return _DECORATION.sub("", name.lower())


def read_host(files: Iterable[tuple[str, tuple[str, ...]]]) -> Host:
    """Takes the code of each file, with the chips that it serves."""
    batch: set[str] = set()
    tied: set[str] = set()
    loose: set[str] = set()
    counts: list[bool] = []
    passes_count = is_direct = False
    for code, chips in files:
        batch.update(chips if _SCHEDULE.search(code) else ())
        launches = _LAUNCH.findall(code)
        is_direct |= bool(launches)
        passes_count |= any(set(_NAME.findall(size)) & set(_NAME.findall(given)) for size, given in launches)
        sizes = [*_BLOCK_DIM.findall(code), *(size for size, _ in launches)]
        if sizes:
            stores = _Stores(code)
            counts += map(stores.is_one, sizes)
            feeding = stores.feeding(sizes)
            # Only a launch that is sized from the chip's cores is surely not sized from the field.
            is_by_chip = any(_CORE_QUERY in each or each in ("aicnum", "aivnum") for each in feeding)
            for owner, name in stores.counts:
                if stores.is_copy_of(name, feeding, set()):
                    tied.add(f"{owner}.{name}")
                elif is_by_chip:
                    loose.add(f"{owner}.{name}")
    is_single = bool(counts) and all(counts)
    return Host(
        True,
        tuple(sorted(batch)),
        is_direct,
        is_single,
        passes_count,
        tuple(sorted(tied)),
        tuple(sorted(loose)),
    )


class _Stores:
    """The values that one file gives to each name."""

    def __init__(self, code: str) -> None:
        self._values: dict[str, list[str]] = {}
        self.counts: set[tuple[str, str]] = set()
        """The fields whose names speak of cores or blocks, with their owners."""
        for statement in code.split(";"):
            tail = statement[-400:] + ";"
            sign = _STORE_SIGN.search(tail)
            match = sign and _STORE.search(tail, tail.rfind("\n", 0, max(0, sign.start() - 2)) + 1)
            if match:
                name = plain(match[2] or match[4])
                self._values.setdefault(name, []).append(match[3] or match[5] or "")
                if match[1] and _COUNT.search(name):
                    self.counts.add((plain(match[1]), name))

        for parameters in _PARAMETERS.finditer(code):
            names = [_NAME.findall(each)[-1:] for each in parameters[1].split(",")]
            if any(_COUNT.search(name) for each in names for name in each) and (
                function := _FUNCTION.search(code, max(0, parameters.start() - 200), parameters.start())
            ):
                self._pass_arguments(code, function[0], names)

    def _pass_arguments(self, code: str, function: str, parameters: list[list[str]]) -> None:
        for arguments in re.findall(rf"{function}(?<!\w{function})\s*\(([^;{{]*)\)\s*;", code):
            for names, argument in zip(parameters, arguments.split(","), strict=False):
                for name in names:
                    self._values.setdefault(plain(name), []).append(argument)

    def feeding(self, values: list[str]) -> set[str]:
        """The names that some values are computed from."""
        found: set[str] = set()
        pending = list(values)
        for value in pending:
            for name in {plain(each) for each in _NAME.findall(value)} - found:
                found.add(name)
                pending += self._values.get(name, ())
        return found

    def is_copy_of(self, name: str, names: set[str], met: set[str]) -> bool:
        if name in names or name in met:
            return True
        # A core that is set aside for other work, as in `blocks - reserved`, leaves the tie in place.
        bases = [_copied(_OFFSET.sub("", each)) for each in self._values.get(name, ())]
        copied = [each for each in bases if each != name]
        return all(
            each and (each.isdigit() or self.is_copy_of(each, names, met | {name})) for each in copied
        ) and (name in self._values)

    def is_one(self, value: str, depth: int = 3) -> bool:
        name = _copied(value)
        values = self._values.get(name, ()) if depth else ()
        return name in ("1", "1u") or (bool(values) and all(self.is_one(each, depth - 1) for each in values))


def _copied(value: str) -> str:
    """The name or number that a value is, but for casts; empty if it is computed."""
    match = _COPY.fullmatch(_CAST.sub("", value))
    return plain(match[1]) if match else ""
