//! The protocol's messages on standard input and output.

use std::io::{self, BufRead, Read as _};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use lsp_server::Message;

const HEADER_BYTES: u64 = 4 << 10;
/// Far more than the largest pattern file takes as JSON.
const MESSAGE_BYTES: u64 = 64 << 20;

/// The editor's messages, until its input ends or cannot be read.
pub(super) fn incoming() -> io::Result<Receiver<io::Result<Message>>> {
    let (sender, messages) = mpsc::sync_channel(1);
    thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(message) = read(&mut input).transpose() {
            let is_last = message.is_err();
            if sender.send(message).is_err() || is_last {
                return;
            }
        }
    })?;
    Ok(messages)
}

/// A failure to send shows as the end of the input.
pub(super) fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

/// The library would set aside as much memory as a header asks for, so the header is looked at first.
fn read(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    let (mut header, mut limited) = (String::new(), input.by_ref().take(HEADER_BYTES));
    while limited.read_line(&mut header)? > "\r\n".len() && header.ends_with("\r\n") {}
    if limited.limit() == 0 {
        return Err(io::Error::other(format!("a message's header is over {} KiB", HEADER_BYTES >> 10)));
    }
    let fields = header.lines().filter_map(|line| line.split_once(": "));
    let mut lengths = fields.filter(|(name, _)| name.eq_ignore_ascii_case("Content-Length"));
    if lengths.any(|(_, length)| length.parse().is_ok_and(|length: u64| length > MESSAGE_BYTES)) {
        return Err(io::Error::other(format!(
            "a message's Content-Length is over {} MiB",
            MESSAGE_BYTES >> 20
        )));
    }
    Message::read(&mut header.as_bytes().chain(input))
}
