//! Arguments, files, standard streams and exit codes. It is a crate of its own, so it sees only the public API.

mod actions;
mod arguments;
mod error;
mod input;
mod options;
mod output;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use laglens::{Format, Lang};

use arguments::{Analyze, Arguments, Command};
use error::CommandError;

const FINDING_REACHED: u8 = 1;
const REFUSED: u8 = 2;

pub fn run() -> ExitCode {
    let Arguments { command, lang } = Arguments::parse();
    dispatch(command, lang).unwrap_or_else(|error| {
        output::tell(&error.message(lang));
        ExitCode::from(REFUSED)
    })
}

fn dispatch(command: Command, lang: Lang) -> Result<ExitCode, CommandError> {
    match command {
        Command::Analyze(options) => return analyze(&options, lang),
        Command::Parse { input, output } => output.print(&input.analyze(lang)?.dump(lang))?,
        Command::Reply { input, output } => {
            let analysis = input.analyze(lang)?;
            analysis.reply_notes(lang).iter().for_each(|note| output::tell(note));
            output.print(&analysis.reply(lang))?;
        }
        Command::Act(action) => action.run(lang)?,
        Command::Explain { code, format, output } => output.print(&laglens::explain(code.as_deref(), format, lang)?)?,
        Command::Completions { shell, output } => {
            // The generator panics when a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "laglens", &mut script);
            output.stream(|out| out.write_all(&script))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn analyze(options: &Analyze, lang: Lang) -> Result<ExitCode, CommandError> {
    let (analysis, output) = (options.input.analyze(lang)?, &options.output);
    output.stream(|out| match options.format.or(output.implied_format()).unwrap_or_default() {
        Format::Html if options.no_data => out.write_all(analysis.report_without_data(lang).as_bytes()),
        Format::Text if output.takes_colour() => out.write_all(analysis.render_for_terminal(lang).as_bytes()),
        format => analysis.write(format, lang, out),
    })?;
    let has_failed = options.fail_on.is_some() && analysis.worst_severity() >= options.fail_on;
    // The system frees a large analysis faster than its destructors would.
    std::mem::forget(analysis);
    Ok(if has_failed { ExitCode::from(FINDING_REACHED) } else { ExitCode::SUCCESS })
}
