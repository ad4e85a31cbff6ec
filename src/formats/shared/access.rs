//! Keeps of a pasted or saved [`Access`] only what is sure to be an address, a path or a name. It goes into commands.

use super::reader::Reader;
use crate::model::{Access, Call, CallPiece, Name, pieces};
use crate::secrets::{holds_secret, without_login};
use crate::sorting::Sorting;

const LONGEST_WORD: usize = 2000;
const CONTAINER_PROGRAMS: [&str; 6] = ["kubectl", "oc", "docker", "docker-compose", "podman", "nerdctl"];
/// These say where the command runs.
const KEPT_FLAGS: [&str; 14] = [
    "-n",
    "--namespace",
    "-c",
    "--container",
    "--context",
    "--kubeconfig",
    "-u",
    "--user",
    "-w",
    "--workdir",
    "-f",
    "--file",
    "-p",
    "--project-name",
];
/// These take a value too, which may be a secret.
const DROPPED_FLAGS: [&str; 5] = ["-e", "--env", "--env-file", "--token", "--password"];
const SWITCHES: [&str; 9] = ["-i", "-t", "-it", "-ti", "-T", "-q", "--stdin", "--tty", "--quiet"];

/// Notes how `cluster` is reached, and gives the name of its servers.
pub fn record(reader: &mut Reader, cluster: Name, access: Access) -> Name {
    let address = access.server.as_deref().and_then(address);
    let mut brokers: Vec<&str> = address.iter().flat_map(|address| address.split(',')).collect();
    brokers.order();
    let server = reader.name(&brokers.join(","));
    let access = Access {
        server: address.filter(|address| is_reachable(address)),
        config: access.config.filter(|path| is_path(path)),
        folder: access.folder.filter(|path| is_path(path) && path.ends_with(['/', '\\'])),
        exec: exec(&access.exec).unwrap_or_default(),
        ..access
    };
    if access != Access::default() {
        let records = &mut reader.out.records;
        records.calls.push(Call { cluster, server, next_block: records.blocks.len() as u32, access });
    }
    server
}

/// Whether `word` has only variables, letters, digits and `marks`, and cannot pass for a flag.
fn is_made_of(word: &str, marks: &str) -> bool {
    let is_plain = |text: &str| text.chars().all(|c| c.is_alphanumeric() || marks.contains(c));
    (1..LONGEST_WORD).contains(&word.len())
        && !word.starts_with('-')
        && pieces(word).iter().all(|piece| !matches!(piece, CallPiece::Text(text) if !is_plain(text)))
}

fn is_path(word: &str) -> bool {
    is_made_of(word, "._-/\\:+~ ()") && !word.contains("...") && !holds_secret(word)
}

/// One that the customer has partly hidden, such as `10.*.*.7:9092`, still tells clusters apart.
fn address(word: &str) -> Option<String> {
    let address = without_login(word);
    let is_broker = |broker: &str| {
        let host = broker.split_once("://").map_or(broker, |(_, host)| host);
        let is_port = |port: &str| port.parse::<u16>().is_ok() || port.starts_with(['$', '%', '<', '*']);
        is_made_of(host, "._-:[]*<>") && (host.starts_with('$') || host.split(':').skip(1).last().is_none_or(is_port))
    };
    (is_made_of(&address, "._-:[]*<>/,") && address.split(',').all(is_broker)).then_some(address)
}

/// Kafka's tools need a port.
fn is_reachable(address: &str) -> bool {
    !address.contains(['*', '<', '>']) && !address.contains("...") && address.contains([':', '$', '%'])
}

/// `kubectl -n kafka exec kafka-0`, from words that start so. An unknown flag might choose another cluster, so then
/// there is none.
pub fn exec(words: &[String]) -> Option<Vec<String>> {
    let program = words.first().filter(|word| CONTAINER_PROGRAMS.contains(&word.as_str()))?;
    let is_kubernetes = ["kubectl", "oc"].contains(&program.as_str());
    let (mut kept, mut rest) = (vec![program.clone()], words[1..].iter());
    let (mut has_verb, mut has_name) = (false, false);
    while let Some(word) = rest.next().filter(|word| *word != "--") {
        match word.as_str() {
            // Only kubectl takes flags after the name.
            _ if has_name && !(is_kubernetes && word.starts_with('-')) => break,
            flag if KEPT_FLAGS.contains(&flag) => {
                kept.extend([word, rest.next().filter(|it| is_path(it))?].map(String::clone))
            }
            flag if DROPPED_FLAGS.contains(&flag) => _ = rest.next(),
            flag if SWITCHES.contains(&flag) => {}
            "compose" if !has_verb => kept.push(word.clone()),
            "exec" if !has_verb => {
                has_verb = true;
                kept.push(word.clone());
            }
            name if has_verb && is_made_of(name, "._-/") => {
                has_name = true;
                kept.push(word.clone());
            }
            _ => return None,
        }
    }
    has_name.then_some(kept)
}
