//! `wherefore lsp`: a language server for pattern files, on standard input and output.

mod built_in;
mod faults;
mod names;
mod project;
mod reference;
mod text;

use gen_lsp_types as lsp;
use lsp::{LspNotificationMethod as Told, LspRequestMethod as Asked, Notification as _};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::json;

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
struct NotSpoken(String);

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let loaded =
        PatternArgs { patterns: args.patterns.clone(), without: Vec::new(), no_built_in: args.no_built_in };
    // A mistyped path fails here, where the editor's log will show it.
    loaded.files()?;
    let (connection, threads) = Connection::stdio();
    let broken = |error: &dyn std::error::Error| Failure::unusable(NotSpoken(error.to_string()));
    let served = serve(&connection, Project::new(loaded));
    drop(connection);
    match served {
        // The reader may still be waiting for input, so it is not joined.
        Err(error) if !error.channel_is_disconnected() => Err(broken(&error)),
        served => threads.join().map_err(|error| broken(&error)).map(|()| served.unwrap_or(Status::Faults)),
    }
}

/// The protocol asks for status 1 where the editor leaves without a `shutdown`.
fn serve(connection: &Connection, mut project: Project) -> Result<Status, lsp_server::ProtocolError> {
    let (id, _) = connection.initialize_start()?;
    let server_info = Some(lsp::ServerInfo::new("wherefore".into(), Some(env!("CARGO_PKG_VERSION").into())));
    connection
        .initialize_finish(id, json!(lsp::InitializeResult { capabilities: capabilities(), server_info }))?;
    // A failure to send shows as the end of the input.
    let send = |message: Message| drop(connection.sender.send(message));
    let publish = |params: lsp::PublishDiagnosticsParams| {
        send(Notification::new(lsp::PublishDiagnosticsNotification::METHOD.to_string(), params).into());
    };
    let mut is_stale = false;
    loop {
        // Checking waits until the editor has nothing more to say, so that it never falls behind the typing.
        let message = match connection.receiver.try_recv() {
            Ok(message) => message,
            Err(_) => {
                if std::mem::take(&mut is_stale) {
                    project.open().map(|document| faults::of(&project, document)).for_each(publish);
                }
                let Ok(message) = connection.receiver.recv() else { return Ok(Status::Faults) };
                message
            }
        };
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(Status::Success),
            Message::Request(request) => send(answer(&project, request).into()),
            Message::Notification(told) if Told::from(told.method.as_str()) == Told::Exit => {
                return Ok(Status::Faults);
            }
            Message::Notification(told) => match hear(&mut project, &told, publish) {
                Ok(has_changed) => is_stale |= has_changed,
                Err(error) => Severity::Warning.print(format_args!("cannot read {}: {error}", told.method)),
            },
            Message::Response(_) => {}
        }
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
