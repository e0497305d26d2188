"""The real command, over standard input and output."""

import asyncio
import json
import os
import subprocess

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.support import COMMAND, ROOT, cli

pytestmark = pytest.mark.asyncio(loop_scope="module")

HEADER = 'expansion draft "Draft" for duel\n'
CONFIG = pytest_lsp.ClientServerConfig(
    [*COMMAND, "lsp", "--stdio"], server_env=os.environ | {"PYTHONPATH": str(ROOT)}
)


@pytest_lsp.fixture(config=CONFIG, scope="module", loop_scope="module")
async def server(lsp_client: pytest_lsp.LanguageClient):
    lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await lsp_client.initialize_session(types.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()


class Editor:
    def __init__(self, client, desk):
        self.client, self.desk, self.opened = client, desk, []

    def document(self, name="draft.rules"):
        return types.TextDocumentIdentifier(self.desk.uri(name))

    def type(self, text, name="draft.rules"):
        uri = self.desk.uri(name)
        self.client.diagnostics.pop(uri, None)
        if name in self.opened:
            change = types.TextDocumentContentChangeWholeDocument(text)
            versioned = types.VersionedTextDocumentIdentifier(version=2, uri=uri)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(versioned, [change]))
        else:
            self.opened.append(name)
            item = types.TextDocumentItem(uri, "rules", 1, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def close(self, name):
        self.opened.remove(name)
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(name)))

    async def shown(self, name="draft.rules", count=None):
        """The file's diagnostics, once they have come, or once there are `count` of them."""
        async with asyncio.timeout(30):
            while True:
                found = self.client.diagnostics.get(self.desk.uri(name))
                if found is not None and count in (None, len(found)):
                    return list(found)
                await asyncio.sleep(0.01)


@pytest.fixture
def editor(server, desk):
    editor = Editor(server, desk)
    yield editor
    for name in list(editor.opened):
        editor.close(name)
    assert [each.message for each in server.log_messages + server.messages] == []


def place(found):
    return found.start.line, found.start.character, found.end.character


async def test_a_mistake_shows_while_typing_and_goes_when_mended(editor):
    editor.type(HEADER + "value v = bonsu\n")
    (found,) = await editor.shown()
    assert (found.code, place(found.range)) == ("unknown-name", (1, 10, 15))
    assert "did you mean `bonus`?" in found.message
    editor.type(HEADER + "value v = bonus\n")
    assert await editor.shown() == []


async def test_a_burst_of_typing_is_checked_once(editor):
    editor.type(HEADER)
    await editor.shown()
    for word in ("b", "bo", "bon", "bonu"):
        editor.type(HEADER + f"value v = {word}")
    first = await editor.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert "`bonu`" in first.diagnostics[0].message


async def test_columns_after_astral_text_and_crlf(editor):
    editor.type(HEADER.replace("\n", "\r\n") + '# \u2028\r\nvalue v "é😀😀" = bonus + nope\r\n')
    assert place((await editor.shown())[0].range) == (2, 26, 30)
    hover = await editor.client.text_document_hover_async(
        types.HoverParams(editor.document(), types.Position(2, 23))
    )
    assert place(hover.range) == (2, 18, 23)
    assert "variant bonus" in hover.contents.value


async def test_a_failing_example_shows_its_workings(editor):
    editor.type(HEADER + 'example "E" {\n  let u = new Unit {} into A.row\n  expect u.might == 9\n}\n')
    (found,) = await editor.shown()
    assert (found.code, found.range.start.line) == ("example-failed", 3)
    assert "is 3" in found.message and "sunny" in found.message


async def test_a_card_lists_mistake_shows_in_it_and_at_its_cards_line(editor, desk):
    desk.write("more.csv", 'sep=;\nname;power\n"A\n😀";1\n😀;lots\n')
    editor.type(HEADER + 'cards Unit from "more.csv" into deck\n')
    (flag,) = await editor.shown()
    (cell,) = await editor.shown("more.csv")
    assert place(cell.range) == (4, 3, 7)
    assert (flag.code, flag.range.start.line) == ("card-list", 1)
    assert "Row 3" in flag.message and flag.related_information[0].location.range == cell.range
    desk.write("more.csv", "name;power\nA;1\n")
    change = types.FileEvent(desk.uri("more.csv"), types.FileChangeType.Changed)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([change]))
    assert await editor.shown("more.csv", count=0) == await editor.shown(count=0)


