//! The page's tables and source view, and the TypeScript that declares them.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use ts_rs::{Config, TS, TypeVisitor};

use super::*;
use crate::{ErrorKind, Settings};

/// Collects the declarations of some types and of all that they mention.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
            let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.0));
            self.1.insert(T::ident(&self.0), text);
            T::visit_dependencies(self);
        }
    }
}

macro_rules! check_declarations {
    ($file:literal: $($root:ty),*) => {
        let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
        $(found.visit::<$root>();)*
        let heading = "// Generated from Rust by `LAGLENS_UPDATE=1 cargo test --lib typescript`. Do not edit.\n".to_owned();
        let text = [heading].into_iter().chain(found.1.into_values()).collect::<Vec<_>>().join("\n");
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("www/src/generated").join($file);
        if std::env::var_os("LAGLENS_UPDATE").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let is_current = std::fs::read_to_string(&path).unwrap() == text;
        assert!(is_current, "{} is stale: run `LAGLENS_UPDATE=1 cargo test --lib typescript`", path.display());
    };
}

#[test]
fn typescript_declarations_are_current() {
    check_declarations!("report.ts": crate::report::json::Report);
    check_declarations!("workbench.ts": Lang, Refusal, Export, Overview, SnapshotIdentity, Screen, ActionResult, GroupChoice, TableQuery, TablePage, SourceQuery, SourcePage, crate::report::Zoom);
}

const HEADER: &str = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID\n";

const ROWS: &str = "\
billing orders 0 100 150 50 a-1 /10.0.0.1 a
billing orders 1 - 900 - b-1 /10.0.0.2 b
billing orders 2 9223372036854775000 9223372036854775807 807 b-1 /10.0.0.2 b
billing Refunds 0 70 60 -10 a-1 /10.0.0.1 a
";

struct Bench(Case, Analysis);

impl Bench {
    fn new(text: &str, pairs: &[(&str, &str)]) -> Bench {
        let mut settings = Settings::default();
        for (name, value) in pairs {
            settings.set(name, value).unwrap();
        }
        let mut case = Case::new(settings);
        case.add("ticket.txt", text).unwrap();
        let analysis = case.analyze().unwrap();
        Bench(case, analysis)
    }

    fn table(&self, table: Value, choice: Value) -> Value {
        let mut query = json!({"table": table, "search": "", "page": 0, "pageSize": 25});
        query.as_object_mut().unwrap().extend(choice.as_object().unwrap().clone());
        json!(self.1.workbench(Lang::En).table(&serde_json::from_value(query).unwrap()).unwrap())
    }

    fn source(&self, query: Value) -> Value {
        json!(self.1.workbench(Lang::En).source(&self.0, &serde_json::from_value(query).unwrap()))
    }
}

fn each<'a>(list: &'a Value, pointer: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().as_str().unwrap()).collect()
}

fn column<'a>(page: &'a Value, id: &str) -> Vec<&'a str> {
    let place = each(&page["columns"], "/id").iter().position(|known| *known == id).unwrap();
    each(&page["rows"], &format!("/{place}/text"))
}

fn partitions(choice: Value) -> Value {
    Bench::new(&format!("{HEADER}{ROWS}"), &[]).table(json!({"kind": "partitions", "view": ""}), choice)
}

#[test]
fn unknown_lag_is_neither_zero_nor_first() {
    assert_eq!(column(&partitions(json!({})), "lag"), ["807", "50", "-10", "–"]);
    let rising = partitions(json!({"sort": {"column": "lag", "isDescending": false}}));
    assert_eq!(column(&rising, "lag"), ["-10", "50", "807", "–"]);
    assert_eq!(column(&rising, "end")[2], "9223372036854775807");
}

#[test]
fn search_and_filters_narrow_the_rows() {
    assert_eq!(column(&partitions(json!({"search": "REFUND"})), "lag"), ["-10"]);
    assert_eq!(column(&partitions(json!({"search": "orders 10.0.0.1"})), "lag"), ["50"]);
    assert_eq!(column(&partitions(json!({"filter": "unknown"})), "partition"), ["1"]);
    assert_eq!(partitions(json!({"search": "payments"}))["extent"], "Nothing matches.");
}

#[test]
fn a_page_past_the_end_is_the_last() {
    let page = partitions(json!({"page": u32::MAX, "pageSize": 3}));
    assert_eq!((&page["page"], &page["extent"]), (&json!(1), &json!("4–4 of 4")));
}

#[test]
fn a_view_that_does_not_exist_is_refused() {
    let Bench(_, analysis) = Bench::new(&format!("{HEADER}{ROWS}"), &[]);
    for view in ["group/1", "topic/2", "member/0/2", "partition/4", "nonsense"] {
        let trail = View::parse(view).and_then(|view| analysis.workbench(Lang::En).trail(&view));
        assert_eq!(trail.unwrap_err().kind(), ErrorKind::Request, "{view}");
    }
}

