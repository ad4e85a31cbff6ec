//! The Grafana dashboard: group lag, topic lag, and the partitions of a chosen topic.

use serde_json::{Value, json};

use super::selectors::{COMMIT, LAG, LOG_END, LOG_START, MEMBERS, by_log, by_partition, by_topic};
use super::{Alerts, duration, quote};
use crate::locale::{Locale, Phrase, say};

/// A rate over less would show single commits and scrapes.
const COMMITS_PER_RATE: f64 = 4.0;
const SHORTEST_RATE_SECONDS: f64 = 300.0;

/// A query with its legend.
type PanelQuery = (String, String);

impl Alerts<'_> {
    pub fn dashboard(&self, locale: Locale) -> String {
        let source = json!({"type": "prometheus", "uid": "${datasource}"});
        let panel = |(index, (title, queries)): (usize, (Phrase, Vec<PanelQuery>))| {
            let query = |((expr, legend), id): (PanelQuery, char)| json!({"refId": id, "datasource": source, "expr": expr, "legendFormat": legend});
            json!({
                "id": index + 1,
                "type": "timeseries",
                "title": locale.say(&title),
                "datasource": source,
                "gridPos": {"x": index % 2 * 12, "y": index / 2 * 8, "w": 12, "h": 8},
                "fieldConfig": {"defaults": {"unit": "none"}, "overrides": []},
                "targets": queries.into_iter().zip('A'..).map(query).collect::<Vec<Value>>(),
            })
        };
        let topics = format!("label_values({}, topic)", self.selectors(quote::grafana_string).of_group(COMMIT, &[]));
        let dashboard = json!({
            "title": locale.say(&say!("Kafka lag: {name}", "Kafka 积压：{name}", name = self.target.name())),
            "schemaVersion": 39,
            "time": {"from": "now-6h", "to": "now"},
            "refresh": "1m",
            "graphTooltip": 1,
            "templating": {"list": [
                {"name": "datasource", "label": locale.word("Data source", "数据源"), "type": "datasource", "query": "prometheus"},
                {"name": "topic", "label": locale.word("Topic", "主题"), "type": "query", "datasource": source, "query": topics, "refresh": 2, "sort": 1},
            ]},
            "panels": self.panels(locale).into_iter().enumerate().map(panel).collect::<Vec<Value>>(),
        });
        format!("{dashboard:#}\n")
    }

    fn panels(&self, locale: Locale) -> Vec<(Phrase, Vec<PanelQuery>)> {
        let series = self.selectors(quote::grafana_string);
        let chosen = ["topic=\"$topic\"".to_owned()];
        let lag_word = locale.word("lag", "积压量");
        let (produced, consumed) = (locale.word("produced/s", "生产速率"), locale.word("consumed/s", "消费速率"));
        let one = |expression: String, quantity: &str, labels: &[&str]| vec![(expression, legend(quantity, labels))];
        let (lag, commit) = (series.of_group(LAG, &[]), series.of_group(COMMIT, &chosen));
        let window = duration((COMMITS_PER_RATE * self.commit_interval).max(SHORTEST_RATE_SECONDS));
        let rate = |offsets: &str| by_log(&format!("rate({offsets}[{window}])"));
        let (produce, consume) = (rate(&series.of_all(LOG_END, &chosen)), rate(&commit));
        let rates = vec![
            (format!("sum by (topic) ({produce})"), legend(&produced, &["topic"])),
            (format!("sum by (topic) ({consume})"), legend(&consumed, &["topic"])),
        ];
        let headroom =
            format!("{} - on (topic, partition) {}", by_partition(&commit), by_log(&series.of_all(LOG_START, &chosen)));
        let members = format!("max by (consumergroup) ({})", series.of_group(MEMBERS, &[]));
        vec![
            (
                say!("Group lag", "消费组积压量"),
                one(format!("sum by (consumergroup) ({})", by_partition(&lag)), &lag_word, &["consumergroup"]),
            ),
            (
                say!("Group lag by topic", "消费组在各主题的积压量"),
                one(by_topic(&lag), &lag_word, &["consumergroup", "topic"]),
            ),
            (
                say!("Topic lag of $topic, by group", "主题 $topic 在各消费组的积压量"),
                one(by_topic(&series.of_all(LAG, &chosen)), &lag_word, &["consumergroup", "topic"]),
            ),
            (
                say!("Lag of $topic by partition", "$topic 各分区的积压量"),
                one(by_partition(&series.of_group(LAG, &chosen)), &lag_word, &["consumergroup", "topic", "partition"]),
            ),
            (say!("Offsets per second on $topic", "$topic 的生产和消费速率（每秒）"), rates),
            (
                say!("Produce rate of $topic by partition", "$topic 各分区的生产速率"),
                one(produce, &produced, &["topic", "partition"]),
            ),
            (
                say!("Members", "消费者实例数"),
                one(members, &locale.word("members", "消费者实例数"), &["consumergroup"]),
            ),
            (
                say!("Commit less log start on $topic", "$topic 消费位点与最小位点之差"),
                one(headroom, &locale.word("retention margin", "保留余量"), &["topic", "partition"]),
            ),
        ]
    }
}

/// As in `billing (lag, topic: orders)`. A panel's CSV export keeps only its legends, so each says what is measured
/// and of what. The first label stands outside the brackets, since a group's name may hold any character.
fn legend(quantity: &str, labels: &[&str]) -> String {
    let details: String = labels[1..].iter().map(|label| format!(", {label}: {{{{{label}}}}}")).collect();
    format!("{{{{{}}}}} ({quantity}{details})", labels[0])
}
