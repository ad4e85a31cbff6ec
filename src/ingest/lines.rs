//! A cursor over lines that keeps their numbers. It is cheap to copy, which is how readers look ahead.

use crate::model::Line;

#[derive(Clone, Copy, Debug)]
pub struct RawLine<'a> {
    pub text: &'a str,
    pub number: Line,
    /// Where the line starts in the source's text.
    pub offset: usize,
}

impl<'a> RawLine<'a> {
    /// The end of this line from `rest` on. If cleaning changed that text, the whole line has to stand for it.
    pub fn ending_in(self, rest: &str) -> RawLine<'a> {
        let start = self.text.trim_ascii_end().strip_suffix(rest).map_or(0, str::len);
        RawLine { text: &self.text[start..], offset: self.offset + start, ..self }
    }

    /// This line without `end`, if cleaning left that text as it is.
    pub fn short_of(self, end: &str) -> RawLine<'a> {
        let start = self.text.trim_ascii_end().strip_suffix(end).filter(|_| !end.is_empty());
        RawLine { text: start.map_or(self.text, str::trim_ascii_end), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Lines<'a> {
    text: &'a str,
    offset: usize,
    last_number: u32,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, lines_before: u32) -> Lines<'a> {
        Lines { text, offset: 0, last_number: lines_before }
    }

    pub fn source(&self) -> &'a str {
        self.text
    }

    /// Where the next line starts.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The number of the line last returned.
    pub fn last_number(&self) -> Line {
        Line(self.last_number)
    }

    pub fn peek(&self) -> Option<RawLine<'a>> {
        let mut ahead = *self;
        ahead.next()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = RawLine<'a>;

    #[inline]
    fn next(&mut self) -> Option<RawLine<'a>> {
        let (offset, rest) = (self.offset, &self.text.as_bytes()[self.offset..]);
        if rest.is_empty() {
            return None;
        }
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        // `kubectl exec -t` and `script` turn CRLF into CR CR LF.
        let ending = match &rest[length..] {
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            [] => 0,
            _ => 1,
        };
        self.offset += length + ending;
        self.last_number += 1;
        Some(RawLine { text: &self.text[offset..offset + length], number: Line(self.last_number), offset })
    }
}
