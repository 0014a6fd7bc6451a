"""Times the language server as an editor that watches files sees it."""

import asyncio
import sys
import time
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient


def seconds_to_diagnostics(root: Path, files: list[Path]) -> list[float]:
    return asyncio.run(_session(root, files))


async def _session(root: Path, files: list[Path]) -> list[float]:
    client = LanguageClient("benchmark", "1")
    published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda each: published.put_nowait(each))
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda _: None)

    async def shown(uri: str) -> None:
        """The server publishes for every open file after each analysis."""
        while (await published.get()).uri != uri:
            pass

    await client.start_io(sys.executable, "-m", "ascend_lint", "server", cwd=root)
    watching = types.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
    abilities = types.ClientCapabilities(types.WorkspaceClientCapabilities(did_change_watched_files=watching))
    await client.initialize_async(types.InitializeParams(abilities, root_uri=root.as_uri()))
    client.initialized(types.InitializedParams())
    seconds = []
    for path in files:
        uri, text = path.as_uri(), path.read_text("utf-8", errors="replace")
        client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "cpp", 1, text))
        )
        await shown(uri)
        start = time.perf_counter()
        change = types.TextDocumentContentChangeWholeDocument("// An edit.\n" + text)
        client.text_document_did_change(
            types.DidChangeTextDocumentParams(types.VersionedTextDocumentIdentifier(2, uri), [change])
        )
        await shown(uri)
        seconds.append(time.perf_counter() - start)
        client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return seconds
