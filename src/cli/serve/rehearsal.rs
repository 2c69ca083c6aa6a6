//! Answers a request with no socket and no thread, for the fuzzer.

use std::net::Ipv4Addr;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use hyper::header::{HOST, HeaderMap, HeaderValue, ORIGIN};

use super::api::{Client, Endpoint, Knowledge, Worker};
use super::assets;
use super::guard::Guard;
use super::limits::Limits;
use crate::Patterns;
use crate::cli::engine::Engines;

struct Patient;

impl Client for Patient {
    fn has_gone(&self) -> bool {
        false
    }

    fn tell_progress(&self, done: usize, total: usize) {
        assert!(done <= total);
    }
}

/// The bytes are a line each for the path, the Host and the Origin, and then the body. True if it was answered.
pub(in crate::cli) fn rehearse(bytes: &[u8]) -> bool {
    static KNOWLEDGE: LazyLock<Knowledge> = LazyLock::new(|| {
        let limits = Limits { nodes: 200, time: Duration::MAX, requests: 1 };
        Knowledge::new(Patterns::builder(), Engines::default(), limits)
            .expect("the built-in patterns compile")
    });
    let mut parts = bytes.splitn(4, |&byte| byte == b'\n');
    let path = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let given = [HOST, ORIGIN].into_iter().zip(parts.by_ref()).filter(|(_, value)| !value.is_empty());
    let headers: HeaderMap =
        given.filter_map(|(name, value)| Some((name, HeaderValue::from_bytes(value).ok()?))).collect();
    let answer = Guard::default().admit(&headers, Ipv4Addr::LOCALHOST.into()).and_then(|_| {
        let answer = |endpoint| {
            Worker::new(&KNOWLEDGE).answer(endpoint, parts.next().unwrap_or_default(), Arc::new(Patient))
        };
        Endpoint::at(&path).map(answer).transpose()
    });
    let (is_answered, json) = match answer {
        Ok(None) => return assets::at(&path).is_some(),
        Ok(Some(json)) => (true, json),
        Err(problem) => (false, problem.json()),
    };
    assert!(serde_json::from_slice::<serde_json::Value>(&json).is_ok_and(|value| value.is_object()));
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
