//! Rewrites loose, decorated, wrapped or cut JSON as strict JSON, keeping every token on its line.

use super::depth::too_deep;
use super::opener;
use super::tokens::{self, Token};
use crate::error::Error;
use crate::formats::structured::account::Problems;
use crate::ingest::{Lines, RawLine, clean, strip_log_prefix};
use crate::model::Line;
use crate::notice::Issue;
use crate::settings::MAX_JSON_DEPTH;

/// A string is followed over line breaks only while it is shorter than this.
const LONGEST_WRAPPED: usize = 4096;

#[derive(Default)]
struct Container {
    is_object: bool,
    /// Where its entry starts in the output.
    start: usize,
    entries: usize,
    /// A key that is waiting for its value.
    key: Option<String>,
    has_comma: bool,
    /// If it is damaged it is still kept, for the sake of the complete entries inside.
    is_worth_keeping: bool,
    is_spoiled: bool,
}

#[derive(Default)]
struct Mender {
    json: String,
    open: Vec<Container>,
    line: Line,
    problems: Problems,
    mended: Option<(Line, Issue)>,
    /// Where the last token's entry starts, if it is a bare word, which a cut may have shortened.
    last_word: Option<usize>,
}

/// Reads from the line just returned, which is `first`, until the JSON ends or other text begins.
pub fn rewrite(first: &str, lines: &mut Lines) -> Result<(String, Problems), Error> {
    let mut cleaned = clean(first);
    if cleaned.trim_start_matches(|c| c != '{').trim_start_matches(['{', ' ']).starts_with(opener::ESCAPED_QUOTE) {
        cleaned = cleaned.replace(opener::ESCAPED_QUOTE, "\"").into();
    }
    let at = opener::find(&cleaned, *lines).unwrap_or(0);
    let has_log_prefix = strip_log_prefix(&cleaned[..at]).len() < cleaned[..at].trim_start().len();
    let is_commented_out = tokens::is_line_comment(first.trim_start());
    let mut writer = Mender { line: lines.last_number(), ..Mender::default() };
    if has_log_prefix || cleaned.len() != first.trim().len() {
        writer.mended = Some((writer.line, Issue::Undecorated));
    }
    if cleaned[at..].starts_with('"') {
        writer.begin('{')?;
        writer.open[0].is_worth_keeping = true;
        writer.flag(Issue::BrokenJson);
    }
    let mut carried = writer.write_line(&cleaned[at..], lines.peek())?.unwrap_or_default();
    // In JSON Lines every line opens alike, so such a line does not continue one that was cut.
    let opening = cleaned[at..].split(':').next().filter(|opening| opening.starts_with("{\""));
    let is_next_document = |raw: &RawLine| opening.is_some_and(|opening| raw.text.starts_with(opening));
    let mut ahead = *lines;
    while let Some(raw) = ahead.next().filter(|raw| !writer.open.is_empty() && !is_next_document(raw)) {
        let cleaned = clean(raw.text);
        let is_comment = !is_commented_out && tokens::is_line_comment(raw.text.trim_start());
        let text = match cleaned.trim_start() {
            _ if !carried.is_empty() => &cleaned,
            text if is_comment && !text.starts_with(['{', '}', ']']) => raw.text,
            text if has_log_prefix && !text.starts_with("[{") => strip_log_prefix(text),
            text => text,
        };
        writer.json.push('\n');
        let previous = std::mem::replace(&mut writer.line, raw.number);
        match writer.write_line(&(carried + text), ahead.peek())? {
            Some(rest) => carried = rest,
            None => {
                writer.line = previous.min(lines.last_number());
                break;
            }
        }
        if !text.trim().is_empty() {
            *lines = ahead;
        }
    }
    writer.line = lines.last_number();
    Ok(writer.finish())
}

impl Mender {
    /// Returns a token that goes on in the next line, or `None` if the line is no part of the JSON.
    fn write_line(&mut self, mut text: &str, next: Option<RawLine>) -> Result<Option<String>, Error> {
        let mut is_line_start = true;
        loop {
            text = text.trim_start();
            let is_value = self.open.last().is_some_and(|open| open.key.is_some());
            let Some((token, rest)) = tokens::next(text, is_value) else { break };
            if self.open.is_empty() && !matches!(token, Token::Open(_) | Token::Comma) {
                break;
            }
            if rest.is_empty() && text.len() < LONGEST_WRAPPED && next.is_some_and(|next| goes_on(&token, next.text)) {
                self.mended.get_or_insert((self.line, Issue::Unwrapped));
                return Ok(Some(text.to_owned()));
            }
            let is_key = rest.trim_start().starts_with([':', '：']);
            if let Token::Word(word) = token
                && is_line_start
                && is_prose(word, rest, is_key)
            {
                return Ok(None);
            }
            self.write(token, is_key)?;
            (text, is_line_start) = (rest, false);
        }
        Ok(Some(String::new()))
    }

