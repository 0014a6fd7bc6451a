"""`ascend-lint server`."""

from argparse import Namespace

from ascend_lint.server.protocol import serve


def run(_arguments: Namespace) -> int:
    serve()
    return 0
