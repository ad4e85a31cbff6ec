//! Names planted in every kind of input, setting and option reach nothing that is anonymized.

use std::collections::BTreeSet;

use fastrand::Rng;
use laglens::{Analysis, Case, Lang, Settings};
use serde_json::Value;

use super::{HEADER, all_outputs};
use crate::support::{case, fixture_path};

/// Every planted name holds it, and none of our own words does.
pub const MARKER: &str = "zqx";
const BROKER: &str = "918273";

type Options = Vec<(String, String)>;

fn planted(random: &mut Rng) -> String {
    let word: String = (0..random.usize(2..9)).map(|_| random.lowercase()).collect();
    let suffixes = ["", "-v2", "-2", "_old", "-1767225600000", "-3f2a1b4c-0d9e-4f6a-8b7c-1a2b3c4d5e6f", ".订单", "77"];
    format!("{}{word}{}", random.choice([MARKER, "a-zqx", "ZQX_"]).unwrap(), random.choice(suffixes).unwrap())
}

/// Each action with its options.
fn planted_actions(random: &mut Rng) -> Vec<(&'static str, Options)> {
    let shell = random.choice(["sh", "powershell", "kubectl"]).unwrap().to_owned();
    let typed = ["bootstrap-server", "command-config", "kafka-bin", "pod", "namespace", "container"];
    let mut tools: Options = typed.map(|option| (option.to_owned(), planted(random))).into();
    tools.push(("shell".into(), shell));
    let with = |option: &str, value: &str| [tools.clone(), vec![(option.into(), value.into())]].concat();
    let labels = [format!("job={}", planted(random)), format!("zqx_team={}", planted(random))];
    vec![
        ("capture", with("everything", "true")),
        ("reset-plan", with("to", "latest")),
        ("plan", vec![("members".into(), "3".into())]),
        ("alerts", labels.map(|label| ("label".to_owned(), label)).into()),
    ]
}

/// What the actions make for the first group. One that the input cannot support makes nothing.
fn action_outputs(analysis: &Analysis, actions: &[(&str, Options)]) -> Vec<String> {
    let group = analysis.groups().next().and_then(|group| group.name).unwrap_or_default();
    let mut outputs = Vec::new();
    for ((name, options), lang) in actions.iter().flat_map(|action| [(action, Lang::En), (action, Lang::Zh)]) {
        let options = [options.clone(), vec![("group".into(), group.into())]].concat();
        if let Ok(action) = analysis.act(name, &options, lang) {
            outputs.extend([action.html, action.text].into_iter().chain(action.files.into_iter().map(|it| it.content)));
        }
    }
    outputs
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric()
}

fn has_form_of_pseudonym(word: &str) -> bool {
    let kinds = "group topic client host server cluster path pod namespace container label hidden";
    let mut counts = kinds.split(' ').filter_map(|kind| word.strip_prefix(kind)).filter(|count| !count.is_empty());
    counts.any(|count| count.len() < 3 && count.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()))
}

/// Returns how many outputs of actions were searched.
fn check(analysis: &Analysis, actions: &[(&str, Options)], markers: &[&str], what: &str) -> usize {
    let of_actions = action_outputs(analysis, actions);
    let notes = [Lang::En, Lang::Zh].map(|lang| analysis.reply_notes(lang)).concat();
    let mapping = analysis.mapping();
    let mapped: BTreeSet<&str> =
        mapping.lines().filter_map(|row| row.split(',').nth(1)).flat_map(|it| it.split(|c| !is_word(c))).collect();
    for output in all_outputs(analysis).iter().chain(&notes).chain(&of_actions) {
        let lower = output.to_ascii_lowercase();
        for marker in markers {
            assert!(!lower.contains(marker), "{what}: {:?}", lower.lines().find(|line| line.contains(marker)));
        }
        let unmapped = output.split(|c| !is_word(c)).find(|word| has_form_of_pseudonym(word) && !mapped.contains(word));
        assert_eq!(unmapped, None, "{what}: {mapping}");
    }
    of_actions.len()
}

