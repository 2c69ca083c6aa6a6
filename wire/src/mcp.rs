//! Serves tools by the Model Context Protocol, on standard input and output.

use std::io;
use std::pin::Pin;

use rmcp::model::{
    self, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities, ServerConfig,
    ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt as _};
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

/// A JSON object.
pub type Object = serde_json::Map<String, Value>;
/// Takes how many steps of a call are done, and how many there are.
pub type Progress = UnboundedSender<(usize, usize)>;
/// A call under way. It gives the answer, or what to tell the model of its error. To cancel it, it is dropped.
pub type Work = Pin<Box<dyn Future<Output = Result<Value, String>> + Send>>;

/// A tool that changes nothing, and asks nobody else.
pub struct Tool {
    /// What a call names.
    pub name: &'static str,
    /// For the model.
    pub description: String,
    /// The JSON Schema of its arguments.
    pub schema: Object,
    /// Starts a call.
    pub call: Box<dyn Fn(Object, Progress) -> Work + Send + Sync>,
}

/// What a client is offered.
pub struct Server {
    /// The program's.
    pub name: &'static str,
    /// The program's.
    pub version: &'static str,
    /// For the model, about all of the tools.
    pub instructions: &'static str,
    /// In the order in which they are listed.
    pub tools: Vec<Tool>,
}

/// Serves on this thread until the input ends.
///
/// # Errors
/// When it cannot start, or the input is not of the protocol.
pub fn serve(server: Server) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        match Handler(server).serve(rmcp::transport::stdio()).await {
            Ok(running) => running.waiting().await.map(drop).map_err(io::Error::other),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(io::Error::other(error)),
        }
    });
    // A read of standard input cannot be cancelled.
    runtime.shutdown_background();
    outcome
}

struct Handler(Server);

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(self.0.name, self.0.version))
            .with_instructions(self.0.instructions)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let listed = |tool: &Tool| {
            model::Tool::new(tool.name, tool.description.clone(), tool.schema.clone())
                .with_annotations(ToolAnnotations::new().read_only(true).open_world(false))
        };
        Ok(ListToolsResult::with_all_items(self.0.tools.iter().map(listed).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = self.0.tools.iter().find(|tool| tool.name == request.name) else {
            let names: Vec<_> = self.0.tools.iter().map(|tool| tool.name).collect();
            let message = format!("there is no such tool; call one of {}", names.join(", "));
            return Err(ErrorData::invalid_params(message, None));
        };
        let (progress, mut steps) = unbounded_channel();
        let mut work = (tool.call)(request.arguments.unwrap_or_default(), progress);
        let answer = loop {
            tokio::select! {
                biased;
                () = context.ct.cancelled() => break Err("the call was cancelled".to_owned()),
                Some((done, total)) = steps.recv() => tell_progress(&context, done, total).await,
                answer = &mut work => break answer,
            }
        };
        let refusal = |message| CallToolResult::error(vec![ContentBlock::text(message)]);
        Ok(answer.map_or_else(refusal, CallToolResult::structured).into())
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
