//! From bytes to text with plain line ends.

use std::io::{self, BufRead, BufReader, Read};

pub(super) const MAX_LINE: usize = 1 << 20;
pub(super) const LINE_TOO_LONG: &str = "the line is over 1 MB";

/// The bytes of a file as UTF-8, from any encoding that a byte-order mark names. Every line ends
/// with `\n`.
pub(super) fn open(bytes: Box<dyn Read>) -> Box<dyn BufRead> {
    // A page has only text that the browser has decoded, and the decoder's tables would swell it.
    #[cfg(not(target_family = "wasm"))]
    let bytes = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    Box::new(BufReader::with_capacity(1 << 16, PlainLineEnds { inner: bytes, last: b'\n' }))
}

/// The next line with its end, or nothing after the last.
pub(super) fn line(source: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    source.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > MAX_LINE {
        return Err(io::Error::other(LINE_TOO_LONG));
    }
    Ok(line)
}

struct PlainLineEnds<R> {
    inner: R,
    last: u8,
}

impl<R: Read> Read for PlainLineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut kept = 0;
        while kept == 0 {
            let count = self.inner.read(buffer)?;
            if count == 0 {
                let ended = matches!(self.last, b'\n' | b'\r');
                self.last = b'\n';
                return if ended { Ok(0) } else { b"\n".as_slice().read(buffer) };
            }
            for index in 0..count {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(byte != b'\n' || self.last != b'\r');
                self.last = byte;
            }
        }
        Ok(kept)
    }
}

/// Keeps an open quote from swallowing the rest of a file.
pub(super) struct QuoteGuard {
    inner: Box<dyn Read>,
    /// Bytes since the last record.
    pub pending: usize,
    pub quotes: usize,
}

impl QuoteGuard {
    pub fn new(inner: Box<dyn Read>) -> QuoteGuard {
        QuoteGuard { inner, pending: 0, quotes: 0 }
    }
}

impl Read for QuoteGuard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.pending > MAX_LINE {
            return Err(io::Error::other(format!("{LINE_TOO_LONG}, or a quote is not closed")));
        }
        let count = self.inner.read(buffer)?;
        self.pending += count;
        self.quotes += buffer[..count].iter().filter(|&&byte| byte == b'"').count();
        Ok(count)
    }
}
