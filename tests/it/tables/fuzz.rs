//! No input can panic: every fixture is cut and mutated, then analysed and rendered.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use laglens::{Case, Format, Lang, Settings};

use super::{inputs, trials};

const FORMATS: [Format; 5] = [Format::Text, Format::Markdown, Format::Html, Format::Json, Format::Csv];
/// Long recordings add time and no new syntax.
const LONGEST_SEED: usize = 6000;
const CUTS_A_FILE: usize = 16;
#[rustfmt::skip]
const TOKENS: [&str; 36] = [
    "9223372036854775807", "-9223372036854775808", "99999999999999999999", "2147483647", "4294967295", "-1", "0", "-", "1e308",
    "\n", "\r", "\t", " ", "\"", "|", ",", ":", "[", "{", "}", "/", "\\", "订", "\u{1b}[", "\u{a0}", "### ", "$ ", "...",
    "2026-02-30 23:59:60", "\n00:00:00\n", "**", "_", "<b>", "{color", " <-- ", "→",
];

fn seeds() -> Vec<Vec<u8>> {
    let read = |path| std::fs::read(path).unwrap().into_iter().take(LONGEST_SEED).collect();
    let seeds: Vec<Vec<u8>> = inputs("").into_iter().map(read).filter(|seed: &Vec<u8>| !seed.is_empty()).collect();
    assert!(seeds.len() >= 300, "the fixtures are missing");
    seeds
}

fn survives(input: &[u8], lang: Lang) -> bool {
    let run = || {
        let mut case = Case::new(Settings::default());
        match case.add("input", input).and_then(|()| case.analyze()) {
            Ok(analysis) => FORMATS
                .iter()
                .map(|format| analysis.render(*format, lang))
                .chain([analysis.dump(lang)])
                .all(|text| !text.is_empty()),
            Err(error) => !error.message(lang).is_empty(),
        }
    };
    catch_unwind(AssertUnwindSafe(run)).unwrap_or(false)
}

/// The input is analysed or refused, and nothing is rendered.
fn is_read_calmly(input: &[u8]) -> bool {
    let mut case = Case::new(Settings::default());
    catch_unwind(AssertUnwindSafe(|| drop(case.add("input", input).and_then(|()| case.analyze())))).is_ok()
}

fn mutate(input: &mut Vec<u8>, seeds: &[Vec<u8>], rng: &mut Rng) {
    let start = rng.usize(..=input.len());
    let word = input[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let end = (start + rng.choice([0, 1, word, word, 40, 400]).unwrap()).min(input.len());
    let other = rng.choice(seeds).unwrap();
    let replacement = match rng.u8(..6) {
        0 => Vec::new(),
        1 => vec![rng.u8(..)],
        2 => input[start..end].repeat(2),
        3 => other[rng.usize(..other.len())..].iter().take(rng.usize(..600)).copied().collect(),
        _ => rng.choice(TOKENS).unwrap().into(),
    };
    input.splice(start..end, replacement);
}

#[test]
fn mutated_fixtures_never_panic() {
    let seeds = seeds();
    for trial in 0..trials(seeds.len()) {
        let (rng, mut input) = (&mut Rng::with_seed(trial as u64), seeds[trial % seeds.len()].clone());
        (0..rng.usize(1..8)).for_each(|_| mutate(&mut input, &seeds, rng));
        let lang = if rng.bool() { Lang::En } else { Lang::Zh };
        assert!(survives(&input, lang), "trial {trial}: {:?}", String::from_utf8_lossy(&input));
    }
}

#[test]
fn a_cut_in_any_fixture_never_panics() {
    for (index, seed) in seeds().iter().enumerate() {
        let seed = &seed[..seed.len().min(2000)];
        let mut rng = Rng::with_seed(index as u64);
        for trial in 0..trials(CUTS_A_FILE) {
            let cut = rng.usize(..seed.len());
            for part in [&seed[..cut], &seed[cut..]] {
                // Rendering costs most and differs least from cut to cut.
                let is_alive = if trial % CUTS_A_FILE == 0 { survives(part, Lang::En) } else { is_read_calmly(part) };
                assert!(is_alive, "{:?}", String::from_utf8_lossy(part));
            }
        }
    }
}

#[test]
fn a_cut_at_every_byte_of_a_table_never_panics() {
    let (mut cuts, marked) =
        (0, ["damaged/marked-cells.txt", "damaged/marked-rows.txt"].map(crate::support::fixture_path));
    for path in inputs("layouts").into_iter().chain(marked) {
        let table = std::fs::read(&path).unwrap();
        for (cut, part) in (0..table.len()).flat_map(|cut| [(cut, &table[..cut]), (cut, &table[cut..])]) {
            assert!(is_read_calmly(part), "byte {cut} of {}", path.display());
            cuts += 1;
        }
    }
    assert!(cuts > 10_000, "{cuts} cuts");
}
