//! Command lines. They are often the only place that names the group, the topic, the cluster or the side of the log.

mod call;
mod words;

use std::borrow::Cow;

use crate::error::Error;
use crate::formats::shared::clock::Role;
use crate::formats::shared::number::partition;
use crate::formats::shared::reader::{Asked, Context, Reader};
use crate::formats::shared::words::{first_word, from, head};
use crate::formats::shared::{access, system};
use crate::formats::table;
use crate::ingest::{RawLine, clean};
use crate::locale::find_time;
use crate::model::{Name, Side, is_topic_name};
use crate::secrets::holds_secret;
use words::{TOOLS, only, program_name, without_punctuation};

const FLAGS: [&str; 8] = [
    "--bootstrap-server",
    "--broker-list",
    "--zookeeper",
    "--describe",
    "--group",
    "--all-groups",
    "--reset-offsets",
    "--topic",
];
/// Commands that stand between a Kafka command and its output without changing its meaning.
const BYSTANDERS: [&str; 12] =
    ["", "date", "sleep", "echo", "clear", "cat", "type", "less", "more", "head", "tail", "done"];
const VALUE_FLAGS: [&str; 4] = ["--group", "--topic", "--time", "--bootstrap-server"];
const SCREEN_WIDTHS: [usize; 5] = [80, 100, 120, 132, 160];
const MOST_CONTINUATIONS: usize = 30;

/// Every command without a prompt holds one of these.
pub fn phrases() -> impl Iterator<Item = String> {
    let flags = FLAGS.into_iter().flat_map(|flag| ["--", "–", "—"].map(|dash| flag.replacen("--", dash, 1)));
    flags.chain(TOOLS.into_iter().flat_map(|tool| [" ", "."].map(|end| [tool, end].concat())))
}

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let (line, header) = table::split_at_header(line);
    // Editors turn two hyphens into a dash.
    let line = &if line.contains(['–', '—']) {
        line.replace(" –", " --").replace(" —", " --").into()
    } else {
        Cow::from(line)
    };
    let typed = after_prompt(line);
    if typed.is_none() && !is_kafka_command(line) && !(line.ends_with('\\') && line.contains("kafka")) {
        return Ok(false);
    }
    let whole = with_continuations(reader, raw, line);
    if is_kafka_command(&whole) || !BYSTANDERS.contains(&first_word(typed.unwrap_or(line)).0.trim_end_matches(';')) {
        let start = typed.map_or(0, |typed| line.len() - typed.len());
        let (prompt, typed) = whole.split_at_checked(start).unwrap_or(("", &whole));
        let call = call::read(prompt, typed, reader.context.on_broker);
        let (cluster, on_broker) = (reader.context.cluster, call.on_broker);
        let reaches_kafka = call.server.is_some() || call.ending.is_some();
        let server = if reaches_kafka { access::record(reader, cluster, call) } else { Name::NONE };
        reader.context = Context { cluster, server, on_broker, ..CommandLine::parse(&whole).context(reader) };
        reader.table = None;
    }
    let is_system = typed.is_some_and(system::is_command) && !is_kafka_command(&whole);
    (reader.context.system_line, reader.context.summarised) = (is_system.then_some(raw.number), Name::NONE);
    // `watch` prints the time at the right of its title. Elsewhere only a prompt's time counts, not an argument's.
    let is_watch = line.starts_with("Every ") || line.starts_with("每 ");
    let prompt = &line[..typed.map_or(line.find(" -").unwrap_or(0), |typed| line.len() - typed.len())];
    let ending = &line[line.ceil_char_boundary(line.len().saturating_sub(40))..];
    if let Some((_, time)) = find_time(if is_watch { ending } else { head(prompt, 256) }) {
        reader.stamp(raw.number, time, if is_watch { Role::Opens } else { Role::Mentioned });
    }
    reader.accept(raw.number);
    reader.leave(raw, header);
    Ok(true)
}