#[test]
fn dead_groups_are_folded_but_counted_and_found() {
    let dead = (0..12).map(|index| format!("retired-{index} orders 0 5 900000 899995 - - -\n"));
    let bench = Bench::new(&format!("{HEADER}{ROWS}{}", dead.collect::<String>()), &[]);
    let page = bench.table(json!({"kind": "groups"}), json!({}));
    assert_eq!(column(&page, "group"), ["billing"]);
    assert_eq!(column(&bench.table(json!({"kind": "partitions", "view": ""}), json!({})), "group"), ["billing"; 4]);
    assert_eq!(page["filters"][0], json!({"id": "all", "label": "All", "count": "13"}));
    assert_eq!(column(&bench.table(json!({"kind": "groups"}), json!({"search": "retired-7"})), "lag"), ["899,995"]);
}

#[test]
fn a_comparison_shows_what_moved_and_who_took_over() {
    let before = "g t 0 100 150 50 a-1 /h a\ng t 1 100 200 100 b-1 /h b\ng t 2 100 100 0 b-1 /h b\n";
    let after = "g t 0 170 180 10 a-2 /h a\ng t 1 100 260 160 c-1 /h c\n";
    let bench =
        Bench::new(&format!("2026-03-02T09:00:00Z\n{HEADER}{before}2026-03-02T09:01:00Z\n{HEADER}{after}"), &[]);
    let page = bench.table(json!({"kind": "comparison", "view": "", "before": 0, "after": 1}), json!({}));
    assert_eq!(column(&page, "change"), ["+60", "-40", "–"]);
    assert_eq!(column(&page, "committed"), ["0", "70", "–"]);
    assert_eq!(column(&page, "member"), ["b on h → c on h", "a on h, with a new member id", "b"]);
    assert!(page["summary"].as_str().unwrap().contains("from 150 to 170"), "{}", page["summary"]);
}

#[test]
fn the_source_view_gives_each_line_its_fate_and_masks_secrets() {
    let text = format!("Hi team,\n{HEADER}{ROWS}billing orders 3 1x0 150\n\nssl.key.password=hunter2\n");
    let bench = Bench::new(&text, &[]);
    let page = bench.source(json!({"filter": "all", "line": 7}));
    assert_eq!(each(&page["lines"], "/fate/text")[..4], ["Ignored", "Read", "Read", "Read"]);
    assert_eq!(page["lines"][6]["isTarget"], true);
    assert!(!page.to_string().contains("hunter2"));
    assert_eq!(each(&bench.source(json!({"filter": "doubt"}))["lines"], "/text"), ["billing orders 3 1x0 150"]);
}

#[test]
fn anonymized_views_hold_no_name_and_no_raw_line() {
    let bench = Bench::new(&format!("{HEADER}{ROWS}"), &[("anonymize", "true")]);
    let tables = ["groups", "partitions", "snapshots", "sources"];
    let tables = tables.map(|kind| bench.table(json!({"kind": kind, "view": ""}), json!({})));
    let shown = json!([tables, bench.source(json!({"filter": "all"}))]).to_string();
    assert!(shown.contains("groupA") && shown.contains("topicA"), "{shown}");
    for name in ["billing", "orders", "10.0.0.1", "ticket"] {
        assert!(!shown.contains(name), "{name}");
    }
}

#[test]
fn the_source_view_masks_every_kind_of_secret() {
    let text =
        format!("{}{HEADER}{ROWS}", include_str!("../../../fixtures/secrets.txt").replace("SECRET!", "hunter2x"));
    let page = Bench::new(&text, &[]).source(json!({"filter": "all"})).to_string();
    assert!(page.contains("********@broker:9092") && !page.contains("hunter2x"), "{page}");
}

#[test]
fn the_source_view_never_turns_to_a_page_that_is_gone() {
    let bench = Bench::new(&format!("{HEADER}{ROWS}{}", "Regards\n".repeat(300)), &[]);
    let page = |name: &str| bench.source(json!({"filter": "all", "source": [3, name], "page": 7}));
    assert_eq!(page("ticket.txt")["lines"][0]["number"], 201);
    assert_eq!(page("removed.txt")["lines"][0]["number"], 1);
}

#[test]
fn no_notice_or_runbook_page_sends_the_page_to_the_command_line() {
    let kafkas = ["--describe", "--time", "--topic", "--bootstrap-server", "--command-config"];
    for lang in [Lang::En, Lang::Zh] {
        for issue in crate::notice::Issue::ALL {
            let said = Locale::utc(lang).on_page().say(&crate::notice::Notice::about_file("a", *issue).reason());
            assert!(!said.contains("--") || kafkas.iter().any(|flag| said.contains(flag)), "{said}");
        }
        for page in crate::report::runbook::listing().concat() {
            let html = runbook(Some(page.name), lang).unwrap();
            for ours in ["laglens ", "--sla", "--commit-interval", "--expect-members", "--deadline", "--skip", "--to "]
            {
                assert!(!html.contains(ours), "{}: {ours}", page.name);
            }
        }
    }
}
