"""Answers an editor's requests, and lints again whenever something changes."""

import asyncio
import threading
from concurrent.futures import Future

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from ascend_lint import __version__
from ascend_lint.engine.resident import Resident
from ascend_lint.errors import Abandoned
from ascend_lint.project.listing import SOURCE_SUFFIXES
from ascend_lint.report.wording import printable
from ascend_lint.server.analysis import Analysis, analyse
from ascend_lint.server.translation import Translator, path_of

# The evaluator recurses deeply, and a thread's default stack is small on some systems.
_STACK_BYTES = 256 << 20


class _Server(LanguageServer):
    def __init__(self) -> None:
        # Whole documents: pygls would count a form feed as a line end when it applies a partial change.
        super().__init__("ascend-lint", __version__, types.TextDocumentSyncKind.Full)
        self._latest: Translator | None = None
        self._resident = Resident()
        self._stale = False
        self.is_watching = False
        """The editor tells of changes on disk."""
        self._is_disk_unchanged = False
        self._worker: asyncio.Task[None] | None = None
        self._published: dict[str, list[types.Diagnostic]] = {}

    def refresh(self, is_keystroke: bool = False) -> None:
        """Lint all open documents again, since any of them may include what changed."""
        self._stale = True
        self._is_disk_unchanged &= is_keystroke
        self._resident.abandon()
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._catch_up())

    async def current(self) -> Translator | None:
        """Return the results for the text that the editor shows now."""
        if self._worker:
            await asyncio.shield(self._worker)
        return self._latest

    async def _catch_up(self) -> None:
        while self._stale:
            self._stale = False
            documents = {path_of(d.uri): d for d in self.workspace.text_documents.values()}
            texts = {
                path: d.source for path, d in documents.items() if path.lower().endswith(SOURCE_SUFFIXES)
            }
            self._resident.prepare(self._is_disk_unchanged)
            self._is_disk_unchanged = self.is_watching
            analysis = await _analyse_in_background(texts, self._resident)
            if analysis and not self._stale:
                uris = {path: document.uri for path, document in documents.items()}
                self._publish(Translator(analysis, self.workspace.position_codec, uris))

    def _publish(self, results: Translator) -> None:
        told = self._latest.analysis.problems if self._latest else []
        for problem in results.analysis.problems:
            if problem not in told:
                message = printable(f"ascend-lint: {problem}")
                self.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
        diagnostics = results.diagnostics()
        for uri in sorted({*self._published, *diagnostics, *results.uris.values()}):
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, diagnostics.get(uri, []))
            )
        self._latest, self._published = results, diagnostics


def serve() -> None:
    threading.stack_size(_STACK_BYTES)
    server = _Server()

    for method in (
        types.TEXT_DOCUMENT_DID_OPEN,
        types.TEXT_DOCUMENT_DID_SAVE,
        types.TEXT_DOCUMENT_DID_CLOSE,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
    ):
        server.feature(method)(lambda _params: server.refresh())
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda _params: server.refresh(is_keystroke=True))

    @server.feature(types.INITIALIZED)
    def watch_files(_params: types.InitializedParams) -> None:
        workspace = server.client_capabilities.workspace
        watching = workspace and workspace.did_change_watched_files
        if watching and watching.dynamic_registration:
            suffixes = ",".join(suffix[1:] for suffix in (*sorted(SOURCE_SUFFIXES), ".yaml", ".yml", ".json"))
            watchers = [types.FileSystemWatcher(f"**/*.{{{suffixes}}}")]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            registration = types.Registration("sources", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([registration]))
            server.is_watching = True

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    async def quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
        if not (results := await server.current()):
            return []
        return results.quick_fixes(
            results.place(params.text_document.uri, params.range.start, params.range.end)
        )

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        if not (results := await server.current()):
            return None
        text = results.analysis.describe(
            results.place(params.text_document.uri, params.position, params.position)
        )
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text)) if text else None

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    async def references(params: types.ReferenceParams) -> list[types.Location]:
        if not (results := await server.current()):
            return []
        cursor = results.place(params.text_document.uri, params.position, params.position)
        return [results.location(partner) for partner in results.analysis.partners(cursor)]

    server.start_io()


async def _analyse_in_background(texts: dict[str, str], resident: Resident) -> Analysis | None:
    """Use a daemon thread, so that the editor never waits for a long run when it quits."""
    result: Future[Analysis | None] = Future()
    result.set_running_or_notify_cancel()

    def work() -> None:
        try:
            result.set_result(analyse(texts, resident))
        except Abandoned:
            result.set_result(None)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(result)
