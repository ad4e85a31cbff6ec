//! One call of a tool, to be typed where the customer typed theirs.

use super::{Tools, WITHOUT_BROKER_HEAP, WITHOUT_BROKER_PORTS, word};
use crate::actions::quote;
use crate::model::Ending;

impl Tools<'_> {
    /// Whether the line is for PowerShell and not for sh.
    pub fn is_on_windows(&self) -> bool {
        self.pasted.on_windows
    }

    /// A name or a list of names as an argument of [`Tools::command`]. `None` if cmd.exe, which runs Kafka's .bat
    /// files, could take a part of it for its own.
    pub fn argument(&self, text: &str) -> Option<String> {
        if !self.is_on_windows() {
            return (!text.contains('\0')).then(|| quote::sh(text));
        }
        text.chars().all(|c| c.is_alphanumeric() || "._-:/,@#+".contains(c)).then(|| word::typed_in_powershell(text))
    }

    /// The start of a line that calls `tool`.
    pub fn command(&self, tool: &str) -> String {
        let is_windows = self.is_on_windows();
        let usual = if is_windows && self.exec.is_empty() { Ending::Bat } else { Ending::Sh };
        let program = format!("{}kafka-{tool}{}", self.folder, self.pasted.ending.unwrap_or(usual).text());
        let call = |spell: fn(&str) -> String| {
            let config = self.config.map(|file| format!(" --command-config {}", spell(file))).unwrap_or_default();
            format!("{} --bootstrap-server {}{config}", spell(&program), spell(&self.server))
        };
        let spell = if is_windows { word::typed_in_powershell } else { word::sh };
        if self.exec.is_empty() {
            return match call(spell) {
                call if is_windows && call.starts_with(['"', '\'']) => format!("& {call}"),
                call if is_windows => call,
                call if self.pasted.on_broker => {
                    format!("{}{WITHOUT_BROKER_HEAP}{WITHOUT_BROKER_PORTS} {call}", self.utf8_prefix())
                }
                call => format!("{}{call}", self.utf8_prefix()),
            };
        }
        let (inside, outside) = match self.expands_inside() {
            true => (format!("{} ", call(word::sh)), String::new()),
            false => (String::new(), format!(" {}", call(spell))),
        };
        let (setting, rest) =
            (format!("{}{WITHOUT_BROKER_HEAP}{WITHOUT_BROKER_PORTS}", self.utf8_prefix()), format!("{inside}\"$@\""));
        // PowerShell 5.1 passes on no double quote.
        let script = match is_windows {
            true => quote::powershell(&format!("{} {}", setting.replace('"', "'"), rest.replace('"', ""))),
            false => quote::sh_script(&format!("{setting} {rest}")),
        };
        format!("{} sh -c {script} sh{outside}", self.enter(false, spell))
    }
}