/// What was typed after a prompt such as `$`, `[root@host ~]#`, `bash-5.1$`, `➜  ~` or `PS C:\kafka>`.
pub fn after_prompt(line: &str) -> Option<&str> {
    if line.starts_with("Every ") && head(line, 16).contains("s: ") {
        return line.split_once("s: ").map(|(_, command)| command);
    }
    let end = head(line, 160).find(['$', '#', '%', '>', '❯', '➜'])?;
    let (prompt, mut typed) = (&line[..end], line[end..].chars());
    let (sign, typed) = (typed.next()?, typed.as_str());
    let is_windows = sign == '>' && head(prompt, 8).contains(":\\");
    let is_shell = prompt.is_empty()
        || prompt.ends_with(']') && sign != '%'
        || first_word(prompt).0.contains(['@', '~'])
        || prompt.contains("sh-");
    let is_short = prompt.split_ascii_whitespace().count() <= 4 && !prompt.contains('<');
    (is_windows || (is_shell && is_short && (typed.is_empty() || typed.starts_with(' '))))
        .then(|| typed.trim_ascii_start())
}

fn is_kafka_command(line: &str) -> bool {
    let has_flag = |flag: &&str| {
        line.split_once(flag).is_some_and(|(_, after)| after.is_empty() || after.starts_with([' ', '=', '`']))
    };
    let mut words = line.split_ascii_whitespace().take(12).map(program_name);
    (line.contains("--") && FLAGS.iter().any(has_flag))
        || (words.any(|word| TOOLS.contains(&word))
            && words.next().is_some_and(|next| {
                next.starts_with('-') || ["group", "describe", "topic", "get", "print_consumer_lag"].contains(&next)
            }))
}

/// A command goes on after a backslash, past the screen's edge, and on lines that start with a flag or its value.
fn with_continuations<'a>(reader: &mut Reader<'a>, mut last: RawLine<'a>, line: &str) -> String {
    let mut whole = line.to_owned();
    for _ in 0..MOST_CONTINUATIONS {
        let Some(raw) = reader.lines.peek() else { break };
        let next = clean(head(raw.text, 4096));
        let (word, rest) = first_word(&next);
        let is_flag = |word: &str| word.strip_prefix("--").is_some_and(|flag| flag.starts_with(char::is_alphabetic));
        let has_flag = next.split_ascii_whitespace().any(is_flag);
        let is_argument = has_flag || (rest.is_empty() && !word.is_empty() && !word.contains(':'));
        let is_cut = SCREEN_WIDTHS.contains(&last.text.chars().count()) && is_argument && !next.contains("kafka-");
        let wants_value = VALUE_FLAGS.iter().any(|flag| whole.ends_with(flag)) && (has_flag || rest.is_empty());
        let is_escaped = whole.ends_with(" \\") || whole.ends_with(" ^");
        let joint = match () {
            () if is_escaped && (is_argument || word.starts_with(['-', '|']) || word.contains("kafka")) => " ",
            () if is_flag(word) || wants_value => " ",
            () if is_cut => {
                if last.text.ends_with(' ') || raw.text.starts_with(' ') {
                    " "
                } else {
                    ""
                }
            }
            () => break,
        };
        whole = [whole.trim_end_matches(['\\', '^']), joint, next.trim()].concat();
        last = raw;
        reader.lines.next();
    }
    whole
}

struct CommandLine(Vec<String>);

impl CommandLine {
    fn parse(line: &str) -> CommandLine {
        // A prompt's `#` would start a comment.
        let start = line
            .split_ascii_whitespace()
            .find(|word| word.starts_with('-') || word.contains("kaf") || TOOLS.contains(word));
        let text = start.map_or(line, |word| from(line, word.rsplit(['\\', '"', '\'']).next().unwrap_or(word)));
        let text = &text.replace(['，', '。', '：'], " ");
        let loose = || text.split_ascii_whitespace().map(|word| word.trim_matches(['"', '\'']).to_owned()).collect();
        let words: Vec<String> = shlex::split(text).unwrap_or_else(loose);
        let parts = words.iter().flat_map(|word| word.splitn(if word.starts_with("--") { 2 } else { 1 }, '='));
        CommandLine(parts.map(|word| without_punctuation(word).to_owned()).collect())
    }

