//! Sets aside the groups whose names match the user's patterns.

use foldhash::HashSet;
use wildmatch::WildMatch;

use crate::error::Error;
use crate::locale::say;
use crate::model::{Name, Records};
use crate::notice::{Issue, Notice};
use crate::settings::Settings;

/// The names that a pattern matches. A pattern that matches none gets a notice.
pub fn find(records: &Records, settings: &Settings, notices: &mut Vec<Notice>) -> HashSet<Name> {
    let (mut matched, mut unmatched) = (HashSet::default(), Vec::new());
    if settings.excluded.is_empty() {
        return matched;
    }
    let groups = groups(records);
    for (pattern, number) in settings.excluded.iter().zip(1..) {
        let pattern = WildMatch::new(pattern);
        let is_match = |name: &Name| records.names.given(*name).is_some_and(|name| pattern.matches(name));
        let mut names = groups.iter().map(|(_, name)| *name).filter(is_match).peekable();
        unmatched.extend(names.peek().is_none().then_some(number));
        matched.extend(names);
    }
    notices.extend(unmatched.first().map(|first| notice(Issue::PatternUnmatched, [*first, unmatched.len()])));
    matched
}

/// Returns how many groups were set aside. Fails when none is left.
pub fn apply(records: &mut Records, names: &HashSet<Name>, notices: &mut Vec<Notice>) -> Result<usize, Error> {
    if names.is_empty() {
        return Ok(0);
    }
    let groups = groups(records);
    let count = groups.iter().filter(|(_, name)| names.contains(name)).count();
    if count == 0 {
        return Ok(0);
    } else if count == groups.len() {
        return Err(Error::request(say!(
            "The patterns to exclude match every group ({count}), so nothing is left to analyse. Narrow or remove one.",
            "排除模式匹配了全部{count}个消费组，已没有可分析的内容。请缩小范围或删除其中的模式。",
            count = count
        )));
    }
    let topics = records.representative_positions().map(|row| row.topic);
    let mut unread: HashSet<Name> = topics.filter(|topic| !topic.is_none()).collect();
    records.retain_positions(|group, _| !names.contains(&group));
    records.representative_positions().for_each(|row| _ = unread.remove(&row.topic));
    records
        .evidence
        .retain(|item| if item.group.is_none() { !unread.contains(&item.topic) } else { !names.contains(&item.group) });
    notices.push(notice(Issue::GroupsExcluded, [count, groups.len()]));
    Ok(count)
}

/// By cluster and name.
fn groups(records: &Records) -> HashSet<(Name, Name)> {
    let with_rows =
        records.representative_positions().map(|row| (records.blocks[row.block as usize].cluster, row.group));
    let named = records.evidence.iter().filter(|item| !item.group.is_none()).map(|item| (item.cluster, item.group));
    with_rows.chain(named).collect()
}

fn notice(issue: Issue, figures: [usize; 2]) -> Notice {
    Notice { figures: figures.map(|figure| figure as i64), ..Notice::about_file("--exclude", issue) }
}
