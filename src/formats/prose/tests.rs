//! The fast path gives every line the fate that the formats would.

use std::path::Path;

use fastrand::Rng;

use super::{Survey, skip};
use crate::formats::shared::clock;
use crate::formats::shared::reader::Reader;
use crate::formats::{Reading, logs, read_line};
use crate::ingest::Lines;
use crate::model::Line;
use crate::settings::Settings;

#[rustfmt::skip]
const PROSE: [&str; 14] = [
    "Thanks, we will check.", "The consumer is still behind", "We went from 3 pods to 12 and nothing changed", "ok", "",
    "Alice: is it the orders topic?", "[10:15] Bob: restarted it at last!", "> It stopped at 09:40 or so", "CPU is at 90% now",
    "好的，我们再看一下。", "消费者从3个扩到12个也没用", "下午3点20分重启了", "- one more thing 🙂", "See “Orders” — ticket 4711",
];
#[rustfmt::skip]
const WORDS: [&str; 84] = [
    "the", "is", "we", "orders", "billing", "Group", "group", "topic", "Topic:", "partition", "Partition", "lag", "Lag", "offset",
    "State:", "Stable", "members", "Host", "time", "Time,", "date", "at", "INFO", "error", "[warn]", "ERROR", "TYPE", "NAME",
    "0", "7", "150", "1,234", "1.2K", "-", "-1", "none", "unknown", "x", "orders-3", "orders:0:5", "4711:", "５", "10:15", "10:15:30",
    "2026-03-02", "2026/03/02", "1772442900", "Mon", "Mar", "PM", "UTC", "[", "]", "[a]", "(b)", "\"", ",", ";", ":", "：", "...", "?",
    "!", "!!", "$", "%", "#", ">", "->", "→", "—", "*", "_", "[b]", "acks:", "retries", "a.BException", "/10.0.0.1", "分区", "积压",
    "时间", "\u{3000}", "\u{a0}", "kaf",
];

/// All that was read, and how many lines the fast path took.
fn read(text: &str, is_fast: bool) -> (String, usize) {
    let (mut out, settings, mut skipped) = (Reading::default(), Settings::default(), 0);
    let mut reader = Reader::new(&mut out, &settings, Lines::new(text, 0));
    let mut survey = Survey::default();
    let outcome = loop {
        skipped += if is_fast { skip(&mut reader, &mut survey) } else { 0 };
        match reader.lines.next().map(|raw| read_line(&mut reader, raw)) {
            Some(Ok(())) => {}
            end => break end.is_none(),
        }
    };
    let is_silent_log = logs::finish(&mut reader);
    clock::settle(&mut reader);
    let lines = Lines::new(text, 0).map(|raw| format!("{:?} {}\n", out.ledger.fate(raw.number), raw.text));
    let records = &out.records;
    let found = (outcome, is_silent_log, &records.positions, &records.blocks, &records.evidence, &out.notices);
    (format!("{}{found:?}", lines.collect::<String>()), skipped)
}

/// Returns how many lines the fast path took.
fn assert_agreement(text: &str) -> usize {
    let ((fast, skipped), (slow, _)) = (read(text, true), read(text, false));
    let difference = fast.lines().zip(slow.lines()).zip((1..).map(Line)).find(|((fast, slow), _)| fast != slow);
    assert!(fast == slow, "{difference:?} in\n{text}");
    skipped
}

fn fixtures(folder: &Path) -> Vec<String> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let texts = |path: &Path| match path.is_dir() {
        true => fixtures(path),
        false => Vec::from_iter(std::fs::read_to_string(path).ok()),
    };
    let inputs = paths.iter().filter(|path| path.extension().is_none_or(|ending| ending != "rows"));
    inputs.flat_map(|path| texts(path)).collect()
}

fn trials(usual: u64) -> u64 {
    usual * std::env::var("LAGLENS_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

#[test]
fn prose_is_taken() {
    let text = format!("{}\n", PROSE.join("\n")).repeat(20);
    assert!(assert_agreement(&text) >= 19 * (PROSE.len() - 1));
}

#[test]
fn a_piece_of_a_row_is_doubted_far_below_its_table() {
    for prefix in ["", "[a] ", "10:15:30 "] {
        let text = format!("09:00\nbilling,orders,1,234\nok\nok\nok\n{prefix}billing orders 150\nok\nok\nok");
        assert_agreement(&text);
        assert!(read(&text, true).0.contains("LineSkipped"), "{text}");
    }
}

#[test]
fn a_row_with_a_line_break_in_a_cell_is_read_far_below_its_table() {
    for start in ["billing,orders,\"said", "\"billing\",orders,\"said"] {
        let table = "group,topic,note,partition,committed,end\nbilling,orders,,0,1,2\n";
        let text = format!("{table}{}{start}\ntwice\",1,5,9\n", "ok\n".repeat(6));
        assert_agreement(&text);
        assert!(read(&text, true).0.contains(&format!("Read {start}")), "{text}");
    }
}

#[test]
fn every_fixture_reads_the_same_among_prose() {
    let (texts, mut skipped) = (fixtures(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")), 0);
    assert!(texts.len() >= 300, "the fixtures are missing");
    for seed in 0..trials(texts.len() as u64) {
        let (mut rng, mut mixed) = (Rng::with_seed(seed), Vec::new());
        for line in texts[seed as usize % texts.len()].lines().take(30).filter(|line| line.len() < 2000) {
            let count = if mixed.is_empty() || rng.u8(..4) == 0 { rng.usize(1..10) } else { 0 };
            mixed.extend((0..count).filter_map(|_| rng.choice(PROSE)).chain([line]));
        }
        skipped += assert_agreement(&mixed.join("\n"));
    }
    assert!(skipped > 3000, "{skipped}");
}

#[test]
fn words_of_every_format_read_the_same_in_any_order() {
    let tables = [
        "",
        "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\nbilling orders 0 1 2 1\n",
        "topic,partition,lag\norders,0,1\n",
        "Topic  Partition  Host  Lag\norders 0 a.b 1\n",
    ];
    let mut skipped = 0;
    for seed in 0..trials(1000) {
        let mut rng = Rng::with_seed(seed);
        let mut text = format!("{}\n\n\n", tables[rng.usize(..tables.len())]);
        for _ in 0..12 {
            for _ in 0..rng.usize(..6) {
                let words = if rng.bool() { &WORDS[..3] } else { &WORDS };
                text.extend([*rng.choice(words).unwrap(), rng.choice([" ", " ", " ", " ", "", ","]).unwrap()]);
            }
            text.push('\n');
        }
        skipped += assert_agreement(&(text + tables[rng.usize(..tables.len())]));
    }
    assert!(skipped > 500, "{skipped}");
}
