//! Setting groups aside.

use laglens::{Format, Lang};

use crate::support::{case, report};

const INPUT: &str = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG
billing orders 0 120 150 30
trial-a orders 0 10 150 140
trial-bb orders 0 20 150 130
Consumer group 'trial-c' has no active members.
";

#[test]
fn patterns_match_whole_names_and_are_counted() {
    for (pattern, count) in [("trial-*", 3), ("trial-?", 2), ("trial-bb", 1), ("trial", 0)] {
        let report = report(INPUT, &[("exclude", pattern)]);
        assert_eq!(report["excluded_groups"], count, "{pattern}");
        assert_eq!(report["groups"].as_array().unwrap().len(), 4 - count);
    }
}

#[test]
fn every_report_says_how_many() {
    let analysis = case(INPUT, &[("exclude", "trial-?"), ("exclude", "*bb")]).analyze().unwrap();
    let reports = [Format::Text, Format::Markdown, Format::Html].map(|format| analysis.render(format, Lang::En));
    for text in reports.into_iter().chain([analysis.reply(Lang::En)]) {
        assert!(text.contains("not judged: 3 groups") && !text.contains("trial-a"), "{text}");
    }
    assert!(analysis.notices(Lang::En)[0].contains("3 of 4"));
}

#[test]
fn a_pattern_without_a_match_is_a_notice() {
    let analysis = case(INPUT, &[("exclude", "trial-*"), ("exclude", "audit")]).analyze().unwrap();
    assert!(
        analysis.notices(Lang::En).iter().any(|notice| notice.starts_with("--exclude: Pattern 2 matches no group"))
    );
}

#[test]
fn excluding_every_group_is_refused() {
    let error = case(INPUT, &[("exclude", "*")]).analyze().err().unwrap();
    assert!(error.to_string().contains("match every group (4)"), "{error}");
}

#[test]
fn sharing_hides_the_patterns() {
    for hiding in [("anonymize", "true"), ("group", "billing")] {
        let analysis = case(INPUT, &[("exclude", "trial-*"), ("exclude", "trial"), hiding]).analyze().unwrap();
        let reports = [Format::Text, Format::Json].map(|format| analysis.render(format, Lang::En));
        for text in reports.into_iter().chain([analysis.dump(Lang::En), analysis.mapping()]) {
            assert!(!text.contains("trial"), "{text}");
        }
    }
}
