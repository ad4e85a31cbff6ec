//! A consumer thread at the moment of one thread dump.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Thread {
    /// The same in every dump of one thread. Its name is free text, and is not kept.
    pub id: u32,
    pub activity: Activity,
    /// The application's innermost method, as `package.Class.method`.
    pub frame: Option<Box<str>>,
    /// The library's method that the application called.
    pub call: Option<Box<str>>,
    /// A clock reading in milliseconds. Only the gaps between a thread's dumps have meaning.
    pub taken_ms: Option<i64>,
    /// Processor time used so far, in microseconds.
    pub cpu_us: Option<i64>,
    /// Only a name suggests that it is a consumer's.
    pub is_guess: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    Poll,
    /// In the Kafka client or the framework, outside both `poll()` and the handler.
    Client,
    Running,
    Lock,
    ConnectionPool,
    Database,
    Socket,
    Producer,
    Sleep,
    Future,
    Queue,
    OtherWait,
}

impl Activity {
    pub fn waits_in_application(self) -> bool {
        !matches!(self, Activity::Poll | Activity::Client | Activity::Running)
    }
}
