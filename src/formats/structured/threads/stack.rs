//! One thread of a dump: its header and its frames.

use crate::model::Line;

const LONGEST_FRAME: usize = 300;

pub struct Stack {
    pub line: Line,
    pub name: String,
    pub id: u32,
    pub taken_ms: Option<i64>,
    pub cpu_us: Option<i64>,
    pub is_blocked: bool,
    pub is_waiting: bool,
    /// As `package.Class.method`, innermost first.
    pub frames: Vec<String>,
}

/// The thread's name, and the fields after it. The last two marks are those of JMX tools.
fn split(text: &str) -> Option<(&str, &str)> {
    let (name, fields) = text.strip_prefix('"')?.split_once("\" ")?;
    let is_header = ["tid=0x", " nid=", "prio=", "Thread t@"].iter().any(|mark| fields.contains(mark));
    (is_header || fields.starts_with("Id=")).then_some((name, fields))
}

pub fn is_header(text: &str) -> bool {
    split(text).is_some()
}

impl Stack {
    pub fn open(text: &str, line: Line, dump_ms: Option<i64>) -> Option<Stack> {
        let (name, fields) = split(text)?;
        let thousandths = |key: &str, unit: &str| {
            let value = fields.split(' ').find_map(|field| field.strip_prefix(key))?.strip_suffix(unit)?;
            Some((value.replace(',', ".").parse::<f64>().ok()? * 1e3).round().clamp(0.0, 1e15) as i64)
        };
        // Two JVMs number their threads alike, but their addresses differ.
        let is_id = |field: &&str| ["#", "tid=", "nid=", "Id=", "t@"].iter().any(|key| field.starts_with(key));
        let ids = fields.split(' ').filter(is_id).flat_map(str::bytes);
        let mut stack = Stack {
            line,
            name: name.to_owned(),
            id: ids.fold(0_u32, |id, byte| id.wrapping_mul(16_777_619) ^ u32::from(byte)),
            taken_ms: thousandths("elapsed=", "s").or(dump_ms),
            cpu_us: thousandths("cpu=", "ms"),
            is_blocked: false,
            is_waiting: false,
            frames: Vec::new(),
        };
        stack.take_state(fields);
        Some(stack)
    }

    /// Takes a frame, or the line with the thread's state.
    pub fn add(&mut self, text: &str) {
        let Some(frame) = text.strip_prefix("at ") else { return self.take_state(text) };
        let place = frame.split('(').next().unwrap_or_default();
        // A module or a class loader may stand before a slash.
        let method = place.rsplit('/').next().unwrap_or_default();
        let is_name = method.chars().all(|c| c.is_alphanumeric() || "._$<>".contains(c));
        if is_name && method.contains('.') && method.len() <= LONGEST_FRAME && !place.contains("$$Lambda") {
            self.frames.push(method.to_owned());
        }
    }

    fn take_state(&mut self, text: &str) {
        self.is_blocked |= text.contains("BLOCKED") || text.contains("waiting for monitor entry");
        self.is_waiting |= text.contains("WAITING");
    }
}

/// The index of the first frame that holds one of `marks`.
pub fn find(frames: &[String], marks: &[&str]) -> Option<usize> {
    frames.iter().position(|frame| marks.iter().any(|mark| frame.contains(mark)))
}
