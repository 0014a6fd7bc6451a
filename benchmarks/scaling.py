"""How the time grows when a generated project gets ten times the files, tiling keys or calls."""

import gc
import time
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from ascend_lint.engine import lint
from ascend_lint.project.settings import Settings

_HANDSHAKE = """
    if ASCEND_IS_AIC {{ CrossCoreSetFlag<2, PIPE_FIX>({flag}); CrossCoreWaitFlag(9); }}
    if ASCEND_IS_AIV {{ CrossCoreWaitFlag({flag}); CrossCoreSetFlag<2, PIPE_MTE3>(9); }}
"""
_COPY = """
    {{
        LocalTensor<half> tile = queue.AllocTensor<half>();
        DataCopy(tile, source[{offset}], 128);
        queue.EnQue(tile);
        tile = queue.DeQue<half>();
        Abs(tile, tile, 128);
        queue.FreeTensor(tile);
    }}
"""
_BUFFERS = """
    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
    GlobalTensor<half> source;
    source.SetGlobalBuffer((__gm__ half*)x);
    pipe.InitBuffer(queue, 2, 256);
"""
_STAGE = "template <int KEY> __aicore__ inline void Stage() {" + _HANDSHAKE.format(flag="KEY % 8") + "}\n"


def _kernel(body: str, before: str = "") -> str:
    return f"using namespace AscendC;\n{before}__global__ __mix__(1, 2) void kernel(GM_ADDR x)\n{{{body}}}\n"


def _handshakes(count: int) -> str:
    return "".join(_HANDSHAKE.format(flag=each % 8) for each in range(count))


def _copies(count: int) -> str:
    return _BUFFERS + "".join(_COPY.format(offset=each * 128) for each in range(count))


def _keys(count: int) -> str:
    return " else ".join(f"if (TILING_KEY_IS({each})) {{ Stage<{each}>(); }}\n" for each in range(count))


_PROJECTS: dict[str, Callable[[int], list[str]]] = {
    "files": lambda count: [_kernel(_handshakes(2) + _copies(2))] * count,
    "tiling keys": lambda count: [_kernel(_keys(count), _STAGE)],
    "flag calls": lambda count: [_kernel(_handshakes(count))],
    "queue calls": lambda count: [_kernel(_copies(count))],
}


def _seconds(texts: list[str]) -> float:
    with TemporaryDirectory() as folder:
        for index, text in enumerate(texts):
            Path(folder, f"kernel{index}.asc").write_text(text)
        # Else this run may pay for collecting what an earlier one left.
        gc.collect()
        start = time.process_time()
        report = lint([folder], Settings(chips=("a2",), cache=False, jobs=1))
        seconds = time.process_time() - start
    assert report.kernels == len(texts) and not (report.findings or report.notices), report
    return seconds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="the smaller size")
    count = parser.parse_args().count
    for name, project in _PROJECTS.items():
        # The first run also pays for imports.
        _, small, large = (_seconds(project(each)) for each in (1, count, 10 * count))
        print(f"{name:12}{small:7.2f} s {large:7.2f} s {large / small:6.1f} times", flush=True)


if __name__ == "__main__":
    main()
