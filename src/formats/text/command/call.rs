//! How a command reaches Kafka: the tool's name and folder, the address, the client's file, and where it runs.

use super::words::{TOOLS, only, program_name, without_punctuation};
use crate::formats::shared::access::exec;
use crate::model::{Access, Ending};

/// Each follows `kafka-`, as does the name of many a pod.
const KAFKA_TOOLS: [&str; 13] = [
    "consumer-groups",
    "share-groups",
    "streams-groups",
    "groups",
    "topics",
    "configs",
    "get-offsets",
    "run-class",
    "transactions",
    "log-dirs",
    "console-consumer",
    "broker-api-versions",
    "acls",
];
/// A script within a script within the command.
const MOST_NESTING: usize = 2;

/// `was_on_broker` is what the commands before it showed.
pub fn read(prompt: &str, typed: &str, was_on_broker: bool) -> Access {
    let has_windows_prompt = prompt.starts_with("PS ") || prompt.contains(":\\");
    let mut line = Words { has_escapes: !has_windows_prompt && !typed.contains(".bat"), ..Words::default() };
    line.split(&typed.replace(['，', '。', '：'], " "), 0);
    let words = &line.words;
    let found = words.iter().enumerate().find_map(|(at, word)| Some((at, tool(word)?)));
    let before = &words[..found.map_or(words.len(), |(at, _)| at)];
    let exec = (0..before.len()).find_map(|start| exec(&before[start..]));
    let ending = found.map(|(_, (_, ending))| ending);
    // sh and cmd.exe find a script in the current folder without being told.
    let is_at_hand = before.last().is_some_and(|word| word == "sh" || word == "bash") && exec.is_none()
        || (!prompt.starts_with("PS ") && prompt.trim_end().ends_with("\\windows>"));
    let folder = found.and_then(|(_, (folder, _))| match folder {
        "" => is_at_hand.then(|| if has_windows_prompt { ".\\" } else { "./" }.to_owned()),
        // PowerShell would take `bin\` for the name of a module.
        _ if folder.starts_with(char::is_alphanumeric) && folder.ends_with('\\') && !folder.contains(':') => {
            Some(format!(".\\{folder}"))
        }
        _ => Some(folder.to_owned()),
    });
    let is_other_tool = words.iter().any(|word| TOOLS.contains(&program_name(word)));
    let server_flags = ["--bootstrap-server", "--broker-list", "--brokers", "-b"];
    let servers = line.values(&server_flags[..if is_other_tool { 4 } else { 3 }]);
    let servers = servers.chain(line.values(&["-X"]).filter_map(|setting| setting.strip_prefix("brokers=")));
    let shows_broker = prompt.split_whitespace().chain(before.iter().map(String::as_str)).any(is_sign_of_broker);
    let enters_shell = exec.is_some() && before.last().is_some_and(|word| word.ends_with("sh")) && found.is_none();
    Access {
        server: only(servers).map(str::to_owned),
        config: line.values(&["--command-config", "--consumer.config"]).next().map(str::to_owned),
        folder,
        ending,
        expands_inside: exec.is_some() && line.has_literal_script,
        on_broker: shows_broker || enters_shell || (was_on_broker && words.first().is_none_or(|word| word != "exit")),
        on_windows: has_windows_prompt || ending == Some(Ending::Bat),
        exec: exec.filter(|_| found.is_some()).unwrap_or_default(),
    }
}

/// The folder and the ending of one of Kafka's own tools.
fn tool(word: &str) -> Option<(&str, Ending)> {
    let (before, name) = word.rsplit_once("kafka-")?;
    let is_named = |ending: &Ending| name.strip_suffix(ending.text()).is_some_and(|name| KAFKA_TOOLS.contains(&name));
    // A prompt or a Chinese sentence may touch the command.
    let folder = before.rsplit(['>', '#', '`']).next()?.trim_start_matches(|c: char| !c.is_ascii());
    let ending = [Ending::Sh, Ending::Bat, Ending::Bare].into_iter().find(is_named)?;
    (folder.is_empty() || folder.ends_with(['/', '\\'])).then_some((folder, ending))
}

/// A prompt such as `kafka@prod-kafka-0:/opt$`, or a command that had to clear the port already.
fn is_sign_of_broker(word: &str) -> bool {
    let login = word.split(':').next().unwrap_or(word);
    word.starts_with("JMX_PORT") || (login.contains('@') && (login.contains("kafka") || login.contains("broker")))
}

/// Unlike a shell's, these include the words of a quoted script, and keep the backslashes of a Windows path.
#[derive(Default)]
struct Words {
    words: Vec<String>,
    has_escapes: bool,
    /// The script's variables were hidden from the shell that it was typed in.
    has_literal_script: bool,
}

impl Words {
    fn split(&mut self, text: &str, depth: usize) {
        let (mut word, mut quote, mut is_literal) = (String::new(), None, false);
        let mut chars = text.char_indices().peekable();
        while let Some((at, c)) = chars.next() {
            let is_in_login = || text[at..].chars().take(200).take_while(|c| *c != ' ').any(|c| c == '@');
            let is_escape = c == '\\' && self.has_escapes && quote != Some('\'');
            if let Some((_, escaped)) = chars.next_if(|(_, next)| is_escape && " $\"'".contains(*next)) {
                is_literal |= escaped == '$';
                word.push(escaped);
            } else if quote == Some(c) {
                quote = None;
            } else if quote.is_none() && "\"'".contains(c) {
                quote = Some(c);
            } else if quote.is_none() && (c.is_whitespace() || (";|&".contains(c) && !is_in_login())) {
                self.add(&std::mem::take(&mut word), std::mem::take(&mut is_literal), depth);
            } else {
                is_literal |= c == '$' && quote == Some('\'');
                word.push(c);
            }
        }
        self.add(&word, is_literal, depth);
    }

    fn add(&mut self, word: &str, is_literal: bool, depth: usize) {
        if word.contains(" --") && word.contains("kafka-") && depth < MOST_NESTING {
            self.has_literal_script |= is_literal;
            return self.split(word, depth + 1);
        }
        let parts = word.splitn(if word.starts_with("--") { 2 } else { 1 }, '=').map(without_punctuation);
        self.words.extend(parts.filter(|part| !part.is_empty()).map(str::to_owned));
    }

    fn values<'w>(&'w self, flags: &'w [&str]) -> impl Iterator<Item = &'w str> {
        self.words.windows(2).filter(|pair| flags.contains(&pair[0].as_str())).map(|pair| pair[1].as_str())
    }
}
