//! Unpacks zstd, and names the other kinds of packed file.

use std::io::{self, Cursor, Read};

use super::error::Unreadable;

pub(crate) type Bytes<'b> = Box<dyn Read + Send + 'b>;

pub(super) fn unpack(bytes: Bytes<'_>) -> Result<Bytes<'_>, Unreadable> {
    let (start, bytes) = peek(bytes)?;
    #[cfg(feature = "zstd")]
    let (start, bytes) =
        if packing(&start) == Some("zstd") { peek(zstandard::decoder(bytes)?)? } else { (start, bytes) };
    packing(&start).map_or(Ok(bytes), |kind| Err(Unreadable::Packed(kind)))
}

/// The first four bytes, and a reader that still starts with them.
fn peek(mut bytes: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    let mut start = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

/// Whether these bytes would be unpacked.
pub(crate) fn is_zstd(bytes: &[u8]) -> bool {
    bytes.get(..4).and_then(packing) == Some("zstd")
}

fn packing(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        // pzstd, which packs the Lichess database, starts with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => "zstd",
        [0x1f, 0x8b, ..] => "gzip",
        [b'B', b'Z', b'h', b'1'..=b'9'] => "bzip2",
        [0xfd, b'7', b'z', b'X'] => "xz",
        [b'7', b'z', 0xbc, 0xaf] => "7z",
        [b'P', b'K', 3, 4] => "zip or spreadsheet",
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => "UTF-32",
        _ => return None,
    })
}

#[cfg(feature = "zstd")]
mod zstandard {
    use std::io::{self, Read};

    use super::Bytes;
    use crate::input::limits::ZSTD_WINDOW_LOG;

    pub(super) fn decoder(bytes: Bytes<'_>) -> io::Result<Bytes<'_>> {
        let mut decoder = zstd::Decoder::new(bytes)?;
        decoder.window_log_max(ZSTD_WINDOW_LOG)?;
        Ok(Box::new(Advised(decoder)))
    }

    /// A decoder whose errors say what to do.
    struct Advised<R>(R);

    impl<R: Read> Read for Advised<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).map_err(|error| {
                // The zstd crate reports its errors as text only.
                let advice = if error.to_string().contains("too much memory") {
                    let mib = 1 << (ZSTD_WINDOW_LOG - 20);
                    format!("its zstd window is over {mib} MiB; pipe it through `zstd -d --long=31`")
                } else {
                    format!("its zstd data is damaged or cut short ({error}); fetch it again")
                };
                io::Error::new(error.kind(), advice)
            })
        }
    }
}
