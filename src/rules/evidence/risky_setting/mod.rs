//! Settings that can cause lag, duplicates or loss. A default is never more than information.
//!
//! The usual range of each setting stands beside the sentence that quotes it.

mod consumer;
mod producer;
mod review;
mod server;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use crate::locale::{Fact, Phrase, say};
use crate::model::{Evidence, Name, Scope};
use crate::rules::runbook::page;
use crate::rules::{Check, Confidence, Finding, MeasuredCase, Need, Rule};
use crate::sorting::Sorting;
use review::{Remark, Review};

/// Any setting meets its need, so a broker's are reviewed without a client's.
pub const RULE: Rule =
    Rule { page: page!("risky-setting"), needs: &[Need::ClientSettings], replaces: &[], check: Check::Case(check) };

fn check(case: &MeasuredCase) -> Vec<Finding> {
    let ungrouped = case.ungrouped_evidence();
    let general = |scope| Review::of(scope, ungrouped.iter().filter(|item| item.topic.is_none()));
    let mut findings = consumers(case, general(Scope::Consumer));
    findings.extend(finding(say!("Producer", "生产者"), producer::remarks(&general(Scope::Producer))));
    findings.extend(topics(case, ungrouped));
    findings.extend(finding(say!("Broker", "Broker"), server::broker(&general(Scope::Broker))));
    findings.extend(finding(say!("Host", "主机"), server::host(&general(Scope::Host))));
    findings
}

/// Settings that name no group are those of the only group, if there is just one.
fn consumers(case: &MeasuredCase, unnamed: Review) -> Vec<Finding> {
    let whose = || say!("Consumer", "消费者");
    let is_alone = case.timeline.groups.len() == 1;
    let mut findings = Vec::new();
    for subject in case.subjects() {
        let own = Review::of(Scope::Consumer, subject.evidence());
        let review = if is_alone { unnamed.clone().overridden_by(own) } else { own };
        if !review.is_empty() {
            let found = finding(whose(), consumer::remarks(&review, Some(&subject)));
            findings.extend(found.map(|found| Finding { groups: vec![subject.index], ..found }));
        }
    }
    findings.extend(finding(whose(), consumer::remarks(&unnamed, None)).filter(|_| !is_alone));
    findings
}

/// Topics mostly share their settings, so each remark is made once, with the topics that it holds for.
fn topics(case: &MeasuredCase, ungrouped: &[Evidence]) -> Option<Finding> {
    let mut shared = IndexMap::<String, (Remark, Vec<Name>), RandomState>::default();
    for topic in ungrouped.chunk_by(|a, b| (a.cluster, a.topic) == (b.cluster, b.topic)) {
        for remark in server::topic(&Review::of(Scope::Topic, topic)) {
            shared.entry(remark.setting.clone()).or_insert((remark, Vec::new())).1.push(topic[0].topic);
        }
    }
    let first = *shared.first()?.1.1.first()?;
    let is_one_topic = shared.values().all(|(_, topics)| topics == &[first]);
    let with_topics = |(remark, topics): (Remark, Vec<Name>)| {
        let names: Vec<&str> = topics.into_iter().filter_map(|topic| case.timeline.names.given(topic)).collect();
        if names.is_empty() {
            return remark;
        }
        let sentence = say!(
            "{remark} Topics: {names}.",
            "{remark}涉及主题：{names}。",
            remark = remark.sentence,
            names = Fact::list(names)
        );
        Remark { sentence, ..remark }
    };
    let found = finding(say!("Topic", "主题"), shared.into_values().map(with_topics).collect())?;
    Some(Finding { topic: if is_one_topic { first } else { Name::NONE }, ..found })
}

fn finding(whose: Phrase, mut remarks: Vec<Remark>) -> Option<Finding> {
    remarks.order_by_key(|remark| std::cmp::Reverse(remark.severity));
    let first = remarks.first()?;
    let settings = Fact::list(remarks.iter().map(|remark| remark.setting.as_str()));
    let title = say!(
        "{whose} settings to review: {settings}",
        "{whose}配置需要检查：{settings}",
        whose = whose,
        settings = settings
    );
    let confidence = if first.is_estimate { Confidence::Estimated } else { Confidence::Observed };
    let found = Finding::new(first.severity, confidence, title).at(remarks.iter().map(|remark| remark.line));
    Some(Finding { evidence: remarks.into_iter().map(|remark| remark.sentence).collect(), ..found })
}
