//! The charts and the values that the page reads from them.

use laglens::{Format, Lang, View};
use serde_json::Value;

use super::{all_views, analysis, between, examples, table};
use crate::support::{fixture, report};

fn points(html: &str) -> Vec<Value> {
    let parse = |json: &str| serde_json::from_str(&json.replace("&quot;", "\"")).unwrap();
    between(html, "data-points=\"", "\"").map(parse).collect()
}

fn charts_of(input: &str) -> String {
    let sections = analysis(input, &[]).sections(&View::default(), Lang::En).unwrap();
    sections.into_iter().find(|section| section.id == "charts").unwrap().html
}

#[test]
fn each_chart_appears_when_its_data_does() {
    let names = |example| between(&charts_of(&fixture(example)), "data-chart=\"", "\"").collect::<Vec<_>>().join(" ");
    assert_eq!(names("examples/one-snapshot.txt"), "lag-by-partition lag-by-member");
    assert_eq!(
        names("examples/retention-closing-in.txt"),
        "lag-over-time rates lag-by-partition lag-by-member offsets heat-map ownership"
    );
    assert!(
        charts_of(&fixture("examples/drain-after-surge.txt")).contains("class=\"colour-forecast\" stroke-dasharray")
    );
    assert!(charts_of(&fixture("examples/stuck-partition.txt")).contains("Stall began"));
}

#[test]
fn every_point_lies_in_its_plot() {
    for (name, input) in examples() {
        let charts = points(&all_views(&analysis(input, &[]), Lang::En).concat());
        assert!(!charts.is_empty(), "{name}");
        for chart in charts {
            let edge = |index: usize| chart["plot"][index].as_i64().unwrap();
            let places = chart["points"].as_array().unwrap();
            assert!(!places.is_empty(), "{name}");
            for place in places {
                let (x, y) = (place["x"].as_i64().unwrap(), place["y"].as_i64().unwrap());
                assert!((edge(0)..=edge(2)).contains(&x) && (edge(1)..=edge(3)).contains(&y), "{name}: {place}");
            }
        }
    }
}

#[test]
fn the_times_of_two_points_select_the_snapshots_between_them() {
    let input = fixture("examples/drain-after-surge.txt");
    let history = &points(&charts_of(&input))[0]["points"];
    let time = |index: usize| history[index]["time"].as_str().unwrap();
    let narrowed = report(&*input, &[("from", time(3)), ("until", time(9))]);
    assert_eq!(narrowed["snapshots"], 7);
    let label = history[9]["label"].as_str().unwrap().replace(',', "");
    assert!(label.ends_with(&format!("lag {}", narrowed["groups"][0]["total_lag"])), "{label}");
}

#[test]
fn many_partitions_and_long_captures_are_thinned_without_losing_the_peak() {
    let row = |partition: i64, at: i64, lag: i64| format!("g t {partition} {at} {} {lag} m /h c\n", at + lag);
    let wide = table(&(0..2000).map(|at| row(at, 0, if at == 1234 { 777_777 } else { 50 })).collect::<String>());
    let sample = |at: i64| {
        format!(
            "{}\n{}",
            jiff::Timestamp::from_second(1_800_000_000 + at * 15).unwrap(),
            table(&row(0, at * 1_000_000, if at == 1234 { 777_777 } else { 50 }))
        )
    };
    for input in [wide, (0..3000).map(sample).collect()] {
        assert!(charts_of(&input).contains("lag 777,777"));
        assert!(analysis(input, &[]).report_without_data(Lang::En).len() < 100_000);
    }
}

#[test]
fn text_and_markdown_have_no_empty_chart_section() {
    let analysis = analysis(fixture("examples/hot-partition.txt"), &[]);
    assert!(
        [Format::Text, Format::Markdown].iter().all(|format| !analysis.render(*format, Lang::En).contains("Charts"))
    );
}
