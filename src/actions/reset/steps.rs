//! The commands of a reset, in the order that makes it safe.

use super::safeguard::{self, LIVE_BACKUP};
use super::{BACKUP_FILE, Goal, Move, Reset};
use crate::actions::{Shell, quote};
use crate::locale::{Fact, Locale, Phrase, say};
use crate::model::WHOLE_TOPIC;

pub struct ResetStep {
    pub title: Phrase,
    pub advice: Vec<Phrase>,
    pub commands: String,
}

impl Reset<'_> {
    pub fn steps(&self, locale: Locale) -> Vec<ResetStep> {
        let shell = self.tools.shell;
        let group = if shell == Shell::Powershell { "Invoke-Group" } else { "group" };
        let reset = format!("{group} --reset-offsets {} {}", self.scope(), self.destination());
        let export = format!("{group} --reset-offsets --all-topics --to-current --export --dry-run");
        let source = if shell == Shell::Kubectl { "/dev/stdin < " } else { "" };
        let commands = [
            self.tools.set_up(locale),
            format!("{group} --describe --state"),
            safeguard::save(shell, &export),
            format!("{reset} --dry-run"),
            safeguard::execute(shell, &reset, &self.without_commit(), locale),
            format!("{group} --reset-offsets --execute --from-file {source}{LIVE_BACKUP}"),
        ];
        let step = |((title, advice), commands): ((Phrase, Phrase), String)| ResetStep {
            title,
            advice: vec![advice],
            commands: commands.trim_end().to_owned(),
        };
        let mut steps: Vec<ResetStep> = self.instructions().into_iter().zip(commands).map(step).collect();
        steps[0].advice.extend(self.tools.preconditions());
        if let Some(way_back) = steps.last_mut().filter(|_| self.backup().is_some()) {
            way_back.advice.push(self.fallback());
        }
        steps
    }

    /// The partitions that have nothing to save, as an export would name them. A lag implies a commit. If all
    /// seem to lack one, the input is more likely silent about commits, and none is excused.
    fn without_commit(&self) -> Vec<String> {
        let rows = self.moves.iter().map(|change| change.row).filter(|row| row.partition != WHOLE_TOPIC);
        let rows = rows.filter(|row| !row.offsets.committed.is_known() && row.offsets.lag().is_none());
        let keys: Vec<String> = rows.map(|row| format!("{},{}", self.target.topic(row), row.partition)).collect();
        if keys.len() < self.moves.len() { keys } else { Vec::new() }
    }

    /// Says what the plan's own backup leaves out, since Kafka loads a partial file without a word.
    fn fallback(&self) -> Phrase {
        let absent = self.moves.iter().filter(|change| change.saved_offset().is_none());
        let absent: Vec<String> = absent.map(|change| self.target.label(change.row)).collect();
        if absent.is_empty() {
            return say!(
                "If that file is lost, {file} holds the commits as the input showed them.",
                "如果该文件丢失，{file}保存了输入中的消费位点。",
                file = BACKUP_FILE
            );
        }
        say!(
            "If that file is lost, {file} holds the commits as the input showed them, and so cannot restore {absent}.",
            "如果该文件丢失，{file}保存了输入中的消费位点，但无法恢复{absent}。",
            file = BACKUP_FILE,
            absent = Fact::list(absent)
        )
    }

    fn instructions(&self) -> [(Phrase, Phrase); 6] {
        [
            (
                say!("Set up", "准备"),
                say!(
                    "Run every step in one shell, in a folder that holds no earlier backup. Check the address B and the group G: Kafka takes a misspelt group for a new one.",
                    "请在同一个 Shell 中执行所有步骤，所在目录不能有以前的备份。核对地址 B 和消费组 G：名称拼错时，Kafka 会把它当作新的消费组。"
                ),
            ),
            (
                say!("Stop every member", "停止所有消费者实例"),
                say!(
                    "Wait until the state is Empty. Until then Kafka refuses even an export or a dry run.",
                    "等待状态变为 Empty。在此之前，Kafka 连导出和试运行都会拒绝。"
                ),
            ),
            (
                say!("Save the offsets", "备份位点"),
                say!(
                    "You should see a line for each partition that has a commit. If there is none, the group is still active or misspelt. A backup that exists is never overwritten.",
                    "每个有消费位点的分区应输出一行。如果没有，说明消费组仍在运行或名称有误。已有的备份不会被覆盖。"
                ),
            ),
            (
                say!("Dry run", "试运行"),
                match self.goal {
                    Goal::Latest => say!(
                        "This changes nothing. NEW-OFFSET less the saved offset is what will really be discarded.",
                        "此步骤不做任何修改。NEW-OFFSET 减去备份的位点，就是实际将丢弃的数量。"
                    ),
                    Goal::Time(_) => say!(
                        "This changes nothing. If NEW-OFFSET is outside the table's range, stop: the capture's time zone or the records' timestamps are not what was assumed.",
                        "此步骤不做任何修改。如果 NEW-OFFSET 超出表中的范围，请停止：采集的时区或消息的时间戳与假定不符。"
                    ),
                    Goal::Skip => say!(
                        "This changes nothing. If the saved offset differs from the table's commit, stop: the partition has moved since.",
                        "此步骤不做任何修改。如果备份的位点与表中的消费位点不同，请停止：该分区此后已有进展。"
                    ),
                },
            ),
            (
                say!("Reset", "执行重置"),
                say!(
                    "This runs only if the backup holds every partition to be reset. If it names one as missing, rename the backup and repeat step 3. If that partition has no commit, add a line TOPIC,PARTITION,OFFSET with the offset to go back to. After the reset, start the members and check that commits move.",
                    "只有备份包含所有待重置的分区时才会执行。如果提示缺少分区，请把备份改名，再重新执行第 3 步。如果该分区没有消费位点，请在备份中补一行“主题,分区,位点”，填入回退时要回到的位点。重置后启动消费者实例，并确认消费位点在前进。"
                ),
            ),
            (
                say!("The way back", "回退方法"),
                say!(
                    "Only to undo the reset: stop the members and load the backup. It reaches only records that the log still holds.",
                    "仅在需要撤销时执行：停止消费者实例，再载入备份。只能回到日志中仍保留的消息。"
                ),
            ),
        ]
    }

    /// Names each partition, so that the command touches only what was counted.
    fn scope(&self) -> String {
        let topic = |moves: &[Move]| {
            let numbers: Vec<String> = moves.iter().map(|change| change.row.partition.to_string()).collect();
            let scope = match moves[0].row.partition {
                WHOLE_TOPIC => self.target.topic(moves[0].row).to_owned(),
                _ => format!("{}:{}", self.target.topic(moves[0].row), numbers.join(",")),
            };
            format!("--topic {}", self.word(&scope))
        };
        self.moves.chunk_by(|a, b| a.row.topic == b.row.topic).map(topic).collect::<Vec<_>>().join(" ")
    }

    fn destination(&self) -> String {
        match self.goal {
            Goal::Latest => "--to-latest".to_owned(),
            Goal::Time(time) => {
                format!("--to-datetime {}", self.word(&Locale::default().spell(time, "%Y-%m-%dT%H:%M:%S%.3fZ")))
            }
            // Unlike --shift-by 1, this skips no further record when it is run twice.
            Goal::Skip => format!("--to-offset {}", self.moves[0].to.unwrap_or_default().likely),
        }
    }

    fn word(&self, text: &str) -> String {
        if self.tools.shell == Shell::Powershell { quote::powershell(text) } else { quote::sh(text) }
    }
}