    fn write(&mut self, token: Token, is_key: bool) -> Result<(), Error> {
        self.last_word = None;
        let wants_key = self.open.last().is_some_and(|open| open.is_object && open.key.is_none());
        let is_in_array = self.open.last().is_some_and(|open| !open.is_object);
        match token {
            Token::Open(bracket) => self.begin(bracket)?,
            Token::Close(bracket) => self.end(bracket),
            Token::Colon => {}
            Token::Comma => self.open.last_mut().into_iter().for_each(|open| (open.has_comma, open.key) = (true, None)),
            Token::Comment => self.mend(),
            Token::Elision | Token::Collapsed => {
                self.flag(if token == Token::Elision { Issue::RowsElided } else { Issue::JsonCollapsed });
                self.open.last_mut().into_iter().for_each(|open| open.key = None);
            }
            Token::Unfinished(_) => self.spoil(),
            // A tree view numbers the elements of an array, and leaves its fold marks in the text.
            Token::Word(word)
                if (is_key && is_in_array) || (!word.contains(char::is_alphanumeric) && (wants_key || is_in_array)) =>
            {
                self.mend()
            }
            Token::Word(word) if wants_key && is_key => {
                self.mend();
                self.set_key(quote(word));
            }
            Token::Word(_) if wants_key => self.spoil(),
            Token::Quoted(key) if wants_key => self.set_key(key),
            Token::Quoted(text) => self.entry(&text),
            Token::Word(word) => {
                let start = self.json.len();
                self.entry(&tokens::literal(word).map_or_else(|| quote(word), str::to_owned));
                self.last_word = Some(start);
            }
        }
        Ok(())
    }

    fn set_key(&mut self, key: String) {
        if let Some(open) = self.open.last_mut() {
            open.key = Some(key);
        }
    }

    fn entry(&mut self, value: &str) {
        if let Some(open) = self.open.last_mut() {
            self.json.extend((open.entries > 0).then_some(','));
            self.json.extend(open.key.take().map(|key| key + ":"));
            let lacks_comma = open.entries > 0 && !open.has_comma;
            (open.entries, open.has_comma) = (open.entries + 1, false);
            if lacks_comma {
                self.mend();
            }
        }
        self.json.push_str(value);
    }

    fn begin(&mut self, bracket: char) -> Result<(), Error> {
        // A bracket in place of a key means that the object before it was cut short.
        while self.open.last().is_some_and(|open| open.is_object && open.key.is_none()) {
            self.spoil();
            self.close();
        }
        if self.open.len() == MAX_JSON_DEPTH {
            return Err(too_deep());
        }
        let start = self.json.len();
        self.entry(if bracket == '{' { "{" } else { "[" });
        self.open.push(Container { is_object: bracket == '{', start, ..Container::default() });
        Ok(())
    }

    fn end(&mut self, bracket: char) {
        match self.open.iter().rposition(|open| open.is_object == (bracket == '}')) {
            Some(index) => {
                while self.open.len() > index + 1 {
                    self.spoil();
                    self.close();
                }
                self.close();
            }
            None => self.mend(),
        }
    }

    fn close(&mut self) {
        let Some(closed) = self.open.pop() else { return };
        if closed.is_spoiled && !closed.is_worth_keeping {
            let breaks = self.json[closed.start..].matches('\n').count();
            self.json.truncate(closed.start);
            self.json.extend(std::iter::repeat_n('\n', breaks));
            self.open.last_mut().into_iter().for_each(|open| open.entries -= 1);
        } else {
            self.json.push(if closed.is_object { '}' } else { ']' });
            self.open.last_mut().into_iter().for_each(|open| open.is_worth_keeping = true);
        }
    }

    fn spoil(&mut self) {
        self.flag(Issue::BrokenJson);
        self.open.last_mut().into_iter().for_each(|open| (open.is_spoiled, open.key) = (true, None));
    }

    fn mend(&mut self) {
        if self.mended.is_none_or(|(_, issue)| issue != Issue::RepairedJson) {
            self.mended = Some((self.line, Issue::RepairedJson));
        }
    }

    fn flag(&mut self, issue: Issue) {
        self.problems.add(self.line, issue);
    }

    fn finish(mut self) -> (String, Problems) {
        if let Some(start) = self.last_word.filter(|_| !self.open.is_empty()) {
            self.json.truncate(start);
        }
        while !self.open.is_empty() {
            self.spoil();
            self.close();
        }
        let unexplained = self.problems.is_empty().then_some((self.line, Issue::RepairedJson));
        if let Some((line, issue)) = self.mended.or(unexplained) {
            self.problems.add(line, issue);
        }
        (self.json, self.problems)
    }
}

/// Whether a terminal wrapped the line in the middle of this token.
fn goes_on(token: &Token, next: &str) -> bool {
    match token {
        Token::Unfinished(closing) => next.contains(*closing) && !opener::opens(next, true, Lines::new("", 0)),
        Token::Word(_) => {
            let after = next.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.');
            after.len() < next.len() && after.starts_with([',', '}', ']'])
        }
        _ => false,
    }
}

/// Whether a line that starts with this bare word is a sentence, a prompt or a table.
fn is_prose(word: &str, rest: &str, is_key: bool) -> bool {
    let is_mark = !word.contains(|c: char| c.is_alphanumeric() || "$%❯➜".contains(c));
    let is_listed_value =
        tokens::literal(word).is_some() && (rest.is_empty() || rest.trim_start().starts_with([',', ']', '}']));
    let has_value = || {
        let value = rest.trim_start().trim_start_matches([':', '：']).trim_start();
        value.is_empty()
            || value.ends_with(',')
            || !matches!(tokens::next(value, true), Some((Token::Word(word), _)) if tokens::literal(word).is_none())
    };
    !(is_mark || is_listed_value || (is_key && has_value()))
}

fn quote(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}
