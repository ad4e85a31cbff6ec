//! The capture in PowerShell. It takes the same steps as the sh script.

use super::{Capture, HISTORY_STEPS, OUTPUT_FILE, SETTINGS_KEPT};
use crate::locale::Locale;

const MARK: &str = "function Write-Mark { ''; \"### $([DateTime]::UtcNow.ToString('s'))Z $args\" }";

const FIND_TOPICS: &str = r#"$Topics += @(Invoke-Group --describe | ForEach-Object {
  $Row = if ($_.StartsWith("$G ", 'Ordinal')) { $_.Substring($G.Length) } else { $_ }
  if (" $Row " -match ' ([A-Za-z0-9._-]+) +\d+( +[-\d]+){3} ') { $Matches[1] }
})
$Topics = @($Topics | Select-Object -Unique)"#;

const OFFSETS_AT: &str = r#"$Pattern = ($Topics -join '|').Replace('.', '[.]')
function Get-Offset($Time) {
  if (Test-Tool get-offsets) { return Invoke-Kafka get-offsets --topic $Pattern --time $Time }
  foreach ($T in $Topics) { Invoke-Tool run-class @('kafka.tools.GetOffsetShell', '--broker-list', $B, '--topic', $T, '--time', $Time) }
}"#;

pub fn script(capture: &Capture, about: &[String], locale: Locale) -> String {
    // A line comment in Chinese can swallow its line break when version 5.1 reads it in another code page.
    let mut lines = vec![format!("<#\n{}\n#>", about.join("\n")), capture.tools.set_up(locale) + MARK];
    if capture.needs_topics() {
        let topics: Vec<String> = capture.topics.iter().map(|topic| format!("'{topic}'")).collect();
        lines.push(format!("$Topics = @({})", topics.join(", ")));
        lines.extend(capture.finds_topics.then(|| FIND_TOPICS.to_owned()));
        lines.push(OFFSETS_AT.to_owned());
    }
    lines.push("& {".to_owned());
    lines.extend(steps(capture).map(|step| format!("  {step}")));
    lines.push(format!("}} | ForEach-Object {{ Write-Host $_; $_ }} | Set-Content -Encoding UTF8 {OUTPUT_FILE}\n"));
    lines.join("\n")
}

fn steps(capture: &Capture) -> impl Iterator<Item = String> {
    let Capture { gaps, samples, every_seconds, .. } = capture;
    let members = "Write-Mark state; Invoke-Group --describe --state; Write-Mark members; Invoke-Group --describe --members --verbose";
    let topics = "if ($Topics) { Write-Mark topic; Invoke-Kafka topics --describe --topic $Pattern }";
    let describe = "Invoke-Kafka configs --describe --all --entity-type topics --entity-name $T";
    let settings = format!(
        "foreach ($T in $Topics) {{ Write-Mark config; {describe} | Where-Object {{ $_ -notmatch '^  ' -or $_ -match '{SETTINGS_KEPT}' }} }}"
    );
    let history = capture.history_step.map(|step| {
        let time = format!("$At = ([DateTimeOffset]::UtcNow.ToUnixTimeSeconds() - $I * {step}) * 1000");
        format!("if ($Topics) {{ foreach ($I in {HISTORY_STEPS}..1) {{ {time}; Write-Mark offsets-at $At; Get-Offset $At }} }}")
    });
    let producers = gaps.producers.iter().map(|(topic, partition)| {
        let describe =
            format!("Invoke-Kafka transactions describe-producers '--topic={topic}' --partition {partition}");
        format!("Write-Mark describe-producers '{topic}' {partition}; {describe}")
    });
    let starts = gaps.log_starts.then(|| "if ($Topics) { Write-Mark log-start; Get-Offset '-2' }".to_owned());
    let pause =
        format!("if ($I -lt {samples}) {{ Start-Sleep ([int](($I * $I * 37 % 67 + 67) * {every_seconds} / 100)) }}");
    let sampling = format!(
        "foreach ($I in 1..{samples}) {{ Write-Mark begin; Invoke-Group --describe; Write-Mark end; {pause} }}"
    );
    let before = [
        gaps.members.then(|| members.to_owned()),
        gaps.topics.then(|| topics.to_owned()),
        gaps.settings.then_some(settings),
        history,
    ];
    let after = [starts.clone(), Some(sampling), starts.filter(|_| *samples > 1)];
    before.into_iter().flatten().chain(producers).chain(after.into_iter().flatten())
}
