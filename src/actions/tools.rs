//! How the customer reaches Kafka's command-line tools: the shell, the address and the credentials file.

use super::{Options, quote};
use crate::error::Error;
use crate::locale::{Voice, say};
use crate::settings::choice;

/// Stands for an address that the input does not give.
pub const DEFAULT_SERVER: &str = "BROKER:9092";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shell {
    #[default]
    Sh,
    Powershell,
    /// sh on the customer's machine, with each tool run inside a pod.
    Kubectl,
}

#[derive(Clone, Copy, Debug)]
pub struct Tools<'a> {
    pub shell: Shell,
    pub group: &'a str,
    pub server: &'a str,
    config: &'a str,
    folder: &'a str,
    pod: &'a str,
    namespace: Option<&'a str>,
    container: Option<&'a str>,
}

impl<'a> Tools<'a> {
    pub const OPTIONS: &'static [&'static str] =
        &["shell", "bootstrap-server", "command-config", "kafka-bin", "pod", "namespace", "container"];

    /// `server` is the address that the input's own commands used.
    pub fn new(group: &'a str, server: Option<&'a str>, options: Options<'a>) -> Result<Tools<'a>, Error> {
        if group.contains('\0') || options.0.iter().any(|(_, value)| value.contains('\0')) {
            return Err(Error::request(say!(
                "A name holds a NUL character, which no command line can carry.",
                "名称中含有 NUL 字符，命令行无法传递。"
            )));
        }
        let shells = [("sh", Shell::Sh), ("powershell", Shell::Powershell), ("kubectl", Shell::Kubectl)];
        let implied = if options.text("pod").is_some() { Shell::Kubectl } else { Shell::Sh };
        Ok(Tools {
            shell: options.read("shell", |text| choice(text, shells))?.unwrap_or(implied),
            group,
            server: options.text("bootstrap-server").or(server).unwrap_or(DEFAULT_SERVER),
            config: options.text("command-config").unwrap_or_default(),
            folder: options.text("kafka-bin").unwrap_or_default(),
            pod: options.text("pod").unwrap_or("kafka-0"),
            namespace: options.text("namespace"),
            container: options.text("container"),
        })
    }

    /// Lines that define `kafka TOOL ARGUMENT…` and `group ARGUMENT…`, and say so when the tools are not found.
    pub fn set_up(&self, voice: Voice) -> String {
        let missing = voice.say(&say!(
            "Kafka's tools were not found. Set BIN to the folder that holds them.",
            "未找到 Kafka 命令行工具。请把 BIN 设为它们所在的目录。"
        ));
        let folder = match self.folder {
            folder if folder.is_empty() || folder.ends_with(['/', '\\']) => folder.to_owned(),
            folder => format!("{folder}/"),
        };
        let values = [("B", self.server), ("G", self.group), ("CONFIG", self.config), ("BIN", &folder)];
        if self.shell == Shell::Powershell {
            let unsafe_name = voice.say(&say!(
                "Kafka's .bat files cannot pass %, ! or a line break. Use the sh script.",
                "Kafka 的 .bat 文件无法传递 %、! 或换行符。请改用 sh 脚本。"
            ));
            let messages = [("NotFound", missing.as_str()), ("NotPassable", &unsafe_name)];
            let assign = |(name, value): &(&str, &str)| format!("${name} = {}\n", quote::powershell(value));
            return values.iter().chain(&messages).map(assign).collect::<String>() + POWERSHELL_FUNCTIONS;
        }
        let variables: String = values.iter().map(|(name, value)| format!("{name}={}\n", quote::sh(value))).collect();
        let (runner, missing) = (self.runner(), quote::sh(&missing));
        format!("{variables}{runner}\n{SH_FUNCTIONS}has consumer-groups || echo {missing} >&2\n")
    }

    /// The start of a line that calls `tool`, for a prompt.
    pub fn command(&self, tool: &str) -> String {
        format!("{}kafka-{tool}.sh --bootstrap-server {}", self.locale(), quote::sh(self.server))
    }

    /// What the customer must replace with an address.
    pub fn placeholder(&self) -> Option<&'static str> {
        (self.server == DEFAULT_SERVER).then_some(DEFAULT_SERVER)
    }

    /// Java turns every other character into `?` under an ASCII locale.
    fn locale(&self) -> &'static str {
        if self.group.is_ascii() { "" } else { "LC_ALL=C.UTF-8 " }
    }

    fn runner(&self) -> String {
        let locale = self.locale();
        if self.shell == Shell::Sh {
            return format!("run() {{ {locale}\"$@\"; }}");
        }
        let flag = |name, value: Option<&str>| value.map(|value| format!(" --{name} {}", quote::sh(value)));
        let place: String =
            [flag("namespace", self.namespace), flag("container", self.container)].into_iter().flatten().collect();
        // A tool that inherits the broker's variables takes its JMX port and a heap of the broker's size.
        let environment = format!("env {locale}JMX_PORT= KAFKA_HEAP_OPTS=-Xmx256M");
        format!(
            "POD={}\nrun() {{ kubectl exec --quiet --stdin{place} \"$POD\" -- {environment} \"$@\"; }}",
            quote::sh(self.pod)
        )
    }
}

/// Confluent's packages name the tools without `.sh`.
const SH_FUNCTIONS: &str = r#"has() { run sh -c 'command -v "$0"' "${BIN}kafka-$1$EXT" </dev/null >/dev/null 2>&1; }
EXT=.sh; has consumer-groups || EXT=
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
  & "${BIN}kafka-$Tool$Ext" @Quoted 2>&1 | ForEach-Object { "$_" -replace '^System.Management.Automation.RemoteException$' }
}
function Invoke-Kafka($Tool) {
  $Login = if ($CONFIG) { '--command-config', $CONFIG } else { @() }
  Invoke-Tool $Tool (@('--bootstrap-server', $B) + $Login + $args | Where-Object { $null -ne $_ })
}
function Invoke-Group { Invoke-Kafka consumer-groups --group $G @args }
"#;
