//! The commands and their help.

use clap::{Args, Parser, Subcommand};
use laglens::{Format, Lang, Severity};

use super::actions::ActionCommand;
use super::input::Input;
use super::output::Output;

const EXAMPLES: &str = "\
Examples:
  kafka-consumer-groups.sh --bootstrap-server HOST:9092 --describe --all-groups | laglens analyze
  laglens analyze before.txt after.txt --interval 5m
  laglens analyze bundle.zip --group billing --anonymize --output report.html
  laglens analyze report.html next-capture.txt --lang zh
  laglens reply ticket.txt
  laglens explain stuck-partition

Exit codes:
  0  analysed
  1  a finding reached --fail-on
  2  wrong usage, an unreadable file, a limit passed, or nothing recognised";

/// Diagnoses Kafka consumer lag from offset dumps, offline.
#[derive(Parser)]
#[command(name = "laglens", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Language of reports and messages
    #[arg(long, global = true, value_enum, default_value_t, ignore_case = true)]
    pub lang: Lang,
}

#[derive(Subcommand)]
pub enum Command {
    /// Diagnose lag: trend, cause, drain time and data risk
    #[command(alias = "analyse", after_help = EXAMPLES)]
    Analyze(Analyze),
    /// Print what was read, as a JSON dump that can be read back
    Parse {
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        input: Input,
    },
    /// Write an answer for the ticket that fits one screen
    Reply {
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        input: Input,
    },
    #[command(flatten)]
    Act(Box<ActionCommand>),
    /// Print a page of the runbook, or list the pages
    Explain {
        /// A finding's code or a guide's name
        code: Option<String>,
        /// Form of the page
        #[arg(short, long, value_enum, default_value_t, ignore_case = true)]
        format: Format,
        #[command(flatten)]
        output: Output,
    },
    /// Print a completion script for a shell
    Completions {
        shell: clap_complete::Shell,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(Args)]
pub struct Analyze {
    /// Form of the report [default: by the ending of --output, or else text]
    #[arg(short, long, value_enum, ignore_case = true)]
    pub format: Option<Format>,
    #[command(flatten)]
    pub output: Output,
    /// Leave the data out of an HTML report, which then cannot be reopened
    #[arg(long)]
    pub no_data: bool,
    /// Exit with 1 when a finding is at least this severe
    #[arg(long, value_enum, value_name = "SEVERITY", ignore_case = true)]
    pub fail_on: Option<Severity>,
    #[command(flatten)]
    pub input: Input,
}
