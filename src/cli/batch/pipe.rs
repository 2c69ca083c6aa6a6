//! Reads a pipe so that a wait for its writer can be called off.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::input::Bytes;

/// As much as a pipe holds.
const BLOCK_BYTES: usize = 64 << 10;
/// How soon a wait notices the flag.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Ends early if the flag is set while it waits. A signal alone would not do that: the read is restarted.
pub(crate) struct Pipe {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
    stop: Arc<AtomicBool>,
}

impl Pipe {
    pub(crate) fn new(mut bytes: Bytes<'static>, stop: Arc<AtomicBool>) -> io::Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; BLOCK_BYTES];
            loop {
                let block = bytes.read(&mut buffer).map(|length| buffer[..length].to_vec());
                if block.as_ref().is_ok_and(Vec::is_empty) || sender.send(block).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self { blocks, block: Cursor::default(), stop })
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.block.position() == self.block.get_ref().len() as u64 {
            match self.blocks.recv_timeout(POLL_INTERVAL) {
                Ok(block) => self.block = Cursor::new(block?),
                Err(RecvTimeoutError::Timeout) if !self.stop.load(Ordering::Relaxed) => {}
                Err(_) => return Ok(0),
            }
        }
        self.block.read(buffer)
    }
}
