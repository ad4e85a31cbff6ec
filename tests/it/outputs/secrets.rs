//! A secret, in any input or any field, reaches no output, action or refusal.

use laglens::{Case, Lang, Settings};

use super::{all_outputs, table};
use crate::support::{case, fixture};

const ACTIONS: [(&str, (&str, &str)); 4] = [
    ("capture", ("samples", "2")),
    ("plan", ("consume-rate", "9")),
    ("reset-plan", ("to", "latest")),
    ("alerts", ("sla", "5m")),
];
const SETTINGS: &str = "interval sla expect-members commit-interval stall-after skew-ratio skew-floor produce-rate \
    consume-rate group exclude topic from until snapshot-time file-times zone date-order encoding columns bare-offsets \
    cluster anonymize title notes";
const OPTIONS: &str = "group in-cluster shell bootstrap-server command-config kafka-bin pod namespace container samples \
    every everything history members speed traffic deadline current-members to skip label sla";
const ROW: &str = "billing orders 0 100 90000 89900 a-1 /10.0.0.1 a";

fn secret(seed: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed as u64);
    std::iter::repeat_with(|| random.alphanumeric()).take(14).collect()
}

/// Every output and action, or the refusal.
fn handed_out(case: &Case) -> String {
    let analysis = match case.analyze() {
        Ok(analysis) => analysis,
        Err(error) => return error.to_string(),
    };
    let act = |(name, (option, value)): (&str, (&str, &str))| {
        format!("{:?}", analysis.act(name, &[(option.into(), value.into())], Lang::En))
    };
    [all_outputs(&analysis), ACTIONS.map(act).into(), vec![analysis.mapping()]].concat().concat()
}

#[test]
fn a_secret_in_the_input_is_not_handed_out() {
    for (seed, planted) in fixture("secrets.txt").split("\n\n").enumerate() {
        let secret = secret(seed);
        let input = format!("{}\n{}", planted.replace("SECRET!", &secret), table(ROW));
        let text = handed_out(&case(input, &[]));
        assert!(planted.contains("SECRET!") && text.contains("89,900") && !text.contains(&secret), "{planted}");
    }
}

#[test]
fn a_secret_in_a_field_is_not_handed_out() {
    let analysis = case(table(ROW), &[]).analyze().unwrap();
    for (seed, form) in ["admin:{}@k:9092", "input=SASL_SSL://a:{}/@k:9092", "k:9092 -X pass={}"].iter().enumerate() {
        let secret = secret(seed);
        let value = form.replace("{}", &secret);
        for name in SETTINGS.split_whitespace() {
            let text = match Settings::default().set(name, &value) {
                Ok(_) => handed_out(&case(table(ROW), &[(name, &value)])),
                Err(error) => error.to_string(),
            };
            assert!(!text.contains(&secret), "{name}: {form}");
        }
        for (name, (action, needed)) in OPTIONS.split_whitespace().flat_map(|name| ACTIONS.map(|it| (name, it))) {
            let options = [needed, (name, &value)].map(|(name, value)| (name.to_owned(), value.to_owned()));
            assert!(!format!("{:?}", analysis.act(action, &options, Lang::Zh)).contains(&secret), "{name}: {form}");
        }
    }
}
