"""Times the language server as an editor sees it."""

import asyncio
import sys
import time
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

# Each of these is a finding of its own, so the diagnostics of one edit are told from those of the last.
_MISTAKE = "\n__aicore__ inline void Edit{0}() {{ AscendC::CrossCoreSetFlag<2, PIPE_ALL>({0}); }}\n"


def seconds_to_diagnostics(root: Path, files: list[Path]) -> list[float]:
    return asyncio.run(_session(root, files))


async def _session(root: Path, files: list[Path]) -> list[float]:
    client = LanguageClient("benchmark", "1")
    published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda each: published.put_nowait(each))

    async def shown(uri: str, count: int) -> None:
        while True:
            news = await published.get()
            if news.uri == uri and sum(each.code == "unsupported-pipe" for each in news.diagnostics) == count:
                return

    await client.start_io(sys.executable, "-m", "ascend_lint", "server", cwd=root)
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities(), root_uri=root.as_uri()))
    client.initialized(types.InitializedParams())
    seconds = []
    for path in files:
        uri, text = path.as_uri(), path.read_text("utf-8", errors="replace") + _MISTAKE.format(1)
        client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "cpp", 1, text))
        )
        await shown(uri, 1)
        start = time.perf_counter()
        change = types.TextDocumentContentChangeWholeDocument(text + _MISTAKE.format(2))
        client.text_document_did_change(
            types.DidChangeTextDocumentParams(types.VersionedTextDocumentIdentifier(2, uri), [change])
        )
        await shown(uri, 2)
        seconds.append(time.perf_counter() - start)
        client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return seconds
