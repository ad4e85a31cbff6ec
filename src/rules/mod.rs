//! Turns metrics into findings. Each rule is one file; this module runs them and ranks what they find.

mod evidence;
mod finding;
mod needs;
mod registry;
mod runbook;
mod scene;

pub use finding::{Confidence, Finding, Severity};
pub use needs::Need;
pub use registry::rules;
pub use runbook::{GUIDES, Page};
pub use scene::{Scene, Subject};

use foldhash::HashSet;

/// A finding links to this many source lines at most.
const MOST_LINES: usize = 50;

pub struct Rule {
    /// The page's name is the finding's code.
    pub page: Page,
    pub needs: &'static [Need],
    /// General findings that this one explains. A group that has this one is spared those.
    pub replaces: &'static [&'static str],
    pub check: Check,
}

pub enum Check {
    Group(fn(&Subject) -> Option<Finding>),
    /// For rules that compare groups, or that need none. They name their groups themselves.
    Case(fn(&Scene) -> Vec<Finding>),
}

#[derive(Debug, Default)]
pub struct Findings {
    /// Most important first.
    pub ranked: Vec<Finding>,
    /// What the input lacks, with the codes that could not be checked for want of it.
    pub unchecked: Vec<(Need, Vec<&'static str>)>,
}

pub fn diagnose(scene: &Scene) -> Findings {
    let unmet: Vec<Need> = Need::ALL.into_iter().filter(|need| !need.is_met(scene)).collect();
    let mut unchecked: Vec<(Need, Vec<&'static str>)> = unmet.iter().map(|need| (*need, Vec::new())).collect();
    let mut found = Vec::new();
    for (rank, rule) in rules().enumerate() {
        let first = found.len();
        if let Some(lack) = rule.needs.iter().find_map(|need| unmet.iter().position(|unmet| unmet == need)) {
            unchecked[lack].1.push(rule.page.name);
            continue;
        }
        match rule.check {
            Check::Case(check) => found.extend(check(scene).into_iter().map(|finding| (rank, finding))),
            Check::Group(check) => {
                let about =
                    |subject: Subject| Some((rank, Finding { groups: vec![subject.index], ..check(&subject)? }));
                found.extend(scene.subjects().filter_map(about));
            }
        }
        found[first..].iter_mut().for_each(|(_, finding)| complete(finding, rule, scene));
    }
    unchecked.retain(|(_, codes)| !codes.is_empty());
    Findings { ranked: rank(found), unchecked }
}

fn complete(finding: &mut Finding, rule: &Rule, scene: &Scene) {
    finding.code = rule.page.name;
    finding.series.sort_unstable();
    let rows = || finding.series.iter().map(|series| scene.timeline.latest(*series));
    if let Some(first) = rows().next().filter(|first| rows().all(|row| row.topic == first.topic)) {
        finding.topic = first.topic;
        finding.partitions =
            rows().map(|row| row.partition).filter(|partition| *partition != crate::model::WHOLE_TOPIC).collect();
    }
    finding.partitions.sort_unstable();
    finding.partitions.dedup();
    if finding.harm == 0.0 {
        finding.harm = rows().map(|row| row.offsets.backlog() as f64).sum();
    }
    finding.lines.extend(rows().take(MOST_LINES).map(|row| row.line));
    finding.lines.sort_unstable();
    finding.lines.dedup();
    finding.lines.truncate(MOST_LINES);
}

fn rank(mut found: Vec<(usize, Finding)>) -> Vec<Finding> {
    let rules: Vec<&Rule> = rules().collect();
    let mut replaced = HashSet::default();
    for (rank, finding) in &found {
        replaced.extend(
            rules[*rank].replaces.iter().flat_map(|code| finding.groups.iter().map(move |group| (*code, *group))),
        );
    }
    found.retain(|(_, finding)| {
        finding.groups.is_empty() || !finding.groups.iter().all(|group| replaced.contains(&(finding.code, *group)))
    });
    let order = |(rank, finding): &(usize, Finding)| {
        let leads = *rank < registry::LEADING && finding.severity > Severity::Info;
        (!leads, std::cmp::Reverse((finding.severity, finding.confidence > Confidence::Suspected)), *rank)
    };
    found.sort_by(|a, b| order(a).cmp(&order(b)).then(b.1.harm.total_cmp(&a.1.harm)));
    found.into_iter().map(|(_, finding)| finding).collect()
}
