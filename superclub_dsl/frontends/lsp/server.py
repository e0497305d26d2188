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

from superclub_dsl.app.ide import completion, hover, navigation, outline, rename
from superclub_dsl.app.ide.project import Project, Refusal, is_card_list, key_of
from superclub_dsl.app.rulesets.loading import allow_deep_rules
from superclub_dsl.base.diagnostics import RulesError, Source
from superclub_dsl.frontends.lsp.session import Session
from superclub_dsl.syntax.formatter import format_text

_WATCHED = "**/*.{rules,csv,tsv,txt,xlsx,yaml,yml,json}"
_STACK_BYTES = 64 * 1024 * 1024  # a thread's own stack is small on macOS and Windows, and rules nest deeply

Answer = Callable[[Project, str, Any], Any]


def serve() -> int:
    """The exit status."""
    if not os.environ.get("SUPERCLUB_DSL_DEBUG"):
        logging.getLogger("pygls").addHandler(logging.NullHandler())
    allow_deep_rules()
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
    def complete(project: Project, key: str, params: types.CompletionParams) -> list[types.CompletionItem]:
        snippets = bool(can("completion.completion_item.snippet_support"))
        return completion.complete(project, key, project.page(key).offset(params.position), snippets)

    @answers(types.TEXT_DOCUMENT_HOVER)
    def describe(project: Project, key: str, params: types.HoverParams) -> types.Hover | None:
        markdown = types.MarkupKind.Markdown in (can("hover.content_format") or [])
        return hover.hover(project, key, project.page(key).offset(params.position), markdown)

    @answers(types.TEXT_DOCUMENT_DEFINITION)
    def definition(project: Project, key: str, params: types.DefinitionParams) -> list[types.Location]:
        return navigation.definition(project, key, project.page(key).offset(params.position))

    @answers(types.TEXT_DOCUMENT_REFERENCES)
    def references(project: Project, key: str, params: types.ReferenceParams) -> list[types.Location]:
        offset = project.page(key).offset(params.position)
        return navigation.references(project, key, offset, params.context.include_declaration)

    @answers(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare_rename(project: Project, key: str, params: types.PrepareRenameParams) -> types.Range:
        page = project.page(key)
        return page.range(rename.renameable(project, key, page.offset(params.position))[0].span)

    @answers(types.TEXT_DOCUMENT_RENAME)
    def rename_name(project: Project, key: str, params: types.RenameParams) -> types.WorkspaceEdit:
        return rename.rename(project, key, project.page(key).offset(params.position), params.new_name)

    @answers(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def symbols(project: Project, key: str, params: types.DocumentSymbolParams) -> object:
        entries = outline.outline(key, project.page(key))
        nests = can("document_symbol.hierarchical_document_symbol_support")
        return entries if nests else outline.flattened(project.uri(key), entries)

    answers(types.TEXT_DOCUMENT_FORMATTING)(_format)


def _format(project: Project, key: str, params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    """A file with a syntax error is left alone; that error is on show already."""
    page = project.page(key)
    try:
        text = format_text(Source(key, page.text))
    except RulesError:
        return []
    if text == page.text:
        return []
    if key in project.documents and project.documents[key].crlf:
        text = text.replace("\n", "\r\n")
    return [types.TextEdit(page.range((0, len(page.text))), text)]


def _guarded(session: Session, answer: Answer, params: Any) -> Any:
    try:
        key = key_of(params.text_document.uri)
        # A new project, since not every editor says when files on disk change.
        return None if is_card_list(key) else answer(session.project.edited({}), key, params)
    except Refusal as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed.value) from None
    except Exception as error:
        session.report(error)
        return None
