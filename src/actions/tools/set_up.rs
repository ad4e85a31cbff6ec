//! The opening lines of a script, which define how it calls the tools.

use super::{Shell, Tools, WITHOUT_BROKER_HEAP, WITHOUT_BROKER_PORTS, word};
use crate::actions::quote;
use crate::locale::{Locale, Phrase, say};
use crate::model::{CallPiece, Ending};
use crate::sorting::Sorting;

impl Tools<'_> {
    /// Lines that define `kafka TOOL ARGUMENT…` and `group ARGUMENT…`, and say so when the tools are not found.
    pub fn set_up(&self, locale: Locale) -> String {
        let missing = locale.say(&say!(
            "Kafka's tools were not found. Set BIN to the folder that holds them.",
            "未找到 Kafka 命令行工具。请把 BIN 设为它们所在的目录。"
        ));
        if self.shell == Shell::Powershell {
            self.powershell_set_up(&missing, locale)
        } else {
            self.sh_set_up(&missing)
        }
    }

    /// The command that runs the script `file`. A script sees no variable that its shell has not exported, and
    /// Windows runs none unless it is told to.
    pub fn launcher(&self, file: &str) -> String {
        let hand_over = |(name, is_exported)| match self.shell {
            _ if is_exported => String::new(),
            Shell::Powershell if self.is_on_windows() => format!("$env:{name} = ${name}; "),
            Shell::Powershell => String::new(),
            Shell::Sh | Shell::Kubectl => format!("{name}=\"${name}\" "),
        };
        let runner = if self.shell == Shell::Powershell { "powershell -ExecutionPolicy Bypass -File" } else { "sh" };
        format!("{}{runner} {file}", self.variables().into_iter().map(hand_over).collect::<String>())
    }

    /// What the customer must see to before the script can work.
    pub fn preconditions(&self) -> Vec<Phrase> {
        let address = self.placeholder().map(|address| {
            say!(
                "Put a broker's address in place of {address}.",
                "请把{address}换成实际的 Broker 地址。",
                address = address
            )
        });
        let folder = self.has_relative_path().then(|| {
            say!(
                "BIN or CONFIG is a relative path: work in the folder where you ran Kafka's tools.",
                "BIN 或 CONFIG 是相对路径：请在之前执行 Kafka 命令的目录中操作。"
            )
        });
        address.into_iter().chain(folder).collect()
    }

    fn has_relative_path(&self) -> bool {
        let is_relative =
            |path: &str| !path.is_empty() && !path.starts_with(['/', '\\', '$', '%', '~']) && !path.contains(':');
        self.exec.is_empty() && self.config.into_iter().chain([&*self.folder]).any(is_relative)
    }

    fn values(&self) -> [(&'static str, &str); 3] {
        [("B", &self.server), ("CONFIG", self.config.unwrap_or_default()), ("BIN", &self.folder)]
    }

    /// The variables that the script needs of its own shell, and whether each is sure to be exported.
    fn variables(&self) -> Vec<(&str, bool)> {
        let values = self.values().map(|(_, value)| value).into_iter().filter(|_| !self.expands_inside());
        let pieces = values.chain(self.exec.iter().copied()).flat_map(word::variables);
        let named = |piece| match piece {
            CallPiece::Variable(name) => Some((name, name == "HOME")),
            CallPiece::Environment(name) => Some((name, true)),
            CallPiece::Text(_) => None,
        };
        let mut variables: Vec<_> = pieces.filter_map(named).collect();
        variables.order();
        variables.dedup();
        variables
    }

    fn sh_set_up(&self, missing: &str) -> String {
        let mut lines: Vec<String> = self.variables().iter().map(|(name, _)| format!(": \"${{{name}:?}}\"")).collect();
        let heap = if self.pasted.on_broker || self.shell == Shell::Kubectl { WITHOUT_BROKER_HEAP } else { "" };
        let call = format!("{}{heap}{WITHOUT_BROKER_PORTS} \"$@\"", self.utf8_prefix());
        let runner = match self.shell {
            Shell::Kubectl => format!("{} sh -c {} sh \"$@\"", self.enter(true, word::sh), quote::sh_script(&call)),
            _ => call,
        };
        lines.push(format!("run() {{ {runner}; }}"));
        for (name, value) in self.values() {
            lines.push(match self.expands_inside() && word::variables(value).next().is_some() {
                true => format!(
                    "{name}=$(run sh -c {} </dev/null)",
                    quote::sh_script(&format!("printf %s {}", word::sh(value)))
                ),
                false => format!("{name}={}", word::sh(value)),
            });
        }
        lines.push(format!("G={}", quote::sh(self.group)));
        let (first, second) = if self.pasted.ending == Some(Ending::Bare) { ("", ".sh") } else { (".sh", "") };
        lines.push(format!("{SH_FUNCTIONS}EXT={first}; has consumer-groups || EXT={second}"));
        lines.push(format!("has consumer-groups || echo {} >&2\n", quote::sh(missing)));
        lines.join("\n")
    }

    fn powershell_set_up(&self, missing: &str, locale: Locale) -> String {
        let unsafe_name = locale.say(&say!(
            "Kafka's .bat files cannot pass %, ! or a line break. Use the sh script.",
            "Kafka 的 .bat 文件无法传递 %、! 或换行符。请改用 sh 脚本。"
        ));
        let import = |(name, _): (&str, bool)| {
            let unset = quote::powershell(&locale.say(&say!("{name} is not set.", "未设置变量{name}。", name = name)));
            format!("if (-not ${name}) {{ ${name} = $env:{name} }}\nif (-not ${name}) {{ throw {unset} }}\n")
        };
        let values = self.values().map(|(name, value)| format!("${name} = {}\n", word::powershell(value)));
        let texts = [("G", self.group), ("NotFound", missing), ("NotPassable", &unsafe_name)];
        let texts = texts.map(|(name, text)| format!("${name} = {}\n", quote::powershell(text)));
        self.variables().into_iter().map(import).chain(values).chain(texts).collect::<String>() + POWERSHELL_FUNCTIONS
    }
}

