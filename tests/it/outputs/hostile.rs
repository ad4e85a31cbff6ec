//! Names that try to be markup, formulas or terminal commands stay text, and absurd figures break no output.

use laglens::{Analysis, Format, Lang};
use serde_json::{Value, json};

use super::{all_outputs, all_views, analysis};

/// `name` is the title, the notes and every name of two groups over three snapshots.
fn named(name: &str) -> Analysis {
    let row = |step: i64, group: &str, partition: i64| {
        let committed = if partition == 0 { 0 } else { step * 9000 };
        json!({"time": format!("2026-03-02T09:{}0:00Z", step), "group": format!("{name}{group}"), "topic": name,
            "partition": partition, "committed": committed, "end": step * 9000, "member": format!("{name}{partition}"),
            "host": name, "client": name})
    };
    let rows =
        (1..4).flat_map(|step| ["", "2"].into_iter().flat_map(move |group| [0, 1].map(|at| row(step, group, at))));
    analysis(Value::from_iter(rows).to_string(), &[("title", name), ("notes", name)])
}

#[test]
fn markup_stays_text_in_html_and_svg() {
    let analysis = named("</text></svg><img x=\"1\" onerror='y'>&lt;");
    let pages = all_views(&analysis, Lang::En).into_iter().chain([analysis.render(Format::Html, Lang::En)]);
    for html in pages {
        assert!(html.contains("&lt;img x=&quot;1&quot;") && html.contains("&amp;lt;"));
        assert!(!html.contains("<img") && !html.contains("x=\"1\" on"));
        assert_eq!(html.matches("<svg").count(), html.matches("</svg>").count());
    }
}

#[test]
fn markup_stays_text_in_markdown() {
    let markdown = named("# ![a](//b) <i>|*c*_d_ `e` http://f\n- g").render(Format::Markdown, Lang::En);
    assert!(markdown.contains(r"\# !\[a]\(//b) \<i\>\|\*c\*\_d\_ \`e\` http\://f\\n- g"), "{markdown}");
    assert!(!["](", " <i", "\n- g", "http://"].iter().any(|markup| markdown.contains(markup)), "{markdown}");
    assert!(named("- a").render(Format::Markdown, Lang::En).contains("\n\\- a\n"));
    assert!(named("my_group").render(Format::Markdown, Lang::En).contains("| my_group |"));
}

#[test]
fn formulas_stay_text_in_csv() {
    for name in ["=1+1", "+a,\"b\"", "-2+3", "@SUM(A1)"] {
        let csv = named(name).render(Format::Csv, Lang::En);
        assert!(csv.lines().count() > 4, "{csv}");
        for row in csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap) {
            assert_eq!(&row[2], format!("'{name}"));
            assert!(!row.iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{row:?}");
        }
    }
}

#[test]
fn control_codes_reach_no_output() {
    let analysis = named("a\u{1b}]0;x\u{7}\u{1b}[2J\u{9b}31m\r\u{202e}b");
    for output in all_outputs(&analysis) {
        assert!(!output.contains(['\u{1b}', '\u{7}', '\u{9b}', '\r', '\u{202e}']), "{output}");
    }
    let coloured = analysis.render_for_terminal(Lang::En);
    assert!(coloured.contains("\u{1b}[1m") && !coloured.contains("\u{1b}[2J") && !coloured.contains("\u{1b}]"));
    let json: Value = serde_json::from_str(&analysis.render(Format::Json, Lang::En)).unwrap();
    assert!(json["groups"][0]["name"].as_str().unwrap().contains("\u{9b}31m"), "JSON keeps the name exact");
}

/// A few snapshots in which anything may be missing, extreme or out of order.
fn absurd_rows(random: &mut fastrand::Rng) -> Value {
    let (gap, scale) =
        (random.choice([0, 1, 60_000, 4_000_000_000]).unwrap(), random.choice([1, 9000, i64::MAX / 16]).unwrap());
    let (partitions, groups, mut rows) = (random.u32(1..4), random.u32(1..3), Vec::new());
    for step in 0..random.i64(1..8) {
        let time =
            (gap > 0).then(|| jiff::Timestamp::from_millisecond(1_800_000_000_000 + step * gap).unwrap().to_string());
        for (group, partition) in (0..groups).flat_map(|group| (0..partitions).map(move |partition| (group, partition)))
        {
            let [committed, end, start] = [1, 2, 1].map(|pace| match random.u8(..12) {
                0 => None,
                1 => random.choice([0, i64::MAX]),
                _ => Some(step * pace * scale),
            });
            let (topic, member) = (random.choice(["t", "t", "t", "u"]), random.choice([None, Some("a"), Some("b")]));
            rows.push(
                json!({"time": time, "group": format!("g{group}"), "topic": topic, "partition": partition * 999_999_999,
                "committed": committed, "end": end, "start": start, "member": member}),
            );
        }
    }
    rows.into()
}

#[test]
fn absurd_figures_give_no_panic_and_no_infinity() {
    let options: [&[_]; 3] = [&[], &[("interval", "1s")], &[("produce-rate", "0"), ("consume-rate", "0.001")]];
    let mut analysed = 0;
    for seed in 0..120 {
        let rows = absurd_rows(&mut fastrand::Rng::with_seed(seed)).to_string();
        let Ok(analysis) = crate::support::case(rows, options[seed as usize % 3]).analyze() else { continue };
        let views = all_views(&analysis, Lang::En).into_iter();
        for output in views.chain([analysis.report_without_data(Lang::Zh), analysis.reply(Lang::En)]) {
            let words = || output.split(|c: char| !c.is_ascii_alphabetic());
            assert!(!words().any(|word| word == "NaN" || word == "inf"), "seed {seed}");
        }
        analysed += 1;
    }
    assert!(analysed > 100, "{analysed}");
}
