//! Answers a request with no socket and no thread, for the fuzzer.

use std::net::Ipv4Addr;
use std::time::Duration;

use axum::http::header::{HOST, HeaderMap, HeaderValue, ORIGIN};

use super::assets;
use super::guard::Guard;
use crate::Patterns;
use crate::api::{Api, Limits, Watch};

/// The bytes are a line each for the path, the Host and the Origin, and then the body. True if it was answered.
pub(in crate::cli) fn rehearse(bytes: &[u8]) -> bool {
    thread_local! {
        static API: Api = Api::new(Patterns::builder(), || Duration::ZERO)
            .expect("the built-in patterns compile")
            .with_limits(Limits { nodes: 200, time: Duration::MAX });
    }
    let mut parts = bytes.splitn(4, |&byte| byte == b'\n');
    let path = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let given = [HOST, ORIGIN].into_iter().zip(parts.by_ref()).filter(|(_, value)| !value.is_empty());
    let headers: HeaderMap =
        given.filter_map(|(name, value)| Some((name, HeaderValue::from_bytes(value).ok()?))).collect();
    if Guard::default().admit(&headers, Ipv4Addr::LOCALHOST.into()).is_err() {
        return false;
    }
    let Some(Ok(call)) = path.strip_prefix("/api/").map(str::parse) else {
        return assets::all().any(|(address, ..)| address == path);
    };
    let watch = Watch::default().progress(|done, total| assert!(done <= total));
    let answer = API.with(Api::clone).answer(call, parts.next().unwrap_or_default(), &watch);
    let (is_answered, json) = (answer.is_ok(), answer.unwrap_or_else(|problem| problem.json()));
    assert!(serde_json::from_str::<serde_json::Value>(&json).is_ok_and(|value| value.is_object()));
    is_answered
}

#[cfg(test)]
mod tests {
    use super::rehearse;

    /// A seed that is refused would leave the fuzzer outside its endpoint.
    #[test]
    fn every_seed_is_answered_unless_it_is_cut_short() {
        for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/seeds/request")).unwrap() {
            let path = entry.unwrap().path();
            let seed = std::fs::read(&path).unwrap();
            assert!(rehearse(&seed), "{}", path.display());
            assert!(!seed.ends_with(b"}\n") || !rehearse(&seed[..seed.len() - 2]), "{}", path.display());
        }
    }
}
