//! Accepts connections, and speaks HTTP/1 on each.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::limits;
use super::routes::Site;

/// How long a refused client may go on sending.
const LINGER: Duration = Duration::from_secs(2);
/// After a failure to accept, such as a want of file descriptors.
const RESPITE: Duration = Duration::from_millis(50);

/// Serves until the process is ended.
pub(super) fn accept_all(listener: std::net::TcpListener, site: Site) -> io::Result<Infallible> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let (listener, site) = (TcpListener::from_std(listener)?, Arc::new(site));
        let room = Arc::new(Semaphore::new(limits::CONNECTIONS));
        loop {
            let place = room.clone().acquire_owned().await;
            let Ok((stream, _)) = listener.accept().await else {
                sleep(RESPITE).await;
                continue;
            };
            let site = site.clone();
            tokio::spawn(async move {
                // A broken connection concerns only its client.
                let _ = converse(stream, &site).await;
                drop(place);
            });
        }
    })
}

/// When the client goes, hyper drops the answer that is under way, and that stops its work.
async fn converse(mut stream: TcpStream, site: &Site) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let local = stream.local_addr()?.ip();
    let service =
        service_fn(|request| async move { Ok::<_, Infallible>(site.respond(request, local).await) });
    http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits::ARRIVAL)
        .max_buf_size(limits::BUFFER_BYTES)
        .serve_connection(TokioIo::new(&mut stream), service)
        .await
        .map_err(io::Error::other)?;
    timeout(LINGER, drain(&stream)).await?
}

/// Closing a socket with unread bytes resets it, and the client would lose the refusal of its large body.
async fn drain(stream: &TcpStream) -> io::Result<()> {
    let mut waste = vec![0; limits::BUFFER_BYTES];
    loop {
        tokio::task::yield_now().await;
        stream.readable().await?;
        match stream.try_read(&mut waste) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
            _ => {}
        }
    }
}
