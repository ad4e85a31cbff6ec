//! The commands that say what to do next: `capture`, `plan`, `reset-plan` and `alerts`.

use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueEnum};
use laglens::{Action, Format, Lang};

use super::error::CommandError;
use super::input::Input;
use super::options::{Options, options};
use super::output::{Output, tell};

options!(Connection allow_hyphen_values "The customer's side" {
    shell: Option "SHELL" "sh, powershell or kubectl [default: as in the input's commands, or sh]"
    bootstrap_server: Option "HOST:PORT" "Broker address [default: as in the input's commands]"
    command_config: Option "FILE" "Client properties of a secured cluster"
    kafka_bin: Option "FOLDER" "Folder of Kafka's tools [default: on PATH]"
    pod: Option "NAME" "Pod that has the tools; implies --shell kubectl [default: kafka-0]"
    namespace: Option "NAME" "Namespace of the pod"
    container: Option "NAME" "Container within the pod"
});

options!(Sampling allow_hyphen_values "Capture" {
    samples: Option "N" "Snapshots to take [default: 20, or 1 when the input has enough]"
    every: Option "DURATION" "Mean gap between snapshots [default: 30s, or more when commits are rare]"
    history: Option "DURATION" "Also look up the offsets of 24 times over this past span, such as 24h"
});

options!(Scenario allow_hyphen_values "What if" {
    members: Option "N" "Number of members [default: as now]"
    speed: Option "FACTOR" "Processing speed against now, such as 1.5 or +50%"
    traffic: Option "FACTOR" "Produce rate against now, such as 2 or -30%"
    deadline: Option "WHEN" "Work out what clears the backlog by then: 2h, 08:00 or '2026-03-02 08:00'"
    current_members: Option "N" "Members behind the consume rate, when the input shows none"
});

options!(Destination allow_hyphen_values "Reset" {
    to: Option "latest|TIME" "Move every commit to the log end, or to a time within the data"
    skip: Option "TOPIC:PARTITION[:OFFSET]" "Move one commit past a stuck offset [default offset: the commit]"
});

options!(Matchers allow_hyphen_values "Alerts" {
    label: Vec "MATCHERS" "PromQL label matchers for every series, such as job=kafka or env=~prod.*; repeatable"
});

#[derive(Subcommand)]
pub enum ActionCommand {
    /// Print a read-only script that collects what the input lacks; with --group it needs no input
    Capture {
        #[command(flatten)]
        sampling: Sampling,
        /// Collect what the input already has, too
        #[arg(long, help_heading = "Capture")]
        everything: bool,
        #[command(flatten)]
        connection: Connection,
        #[command(flatten)]
        common: CommonOptions,
    },
    /// Work out the drain time with other members, speed or traffic, and what a deadline needs
    Plan {
        #[command(flatten)]
        scenario: Scenario,
        /// Form of the plan [default: by the ending of --output, or else text]
        #[arg(short, long, value_enum, ignore_case = true)]
        format: Option<PlanFormat>,
        #[command(flatten)]
        common: CommonOptions,
    },
    /// Prepare an offset reset, with its cost, a backup and the way back; never the first remedy
    ResetPlan {
        #[command(flatten)]
        destination: Destination,
        #[command(flatten)]
        connection: Connection,
        /// Form of the plan [default: by the ending of --output, or else text]
        #[arg(short, long, value_enum, ignore_case = true)]
        format: Option<ResetFormat>,
        #[command(flatten)]
        common: CommonOptions,
    },
    /// Print Prometheus rules for kafka_exporter, with thresholds from the group's rates and --sla
    Alerts {
        #[command(flatten)]
        matchers: Matchers,
        /// Print the Grafana dashboard instead
        #[arg(long, help_heading = "Alerts")]
        dashboard: bool,
        #[command(flatten)]
        common: CommonOptions,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PlanFormat {
    Text,
    Html,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ResetFormat {
    Text,
    Html,
}

#[derive(Args)]
pub struct CommonOptions {
    #[command(flatten)]
    output: Output,
    /// Write all of the action's files to this folder instead of printing
    #[arg(long, value_name = "FOLDER", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    /// Choose among groups of one name in several clusters
    #[arg(long, value_name = "LABEL", help_heading = "Filters")]
    in_cluster: Option<String>,
}

impl ActionCommand {
    pub fn run(&self, lang: Lang) -> Result<(), CommandError> {
        match self {
            ActionCommand::Capture { sampling, everything, connection, common } => {
                let options =
                    [sampling.given(), connection.given(), vec![("everything".into(), everything.to_string())]];
                let action = if common.has_input() {
                    common.act("capture", options.concat(), lang)?
                } else {
                    Action::capture(&common.input.settings()?, &options.concat(), lang)?
                };
                common.deliver(&action, None)
            }
            ActionCommand::Plan { scenario, format, common } => {
                let ending = match (format, common.output.implied_format()) {
                    (Some(PlanFormat::Html), _) | (None, Some(Format::Html)) => Some(".html"),
                    (Some(PlanFormat::Json), _) | (None, Some(Format::Json)) => Some(".json"),
                    _ => None,
                };
                common.deliver(&common.act("plan", scenario.given(), lang)?, ending)
            }
            ActionCommand::ResetPlan { destination, connection, format, common } => {
                let implied = common.output.implied_format();
                let is_html = matches!((format, implied), (Some(ResetFormat::Html), _) | (None, Some(Format::Html)));
                let action = common.act("reset-plan", [destination.given(), connection.given()].concat(), lang)?;
                common.deliver(&action, is_html.then_some(".html"))
            }
            ActionCommand::Alerts { matchers, dashboard, common } => {
                common.deliver(&common.act("alerts", matchers.given(), lang)?, dashboard.then_some(".json"))
            }
        }
    }
}

impl CommonOptions {
    /// Looks at standard input without taking anything from it.
    fn has_input(&self) -> bool {
        let is_piped =
            || !io::stdin().is_terminal() && io::stdin().lock().fill_buf().is_ok_and(|start| !start.is_empty());
        !self.input.files.is_empty() || is_piped()
    }

    fn act(&self, name: &str, mut options: Options, lang: Lang) -> Result<Action, CommandError> {
        options.extend(self.in_cluster.iter().map(|label| ("in-cluster".to_owned(), label.clone())));
        Ok(self.input.analyze(lang)?.act(name, &options, lang)?)
    }

    /// Prints the file with this `ending`, or else the action's text.
    fn deliver(&self, action: &Action, ending: Option<&str>) -> Result<(), CommandError> {
        if let Some(folder) = &self.out_dir {
            return write_files(action, folder);
        }
        let file = ending.and_then(|ending| action.files.iter().find(|file| file.name.ends_with(ending)));
        self.output.print(file.map_or(&action.text, |file| &file.content))
    }
}

fn write_files(action: &Action, folder: &Path) -> Result<(), CommandError> {
    let unwritable = |path: &Path, cause| CommandError::Write(path.display().to_string(), cause);
    std::fs::create_dir_all(folder).map_err(|cause| unwritable(folder, cause))?;
    for file in &action.files {
        let path = folder.join(&file.name);
        std::fs::write(&path, &file.content).map_err(|cause| unwritable(&path, cause))?;
        tell(&path.display().to_string());
    }
    Ok(())
}
