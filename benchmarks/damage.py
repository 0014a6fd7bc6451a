"""Lints shipped kernels that are cut short or have lost lines. An internal error ends it with a traceback."""

import os
import random
import time
from argparse import ArgumentParser

from benchmarks.checkouts import SEED, add_checkout_arguments, chosen_checkouts, kernel_files
from benchmarks.mutants import Mutant, findings_under, roots_of


def damaged(text: str, chance: random.Random) -> str:
    if chance.random() < 0.5:
        return text[: chance.randrange(len(text) + 1)]
    loss = chance.choice((0.005, 0.03, 0.2))
    return "".join(each for each in text.splitlines(keepends=True) if chance.random() > loss)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_checkout_arguments(parser)
    parser.add_argument("--count", type=int, default=50, help="files of each checkout")
    parser.add_argument("--seed", type=int, default=SEED)
    arguments = parser.parse_args()
    os.environ["ASCEND_LINT_DEBUG"] = "1"
    for checkout in chosen_checkouts(arguments):
        chance, files = random.Random(arguments.seed), kernel_files(checkout)
        seconds = {}
        for path in chance.sample(files, min(arguments.count, len(files))):
            text = damaged(path.read_text("utf-8", errors="replace"), chance)
            roots = roots_of(Mutant(checkout, str(path), 0, list, bool))
            start = time.perf_counter()
            findings_under(checkout, str(path), next(iter(roots), None), (), text)
            seconds[path.relative_to(checkout)] = time.perf_counter() - start
        slowest = max(seconds, key=seconds.__getitem__)
        print(
            f"{checkout.name}: {len(seconds)} files, at most {seconds[slowest]:.1f} s ({slowest})", flush=True
        )


if __name__ == "__main__":
    main()
