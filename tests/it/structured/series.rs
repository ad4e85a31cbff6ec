//! Prometheus, Grafana and CloudWatch.

use laglens::Lang;
use serde_json::Value;

use super::{assert_rows, list, parse, refusal};
use crate::support::{self, fixture};

const TIMES: [&str; 2] = ["2026-03-01T10:00:00Z", "2026-03-01T10:01:00Z"];
const GROUP: &str = r#""consumergroup":"g","topic":"t","partition":"0""#;

fn series(labels: &str, values: [&str; 2]) -> String {
    format!(r#"{{"metric":{{{labels}}},"values":[[1772359200,"{}"],[1772359260,"{}"]]}}"#, values[0], values[1])
}

fn answer(series: &[String]) -> String {
    format!(r#"{{"status":"success","data":{{"resultType":"matrix","result":[{}]}}}}"#, series.join(","))
}

fn commits_and_ends() -> [String; 2] {
    [
        series(&format!(r#""__name__":"kafka_consumergroup_current_offset",{GROUP}"#), ["100", "120"]),
        series(r#""__name__":"kafka_topic_partition_current_offset","topic":"t","partition":"0""#, ["110", "150"]),
    ]
}

#[test]
fn each_exporter_gives_its_rows() {
    let expected = [
        ("kafka-exporter", "billing orders 0 1234567 1234600 33, billing orders 1 - 90 -"),
        ("kafka-lag-exporter", "billing orders 0 120 150 30, billing orders 1 - 90 -"),
        ("kminion", "billing orders 0 - 150 30"),
        ("redpanda", "billing orders 0 120 150 30"),
        ("burrow", "billing orders 0 120 150 30"),
    ];
    for (name, rows) in expected {
        let read = parse(&fixture(&format!("formats/prometheus/{name}.txt")));
        assert_eq!(read.rows(), rows, "{name}");
        assert_eq!(read.notices(), [""; 0], "{name}");
        assert_eq!(read.evidence("origin", &["group", "origin"]), ["billing monitor"], "{name}");
    }
    assert_eq!(parse(&fixture("formats/prometheus/kafka-exporter.txt")).evidence("member-count", &["members"]), ["2"]);
}

#[test]
fn a_real_range_query_gives_a_snapshot_for_each_step() {
    let text = fixture("formats/prometheus/kafka-exporter-query-range.json");
    let read = parse(&text);
    assert_eq!(read.times().len(), text.split("]]").next().unwrap().matches("[17").count());
    assert!(!read.columns(&["committed", "end", "start"]).contains('-'));
}

#[test]
fn gauges_join_within_and_across_documents_and_files() {
    let [commits, ends] = commits_and_ends();
    let joined = "g t 0 100 110 10 | g t 0 120 150 30";
    let replica = commits.replace("\"topic\"", "\"instance\":\"b\",\"topic\"");
    let (first, second) = (answer(std::slice::from_ref(&commits)), answer(std::slice::from_ref(&ends)));
    assert_rows(&[
        (&answer(&[ends.clone(), commits.clone()]), joined),
        (&answer(&[commits.clone(), replica, ends.clone()]), joined),
        (&format!("{first}\n{second}"), joined),
        (&format!("{first}\nand the ends:\n{second}"), joined),
        (&format!("{first}$ curl prometheus/api/v1/query_range\n{second}"), joined),
        (&format!("[{commits},{ends}]"), joined),
        (&format!("{commits}\n{ends}"), joined),
    ]);
    let mut case = support::case(second, &[]);
    case.add("commits", first).unwrap();
    let read = super::Parsed(serde_json::from_str(&case.analyze().unwrap().dump(laglens::Lang::En)).unwrap());
    assert_eq!((read.rows().as_str(), read.times()), (joined, TIMES.map(String::from).to_vec()));
}

#[test]
fn a_cut_answer_keeps_its_complete_samples() {
    let whole = answer(&commits_and_ends());
    let read = parse(&whole[..whole.rfind("50\"").unwrap()]);
    assert_eq!(read.rows(), "g t 0 100 110 10 | g t 0 120 - -");
    assert!(read.has_notice("json-broken"));
}

#[test]
fn clusters_stay_apart() {
    let lag = |cluster: &str, value: u32| {
        format!(
            "kafka_consumergroup_group_lag{{cluster_name=\"{cluster}\",group=\"g\",topic=\"t\",partition=\"0\"}} {value}\n"
        )
    };
    assert_eq!(parse(&(lag("eu", 5) + &lag("us", 7))).columns(&["cluster", "lag"]), "eu 5, us 7");
}

#[test]
fn a_series_without_a_name_is_what_its_query_asked_for() {
    let summed = answer(&[series(r#""consumergroup":"g""#, ["10", "30"])]);
    assert_eq!(parse(&summed).rows(), "g - - - - 10 | g - - - - 30");
    assert!(parse(&summed).has_notice("series-assumed"));
    let asked = |query: &str| {
        format!("$ curl -G host/api/v1/query_range \\\n  --data-urlencode 'query={query}' \\\n  -d step=60\n{summed}")
    };
    assert!(!parse(&asked("sum by (consumergroup) (kafka_consumergroup_lag)")).has_notice("series-assumed"));
    refusal(&asked("sum by (consumergroup) (kafka_consumergroup_current_offset)"));
    refusal(&asked("sum(rate(kafka_consumergroup_current_offset[5m]))"));
    refusal(&summed.replace("\"30\"", "\"30.25\""));
}

#[test]
fn text_is_read_as_scraped_copied_or_repeated() {
    let name = r#"kafka_consumergroup_lag{consumergroup="g",topic="t",partition="0"}"#;
    let (once, twice) = ("g t 0 - - 30", "g t 0 - - 30 | g t 0 - - 42");
    assert_rows(&[
        (r#"kafka_consumer_group_lag{group="g", topic="t", partition="0",} 3.0E1"#, once),
        (r#"{"kafka_consumergroup_lag",consumergroup="g",topic="t",partition="0"} 30"#, once),
        (r#"kafka_consumergroup_lag{consumergroup="g",topic="exporter",exported_topic="t",partition="0"} 30"#, once),
        (
            r#"kafka_consumergroup_lag{consumergroup="a \"b\", {c}",topic="t",partition="0"} 30"#,
            r#"a "b", {c} t 0 - - 30"#,
        ),
        (r#"kafka_consumergroup_lag_sum{consumergroup="g",topic="t"} 30"#, "g t - - - 30"),
        (&format!("> {name}\t30"), once),
        (&format!("metrics.txt:{name} 30"), once),
        (&format!("{name}\n30"), once),
        (&format!("| {name} | 30 |"), once),
        (&format!("- `{name} 30` <-- this one"), once),
        (&format!("{name} 30").replace("=\"", "=“").replace('"', "”"), once),
        (&format!("{}\n{} 3\n0", &name[..45], &name[45..]), once),
        (&format!("{name} 30 {} 7", name.replace('0', "1")), "g t 0 - - 30, g t 1 - - 7"),
        (&format!("{name} -1"), "g t 0 - - -"),
        (&format!("{name} 30\n{name} 42"), twice),
        (&format!("{name} 42 1772359260000\n{name} 30 1772359200000"), twice),
        (&format!("{name} =>\n30 @[1772359200]\n42 @[1772359260]"), twice),
    ]);
    let dated = parse(&format!("2026-03-01T10:00:00Z\n{name} 30\n2026-03-01T10:01:00Z\n{name} 42\n"));
    let prefixed = parse(&format!("2026-03-01T10:00:00Z {name} 30\n2026-03-01T10:01:00Z {name} 42\n"));
    assert_eq!([dated.times(), prefixed.times()], [TIMES, TIMES]);
    assert_eq!(parse(&format!("{name} 30\n{}", &name[..50])).notices(), ["line-skipped 2"]);
}

/// One line of a scrape, often of the same family as others, and now and then odd or damaged.
fn scraped_line(random: &mut fastrand::Rng) -> String {
    let mut pick = |usual: usize, choices: &[&'static str]| {
        let count = if random.u8(..8) == 0 { choices.len() } else { usual };
        choices[random.usize(..count)]
    };
    let name = pick(2, &["kafka_consumergroup_lag", "kafka_consumergroup_current_offset", "", "up", "my_lag"]);
    let before = pick(1, &["", r#"exported_partition="9","#, r#"x_partition="1","#, r#"a="partition=\"2\"","#]);
    let key = pick(1, &["partition", "partition_id", "redpanda_partition"]);
    let partition = pick(6, &["0", "1", "2", "3", "64", "65", "01", "+1", "4294967295", "1.0", "x", ""]);
    let after = pick(1, &["", r#",consumer_id="m""#, r#",partition="7""#, r#",redpanda_namespace="own""#]);
    let value = pick(2, &["30", "7", "-1", "1.5e+06", "2.5", "NaN", "5 1772359200000", "5 12", "3\n0", "\n8", "1e"]);
    let group = pick(2, &["a", "b"]);
    format!(r#"{name}{{{before}consumergroup="{group}",{key}="{partition}",topic="t"{after}}} {value}"#)
}

#[test]
fn the_fast_path_of_a_scrape_agrees_with_the_parser() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let first = r#"kafka_consumergroup_lag{consumergroup="a",partition="0",topic="t"} 1"#.to_owned();
        let lines: Vec<String> = [first].into_iter().chain((0..40).map(|_| scraped_line(&mut random))).collect();
        // Only a line that needs no repair takes the fast path.
        let [plain, indented] = ["\n", "\n "].map(|start| parse(&lines.join(start)).0);
        assert_eq!(plain, indented, "seed {seed}");
    }
}

#[test]
fn a_long_export_gives_the_same_diagnosis_as_its_saved_rows() {
    for seed in 0..4 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (stop, mut all) = (random.u32(20..100), Vec::new());
        for partition in 0..3 {
            let labels = format!(r#""consumergroup":"g","topic":"t","partition":"{partition}""#);
            let minutes: Vec<u32> = (0..100).filter(|minute| *minute == 99 || random.u8(..20) > 0).collect();
            for (name, last) in [("consumergroup_current_offset", stop), ("topic_partition_current_offset", 100)] {
                let point = |at: &u32| format!(r#"[{},"{}"]"#, 1_772_359_200 + at * 60, at.min(&last) * 6000 + last);
                let points = minutes.iter().map(point).collect::<Vec<_>>().join(",");
                all.push(format!(r#"{{"metric":{{"__name__":"kafka_{name}",{labels}}},"values":[{points}]}}"#));
            }
        }
        let [packed, rows] = [answer(&all), parse(&answer(&all)).0.to_string()].map(|it| support::report(it, &[]));
        assert_eq!(list(&packed["groups"]).len(), 1);
        assert_eq!(packed["groups"], rows["groups"], "seed {seed}");
    }
}

#[test]
fn a_large_export_of_log_ends_joins_the_commits_of_another_file() {
    // The ends are read a few seconds after the commits.
    let export = |name: &str, group: &str, second: u32, ahead: u32| {
        let legend = |partition| format!(r#","kafka_{name}{{{group}topic=""t"",partition=""{partition}""}}""#);
        let row = |minute: u32| {
            let cells = (0..11).map(|partition| format!(",{}", minute * 600 + ahead * partition));
            format!("{}{}\n", 1_772_359_200 + minute * 60 + second, cells.collect::<String>())
        };
        format!("Time{}\n{}", (0..11).map(legend).collect::<String>(), (0..10_000).map(row).collect::<String>())
    };
    let mut case = support::case(export("consumergroup_current_offset", r#"group=""g"","#, 0, 0), &[]);
    case.add("ends.csv", export("topic_partition_current_offset", "", 7, 10)).unwrap();
    let read = super::Parsed(serde_json::from_str(&case.analyze().unwrap().dump(Lang::En)).unwrap());
    let lags = "0 0, 1 10, 10 100, 2 20, 3 30, 4 40, 5 50, 6 60, 7 70, 8 80, 9 90";
    assert!(read.columns(&["partition", "lag"]) == [lags; 10_000].join(" | "));
    assert_eq!(read.evidence("log-offset", &["partition"]).len(), 22);
}

#[test]
fn a_table_and_a_scrape_of_one_partition_are_one_row() {
    let table = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\nbilling orders 0 120 150 30\nbilling orders 1 - 90 -\n";
    let both = format!("{table}{}", fixture("formats/prometheus/kafka-lag-exporter.txt"));
    assert_eq!(parse(&both).rows(), "billing orders 0 120 150 30, billing orders 1 - 90 -");
}

#[test]
fn grafana_exports_are_read_wide_and_long() {
    let (summed, detailed) = ("g t - - - 1200 | g t - - - 1500", "g t 0 - - 1200 | g t 0 - - 1500");
    let selector = r#""kafka_consumergroup_lag{consumergroup=""g"", partition=""0"", topic=""t""}""#;
    let cases = [
        ("\u{feff}\"Time\",\"g (topic: t)\"\r\n2026-03-01 10:00:00,1200\r\n2026-03-01 10:01:00,1500\r\n", summed),
        ("sep=;\nTime;g (topic: t);idle (topic: t)\n1772359200000;1200;\n1772359260000;1500;undefined\n", summed),
        ("Time\tg (topic: t)\n2026-03-01 10:01:00\t1.5 K\n2026-03-01 10:00:00\t1.2 K\n", summed),
        ("Time,g (topic: t)\n2026-03-01 10:00:00,\"1,200\"\n,\n2026-03-01 10:01:00,\"1,500\"\n", summed),
        ("Series;Time;Value\ng (topic: t);2026-03-01T10:00:00Z;1200\ng (topic: t);2026-03-01T10:01:00Z;1500\n", summed),
        ("Time,g\n2026-03-01 10:00:00,1200\n2026-03-01 10:01:00,1500\n", "g - - - - 1200 | g - - - - 1500"),
        (
            "Time,consumergroup,topic,partition,Value\n2026-03-01 10:00:00,g,t,0,1200\n2026-03-01 10:01:00,g,t,0,1500\n",
            detailed,
        ),
        (
            "Time,__name__,consumergroup,instance,partition,topic,Value #A\n1772359200000,kafka_consumergroup_lag,g,a,0,t,1200\n1772359260000,kafka_consumergroup_lag,g,a,0,t,1500\n",
            detailed,
        ),
        ("g（topic: t）;Time\n1.200;2026-03-01 10:00:00\n1.500;2026-03-01 10:01:00\n", summed),
        ("Time,g (topic: t)\nUTC,offsets\n2026-03-01 10:00:00,1200\n2026-03-01 10:01:00,1500\n", summed),
        ("time,group,topic,lag\n2026-03-01 10:00:00,g,t,1200\n2026-03-01 10:01:00,g,t,1500\n", summed),
        (&format!("\"Time\",{selector}\n2026-03-01 10:00:00,1200\n2026-03-01 10:01:00,1500\n"), detailed),
    ];
    assert_rows(&cases);
    cases.iter().for_each(|(input, _)| assert_eq!(parse(input).times(), TIMES, "{input}"));
    assert!(parse(cases[0].0).has_notice("series-assumed") && !parse(cases[0].0).has_notice("series-rounded"));
    assert!(parse(cases[2].0).has_notice("series-rounded"));
}

/// What Grafana exports from each panel of our own dashboard, with the value 7 for partition 2 of `orders`.
fn exports_of_our_dashboard(group: &str, lang: Lang) -> Vec<String> {
    let rows = r#"{"schema":1,"snapshots":[{"rows":[{"group":"g","topic":"t","partition":0,"committed":1,"end":2}]}]}"#;
    let action = support::case(rows, &[]).analyze().unwrap().act("alerts", &[], lang).unwrap();
    let file = action.files.iter().find(|file| file.name.ends_with("dashboard.json")).unwrap();
    let dashboard: Value = serde_json::from_str(&file.content).unwrap();
    let heading = |query: &Value| {
        let legend =
            query["legendFormat"].as_str().unwrap().replace("{{topic}}", "orders").replace("{{partition}}", "2");
        format!(",\"{}\"", legend.replace("{{consumergroup}}", group).replace('"', "\"\""))
    };
    let export = |panel: &Value| {
        let queries = list(&panel["targets"]);
        let (headings, values) = (queries.iter().map(heading).collect::<String>(), ",7".repeat(queries.len()));
        format!("\"Time\"{headings}\n2026-03-01 10:00:00{values}\n")
    };
    list(&dashboard["panels"]).iter().map(export).collect()
}

#[test]
fn every_panel_of_our_dashboard_reads_back() {
    let groups = ["billing", "0", "topic", "time", "produced", "rate limiter", "a, b: \"c\" (topic: d)", "订单（新）"];
    for (group, lang) in groups.into_iter().flat_map(|group| [(group, Lang::En), (group, Lang::Zh)]) {
        let exports = exports_of_our_dashboard(group, lang);
        let [total, by_topic, by_group, by_partition, rates, traffic, members, margin] = &exports[..] else {
            panic!("{} panels", exports.len())
        };
        for (export, place) in
            [(total, "- -"), (by_topic, "orders -"), (by_group, "orders -"), (by_partition, "orders 2")]
        {
            assert_rows(&[(export, &format!("{group} {place} - - 7"))]);
            assert!(!parse(export).has_notice("series-assumed"), "{export}");
        }
        let counted = parse(&format!("{by_partition}\n{members}"));
        assert_eq!(counted.rows(), parse(by_partition).rows(), "{members}");
        assert_eq!(counted.evidence("member-count", &["group", "members"]), [format!("{group} 7")]);
        for export in [rates, traffic, margin] {
            refusal(export);
            let beside = parse(&format!("{by_partition}\n{export}"));
            assert!(beside.rows() == parse(by_partition).rows() && beside.has_notice("series-unknown"), "{export}");
        }
    }
}

#[test]
fn bare_legends_of_partitions_and_rates_are_not_groups() {
    assert!(parse("\"Time\",\"0\",\"1\"\n2026-03-01 10:00:00,7,9\n").has_notice("series-assumed"));
    assert_rows(&[
        ("Time,0,1\n2026-03-01 10:00:00,7,9\n", "- - 0 - - 7, - - 1 - - 9"),
        ("Time,Partition 3,分区 12\n2026-03-01 10:00:00,7,9\n", "- - 12 - - 9, - - 3 - - 7"),
        ("Time,0.0,1.00,\"2,0\"\n2026-03-01 10:00:00,7,9,5\n", "- - 0 - - 7, - - 1 - - 9, - - 2 - - 5"),
        (
            "Time,０,１２,分区３,４．０\n2026-03-01 10:00:00,7,9,5,1\n",
            "- - 0 - - 7, - - 12 - - 9, - - 3 - - 5, - - 4 - - 1",
        ),
        ("Time,\"g (topic: t, partition: 3.0)\"\n2026-03-01 10:00:00,7\n", "g t 3 - - 7"),
        ("Time,consumergroup,topic,partition,Value\n2026-03-01 10:00:00,g,t,３,7\n", "g t 3 - - 7"),
        ("Time,1.5,2.0\n2026-03-01 10:00:00,7,9\n", "1.5 - - - - 7, 2.0 - - - - 9"),
        ("Series;Time;Value\n4;2026-03-01T10:00:00Z;7\n", "- - 4 - - 7"),
        ("Time,42,billing\n2026-03-01 10:00:00,7,9\n", "42 - - - - 7, billing - - - - 9"),
        ("Time,consumergroup,Value\n2026-03-01 10:00:00,42,7\n", "42 - - - - 7"),
    ]);
    refusal("\"Time\",\"produced\",\"consumed\"\n2026-03-01 10:00:00,100,90\n2026-03-01 10:01:00,150,90\n");
    refusal("Time,生产,消费\n2026-03-01 10:00:00,100,90\n");
    refusal("Time,0,1\n2026-03-01 10:00:00,33.3,12.5\n");
    assert!(parse("Time,g,produced\n2026-03-01 10:00:00,7,9\n").has_notice("series-unknown"));
}

#[test]
fn other_series_are_not_taken_for_lag() {
    refusal("Time,g (topic: t)\n2026-03-01 10:00:00,12.5\n2026-03-01 10:01:00,15.25\n");
    assert!(parse("Time,a (topic: t),b (topic: t)\n2026-03-01 10:00:00,12.5,3\n").has_notice("series-unknown"));
    refusal("Time,CPU usage\n2026-03-01 10:00:00,12\n");
    refusal("Time,Messages in per second\n2026-03-01 10:00:00,12\n");
    refusal("# TYPE go_threads gauge\ngo_threads 8\nnode_load1{cpu=\"0\"} 2\n");
}

#[test]
fn cloudwatch_gives_lag_oldest_first() {
    let data = fixture("formats/cloudwatch/get-metric-data.json");
    for input in [&data, &fixture("formats/cloudwatch/get-metric-statistics.json")] {
        assert_eq!(parse(input).columns(&["lag"]), "30 | 42");
        assert_eq!(parse(input).times(), TIMES);
    }
    assert!(parse(&data.replace("Complete", "PartialData")).has_notice("export-partial"));
    refusal(&data.replace("SumOffsetLag", "EstimatedTimeLag"));
    refusal(&fixture("formats/cloudwatch/get-metric-statistics.json").replace("Maximum", "Sum"));
}
