//! A file's lines, decoded, each tied to its bytes so that an edit can leave the others alone.

use std::borrow::Cow;
use std::ops::Range;

/// What Windows-1252 puts at 0x80 to 0x9F. Elsewhere it agrees with Unicode.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// UTF-8, or Windows-1252 in a line that is not valid UTF-8.
    Bytes,
    Utf16Le,
    Utf16Be,
}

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
    encoding: Encoding,
    line_break: &'static str,
}

impl<'a> Text<'a> {
    /// `None` for a binary file.
    pub fn decode(bytes: &'a [u8]) -> Option<Self> {
        let (encoding, mut start) = Encoding::detect(bytes);
        let width = encoding.width();
        if !bytes.len().is_multiple_of(width) {
            return None;
        }
        let unit = |at: usize| bytes.get(at..at + width).map(|unit| encoding.unit(unit));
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
            let decoded = encoding.decode(&bytes[start..at]);
            text.lines.push(Line { text: decoded, span: start..end, break_at: at });
            (start, at) = (end, end);
        }
        (controls * 20 <= bytes.len()).then_some(text)
    }

    pub fn joined(&self) -> String {
        self.lines.iter().flat_map(|line| [&line.text, "\n"]).collect()
    }

    /// `text` in this file's encoding and with its line breaks.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = text.replace("\r\n", "\n").replace('\n', self.line_break);
        match self.encoding {
            Encoding::Bytes => text.into_bytes(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

impl Encoding {
    /// The encoding, and the length of its byte-order mark.
    fn detect(bytes: &[u8]) -> (Self, usize) {
        // UTF-16 without a mark is believed only where it is mostly printable ASCII.
        let mostly_ascii = |encoding: Self| {
            let units = || bytes.chunks_exact(2).take(512).map(|unit| encoding.unit(unit));
            let ascii = units().filter(|unit| matches!(unit, 9 | 10 | 13 | 32..=126)).count();
            ascii >= 2 && ascii * 4 >= units().count() * 3
        };
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => (Self::Bytes, 3),
            [0xFF, 0xFE, ..] => (Self::Utf16Le, 2),
            [0xFE, 0xFF, ..] => (Self::Utf16Be, 2),
            _ if mostly_ascii(Self::Utf16Le) => (Self::Utf16Le, 0),
            _ if mostly_ascii(Self::Utf16Be) => (Self::Utf16Be, 0),
            _ => (Self::Bytes, 0),
        }
    }

    fn width(self) -> usize {
        if self == Self::Bytes { 1 } else { 2 }
    }

    fn unit(self, bytes: &[u8]) -> u16 {
        match self {
            Self::Bytes => bytes[0].into(),
            Self::Utf16Le => u16::from_le_bytes([bytes[0], bytes[1]]),
            Self::Utf16Be => u16::from_be_bytes([bytes[0], bytes[1]]),
        }
    }

    fn decode(self, line: &[u8]) -> Cow<'_, str> {
        if self != Self::Bytes {
            let units: Vec<u16> = line.chunks_exact(2).map(|unit| self.unit(unit)).collect();
            return String::from_utf16_lossy(&units).into();
        }
        let windows_1252 = |&byte: &u8| match byte {
            0x80..=0x9F => WINDOWS_1252[usize::from(byte - 0x80)],
            _ => char::from(byte),
        };
        str::from_utf8(line).map_or_else(|_| line.iter().map(windows_1252).collect(), Cow::from)
    }
}

/// Decodes a file as people save it (UTF-8 or UTF-16, with or without a byte-order mark, or
/// Windows-1252), with `\n` after every line. `None` if it is binary.
pub fn decode(bytes: &[u8]) -> Option<String> {
    Text::decode(bytes).map(|text| text.joined())
}