fn planted_case(random: &mut Rng, actions: &[(&str, Options)]) -> Case {
    let [group, other, topic, member, host, stem, server, cluster, file, picture, noise] =
        [(); 11].map(|()| planted(random));
    let client = format!("{stem}-3");
    let mut input = format!(
        "Hello from {noise}\n{noise}@{noise}:~$ kafka-consumer-groups.sh --bootstrap-server {server}.zqxcorp.com:9092 --describe --all-groups\n"
    );
    for step in 1..random.i64(2..6) {
        input += &format!("2026-03-02 09:{step}0:00\nConsumer group '{other}' has no active members.\n{HEADER}");
        for (partition, done) in [0, random.i64(0..9000) * step].into_iter().enumerate() {
            let offsets = format!("{partition} {done} {} {}", 9000 * step, 9000 * step - done);
            input += &format!(
                "{group} {topic} {offsets} {member}{partition} /{host} {client}\n{other} {topic} {offsets} - - -\n"
            );
        }
        input += &format!("{group} {topic} 7 {noise} 9\nError: Consumer group '{noise}' does not exist.\n");
    }
    input += &format!("Topic: {topic}\tPartition: 0\tLeader: {BROKER}\tReplicas: {BROKER},2\tIsr: {BROKER}\n");
    input += &format!(
        "group.id={group}\nclient.id={client}\ngroup.instance.id={noise}\nbootstrap.servers={server}:9092\nmax.poll.records=9000\n"
    );
    input += &format!(
        "[2026-03-02 09:10:05,000] WARN [Consumer clientId={client}, groupId={group}] consumer poll timeout has expired. {noise}\n"
    );
    let mut notes = format!(
        "{group} on {host} ({}) reads {topic} as {stem}, see {file} from {server}.zqxcorp.com at Zqxcorp.",
        other.to_uppercase()
    );
    let mut settings = Settings::default();
    for (option, value) in actions.iter().flat_map(|(_, options)| options) {
        settings.set("action-option", &format!("{option}={value}")).unwrap();
        notes += &format!(" {value}");
    }
    let optional = [
        ("group", &group),
        ("topic", &topic),
        ("cluster", &format!("{file}={cluster}")),
        ("exclude", &format!("{noise}*")),
    ];
    for (name, value) in optional.into_iter().filter(|_| random.bool()).chain([("title", &group), ("notes", &notes)]) {
        settings.set(name, value).unwrap();
    }
    settings.set("anonymize", "true").unwrap();
    let mut case = Case::new(settings);
    case.add(&file, input).unwrap();
    case.add(&picture, b"\x89PNG").unwrap();
    case
}

#[test]
fn no_name_in_a_ticket_its_notes_or_an_action_is_in_any_output() {
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let actions = planted_actions(&mut random);
        let analysis = planted_case(&mut random, &actions).analyze().unwrap();
        let markers = [MARKER, BROKER, "3f2a1b4c", "1767225600000", "订单"];
        assert!(check(&analysis, &actions, &markers, &format!("seed {seed}")) >= 24, "seed {seed}");
        let mapping = analysis.mapping();
        let typed = actions[0].1.iter().filter(|(_, value)| value.to_lowercase().contains(MARKER));
        assert_eq!(typed.filter(|(_, value)| mapping.contains(value)).count(), 6, "seed {seed}: {mapping}");
    }
}

/// A field for a number, a time or a fixed word refuses a name beside its value, or does not repeat it.
#[test]
fn no_name_beside_a_value_is_in_any_output() {
    let settings = "sla=5m expect-members=2 commit-interval=5s produce-rate=9 consume-rate=9 stall-after=5m \
        skew-ratio=3 skew-floor=9 interval=60s zone=UTC date-order=day-first from=2026-03-02T09:00:00Z \
        until=2026-03-03T09:00:00Z snapshot-time=1=2026-03-02T09:00:00Z encoding=gbk columns=partition,lag \
        bare-offsets=end file-times=true";
    let options = [
        ("capture", "samples=5 every=30s history=24h everything=true shell=sh"),
        ("plan", "members=3 speed=2 traffic=2 deadline=2026-03-03T09:00:00Z current-members=2 sla=5m"),
        ("reset-plan", "to=latest to=2026-03-02T09:00:00Z skip=orders:0"),
    ];
    let input = format!("2026-03-02 09:10:00\n{HEADER}billing orders 0 1 5000 4999 m /h c\n");
    let spoilt = |pair: &'static str| {
        let (name, value) = pair.split_once('=').unwrap();
        [format!("{value} {MARKER}"), format!("{MARKER} {value}"), format!("{value}({MARKER})"), value.to_owned()]
            .map(|value| (name.to_owned(), value))
    };
    let mut accepted = 0;
    for (name, value) in settings.split(' ').flat_map(spoilt) {
        if Settings::default().set(&name, &value).is_ok() {
            let analysis = case(&*input, &[("anonymize", "true"), (&name, &value)]).analyze().unwrap();
            check(&analysis, &[], &[MARKER], &format!("{name}={value}"));
            accepted += 1;
        }
    }
    assert!(accepted >= settings.split(' ').count());
    let actions =
        options.into_iter().flat_map(|(name, pairs)| pairs.split(' ').flat_map(spoilt).map(move |it| (name, vec![it])));
    let analysis = case(&*input, &[("anonymize", "true")]).analyze().unwrap();
    assert!(check(&analysis, &actions.collect::<Vec<_>>(), &[MARKER], "options") > 40);
}

