"""The language server, through pygls's client over real pipes."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from .support import (
    BARE_WAIT,
    COMMAND,
    CUBE,
    CUBE_H,
    KERNEL,
    VECTOR,
    VECTOR_H,
    WAIT,
    cli,
    drop_sets,
    drop_template_arguments,
    write,
)


def uri(name):
    return Path(name).absolute().as_uri()


class Editor(LanguageClient):
    def __init__(self):
        super().__init__("test", "1")
        self.shown = {}
        self.messages = []
        self.registered = []
        self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda p: self.shown.update({p.uri: p.diagnostics})
        )
        self.feature(types.WINDOW_SHOW_MESSAGE)(lambda p: self.messages.append(p.message))
        self.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda p: self.registered.extend(p.registrations))

    def open(self, name, text=None):
        item = types.TextDocumentItem(uri(name), "cpp", 1, Path(name).read_text() if text is None else text)
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, name, text):
        document = types.VersionedTextDocumentIdentifier(version=2, uri=uri(name))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def hover(self, name, line, character):
        at = types.HoverParams(types.TextDocumentIdentifier(uri(name)), types.Position(line, character))
        return await self.text_document_hover_async(at)

    async def references(self, name, line, character):
        places = await self.text_document_references_async(
            types.ReferenceParams(
                context=types.ReferenceContext(include_declaration=True),
                text_document=types.TextDocumentIdentifier(uri(name)),
                position=types.Position(line, character),
            )
        )
        return [(place.uri, place.range.start.line) for place in places]

    async def codes(self, name):
        # The server answers a request only once it has published for the latest text.
        await self.hover(name, 0, 0)
        return [diagnostic.code for diagnostic in self.shown.get(uri(name), [])]


@asynccontextmanager
async def started():
    editor = Editor()
    await editor.start_io(*COMMAND, "server")
    watching = types.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
    workspace = types.WorkspaceClientCapabilities(did_change_watched_files=watching)
    await editor.initialize_async(types.InitializeParams(types.ClientCapabilities(workspace=workspace)))
    editor.initialized(types.InitializedParams())
    try:
        yield editor
    finally:
        await editor.shutdown_async(None)
        editor.exit(None)
        await editor.stop()


def in_editor(scenario):
    async def session():
        async with started() as editor:
            await scenario(editor)

    def test(project):
        asyncio.run(asyncio.wait_for(session(), 300))

    return test


@in_editor
async def test_diagnostics_follow_unsaved_text(editor):
    editor.open(VECTOR_H)
    assert await editor.codes(VECTOR_H) == []
    editor.type(VECTOR_H, VECTOR.replace(WAIT, BARE_WAIT).replace("\n", "\r\n"))
    assert await editor.codes(VECTOR_H) == ["default-template-wait"]
    assert uri(CUBE_H) in {
        related.location.uri for related in editor.shown[uri(VECTOR_H)][0].related_information
    }
    editor.type(
        VECTOR_H, VECTOR.replace(f"{WAIT};", f"{BARE_WAIT}; // ascend-lint: ignore[default-template-wait]")
    )
    assert await editor.codes(VECTOR_H) == []
    assert Path(VECTOR_H).read_text() == VECTOR


@in_editor
async def test_an_edit_marks_the_stranded_wait_in_a_closed_file_until_it_is_dropped(editor):
    editor.open(CUBE_H, CUBE.replace("CrossCoreSetFlag", "// CrossCoreSetFlag"))
    assert await editor.codes(VECTOR_H) == ["unmatched-wait"]
    editor.text_document_did_close(
        types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri(CUBE_H)))
    )
    assert await editor.codes(VECTOR_H) == []


@in_editor
async def test_a_header_that_changes_on_disk_refreshes_its_includers(editor):
    editor.open(VECTOR_H)
    assert await editor.codes(VECTOR_H) == []
    assert [r.method for r in editor.registered] == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES]
    drop_sets()
    event = types.FileEvent(uri(CUBE_H), types.FileChangeType.Changed)
    editor.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    assert await editor.codes(VECTOR_H) == ["unmatched-wait"]
    write(CUBE_H, CUBE)
    editor.text_document_did_save(
        types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(uri(VECTOR_H)))
    )
    assert await editor.codes(VECTOR_H) == []


@in_editor
async def test_a_kernel_that_appears_on_disk_is_seen_by_the_next_keystroke(editor):
    editor.open(VECTOR_H)
    assert await editor.codes(VECTOR_H) == []
    lone = write("op/arch35/lone.asc", KERNEL.replace("Produce();", ""))
    event = types.FileEvent(uri(lone), types.FileChangeType.Created)
    editor.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    editor.type(VECTOR_H, VECTOR + "\n")
    assert await editor.codes(VECTOR_H) == ["unmatched-wait"]


@in_editor
async def test_the_quick_fix_repairs_the_wait_after_a_character_of_two_code_units(editor):
    text = VECTOR.replace(WAIT, f"/* 😀 */ {BARE_WAIT}")
    editor.open(VECTOR_H, text)
    await editor.codes(VECTOR_H)
    (diagnostic,) = editor.shown[uri(VECTOR_H)]
    assert diagnostic.range.start == types.Position(3, 13)
    (action,) = await editor.text_document_code_action_async(
        types.CodeActionParams(
            types.TextDocumentIdentifier(uri(VECTOR_H)),
            diagnostic.range,
            types.CodeActionContext([diagnostic]),
        )
    )
    (change,) = action.edit.changes[uri(VECTOR_H)]
    line = text.splitlines()[3]
    repaired = (
        line[: change.range.start.character - 1] + change.new_text + line[change.range.end.character - 1 :]
    )
    assert repaired.startswith("    /* 😀 */ CrossCoreWaitFlag<4, ")
    editor.type(VECTOR_H, text.replace(line, repaired))
    assert await editor.codes(VECTOR_H) == []


@in_editor
async def test_hover_and_references(editor):
    editor.open(VECTOR_H)
    editor.open(CUBE_H)
    assert "| wait | 4 | AIV0, AIV1 | PIPE\\_V | 2 |" in (await editor.hover(VECTOR_H, 3, 10)).contents.value
    assert await editor.hover(VECTOR_H, 0, 3) is None
    assert await editor.references(VECTOR_H, 3, 10) == [(uri(CUBE_H), 3), (uri(CUBE_H), 4)]
    assert await editor.references(CUBE_H, 4, 10) == [(uri(VECTOR_H), 3)]
    editor.type(VECTOR_H, VECTOR.replace(WAIT, BARE_WAIT))
    assert await editor.references(VECTOR_H, 3, 10) == [(uri(CUBE_H), 3), (uri(CUBE_H), 4)]


@in_editor
async def test_the_baseline_applies_and_a_bad_configuration_is_told_once(editor):
    drop_template_arguments()
    cli("check", "--write-baseline", "accepted.json")
    write(".ascend-lint.yaml", "baselin: accepted.json")
    editor.open(VECTOR_H)
    await editor.codes(VECTOR_H)
    editor.open(CUBE_H)
    await editor.codes(VECTOR_H)
    write(".ascend-lint.yaml", "baseline: accepted.json")
    editor.open("notes.md", "not a kernel")
    assert await editor.codes(VECTOR_H) == []
    (message,) = editor.messages
    assert "did you mean 'baseline'" in message


@in_editor
async def test_a_file_that_was_never_saved(editor):
    editor.open("new.cpp", "void f() { AscendC::CrossCoreSetFlag<2, PIPE_ALL>(1); }")
    assert await editor.codes("new.cpp") == ["unsupported-pipe"]
