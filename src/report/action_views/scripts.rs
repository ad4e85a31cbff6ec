//! The actions whose result is a file to run or to install: the capture script and the alert rules.

use super::ActionViews;
use crate::actions::alerts::{Alerts, DASHBOARD_FILE, RULES_FILE, Rule};
use crate::actions::capture::Capture;
use crate::locale::{Fact, say};
use crate::report::document::{Document, Element, Part};

impl ActionViews {
    pub fn capture(&self, capture: &Capture, script: &str) -> Document {
        let opening = Element::Paragraph(self.paragraph(&[capture.summary(), capture.how_to_run()]));
        let parts = vec![
            Part::new("capture-summary", String::new(), vec![opening]),
            self.part(
                "capture-contents",
                say!("What it collects", "采集内容"),
                vec![self.bullets(&capture.contents())],
            ),
            Part::new("capture-script", capture.file_name().to_owned(), vec![Element::Code(script.to_owned())]),
        ];
        self.document(say!("Capture script for {name}", "{name}的采集脚本", name = capture.tools.group), parts)
    }

    pub fn alerts(&self, alerts: &Alerts, yaml: &str) -> Document {
        let install = say!(
            "List {rules} under rule_files in Prometheus, and import {dashboard} into Grafana. Both read the metrics of kafka_exporter.",
            "请把{rules}加入 Prometheus 的 rule_files，并把{dashboard}导入 Grafana。两者都使用 kafka_exporter 的指标。",
            rules = RULES_FILE,
            dashboard = DASHBOARD_FILE
        );
        let columns = [
            (say!("Alert", "告警"), false),
            (say!("Topic", "主题"), false),
            (say!("Fires when", "触发条件"), false),
            (say!("For", "持续时间"), true),
        ];
        let row = |rule: Rule| {
            let topic = rule.topic.map_or(say!("any", "任意").into(), Fact::from);
            [rule.name.into(), topic, rule.meaning.into(), Fact::Seconds(rule.hold_seconds)].map(Some)
        };
        let title = say!("Rules", "告警规则");
        let table = self.table(title.clone(), columns, alerts.rules().into_iter().map(row), RULES_FILE);
        let opening = vec![Element::Paragraph(self.paragraph(&[install])), self.bullets(&alerts.basis())];
        let parts = vec![
            Part::new("alerts-summary", String::new(), opening),
            self.part("alerts-rules", title, table),
            Part::new("alerts-file", RULES_FILE.to_owned(), vec![Element::Code(yaml.to_owned())]),
        ];
        self.document(say!("Alerts for {name}", "{name}的告警", name = alerts.target.name()), parts)
    }
}
