//! Counts the runs of a seeded property and keeps its faults. A case that was skipped is no run.

use std::path::Path;

/// Fails the surrounding check with a message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
pub(super) use require;

const KEPT_INPUTS: usize = 12;

#[derive(Default)]
pub struct Tally {
    pub runs: usize,
    pub faults: Vec<String>,
}

impl Tally {
    /// Saves the input of the first few faults, so that `laglens analyze` can show them.
    pub fn run(&mut self, name: &str, input: &str, check: impl FnOnce() -> Result<(), String>) -> bool {
        self.runs += 1;
        let Err(fault) = check() else { return true };
        if self.faults.len() < KEPT_INPUTS {
            let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("faults");
            std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(folder.join(name), input)).unwrap();
        }
        self.faults.push(format!("{name}: {fault}"));
        false
    }

    /// The faults whose inputs were saved, one a line.
    pub fn first_faults(&self) -> String {
        self.faults[..self.faults.len().min(KEPT_INPUTS)].join("\n")
    }

    #[track_caller]
    pub fn assert_faultless(&self, fewest_runs: usize) {
        println!("{} of {} wrong", self.faults.len(), self.runs);
        assert!(self.runs >= fewest_runs, "only {} cases were checked", self.runs);
        assert!(self.faults.is_empty(), "{} of {} wrong:\n{}", self.faults.len(), self.runs, self.first_faults());
    }
}
