//! Serves tools by the Model Context Protocol, on standard input and output.

use std::io;

use rmcp::model::{
    self, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities, ServerConfig,
    ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt as _};
use serde_json::Value;

use super::answers;
use super::tools::{INSTRUCTIONS, Object, Offer, TOOLS};
use crate::cli::workers::{Event, Workers};

/// Serves on this thread until the input ends.
pub(super) fn serve(workers: Workers) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        match Handler(workers).serve(rmcp::transport::stdio()).await {
            Ok(running) => running.waiting().await.map(drop).map_err(io::Error::other),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(io::Error::other(error)),
        }
    });
    // A read of standard input cannot be cancelled.
    runtime.shutdown_background();
    outcome
}

struct Handler(Workers);

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("wherefore", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let listed = |tool: &Offer| {
            model::Tool::new(tool.name, tool.description(), tool.schema())
                .with_annotations(ToolAnnotations::new().read_only(true).open_world(false))
        };
        Ok(ListToolsResult::with_all_items(TOOLS.iter().map(listed).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = TOOLS.iter().find(|tool| tool.name == request.name) else {
            let names: Vec<_> = TOOLS.iter().map(|tool| tool.name).collect();
            let message = format!("there is no such tool; call one of {}", names.join(", "));
            return Err(ErrorData::invalid_params(message, None));
        };
        let answer = tokio::select! {
            biased;
            () = context.ct.cancelled() => Err("the call was cancelled".to_owned()),
            answer = self.answer(tool, request.arguments.unwrap_or_default(), &context) => answer,
        };
        let refusal = |message| CallToolResult::error(vec![ContentBlock::text(message)]);
        Ok(answer.map_or_else(refusal, CallToolResult::structured).into())
    }
}

impl Handler {
    /// The answer, or what to tell the model of its error. To drop it stops the work.
    async fn answer(
        &self,
        offer: &Offer,
        arguments: Object,
        context: &RequestContext<RoleServer>,
    ) -> Result<Value, String> {
        let call = offer.call.parse().expect("each tool names a call of the API");
        let mut ticket = self.0.submit(call, offer.request(arguments)?.to_string().into(), None);
        loop {
            match ticket.next().await {
                Event::Progress { done, total } => tell_progress(context, done, total).await,
                Event::Done(json) => {
                    let answer = serde_json::from_str(&json.map_err(|cause| cause.to_string())?);
                    return answer.map(answers::for_model).map_err(|error| error.to_string());
                }
            }
        }
    }
}

async fn tell_progress(context: &RequestContext<RoleServer>, done: usize, total: usize) {
    if let Some(token) = context.meta.get_progress_token() {
        let mut note = ProgressNotificationParam::new(token, done as f64);
        note.total = Some(total as f64);
        // A client that has gone cancels the call.
        let _ = context.peer.notify_progress(note).await;
    }
}
