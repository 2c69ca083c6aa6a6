//! `wherefore serve`, called over loopback. tests/browser has the tests of the app.

mod answers;
mod app;
mod load;
mod refusals;
mod training;

use std::io::{BufRead as _, BufReader, Read as _, Write as _};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::Value;

use crate::support::Process;

/// Far longer than any answer takes: it only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);
/// A level middlegame, in which a search for mate goes on until it is stopped.
const ENDLESS: &str = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9";

struct Server {
    process: Process,
    address: String,
}

struct Response {
    status: u16,
    /// In lower case.
    head: String,
    body: String,
}

impl Response {
    fn read(stream: &TcpStream) -> Self {
        let (mut reader, mut head, mut body) = (BufReader::new(stream), String::new(), String::new());
        while !head.ends_with("\r\n\r\n") {
            assert!(reader.read_line(&mut head).unwrap() > 0, "the response ends after {head:?}");
        }
        reader.read_to_string(&mut body).unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.to_lowercase(), body }
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.body).expect(&self.body)
    }
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let mut process = Process::start(&[&["serve", "--port=0"], flags].concat());
        let address = process.line().split('/').nth(2).unwrap().to_owned();
        Self { process, address }
    }

    fn post(&self, endpoint: &str, body: &Value) -> Response {
        post(&self.address, endpoint, body)
    }

    #[track_caller]
    fn answer(&self, endpoint: &str, body: &Value) -> Value {
        let response = self.post(endpoint, body);
        assert_eq!(response.status, 200, "{}", response.body);
        response.json()
    }

    /// `head` is the request's line, and any headers.
    fn call(&self, head: &str, body: &[u8]) -> Response {
        Response::read(&send(&self.address, head, body))
    }

    fn wait_for_requests(&self, count: u64) {
        let pause = Duration::from_millis(10);
        let is_reached = (0..PATIENCE.as_millis() / pause.as_millis()).any(|_| {
            std::thread::sleep(pause);
            self.call("GET /api/status HTTP/1.1", b"").json()["requests"] == count
        });
        assert!(is_reached, "the server never had {count} requests");
    }
}

fn send(address: &str, head: &str, body: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut head = format!("{head}\r\nConnection: close\r\n");
    if !head.contains("Host:") {
        head += &format!("Host: {address}\r\n");
    }
    if !head.contains("chunked") {
        head += &format!("Content-Length: {}\r\n", body.len());
    }
    stream.write_all(&[head.as_bytes(), b"\r\n", body].concat()).unwrap();
    stream
}

fn post(address: &str, endpoint: &str, body: &Value) -> Response {
    Response::read(&send(address, &format!("POST /api/{endpoint} HTTP/1.1"), body.to_string().as_bytes()))
}

/// A result without the one field that differs from run to run.
fn untimed(mut result: Value) -> Value {
    result.as_object_mut().unwrap().remove("micros");
    result
}