    fn has(&self, word: &str) -> bool {
        self.0.iter().any(|other| program_name(other) == word)
    }

    fn values<'c>(&'c self, flags: &'c [&str]) -> impl Iterator<Item = &'c str> {
        self.0.windows(2).filter(|pair| flags.contains(&pair[0].as_str())).map(|pair| pair[1].as_str())
    }

    /// The plain words that follow `verbs`, as in `rpk group describe billing`.
    fn operands(&self, verbs: &[&str]) -> Vec<&str> {
        let start = self.0.windows(verbs.len()).position(|words| words.iter().eq(verbs));
        let after = start.map_or(&[][..], |start| &self.0[start + verbs.len()..]).iter().map(String::as_str);
        after
            .skip_while(|word| word.len() == 2 && word.starts_with('-'))
            .take_while(|word| !word.starts_with(['-', '|', '>', '&']))
            .collect()
    }

    fn context(&self, reader: &mut Reader<'_>) -> Context {
        let pair = [&["print_consumer_lag"][..], &["get", "lags"]].map(|verbs| self.operands(verbs)).concat();
        let group_verbs = [["group", "describe"], ["describe", "consumer-group"], ["describe", "cg"], ["lag", "list"]];
        let groups = group_verbs.iter().flat_map(|verbs| self.operands(verbs)).chain(pair.get(1).copied());
        let topic_verbs = [["topic", "describe"], ["topic", "lag"], ["describe", "topic"]];
        let topics = topic_verbs.iter().flat_map(|verbs| self.operands(verbs)).chain(pair.first().copied());
        let entity: &[&str] = if self.has("topics") { &["--topic", "-t", "--entity-name"] } else { &["--topic", "-t"] };
        let topics = self.values(entity).chain(topics).map(|topic| topic.split(':').next().unwrap_or(topic));
        let is_literal =
            |name: &&str| !name.starts_with(['$', '%', '<', '{', '-']) && !name.ends_with("...") && !holds_secret(name);
        let mut name = |text: Option<&str>| text.map_or(Name::NONE, |text| reader.name(text));
        Context {
            group: name(only(self.values(&["--group", "-group"]).chain(groups)).filter(is_literal)),
            topic: name(only(topics.filter(|topic| is_topic_name(topic) || topic.starts_with('$'))).filter(is_literal)),
            partition: only(self.values(&["--partition"])).and_then(partition),
            asked: self.asked(),
            ..Context::default()
        }
    }

    fn asked(&self) -> Asked {
        let lists_offsets = self.0.iter().any(|word| word.contains("get-offsets") || word.ends_with("GetOffsetShell"));
        let queries = self.values(&["-t"]).filter_map(|query| query.splitn(3, ':').nth(2));
        let times: Vec<&str> = self.values(&["--time", "-time"]).chain(queries).collect();
        match only(times.iter().copied()) {
            Some("-1" | "latest") => Asked::LogOffsets(Side::End),
            Some("-2" | "earliest") => Asked::LogOffsets(Side::Start),
            Some(time) if time.starts_with('$') && !time.starts_with("$(") => Asked::Unknown,
            Some(time) => time.parse().ok().filter(|time| *time > 0).map_or(Asked::OtherOffsets, Asked::OffsetsAt),
            None if lists_offsets && times.is_empty() => Asked::LogOffsets(Side::End),
            None if self.has("--to-current") => Asked::Commits,
            None if self.has("--reset-offsets") => Asked::Reset,
            None if self.has("--list") && self.0.iter().any(|word| word.contains("-groups")) => Asked::GroupList,
            None => Asked::Unknown,
        }
    }
}