async def test_an_unsaved_edit_reaches_the_files_that_rely_on_it(editor, desk):
    editor.type(HEADER + "value v = limit\n")
    assert await editor.shown() == []
    editor.type('module parts "Parts" for duel\n', "duel/parts.rules")
    assert (await editor.shown(count=1))[0].code == "unknown-name"
    editor.close("duel/parts.rules")
    await editor.shown(count=0)


async def test_an_error_in_another_file_is_flagged_at_the_header(editor, desk):
    desk.write("duel/parts.rules", 'module parts "Parts" for duel\nvalue limit = nope\n')
    editor.type(HEADER)
    (flag,) = await editor.shown()
    assert "`parts.rules` has 1 error" in flag.message
    editor.close("draft.rules")
    await editor.shown("duel/parts.rules", count=0)


async def test_completion_in_a_half_written_line_of_a_bundled_game(editor):
    editor.type('expansion draft "D" for rivals\nrule r "😀" { add 1 to stre')
    items = await editor.client.text_document_completion_async(
        types.CompletionParams(editor.document(), types.Position(1, 27))
    )
    (edit,) = [item.text_edit for item in items if item.label == "strength"]
    assert (edit.new_text, place(edit.range)) == ("strength(${1:any player})", (1, 23, 27))


async def test_definition_references_rename_and_outline(editor, desk):
    client, document, position = editor.client, editor.document(), types.Position(1, 16)
    editor.type(HEADER + 'value v "😀" = limit\n')
    (home,) = await client.text_document_definition_async(types.DefinitionParams(document, position))
    assert (home.uri, place(home.range)) == (desk.uri("duel/parts.rules"), (1, 6, 11))
    uses = await client.text_document_references_async(
        types.ReferenceParams(types.ReferenceContext(False), document, position)
    )
    assert [each.uri for each in uses] == [document.uri, desk.uri("extra.rules")]
    word = await client.text_document_prepare_rename_async(types.PrepareRenameParams(document, position))
    edit = await client.text_document_rename_async(types.RenameParams(document, position, "cap"))
    assert place(word) == place(edit.changes[document.uri][0].range) == (1, 15, 20)
    assert len(edit.changes) == 3
    with pytest.raises(JsonRpcException, match="reserved word"):
        await client.text_document_rename_async(types.RenameParams(document, position, "if"))
    (entry,) = await client.text_document_document_symbol_async(types.DocumentSymbolParams(document))
    assert (entry.name, entry.detail) == ("v", "value")


@pytest.mark.parametrize(
    ("typed", "formatted"),
    [("value  v=1", ["value v = 1\n"]), ("value v = 1\n", []), ("value  v=(", [])],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
async def test_formatting(editor, typed, formatted, newline):
    editor.type((HEADER + typed).replace("\n", newline))
    params = types.DocumentFormattingParams(editor.document(), types.FormattingOptions(2, True))
    edits = await editor.client.text_document_formatting_async(params)
    assert [edit.new_text for edit in edits] == [(HEADER + text).replace("\n", newline) for text in formatted]


@pytest.mark.parametrize("text", ["", "\0\ufeff", "(" * 500, 'game "', "}}} rule { 😀."])
async def test_nonsense_gets_answers(editor, text):
    editor.type(text)
    assert await editor.shown()
    client = editor.client
    for document in (
        editor.document(),
        editor.document("absent.rules"),
        types.TextDocumentIdentifier("untitled:1"),
    ):
        for position in (types.Position(0, 0), types.Position(99, 99)):
            await client.text_document_completion_async(types.CompletionParams(document, position))
            assert await client.text_document_hover_async(types.HoverParams(document, position)) is None
            assert not await client.text_document_definition_async(types.DefinitionParams(document, position))
        assert not await client.text_document_document_symbol_async(types.DocumentSymbolParams(document))


async def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr("superclub_dsl.frontends.cli.lsp.find_spec", lambda name: None)
    ran = cli("lsp")
    assert ran.status == 1 and 'pip install ".[editor]"' in ran.err


@pytest.mark.parametrize(("shutdown", "status"), [([{"id": 2, "method": "shutdown"}], 0), ([], 1)])
async def test_the_exit_status_says_whether_it_was_shut_down(shutdown, status):
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        *shutdown,
        {"method": "exit"},
    ]
    bodies = (json.dumps({"jsonrpc": "2.0"} | each) for each in messages)
    sent = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies).encode()
    ran = subprocess.run(
        [*COMMAND, "lsp"], input=sent, env=CONFIG.server_env, capture_output=True, timeout=60
    )
    assert (ran.returncode, ran.stderr) == (status, b"")
