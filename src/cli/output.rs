//! Where a result goes. Nothing from the input reaches a terminal as a control code.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use laglens::Format;

use super::error::CommandError;

#[derive(Args)]
pub struct Output {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }

    fn is_terminal(&self) -> bool {
        self.file().is_none() && io::stdout().is_terminal()
    }

    pub fn takes_colour(&self) -> bool {
        let is_set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        self.is_terminal() && is_set("NO_COLOR").is_none() && is_set("TERM").is_some_and(|term| term != "dumb")
    }

    /// The format that the file's ending names.
    pub fn implied_format(&self) -> Option<Format> {
        Format::from_str(self.file()?.extension()?.to_str()?, true).ok()
    }

    /// A file or a pipe gets `text` byte for byte.
    pub fn print(&self, text: &str) -> Result<(), CommandError> {
        self.stream(|out| {
            if self.is_terminal() {
                out.write_all(without_controls(text).as_bytes())
            } else {
                out.write_all(text.as_bytes())
            }
        })
    }

    /// A reader that has seen enough and closed the pipe is no failure.
    pub fn stream(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), CommandError> {
        let sink: io::Result<Box<dyn Write>> = match self.file() {
            Some(path) => File::create(path).map(|file| Box::new(file) as _),
            None => Ok(Box::new(io::stdout().lock())),
        };
        let written = sink.map(BufWriter::new).and_then(|mut out| write(&mut out).and_then(|()| out.flush()));
        match written {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(CommandError::Write(self.file().map_or("stdout".into(), |path| path.display().to_string()), cause))
            }
            _ => Ok(()),
        }
    }
}

/// Writes to standard error. If that fails too, there is nowhere left to say so.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "laglens: {}", without_controls(message));
}

fn without_controls(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}
