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

/// Ends early once the flag is set, even while it waits. A signal alone would not do that: the read is restarted.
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
            if self.stop.load(Ordering::Relaxed) {
                return Ok(0);
            }
            match self.blocks.recv_timeout(POLL_INTERVAL) {
                Ok(block) => self.block = Cursor::new(block?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            }
        }
        self.block.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_that_never_pauses_ends_when_the_flag_is_set() {
        let stop = Arc::<AtomicBool>::default();
        let mut pipe = Pipe::new(Box::new(io::repeat(b'\n')), stop.clone()).unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        stop.store(true, Ordering::Relaxed);
        let rest = io::copy(&mut pipe.take(10 * BLOCK_BYTES as u64), &mut io::sink()).unwrap();
        assert_eq!(rest, BLOCK_BYTES as u64 - 1);
    }
}