const SH_FUNCTIONS: &str = r#"has() { run sh -c 'command -v "$0"' "${BIN}kafka-$1$EXT" </dev/null >/dev/null 2>&1; }
kafka() {
  tool=${BIN}kafka-$1$EXT; shift
  [ -z "$CONFIG" ] || set -- --command-config "$CONFIG" "$@"
  run "$tool" --bootstrap-server "$B" "$@"
}
group() { kafka consumer-groups --group "$G" "$@"; }
"#;

/// Version 5.1, and every version when it calls a .bat file, passes inner quotes on unescaped. So all versions
/// are told to, and the script does the quoting. A doubled quote also keeps cmd.exe inside the string.
const POWERSHELL_FUNCTIONS: &str = r#"$PSNativeCommandArgumentPassing = 'Legacy'
$Ext = if ($env:OS -eq 'Windows_NT') { '.bat' } else { '.sh' }
function Test-Tool($Tool) { [bool](Get-Command "${BIN}kafka-$Tool$Ext" -ErrorAction SilentlyContinue) }
if (-not (Test-Tool consumer-groups)) { $Ext = '' }
if (-not (Test-Tool consumer-groups)) { throw $NotFound }
function Invoke-Tool($Tool, $Words) {
  if ($Ext -eq '.bat' -and $Words -match '[%!\r\n]') { throw $NotPassable }
  $Quoted = @($Words | ForEach-Object { '"' + ($_ -replace '(\\*)("|\z)', '$1$1$2$2') + '"' })
  $Before = $env:JMX_PORT, $env:KAFKA_JMX_OPTS, $env:KAFKA_OPTS
  $env:JMX_PORT, $env:KAFKA_JMX_OPTS, $env:KAFKA_OPTS = $null, $null, ($env:KAFKA_OPTS -replace '"-javaagent:[^"]*"|-javaagent:("[^"]*"|\S)*')
  try { & "${BIN}kafka-$Tool$Ext" @Quoted 2>&1 | ForEach-Object { "$_" -replace '^System.Management.Automation.RemoteException$' } }
  finally { $env:JMX_PORT, $env:KAFKA_JMX_OPTS, $env:KAFKA_OPTS = $Before }
}
function Invoke-Kafka($Tool) {
  $Login = if ($CONFIG) { '--command-config', $CONFIG } else { @() }
  Invoke-Tool $Tool (@('--bootstrap-server', $B) + $Login + $args | Where-Object { $null -ne $_ })
}
function Invoke-Group { Invoke-Kafka consumer-groups --group $G @args }
"#;
