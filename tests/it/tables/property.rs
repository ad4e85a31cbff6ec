//! A random group, in any layout and with any mix of damage, gives the same rows or a notice.

use fastrand::Rng;

use super::damage::Damage;
use super::layouts::{Group, Layout};
use super::{DOUBTS, codes, fields, list, snapshots, sorted, try_dump};
use crate::support::case;

const SHOWN: usize = 25;
/// Seeds that only a long run reaches, and that were once misread.
const HARD_SEEDS: [u64; 11] = [1967, 9262, 11937, 13263, 13859, 19487, 20170, 20699, 23726, 29175, 29387];

struct Trial {
    description: String,
    damage: Vec<Damage>,
    expected: Vec<String>,
    read: Vec<String>,
    is_flagged: bool,
}

fn trial(seed: u64, allowed: impl Fn(Damage, Layout) -> bool) -> Trial {
    let rng = &mut Rng::with_seed(seed);
    let (group, layout) = (Group::random(rng), Layout::ALL[seed as usize % Layout::ALL.len()]);
    let damage: Vec<Damage> =
        Damage::ALL.into_iter().filter(|damage| rng.u8(..4) == 0 && allowed(*damage, layout)).collect();
    let text = damage.iter().fold(group.print(layout), |lines, damage| damage.apply(lines, rng)).join("\n");
    let dump = try_dump(&case(text.as_str(), &[]));
    let read =
        dump.as_ref().map_or(Vec::new(), |dump| snapshots(dump).as_array().unwrap().iter().flat_map(sorted).collect());
    let is_flagged = dump.as_ref().map_or(true, |dump| DOUBTS.iter().any(|doubt| codes(dump).contains(doubt)));
    let expected = sorted(&group.answer(layout));
    let only_in = |rows: &[String], others: &[String]| {
        rows.iter().filter(|row| !others.contains(row)).cloned().collect::<String>()
    };
    let (missing, wrong) = (only_in(&expected, &read), only_in(&read, &expected));
    let description = format!("seed {seed}, {layout:?}, {damage:?}\n{text}\nmissing: {missing}\nwrong: {wrong}");
    Trial { description, damage, expected, read, is_flagged }
}

fn seeds() -> std::ops::Range<u64> {
    0..super::trials(1300) as u64
}

fn on_all_cores(run: fn(u64) -> Trial) -> Vec<Trial> {
    let all = || seeds().chain(HARD_SEEDS.into_iter().filter(|seed| !seeds().contains(seed)));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        let share = |first| scope.spawn(move || all().skip(first).step_by(cores).map(run).collect::<Vec<_>>());
        (0..cores).map(share).collect::<Vec<_>>().into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

fn assert_none(faults: Vec<Trial>) {
    let shown: Vec<&str> = faults.iter().take(SHOWN).map(|fault| fault.description.as_str()).collect();
    assert!(faults.is_empty(), "{} trials failed:\n{}", faults.len(), shown.join("\n\n"));
}

#[test]
fn harmless_damage_changes_no_row_and_raises_no_doubt() {
    let trials = seeds().map(|seed| trial(seed, |damage, _| damage.is_harmless() && !damage.is_mark()));
    assert_none(trials.filter(|trial| trial.read != trial.expected || trial.is_flagged).collect());
}

#[test]
fn a_mark_changes_no_row_and_no_owner() {
    let marks: Vec<Damage> = Damage::ALL.into_iter().filter(|damage| damage.is_mark()).collect();
    let read = |lines: &[String]| {
        let dump = try_dump(&case(lines.join("\n"), &[])).unwrap_or_default();
        let keys = ["group", "topic", "partition", "committed", "end", "member", "host", "client"];
        let rows: Vec<_> = list(&dump, "snapshots").iter().map(|snapshot| sorted(&fields(snapshot, &keys))).collect();
        (rows, DOUBTS.iter().any(|doubt| codes(&dump).contains(doubt)))
    };
    let mut faults = Vec::new();
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let clean = Group::random(rng).print(Layout::ALL[seed as usize % Layout::ALL.len()]);
        let marked = rng.choice(&marks).unwrap().apply(clean.clone(), rng);
        let (expected, found) = (read(&clean), read(&marked));
        assert!(expected.0.len() == 1 && !expected.1, "{}", clean.join("\n"));
        faults.extend((found != expected).then(|| format!("seed {seed}\n{}", marked.join("\n"))));
    }
    assert!(faults.is_empty(), "{} trials failed:\n{}", faults.len(), faults[..faults.len().min(SHOWN)].join("\n\n"));
}

#[test]
fn wrapped_tables_are_nearly_always_read_whole() {
    let wrapped = |wrap| {
        move |damage: Damage, layout: Layout| {
            (damage.is_harmless() && !damage.is_mark()) || (damage == wrap && layout.is_padded())
        }
    };
    for wrap in [Damage::HardWrap, Damage::SoftWrap] {
        let trials: Vec<Trial> =
            seeds().map(|seed| trial(seed, wrapped(wrap))).filter(|trial| trial.damage.contains(&wrap)).collect();
        let (count, faults) =
            (trials.len(), trials.into_iter().filter(|trial| trial.read != trial.expected).collect::<Vec<_>>());
        assert!(count >= 100, "only {count} tables were wrapped");
        if faults.len() * 100 > count {
            assert_none(faults);
        }
    }
}

#[test]
fn any_damage_gives_the_same_rows_or_a_doubt() {
    let is_silent_misread = |trial: &Trial| {
        // A cut at a line's end leaves no trace, but what is read must still be right.
        let is_part = trial.damage.contains(&Damage::Cut) && trial.read.iter().all(|row| trial.expected.contains(row));
        trial.read != trial.expected && !is_part && !trial.is_flagged
    };
    let (mut right, mut doubted, mut faults) = (0, 0, Vec::new());
    for trial in on_all_cores(|seed| trial(seed, |_, _| true)) {
        match () {
            () if is_silent_misread(&trial) => faults.push(trial),
            () if trial.is_flagged => doubted += 1,
            () => right += 1,
        }
    }
    println!("{right} right, {doubted} with a doubt, {} misread in silence", faults.len());
    assert_none(faults);
    // Doubting everything would pass too.
    assert!(right > 2 * doubted, "{right} right, {doubted} with a doubt");
}
