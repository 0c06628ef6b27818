//! The bytes of a text file, as UTF-8 with plain line ends.

use std::io::{self, BufRead, BufReader, Cursor, Read};

pub(super) const MAX_LINE: usize = 1 << 20;
/// A spreadsheet's "Unicode text" is converted in memory.
const MAX_UTF_16: u64 = 1 << 28;

pub(super) struct Source {
    inner: Box<dyn BufRead>,
    /// Bytes since the last record. A line has no limit of its own, for a quote may span lines.
    pub pending: usize,
    pub quotes: u64,
    last: u8,
}

impl Source {
    pub fn new(bytes: Box<dyn Read>) -> io::Result<Source> {
        let mut inner: Box<dyn BufRead> = Box::new(BufReader::with_capacity(1 << 16, bytes));
        match *inner.fill_buf()? {
            [0xef, 0xbb, 0xbf, ..] => inner.consume(3),
            [0xff, 0xfe, ..] => inner = from_utf_16(inner, u16::from_le_bytes)?,
            [0xfe, 0xff, ..] => inner = from_utf_16(inner, u16::from_be_bytes)?,
            _ => {}
        }
        Ok(Source { inner, pending: 0, quotes: 0, last: b'\n' })
    }

    /// Has `line` read again.
    pub fn put_back(&mut self, mut line: Vec<u8>) {
        let rest = std::mem::replace(&mut self.inner, Box::new(io::empty()));
        // The line feed of a CRLF may still be to come.
        line.pop();
        line.push(self.last);
        (self.inner, self.last, self.quotes) = (Box::new(Cursor::new(line).chain(rest)), b'\n', 0);
    }

    /// The next line with its end, or nothing after the last.
    pub fn line(&mut self) -> io::Result<Vec<u8>> {
        let (mut line, mut byte) = (Vec::new(), [0]);
        self.pending = 0;
        while byte != *b"\n" && self.read(&mut byte)? == 1 {
            line.push(byte[0]);
        }
        Ok(line)
    }
}

fn from_utf_16(bytes: impl Read, unit: fn([u8; 2]) -> u16) -> io::Result<Box<dyn BufRead>> {
    let mut all = Vec::new();
    if bytes.take(MAX_UTF_16).read_to_end(&mut all)? as u64 == MAX_UTF_16 {
        return Err(io::Error::other("it is too large for UTF-16; save it as UTF-8"));
    }
    let units: Vec<u16> = all.as_chunks().0.iter().skip(1).map(|&pair| unit(pair)).collect();
    Ok(Box::new(Cursor::new(String::from_utf16_lossy(&units))))
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.pending > MAX_LINE {
            return Err(io::Error::other("the line is over 1 MB, or a quote is not closed"));
        }
        let mut kept = 0;
        while kept == 0 {
            let count = self.inner.read(buffer)?;
            if count == 0 {
                let ended = matches!(std::mem::replace(&mut self.last, b'\n'), b'\n' | b'\r');
                return if ended { Ok(0) } else { b"\n".as_slice().read(buffer) };
            }
            for index in 0..count {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(byte != b'\n' || self.last != b'\r');
                self.quotes += u64::from(byte == b'"');
                self.last = byte;
            }
        }
        self.pending += kept;
        Ok(kept)
    }
}
