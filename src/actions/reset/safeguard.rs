//! The commands that save a group's commits, and hold a reset back unless they were saved.

use crate::actions::{Shell, quote};
use crate::locale::{Locale, say};

/// The commits as they stand once the members have stopped.
pub const LIVE_BACKUP: &str = "backup-live.csv";
/// A line of an export without the quotes that Kafka puts around a long topic name. Kafka prints a refusal to the
/// same stream, and refuses a file that holds one.
const SAVED_LINE: &str = "^[A-Za-z0-9._-]+,[0-9]+,[0-9]+$";
/// Looser, so that a line which the backup drops is still asked for.
const WANTED_LINE: &str = ",[0-9]+,[0-9]";

/// Never overwrites a backup: after a reset, it is the only way back.
pub fn save(shell: Shell, export: &str) -> String {
    if shell == Shell::Powershell {
        return format!(
            r#"if (-not (Get-Item {LIVE_BACKUP} -ErrorAction Ignore).Length) {{
  $Saved = @({export}) -replace '["\r]' -match '{SAVED_LINE}'
  Set-Content -Encoding Ascii {LIVE_BACKUP} $Saved
}}
Get-Content {LIVE_BACKUP}"#
        );
    }
    format!(
        r#"[ -s {LIVE_BACKUP} ] || {export} |
  tr -d '"\r' | grep -E '{SAVED_LINE}' > {LIVE_BACKUP}
cat {LIVE_BACKUP}"#
    )
}

/// Runs `reset` if the backup holds each partition of its dry run, but for the `excused`, given as `orders,1`.
/// Only Kafka knows the partitions of a topic that the input shows as a sum. Nothing here ends the user's shell,
/// and Kafka is called last, because kubectl would swallow any pasted line after it.
pub fn execute(shell: Shell, reset: &str, excused: &[String], locale: Locale) -> String {
    let no_plan = locale.say(&say!(
        "Nothing was reset: the dry run lists no partition. Step 4 shows why.",
        "未执行重置：试运行没有列出任何分区。原因请看第 4 步的输出。"
    ));
    let lacks = locale.say(&say!(
        "Nothing was reset. {file} lacks these partitions:",
        "未执行重置。{file}缺少以下分区：",
        file = LIVE_BACKUP
    ));
    if shell == Shell::Powershell {
        let (no_plan, lacks) = (quote::powershell(&no_plan), quote::powershell(&lacks));
        let excused: String = excused.iter().map(|key| format!(" -cne {}", quote::powershell(key))).collect();
        return format!(
            r#"function Test-Backup($Plan) {{
  $Wanted = @($Plan) -replace '"' -match '{WANTED_LINE}' -replace ',[^,]*$'
  $Saved = @(Get-Content {LIVE_BACKUP} -ErrorAction Ignore) -replace '"' -match '{SAVED_LINE}' -replace ',[^,]*$'
  $Missing = @($Wanted | Where-Object {{ $_ -cnotin $Saved }}){excused}
  if (-not $Wanted) {{ Write-Warning {no_plan}; return $false }}
  if ($Missing) {{ Write-Warning ({lacks} + " $Missing"); return $false }}
  $true
}}
if (Test-Backup ({reset} --dry-run --export)) {{
  {reset} --execute
}}"#
        );
    }
    let (no_plan, lacks) = (quote::sh(&no_plan), quote::sh(&lacks));
    let excused: String = excused.iter().map(|key| format!(" {key}")).collect();
    // One search for each partition, so that a grep which cannot run counts as a miss.
    format!(
        r#"is_saved() {{
  wanted=$(tr -d '"' | grep -E '{WANTED_LINE}' | cut -d, -f1,2)
  saved=$(tr -d '"\r' < {LIVE_BACKUP} | grep -E '{SAVED_LINE}' | cut -d, -f1,2)
  missing=$(echo "$wanted" | while read -r one; do printf '%s\n' "$saved"{excused} | grep -qxF -e "$one" || echo "$one"; done)
  [ -n "$wanted" ] || {{ echo {no_plan} >&2; return 1; }}
  [ -z "$missing" ] || {{ echo {lacks} $missing >&2; return 1; }}
}}
{reset} --dry-run --export | is_saved &&
  {reset} --execute"#
    )
}
