//! `wherefore lsp`: a language server for pattern files, on standard input and output.

mod built_in;
mod faults;
mod names;
mod project;
mod text;
mod wire;

use std::io;
use std::sync::mpsc::Receiver;

use gen_lsp_types as lsp;
use lsp::{LspNotificationMethod as Told, LspRequestMethod as Asked, Notification as _};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;

use self::names::Lookup;
use self::project::Project;
use self::text::Lines;
use super::failure::{Failure, Severity, Status};
use super::knowledge::PatternArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
An editor starts this command. It checks each open file as `patterns check` and `patterns test` would.

Examples:
  wherefore lsp
  wherefore lsp --patterns my-rules/      for files that use each other's names")]
pub(super) struct Args {
    /// Also load this file or folder, for names that the open files use; may repeat
    #[arg(long, value_name = "PATH")]
    patterns: Vec<std::path::PathBuf>,
    /// Leave out the built-in pattern files, to work on an edited copy of them
    #[arg(long)]
    no_built_in: bool,
    /// Some editors add this flag. There is no other way to talk.
    #[arg(long, hide = true)]
    stdio: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}; this command speaks the Language Server Protocol, and is for an editor to start")]
struct NotSpoken(io::Error);

/// Where a session stands in the protocol's life cycle.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Uninitialized,
    Serving,
    ShutDown,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let loaded =
        PatternArgs { patterns: args.patterns.clone(), without: Vec::new(), no_built_in: args.no_built_in };
    // A mistyped path fails here, where the editor's log will show it.
    loaded.files()?;
    let messages = wire::incoming().map_err(Failure::Spawn)?;
    let stage =
        serve(&messages, Project::new(loaded)).map_err(|error| Failure::unusable(NotSpoken(error)))?;
    // The protocol asks for status 1 where the editor leaves without a `shutdown`.
    Ok(if stage == Stage::ShutDown { Status::Success } else { Status::Faults })
}

/// Serves until the editor leaves, and gives the stage at which it did.
fn serve(messages: &Receiver<io::Result<Message>>, mut project: Project) -> io::Result<Stage> {
    let publish = |params: lsp::PublishDiagnosticsParams| {
        wire::send(Notification::new(lsp::PublishDiagnosticsNotification::METHOD.to_string(), params));
    };
    let (mut stage, mut is_stale) = (Stage::Uninitialized, false);
    loop {
        // Checking waits until the editor has nothing more to say, so that it never falls behind the typing.
        let message = match messages.try_recv() {
            Ok(message) => message,
            Err(_) => {
                if std::mem::take(&mut is_stale) && stage == Stage::Serving {
                    project.open().map(|document| faults::of(&project, document)).for_each(publish);
                }
                let Ok(message) = messages.recv() else { return Ok(stage) };
                message
            }
        };
        match message? {
            Message::Request(request) => wire::send(stage.respond(&project, request)),
            Message::Notification(told) if Told::from(told.method.as_str()) == Told::Exit => {
                return Ok(stage);
            }
            Message::Notification(told) if stage == Stage::Serving => {
                match hear(&mut project, &told, publish) {
                    Ok(has_changed) => is_stale |= has_changed,
                    Err(error) => {
                        Severity::Warning.print(format_args!("cannot read {}: {error}", told.method))
                    }
                }
            }
            Message::Notification(_) | Message::Response(_) => {}
        }
    }
}

impl Stage {
    /// Answers a request, and moves on to the next stage if it asks for that.
    fn respond(&mut self, project: &Project, request: Request) -> Response {
        let (code, refusal) = match (*self, Asked::from(request.method.as_str())) {
            (Self::Uninitialized, Asked::Initialize) => {
                *self = Self::Serving;
                let info = lsp::ServerInfo::new("wherefore".into(), Some(env!("CARGO_PKG_VERSION").into()));
                let result = lsp::InitializeResult { capabilities: capabilities(), server_info: Some(info) };
                return Response::new_ok(request.id, result);
            }
            (Self::Serving, Asked::Shutdown) => {
                *self = Self::ShutDown;
                return Response::new_ok(request.id, ());
            }
            (Self::Serving, Asked::Initialize) => (ErrorCode::InvalidRequest, "`initialize` came already"),
            (Self::Serving, _) => return answer(project, request),
            (Self::Uninitialized, _) => (ErrorCode::ServerNotInitialized, "`initialize` must come first"),
            (Self::ShutDown, _) => (ErrorCode::InvalidRequest, "only `exit` may follow `shutdown`"),
        };
        Response::new_err(request.id, code as i32, refusal.to_owned())
    }
}

fn capabilities() -> lsp::ServerCapabilities {
    let sync = lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let completion =
        lsp::CompletionOptions { trigger_characters: Some(vec![".".into()]), ..Default::default() };
    lsp::ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(completion),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        document_formatting_provider: Some(true.into()),
        ..Default::default()
    }
}

/// Takes in a notification, and tells whether any file may have changed.
fn hear(
    project: &mut Project,
    told: &Notification,
    publish: impl Fn(lsp::PublishDiagnosticsParams),
) -> serde_json::Result<bool> {
    fn read<P: DeserializeOwned>(told: &Notification) -> serde_json::Result<P> {
        P::deserialize(&told.params)
    }
    match Told::from(told.method.as_str()) {
        Told::TextDocumentDidOpen => project.add(read::<lsp::DidOpenTextDocumentParams>(told)?.text_document),
        Told::TextDocumentDidChange => project.change(read(told)?),
        Told::TextDocumentDidClose => {
            let uri = read::<lsp::DidCloseTextDocumentParams>(told)?.text_document.uri;
            project.close(&uri);
            publish(lsp::PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() });
        }
        Told::TextDocumentDidSave => {}
        _ => return Ok(false),
    }
    Ok(true)
}

fn answer(project: &Project, request: Request) -> Response {
    let lookup = |at: lsp::TextDocumentPositionParams| Lookup::new(project, &at);
    match Asked::from(request.method.as_str()) {
        Asked::TextDocumentHover => {
            reply::<lsp::HoverRequest>(&request, |asked| lookup(asked.text_document_position_params)?.hover())
        }
        Asked::TextDocumentCompletion => reply::<lsp::CompletionRequest>(&request, |asked| {
            Some(lookup(asked.text_document_position_params)?.completions().into())
        }),
        Asked::TextDocumentDefinition => reply::<lsp::DefinitionRequest>(&request, |asked| {
            Some(lsp::Definition::from(lookup(asked.text_document_position_params)?.definitions()).into())
        }),
        Asked::TextDocumentFormatting => reply::<lsp::DocumentFormattingRequest>(&request, |asked| {
            formatting(&project.document(&asked.text_document.uri)?.text)
        }),
        _ => {
            let message = format!("wherefore does not offer {}", request.method);
            Response::new_err(request.id, ErrorCode::MethodNotFound as i32, message)
        }
    }
}

fn reply<R: lsp::Request>(request: &Request, answer: impl FnOnce(R::Params) -> R::Result) -> Response {
    match serde::Deserialize::deserialize(&request.params) {
        Ok(params) => Response::new_ok(request.id.clone(), answer(params)),
        Err(error) => {
            Response::new_err(request.id.clone(), ErrorCode::InvalidParams as i32, error.to_string())
        }
    }
}

/// A file with a syntax error is left as it is. The error is on show already.
fn formatting(text: &str) -> Option<Vec<lsp::TextEdit>> {
    let new_text = crate::lang::format::format(text).ok()?;
    let range = Lines::new(text).range(0..text.len());
    Some(Vec::from_iter((new_text != text).then_some(lsp::TextEdit { range, new_text })))
}
