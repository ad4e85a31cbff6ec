//! Names that try to be markup, formulas or terminal commands stay text.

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
