//! Serves an axum router as `axum::serve` does, but within limits that it has no setting for.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::Listener;
use axum::{Router, http::Request};
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;

/// For a request's head to arrive.
pub(super) const ARRIVAL: Duration = Duration::from_secs(10);
/// Further ones wait to be accepted.
const CONNECTIONS: usize = 512;
/// A connection stops buffering at about this size, which also bounds the head of a request.
const BUFFER_BYTES: usize = 32 << 10;
/// How long a refused client may go on sending.
const LINGER: Duration = Duration::from_secs(2);

/// The address at which a request arrived, which is among its extensions.
#[derive(Clone, Copy, Debug)]
pub(super) struct LocalAddress(pub(super) IpAddr);

/// Serves on this thread until the process is ended.
pub(super) fn serve(listener: std::net::TcpListener, router: Router) -> io::Result<std::convert::Infallible> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let (mut listener, room) = (TcpListener::from_std(listener)?, Arc::new(Semaphore::new(CONNECTIONS)));
        loop {
            let place = room.clone().acquire_owned().await;
            let conversation = converse(Listener::accept(&mut listener).await.0, router.clone());
            // A broken connection concerns only its client.
            tokio::spawn(async { drop((conversation.await, place)) });
        }
    })
}

/// When the client goes, hyper drops the answer that is under way, and that stops its work.
async fn converse(mut stream: TcpStream, router: Router) -> io::Result<u64> {
    stream.set_nodelay(true)?;
    let (local, router) = (LocalAddress(stream.local_addr()?.ip()), TowerToHyperService::new(router));
    let service = service_fn(|mut request: Request<_>| {
        request.extensions_mut().insert(local);
        router.call(request)
    });
    http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(ARRIVAL)
        .max_buf_size(BUFFER_BYTES)
        .serve_connection(TokioIo::new(&mut stream), service)
        .await
        .map_err(io::Error::other)?;
    // Closing a socket with unread bytes resets it, and the client would lose the refusal of its large body.
    timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await?
}
