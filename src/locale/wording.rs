//! Words phrases and facts in one language and one time zone.

use super::{Fact, Lang, Phrase, TimeZone, fields};
use crate::model::Moment;

/// A longer list ends in "and N more".
const LISTED_ITEMS: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Locale {
    pub lang: Lang,
    pub zone: TimeZone,
    /// Times are given back as they were written, in a zone that nobody named.
    pub is_local: bool,
    /// Options are named by the labels of their [`fields`].
    pub is_on_page: bool,
}

fn is_han(c: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&c)
}

/// As [`char::is_alphanumeric`], which is slow for Chinese.
#[inline]
pub fn is_letter_or_digit(c: char) -> bool {
    is_han(c) || c.is_alphanumeric()
}

impl Locale {
    pub fn utc(lang: Lang) -> Locale {
        Locale { lang, ..Locale::default() }
    }

    pub fn on_page(self) -> Locale {
        Locale { is_on_page: true, ..self }
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        let template = self.lang.pick(phrase.en, phrase.zh);
        let reworded = self.is_on_page.then(|| fields::reword(template, self.lang));
        let mut pieces = reworded.as_deref().unwrap_or(template).split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (key, after) = piece.split_once('}').unwrap_or(("", piece));
            if let Some((_, fact)) = phrase.facts.iter().find(|(name, _)| *name == key) {
                self.append(&mut text, &self.fact(fact));
            }
            self.append(&mut text, after);
        }
        text
    }

    /// Chinese sets a space between its own characters and Latin letters or digits, and none between two of its own.
    fn append(&self, text: &mut String, piece: &str) {
        if let (Lang::Zh, Some(last), Some(next)) = (self.lang, text.chars().next_back(), piece.chars().next()) {
            let is_latin = |c: char| c.is_ascii_graphic();
            if (is_han(last) && is_latin(next)) || (is_latin(last) && is_han(next)) {
                text.push(' ');
            }
        }
        text.push_str(piece);
    }

    /// A fixed label.
    pub fn word(&self, en: &'static str, zh: &'static str) -> String {
        self.lang.pick(en, zh).to_owned()
    }

    /// Joins whole sentences into a paragraph.
    pub fn paragraph(&self, sentences: impl IntoIterator<Item = String>) -> String {
        sentences.into_iter().collect::<Vec<_>>().join(self.lang.pick(" ", ""))
    }

    pub fn fact(&self, fact: &Fact) -> String {
        match fact {
            Fact::Count(count) | Fact::Offsets(count) => grouped(*count),
            Fact::Counted(count, one, many) => match self.lang {
                Lang::En => format!("{} {}", grouped(*count as i128), if *count == 1 { one } else { many }),
                Lang::Zh => grouped(*count as i128),
            },
            Fact::Id(id) => id.to_string(),
            Fact::Rate(rate) => self.rate(*rate),
            Fact::Seconds(seconds) => self.duration(*seconds),
            Fact::Share(share) if (1e-9..0.005).contains(share) => "<1%".to_owned(),
            Fact::Share(share) if (0.995..1.0 - 1e-9).contains(share) => ">99%".to_owned(),
            Fact::Share(share) => format!("{}%", grouped((share * 100.0).round() as i128)),
            Fact::Ratio(number) | Fact::Milliseconds(number) => decimal(*number),
            Fact::Time(time) => self.time(*time),
            Fact::Text(text) => text.clone(),
            Fact::Field(name) => fields::field(name, self.lang).filter(|_| self.is_on_page).unwrap_or(name.clone()),
            Fact::List(items) => self.list(items),
            Fact::Phrase(phrase) => self.say(phrase),
        }
    }

    fn list(&self, items: &[Fact]) -> String {
        let shown: Vec<String> = items.iter().take(LISTED_ITEMS).map(|item| self.fact(item)).collect();
        let shown = shown.join(self.lang.pick(", ", "、"));
        match (items.len().saturating_sub(LISTED_ITEMS), self.lang) {
            (0, _) => shown,
            (more, Lang::En) => format!("{shown} and {} more", grouped(more as i128)),
            (_, Lang::Zh) => format!("{shown} 等 {} 个", grouped(items.len() as i128)),
        }
    }

    pub fn rate(&self, rate: f64) -> String {
        let figure = if (1e-9..0.1).contains(&rate.abs()) { format!("{rate:.3}") } else { decimal(rate) };
        format!("{figure}/{}", self.lang.pick("s", "秒"))
    }

    /// One or two units: more would claim a precision that no estimate has.
    pub fn duration(&self, seconds: f64) -> String {
        let unit = |amount: String, en, zh| format!("{amount} {}", self.lang.pick(en, zh));
        let whole = seconds.round().max(0.0) as i64;
        match whole {
            0..120 => unit(whole.to_string(), "s", "秒"),
            120..5400 => unit(decimal(seconds / 60.0), "min", "分钟"),
            5400..172_800 => unit(decimal(seconds / 3600.0), "h", "小时"),
            _ => unit(decimal(seconds / 86400.0), "days", "天"),
        }
    }

    /// Date and clock; only the clock when the input gave no date.
    pub fn time(&self, time: Moment) -> String {
        self.spell(time, if time.is_dated() { "%Y-%m-%d %H:%M:%S" } else { "%H:%M:%S" })
    }

    pub fn spell(&self, time: Moment, pattern: &str) -> String {
        self.zone.clock(time).map(|clock| clock.strftime(pattern).to_string()).unwrap_or_default()
    }

    pub fn zone_name(&self) -> String {
        if self.is_local { self.word("your time", "当地时间") } else { self.zone.name() }
    }
}

pub fn grouped(number: i128) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

fn decimal(number: f64) -> String {
    let tenths = (number * 10.0).round();
    if tenths.abs() >= 100.0 || tenths % 10.0 == 0.0 {
        grouped(number.round() as i128)
    } else {
        format!("{:.1}", tenths / 10.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::locale::say;

    #[test]
    fn words_a_phrase_in_both_languages() {
        let phrase = say!("{n} wait {t}", "{n}个分区等待{t}", n = Fact::partitions(1200), t = Fact::Seconds(410.0));
        assert_eq!(Locale::default().say(&phrase), "1,200 partitions wait 6.8 min");
        assert_eq!(Locale::utc(Lang::Zh).say(&phrase), "1,200 个分区等待 6.8 分钟");
    }

    #[test]
    fn braces_in_a_name_stay_text() {
        assert_eq!(Locale::default().say(&say!("{a} {b}", "{a}{b}", a = "{b}", b = "x")), "{b} x");
    }
}
