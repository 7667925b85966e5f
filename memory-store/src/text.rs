//! A file's lines, decoded, each tied to its bytes so that an edit can leave the others alone.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(crate) struct Line<'a> {
    pub text: Cow<'a, str>,
    /// Where it lies in the file, with its line break.
    pub span: Range<usize>,
    /// Where its line break starts.
    pub break_at: usize,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

pub(crate) struct Text<'a> {
    pub lines: Vec<Line<'a>>,
    encoding: &'static Encoding,
    line_break: &'static str,
}

impl<'a> Text<'a> {
    /// `None` for a binary file.
    pub fn decode(bytes: &'a [u8]) -> Option<Self> {
        let (encoding, mut start) = detect(bytes);
        let width = if encoding == UTF_8 { 1 } else { 2 };
        if !bytes.len().is_multiple_of(width) {
            return None;
        }
        let unit = |at: usize| bytes.get(at..at + width).map(|unit| code_unit(encoding, unit));
        let mut text = Self { lines: Vec::new(), encoding, line_break: "\n" };
        let (mut at, mut controls) = (start, 0);
        while start < bytes.len() {
            let line_break = match unit(at) {
                None => "",
                Some(0) => return None,
                Some(0x0A) => "\n",
                Some(0x0D) if unit(at + width) == Some(0x0A) => "\r\n",
                Some(0x0D) => "\r",
                Some(other) => {
                    controls += usize::from(matches!(other, 1..=6 | 0x0E..=0x19 | 0x1C..=0x1F));
                    at += width;
                    continue;
                }
            };
            if text.lines.is_empty() && !line_break.is_empty() {
                text.line_break = line_break;
            }
            let end = at + line_break.len() * width;
            let decoded = decode_line(encoding, &bytes[start..at]);
            text.lines.push(Line { text: decoded, span: start..end, break_at: at });
            (start, at) = (end, end);
        }
        (controls * 20 <= bytes.len()).then_some(text)
    }

    /// `text` in this file's encoding and with its line breaks.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = text.replace("\r\n", "\n").replace('\n', self.line_break);
        if self.encoding == UTF_8 {
            return text.into_bytes();
        }
        // `encoding_rs` does not write UTF-16.
        let to_bytes = if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        text.encode_utf16().flat_map(to_bytes).collect()
    }
}

/// The encoding, and the length of its byte-order mark.
fn detect(bytes: &[u8]) -> (&'static Encoding, usize) {
    // `encoding_rs` knows UTF-16 only by its mark. Without one, it must be mostly printable ASCII.
    let is_mostly_ascii = |encoding: &&'static Encoding| {
        let units = bytes.chunks_exact(2).take(512).map(|unit| code_unit(encoding, unit));
        let all = units.len();
        let ascii = units.filter(|unit| matches!(unit, 9 | 10 | 13 | 32..=126)).count();
        ascii >= 2 && ascii * 4 >= all * 3
    };
    let unmarked = || [UTF_16LE, UTF_16BE].into_iter().find(is_mostly_ascii).unwrap_or(UTF_8);
    Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(), 0))
}

/// The number in one byte of UTF-8, or in two of UTF-16.
fn code_unit(encoding: &Encoding, bytes: &[u8]) -> u16 {
    match *bytes {
        [high, low] if encoding == UTF_16BE => u16::from_be_bytes([high, low]),
        [low, high] => u16::from_le_bytes([low, high]),
        _ => bytes[0].into(),
    }
}

/// Line by line, since one line that another editor appended must not garble the others.
fn decode_line<'a>(encoding: &'static Encoding, line: &'a [u8]) -> Cow<'a, str> {
    if encoding != UTF_8 {
        return encoding.decode_without_bom_handling(line).0;
    }
    str::from_utf8(line)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::from)
}

/// Decodes a file as people save it (UTF-8 or UTF-16, with or without a byte-order mark, or
/// Windows-1252), with `\n` after every line. `None` if it is binary.
pub fn decode(bytes: &[u8]) -> Option<String> {
    Some(Text::decode(bytes)?.lines.iter().flat_map(|line| [&line.text, "\n"]).collect())
}

/// As [`decode`], but it takes any bytes for text, and leaves the line breaks as they are.
/// Malformed UTF-16 becomes U+FFFD.
pub fn decode_lossy(bytes: &[u8]) -> String {
    let (encoding, start) = detect(bytes);
    let is_break = |byte: &u8| encoding == UTF_8 && matches!(byte, b'\n' | b'\r');
    bytes[start..].split_inclusive(is_break).map(|line| decode_line(encoding, line)).collect()
}
