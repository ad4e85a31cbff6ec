//! The sentences and figures that more than one output gives, so that the outputs cannot disagree.

mod advice;
mod basis;
mod change;
mod figures;
mod findings;
mod headroom;
mod incidents;
mod notices;
mod risk;
mod times;
mod verdict;

pub use advice::{advice, advice_for_customer};
pub use basis::{assumed_interval, basis, missing_cycle, rates_basis, steady_span};
pub use change::{change_sentence, timed_change};
pub use figures::{
    age_note, drain_figure_of, figure, group_figures, lag_figure, left_out, no_drain_reason, rate_note, untimed_changes,
};
pub use findings::{graded_title, line_runs, quiet_log, several_groups, shared_title, source_lines, titled};
pub use headroom::headroom_sentences;
pub use incidents::{causes_text, incident_times, recovery_fact, scope_text, wait_fact};
pub use notices::{exclusion_note, notice_items, notice_kinds};
pub use risk::{case_risk, group_risk, risk_severity};
pub use times::{clear_times, clock_note, time_range, time_span};
pub use verdict::{case_sentence, group_sentence, headline};
