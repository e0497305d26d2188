"""The language server: each of the protocol's messages, and what answers it."""

import logging
import os
import threading
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from superclub_dsl import ide
from superclub_dsl.base import RulesError
from superclub_dsl.frontends.lsp import shapes
from superclub_dsl.frontends.lsp.places import Snapshot, key_of
from superclub_dsl.frontends.lsp.session import Session
from superclub_dsl.ide import (
    Refusal,
    Replacement,
    hover_at,
    is_card_list,
    outline,
    rename,
    renameable,
    tidying,
)

_WATCHED = "**/*.{rules,csv,tsv,txt,xlsx,yaml,yml,json}"
_STACK_BYTES = 64 * 1024 * 1024  # a thread's own stack is small on macOS and Windows, and rules nest deeply

Answer = Callable[[Snapshot, str, Any], Any]


def serve() -> int:
    """The exit status."""
    if not os.environ.get("SUPERCLUB_DSL_DEBUG"):
        logging.getLogger("pygls").addHandler(logging.NullHandler())
    threading.stack_size(_STACK_BYTES)
    server, heard = create_server(), []
    # The protocol wants 1 for an `exit` with no `shutdown`. pygls raises that, and then swallows it.
    server.feature(types.SHUTDOWN)(lambda params: heard.append(types.SHUTDOWN))
    server.feature(types.EXIT)(lambda params: heard.append(types.EXIT))
    server.start_io()
    return int(heard == [types.EXIT])


def create_server() -> LanguageServer:
    # Whole texts, as pygls would apply partial changes by its own idea of where lines end.
    server = LanguageServer("superclub-dsl", version("superclub-dsl"), types.TextDocumentSyncKind.Full)
    session = Session(server)
    _follow_files(server, session)
    _answer_requests(server, session)
    return server


def _follow_files(server: LanguageServer, session: Session) -> None:
    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        session.disk_changed()
        if get_capability(
            server.client_capabilities, "workspace.did_change_watched_files.dynamic_registration"
        ):
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(_WATCHED)])
            watch = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([watch]))

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        session.typed(params.text_document.uri, params.text_document.text, pause=0)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        for change in params.content_changes[-1:]:
            session.typed(params.text_document.uri, change.text)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        session.closed(params.text_document.uri)

    for method in (
        types.TEXT_DOCUMENT_DID_SAVE,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS,
    ):
        server.feature(method)(lambda params: session.disk_changed())


def _answer_requests(server: LanguageServer, session: Session) -> None:
    def answers(method: str, options: object = None) -> Callable[[Answer], Answer]:
        def register(answer: Answer) -> Answer:
            server.feature(method, options)(lambda params: _guarded(session, answer, params))
            return answer

        return register

    def can(capability: str) -> Any:
        return get_capability(server.client_capabilities, f"text_document.{capability}")

    @answers(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[".", "("]))
    def complete(now: Snapshot, key: str, params: types.CompletionParams) -> list[types.CompletionItem]:
        snippets = bool(can("completion.completion_item.snippet_support"))
        found = ide.complete(now.project, key, now.offset(key, params.position))
        return list(shapes.items(now, key, found, snippets))

    @answers(types.TEXT_DOCUMENT_HOVER)
    def describe(now: Snapshot, key: str, params: types.HoverParams) -> types.Hover | None:
        markdown = types.MarkupKind.Markdown in (can("hover.content_format") or [])
        found = hover_at(now.project, key, now.offset(key, params.position))
        return (
            types.Hover(shapes.markup(found.meanings, markdown), now.range(key, found.span))
            if found
            else None
        )

    @answers(types.TEXT_DOCUMENT_DEFINITION)
    def definition(now: Snapshot, key: str, params: types.DefinitionParams) -> list[types.Location]:
        return [
            now.location(*each) for each in ide.definition(now.project, key, now.offset(key, params.position))
        ]

    @answers(types.TEXT_DOCUMENT_REFERENCES)
    def references(now: Snapshot, key: str, params: types.ReferenceParams) -> list[types.Location]:
        found = ide.references(
            now.project, key, now.offset(key, params.position), params.context.include_declaration
        )
        return [now.location(*each) for each in found]

    @answers(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare_rename(now: Snapshot, key: str, params: types.PrepareRenameParams) -> types.Range:
        return now.range(key, renameable(now.project, key, now.offset(key, params.position))[0].span)

    @answers(types.TEXT_DOCUMENT_RENAME)
    def rename_name(now: Snapshot, key: str, params: types.RenameParams) -> types.WorkspaceEdit:
        found = rename(now.project, key, now.offset(key, params.position), params.new_name)
        for file in found.workbooks:  # an editor can change only text
            raise Refusal(
                f"That name is used in {file}. Rename it in the workshop, which can edit a workbook."
            )
        return types.WorkspaceEdit(
            {now.uri(file): _edits(now, file, each) for file, each in found.edits.items()}
        )

    @answers(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def symbols(now: Snapshot, key: str, params: types.DocumentSymbolParams) -> object:
        entries = [shapes.symbol(now, key, each) for each in outline(now.project.source(key))]
        nests = can("document_symbol.hierarchical_document_symbol_support")
        return entries if nests else list(shapes.flattened(now.uri(key), entries))

    answers(types.TEXT_DOCUMENT_FORMATTING)(
        lambda now, key, params: _edits(now, key, tidying(now.project, key))
    )


def _edits(now: Snapshot, key: str, edits: list[Replacement]) -> list[types.TextEdit]:
    newline = "\r\n" if key in now.documents and "\r\n" in now.documents[key].text else "\n"
    return [types.TextEdit(now.range(key, span), text.replace("\n", newline)) for span, text in edits]


def _guarded(session: Session, answer: Answer, params: Any) -> Any:
    try:
        key = key_of(params.text_document.uri)
        return None if is_card_list(key) else answer(session.snapshot(), key, params)
    except RulesError as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed.value) from None
    except Exception as error:
        session.report(error)
        return None
