//! What the reports say, and what they must not.

use laglens::{Case, ErrorKind, Format, Lang, View, explain};

use super::{all_views, analysis, between, examples, table};
use crate::support::{case, fixture, report};

const TWO_PARTITIONS: &str =
    "billing orders 0 1000 50000 49000 a-1 /10.0.0.1 a\nbilling orders 1 2000 48000 46000 b-1 /10.0.0.2 b";

fn text(input: &str, options: &[(&str, &str)]) -> String {
    let text = analysis(input, options).render(Format::Text, Lang::En);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn states_a_time(text: &str) -> bool {
    let words: Vec<&str> = text.split([' ', ',', ';', ')']).map(|word| word.trim_end_matches('.')).collect();
    let is_duration = |pair: &[&str]| pair[0].parse::<f64>().is_ok() && ["s", "min", "h", "days"].contains(&pair[1]);
    words.iter().any(|word| word.ends_with("/s")) || words.windows(2).any(is_duration)
}

#[test]
fn one_snapshot_gives_a_total_and_no_trend() {
    let group = &report(table(TWO_PARTITIONS), &[])["groups"][0];
    assert_eq!(group["total_lag"], 95_000);
    assert_eq!([&group["verdict"], &group["drain"]["outcome"]], ["unknown", "unknown"]);
    let text = text(&table(TWO_PARTITIONS), &[]);
    assert!(text.contains("billing has a lag of 95,000; one snapshot cannot show"), "{text}");
    assert!(!states_a_time(&text), "{text}");
    assert!(!["growing", "draining", "keeping up", "healthy"].iter().any(|claim| text.to_lowercase().contains(claim)));
}

#[test]
fn snapshots_without_times_give_no_duration_until_the_gap_is_typed() {
    let later = TWO_PARTITIONS
        .replace("1000 50000 49000", "21000 55000 34000")
        .replace("2000 48000 46000", "22000 53000 31000");
    let input = table(TWO_PARTITIONS) + &table(&later);
    let untimed = text(&input, &[]);
    assert!(untimed.contains("Lag went from 95,000 to 65,000") && !states_a_time(&untimed), "{untimed}");
    let spaced = text(&input, &[("interval", "10m")]);
    assert!(spaced.contains("the stated time between runs") && states_a_time(&spaced), "{spaced}");
    assert!(!spaced.contains("00:10"), "an interval gives no clock time: {spaced}");
}

#[test]
fn typed_rates_are_marked() {
    let text = text(&table(TWO_PARTITIONS), &[("produce-rate", "100"), ("consume-rate", "300")]);
    assert!(text.contains("typed in, not measured") && text.contains("From typed rates"), "{text}");
}

#[test]
fn a_drain_time_comes_with_its_range_and_basis() {
    let text = text(&fixture("examples/drain-after-surge.txt"), &[("zone", "+08:00")]);
    for part in
        ["Likely", "The rates are those seen from 2026-12-26 01:", "UTC+08:00", "stays below", "If producers stopped"]
    {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[test]
fn a_total_says_what_it_leaves_out_beside_the_verdict() {
    let input = table(&format!(
        "{TWO_PARTITIONS}\nbilling orders 2 - 70 - a-1 /10.0.0.1 a\nbilling orders 3 5x0 7y0 20 a-1 /10.0.0.1 a"
    ));
    let analysis = analysis(input, &[]);
    let verdict = &analysis.sections(&View::default(), Lang::En).unwrap()[0].html;
    for (shown, doubt) in [(verdict, "input:5"), (&analysis.reply(Lang::En), "may be incomplete")] {
        assert!(
            ["at least 95,000", "1 partition with unknown lag", doubt].iter().all(|it| shown.contains(it)),
            "{shown}"
        );
    }
}

/// Two live groups, one of them skewed, and forty dead ones with far more lag.
fn cluster() -> String {
    let live = |group: &str, hot: i64| -> String {
        let lag = |partition| if partition == 0 { hot } else { 10 };
        let row =
            |p: i64| format!("{group} orders {p} {} 9000000 {} m-{p} /10.0.0.{p} c{p}\n", 9_000_000 - lag(p), lag(p));
        (0..6).map(row).collect()
    };
    let dead = ('a'..='t').flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
    let dead: String = dead.map(|letter| format!("old{letter} orders 0 0 9000000 9000000 - - -\n")).collect();
    table(&(dead + &live("quiet", 10) + &live("skewed", 500_000)))
}

#[test]
fn a_cluster_is_ranked_by_harm_and_has_no_lag_total() {
    let sections = analysis(cluster(), &[]).sections(&View::default(), Lang::En).unwrap();
    let [verdict, groups, findings, ..] = &sections[..] else { panic!() };
    assert_eq!([verdict.id, groups.id, findings.id], ["verdict", "groups", "findings"]);
    assert!(
        verdict.html.contains("Of 42 groups, 1 needs attention: skewed, with a lag of 500,050."),
        "{}",
        verdict.html
    );
    assert!(!verdict.html.contains("360,500,110"));
    let listed: Vec<&str> = between(&groups.html, "href=\"#group/", "</a>").collect();
    assert_eq!(listed, ["41\">skewed"]);
    assert!(groups.html.contains("1 application, 40 abandoned groups"), "{}", groups.html);
    assert!(findings.html.matches("<article").count() <= 3, "like findings share a card");
}

#[test]
fn the_topic_view_has_three_figures_and_names_dead_groups() {
    let input = table("a t 0 0 100 100 m /h c\na t 1 80 100 20 m /h c\nb t 0 90 100 10 - - -\nb t 1 50 100 50 - - -");
    let topic = &report(&*input, &[])["topics"][0];
    assert_eq!(
        [&topic["read_by_no_group"], &topic["not_read_by_every_group"], &topic["sum_over_groups"]],
        [30, 150, 180]
    );
    let markdown = analysis(input, &[]).render(Format::Markdown, Lang::En);
    assert!(markdown.contains("| t | 30 | 150 | 180 | a (120) | b (60) |"), "{markdown}");
}

#[test]
fn a_huge_case_stays_small_and_says_what_it_omits() {
    let rows: String = (0..101_000).map(|row| format!("g{} t {} 5 9 4 m /h c\n", row / 50, row % 50)).collect();
    let analysis = analysis(table(&rows), &[]);
    let html = analysis.render(Format::Html, Lang::En);
    assert!(html.len() < 200_000 && html.contains("The data is left out") && html.contains("of 101,000 partitions"));
    let json: serde_json::Value = serde_json::from_str(&analysis.render(Format::Json, Lang::En)).unwrap();
    assert!(json["omitted"].is_string() && json["groups"][2019]["partitions"].is_null());
    assert_eq!(json["groups"][2019]["total_lag"], 200);
    assert_eq!(analysis.render(Format::Csv, Lang::En).lines().count(), 101_001);
}

#[test]
fn totals_beyond_64_bits_are_exact() {
    let rows: String = (0..4).map(|partition| format!("g t {partition} 0 {0} {0} m /h c\n", i64::MAX)).collect();
    let analysis = analysis(table(&rows), &[]);
    assert!(analysis.render(Format::Json, Lang::En).contains("\"total_lag\":36893488147419103228"));
    assert!(analysis.render(Format::Html, Lang::Zh).contains("36,893,488,147,419,103,228"));
}

#[test]
fn the_static_report_has_no_script_request_or_dead_link() {
    let mut links = 0;
    for input in examples().into_iter().map(|(_, input)| input).chain([cluster()]) {
        let html = analysis(input, &[("title", "Ticket 7"), ("notes", "Seen twice.")]).render(Format::Html, Lang::En);
        assert!(html.contains("<h1>Ticket 7</h1>") && html.contains("<p>Seen twice.</p>"));
        assert!(!["<script", " src=", "url(", "@import", "data-points"].iter().any(|banned| html.contains(banned)));
        for link in between(&html, "href=\"", "\"") {
            assert!(html.contains(&format!("id=\"{}\"", link.strip_prefix('#').unwrap())), "{link}");
            links += 1;
        }
    }
    assert!(links > 0);
}

#[test]
fn every_link_in_a_section_leads_somewhere() {
    for (name, input) in examples() {
        let views = all_views(&analysis(input, &[]), Lang::Zh);
        assert!(views.len() > 3, "{name}");
        let html = views.concat();
        assert!(html.contains("href=\"#runbook/"), "{name}");
        for code in between(&html, "href=\"#runbook/", "\"") {
            assert!(explain(Some(code), Format::Html, Lang::Zh).unwrap().starts_with("<h2>"));
        }
    }
    let analysis = analysis(table(TWO_PARTITIONS), &[]);
    for path in ["group/1", "topic/1", "member/0/2", "member/1/0", "partition/2"] {
        assert!(analysis.sections(&View::parse(path).unwrap(), Lang::En).is_err(), "{path}");
    }
    assert!(View::parse("group/-1").is_err());
}

#[test]
fn a_reply_fits_one_screen_and_keeps_its_order() {
    for (name, input) in examples().into_iter().chain([("cluster".to_owned(), cluster())]) {
        let reply = analysis(input, &[]).reply(Lang::En);
        assert!(reply.lines().count() <= 40 && reply.len() < 3000, "{name}: {reply}");
        let places =
            ["Risk of data loss:", "Evidence:", "Not known yet:", "What to do:"].map(|heading| reply.find(heading));
        assert!(places[0].is_some() && places.iter().flatten().is_sorted(), "{name}: {reply}");
    }
}

#[test]
fn the_csv_reads_back_as_the_same_lag() {
    let csv = analysis(fixture("examples/stuck-partition.txt"), &[]).render(Format::Csv, Lang::En);
    assert_eq!(report(csv, &[])["groups"][0]["total_lag"], 21_538);
}

#[test]
fn unrecognised_input_says_what_was_seen_and_what_to_paste() {
    let inputs: [(&[u8], &str); 5] = [
        (b" \n", "empty"),
        (b"Hello, our lag is high.\nPlease help.", "input:1: Text"),
        (b"\x89PNG\r\n\x1a\n\0\0", "input: This is a picture"),
        (b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0", "input: This is a binary file"),
        (b"[{\"topic\": \"orders\", \"partition\": ", "input:1: The JSON is broken"),
    ];
    for (input, seen) in inputs {
        let error = case(input, &[]).analyze().err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Unrecognised);
        assert!(error.to_string().contains(seen) && error.to_string().contains("--describe"), "{error}");
        assert!(error.message(Lang::Zh).contains("请以文本形式粘贴"));
    }
}

#[test]
fn sources_can_be_removed_and_progress_ends_at_one() {
    let mut case = Case::default();
    case.add("kept", table("a t 0 1 5 4 m /h c")).unwrap();
    case.add("dropped", table("b t 0 1 5 4 m /h c")).unwrap();
    assert!(case.remove("dropped"));
    let mut shares = Vec::new();
    let csv = case.analyze_with_progress(|share| shares.push(share)).unwrap().render(Format::Csv, Lang::En);
    assert_eq!(csv.lines().count(), 2);
    assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
}