/// The words of every name that is read from `input`.
fn words_of_names(input: &str) -> Option<BTreeSet<String>> {
    let dump: Value = serde_json::from_str(&case(input, &[]).analyze().ok()?.dump(Lang::En)).unwrap();
    let lists = dump["snapshots"].as_array()?.iter().flat_map(|snapshot| [&snapshot["rows"], &snapshot["totals"]]);
    let rows = lists.chain([&dump["evidence"]]).filter_map(Value::as_array).flatten();
    let names =
        rows.flat_map(|row| ["cluster", "group", "topic", "member", "host", "client"].map(|key| row[key].as_str()));
    Some(names.flatten().flat_map(|name| name.split(|c| !is_word(c))).map(str::to_owned).collect())
}

/// Marks the words of names, and some others in case a reader keeps what it should not. Lengths stay, for columns.
fn marked(input: &str, names: &BTreeSet<String>, random: &mut Rng) -> String {
    // A public library's own names are kept on purpose.
    let is_library = |line: &str| {
        ["org.", "java.", "javax.", "jdk.", "sun.", "io.", "com.fasterxml."].iter().any(|it| line.contains(it))
    };
    let words: BTreeSet<&str> = input.split(|c| !is_word(c)).filter(|word| word.len() > MARKER.len()).collect();
    let in_libraries: BTreeSet<&str> =
        input.split_whitespace().filter(|it| is_library(it)).flat_map(|it| it.split(|c| !is_word(c))).collect();
    let is_chosen = |word: &&str| {
        let is_plain = word.bytes().all(|byte| byte.is_ascii_alphabetic()) && !in_libraries.contains(word);
        is_plain && (names.contains(*word) && !["consumer", "group", "topic"].contains(word) || random.u8(..12) == 0)
    };
    let chosen: BTreeSet<&str> = words.into_iter().filter(is_chosen).collect();
    let mark = |piece: &str| match chosen.contains(piece.trim_end_matches(|c| !is_word(c))) {
        true => format!("{}{MARKER}{}", &piece[..1], &piece[1 + MARKER.len()..]),
        false => piece.to_owned(),
    };
    input.split_inclusive(|c| !is_word(c)).map(mark).collect()
}

#[test]
fn no_name_in_any_kind_of_input_is_in_any_output() {
    const LONGEST: usize = 9000;
    for folder in ["formats", "layouts", "logs", "log-tickets", "one-moment", "damaged"] {
        let files = walkdir::WalkDir::new(fixture_path(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
        let (mut read, mut planted) = (0, 0);
        for (path, seed) in files.map(walkdir::DirEntry::into_path).zip(0..) {
            let is_input = |text: &String| text.len() < LONGEST && path.extension().is_some_and(|it| it != "rows");
            let Some(input) = std::fs::read_to_string(&path).ok().filter(is_input) else { continue };
            let Some(names) = words_of_names(&input) else { continue };
            read += 1;
            let mut random = Rng::with_seed(seed);
            let Ok(analysis) = case(marked(&input, &names, &mut random), &[("anonymize", "true")]).analyze() else {
                continue;
            };
            check(&analysis, &planted_actions(&mut random), &[MARKER], &path.display().to_string());
            planted += usize::from(analysis.mapping().contains(MARKER));
        }
        assert!(planted > 0 && planted * 4 > read, "{folder}: names were planted in {planted} of {read} inputs");
    }
}
