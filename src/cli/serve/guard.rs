//! Keeps other sites' pages from using the server through their visitor's browser.

use std::net::IpAddr;
use std::sync::Arc;

use super::connections::LocalAddress;
use axum::Extension;
use axum::extract::{Request, State};
use axum::http::Method;
use axum::http::header::{CONTENT_TYPE, HOST, HeaderMap, HeaderValue, ORIGIN};
use axum::http::uri::{Authority, Uri};
use axum::middleware::Next;
use axum::response::Response;
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::problem::Problem;

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct Guard {
    /// Also answer to this host name, as behind a proxy; may repeat
    #[arg(long = "allow-host", value_name = "NAME")]
    hosts: Vec<Authority>,
    /// Let pages from this origin call the API, such as `https://example.org`; may repeat
    #[arg(long = "allow-origin", value_name = "ORIGIN", value_parser = parse_origin)]
    origins: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("give a scheme and a host, such as https://example.org")]
struct BadOrigin;

/// The origin as a browser sends it, which is without the scheme's own port.
fn parse_origin(text: &str) -> Result<String, BadOrigin> {
    let uri: Uri = text.parse().map_err(|_| BadOrigin)?;
    let (scheme, host) = uri.scheme().zip(uri.authority()).filter(|_| uri.path() == "/").ok_or(BadOrigin)?;
    Ok(match (scheme.as_str(), host.port_u16()) {
        ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{}", host.host()),
        _ => format!("{scheme}://{host}"),
    })
}

fn text(value: &HeaderValue) -> &str {
    value.to_str().unwrap_or_default()
}

/// CORS alone would only keep the answer from a stranger's page, after the work was done.
pub(super) async fn check(
    State(guard): State<Arc<Guard>>,
    Extension(LocalAddress(local)): Extension<LocalAddress>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    guard.admit(request.headers(), local)?;
    Ok(next.run(request).await)
}

impl Guard {
    /// Lets the pages of the allowed origins read the answers.
    pub(super) fn cors(&self) -> CorsLayer {
        let guard = self.clone();
        let origins = AllowOrigin::predicate(move |origin, _| guard.is_guest(origin));
        CorsLayer::new()
            .allow_origin(origins)
            .allow_methods([Method::GET, Method::POST])
            .allow_headers([CONTENT_TYPE])
    }

    fn is_guest(&self, origin: &HeaderValue) -> bool {
        self.origins.iter().any(|allowed| allowed.eq_ignore_ascii_case(text(origin)))
    }

    /// Admits a request that arrived at the address `local`.
    pub(super) fn admit(&self, headers: &HeaderMap, local: IpAddr) -> Result<(), Problem> {
        let host = headers.get(HOST).map_or("", text);
        if !host.parse().is_ok_and(|host| self.is_ours(&host, local)) {
            return Err(Problem::ForeignHost(host.into()));
        }
        let Some(origin) = headers.get(ORIGIN) else { return Ok(()) };
        let is_own = |(_, site): (&str, &str)| site.eq_ignore_ascii_case(host);
        if text(origin).split_once("://").is_some_and(is_own) || self.is_guest(origin) {
            Ok(())
        } else {
            Err(Problem::ForeignOrigin(text(origin).into()))
        }
    }

    /// Any other name could be one that a stranger has pointed at this machine. The port may be a tunnel's.
    fn is_ours(&self, host: &Authority, local: IpAddr) -> bool {
        let mut names = self.hosts.iter().map(Authority::host).chain(["localhost"]);
        let address = host.host().trim_matches(['[', ']']).parse::<IpAddr>();
        names.any(|name| name.eq_ignore_ascii_case(host.host()))
            || address.is_ok_and(|address| address.is_loopback() || address == local.to_canonical())
    }
}
