//! How the customer reaches Kafka's command-line tools: the shell, the address and the credentials file.

mod line;
mod set_up;
mod word;

use super::Options;
use crate::error::Error;
use crate::locale::say;
use crate::model::Access;
use crate::secrets::without_login;
use crate::settings::choice;

/// Stands for an address that the input does not give.
const DEFAULT_SERVER: &str = "BROKER:9092";
/// A tool that inherits a broker's variables dies on the JMX port or the exporter's, which the broker holds. The rest
/// of `KAFKA_OPTS` may name the JAAS file.
const WITHOUT_BROKER_PORTS: &str =
    r#"JMX_PORT= KAFKA_JMX_OPTS= KAFKA_OPTS=$(echo $KAFKA_OPTS | sed "s/-javaagent:[^ ]*//g")"#;
/// A second heap of the broker's size can get its container killed.
const WITHOUT_BROKER_HEAP: &str = "KAFKA_HEAP_OPTS= ";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shell {
    #[default]
    Sh,
    Powershell,
    /// sh on the customer's machine, with each tool run inside a pod or another container.
    Kubectl,
}

#[derive(Clone, Debug)]
pub struct Tools<'a> {
    pub shell: Shell,
    pub group: &'a str,
    server: String,
    config: Option<&'a str>,
    /// Empty, or with its final slash.
    folder: String,
    /// The words that enter the container. Empty unless the shell is `Kubectl`.
    exec: Vec<&'a str>,
    pasted: Access,
}

impl<'a> Tools<'a> {
    pub const OPTIONS: &'static [&'static str] =
        &["shell", "bootstrap-server", "command-config", "kafka-bin", "pod", "namespace", "container"];

    /// What is typed among the `options` comes before what was `pasted`.
    pub fn new(group: &'a str, pasted: Option<&'a Access>, options: Options<'a>) -> Result<Tools<'a>, Error> {
        if group.contains('\0') || options.0.iter().any(|(_, value)| value.contains('\0')) {
            return Err(Error::request(say!(
                "A name holds a NUL character, which no command line can carry.",
                "名称中含有 NUL 字符，命令行无法传递。"
            )));
        }
        let shells = [("sh", Shell::Sh), ("powershell", Shell::Powershell), ("kubectl", Shell::Kubectl)];
        let implied = match pasted {
            _ if options.text("pod").is_some() => Shell::Kubectl,
            Some(pasted) if !pasted.exec.is_empty() => Shell::Kubectl,
            Some(pasted) if pasted.on_windows => Shell::Powershell,
            _ => Shell::Sh,
        };
        let chosen = options.read("shell", |text| choice(text, shells))?;
        let shell = chosen.unwrap_or(implied);
        let server = options.text("bootstrap-server").map(without_login).filter(|server| !server.is_empty());
        let pasted_folder = pasted.and_then(|pasted| pasted.folder.as_deref());
        let pasted_folder = pasted_folder.filter(|folder| shell == Shell::Powershell || !folder.contains('\\'));
        Ok(Tools {
            shell,
            group,
            server: server.or(pasted.and_then(|pasted| pasted.server.clone())).unwrap_or(DEFAULT_SERVER.to_owned()),
            config: options.text("command-config").or(pasted.and_then(|pasted| pasted.config.as_deref())),
            folder: match options.text("kafka-bin").or(pasted_folder) {
                Some(folder) if !folder.ends_with(['/', '\\']) => format!("{folder}/"),
                folder => folder.unwrap_or_default().to_owned(),
            },
            exec: if shell == Shell::Kubectl { exec(pasted, options, chosen.is_some()) } else { Vec::new() },
            pasted: pasted.cloned().unwrap_or_default(),
        })
    }

    /// What the customer must replace with an address.
    pub fn placeholder(&self) -> Option<&'static str> {
        (self.server == DEFAULT_SERVER).then_some(DEFAULT_SERVER)
    }

    /// Java turns every other character into `?` under an ASCII locale.
    fn utf8_prefix(&self) -> &'static str {
        if self.group.is_ascii() { "" } else { "LC_ALL=C.UTF-8 " }
    }

    fn expands_inside(&self) -> bool {
        self.pasted.expands_inside && !self.exec.is_empty()
    }

    /// The command that enters the container, up to the program to run there. It asks for no terminal, which would
    /// add carriage returns and fail in a pipe.
    fn enter(&self, passes_input: bool, spell: fn(&str) -> String) -> String {
        let is_kubernetes = is_kubernetes(self.exec[0]);
        let flags = match passes_input {
            _ if self.exec.iter().any(|word| ["compose", "docker-compose"].contains(word)) => " -T",
            true if is_kubernetes => " --quiet --stdin",
            true => " -i",
            false => "",
        };
        let is_flag = |word: &str| word.starts_with('-') && word.chars().all(|c| c == '-' || c.is_ascii_lowercase());
        let verb = self.exec.iter().position(|word| *word == "exec");
        let spelled = |(at, word): (usize, &&str)| match *word {
            _ if Some(at) == verb => format!("exec{flags}"),
            flag if is_flag(flag) => flag.to_owned(),
            word => spell(word),
        };
        let words: Vec<String> = self.exec.iter().enumerate().map(spelled).collect();
        words.join(" ") + if is_kubernetes { " --" } else { "" }
    }
}

fn is_kubernetes(program: &str) -> bool {
    ["kubectl", "oc"].contains(&program)
}

/// The pasted way into a container, with what was typed in place of its parts.
fn exec<'a>(pasted: Option<&'a Access>, options: Options<'a>, is_kubectl_chosen: bool) -> Vec<&'a str> {
    let pasted: Vec<&str> = pasted.iter().flat_map(|pasted| &pasted.exec).map(String::as_str).collect();
    let pod = options.text("pod");
    let mut words = match pasted.first() {
        Some(program) if is_kubernetes(program) => pasted,
        Some(_) if !is_kubectl_chosen && pod.is_none() => return pasted,
        _ => vec!["kubectl", "exec", "kafka-0"],
    };
    // Each flag that is kept has a value.
    let is_name = |at: &usize| words[*at] != "exec" && !words[*at].starts_with('-') && !words[at - 1].starts_with('-');
    if let Some((at, pod)) = (1..words.len()).find(is_name).zip(pod) {
        words[at] = pod;
    }
    for (short, long) in [("-n", "--namespace"), ("-c", "--container")] {
        let Some(value) = options.text(&long[2..]) else { continue };
        match words.iter().rposition(|word| [short, long].contains(word)) {
            Some(at) if at + 1 < words.len() => words[at + 1] = value,
            _ => words.extend([long, value]),
        }
    }
    words
}
