//! Why a command could not be carried out.

use std::io;

use laglens::Lang;

pub enum CommandError {
    Refused(laglens::Error),
    Read(String, io::Error),
    Write(String, io::Error),
}

impl CommandError {
    pub fn message(&self, lang: Lang) -> String {
        match (self, lang) {
            (CommandError::Refused(error), _) => error.message(lang),
            (CommandError::Read(name, cause), Lang::En) => format!("Cannot read {name}: {cause}"),
            (CommandError::Read(name, cause), Lang::Zh) => format!("无法读取 {name}：{cause}"),
            (CommandError::Write(name, cause), Lang::En) => format!("Cannot write {name}: {cause}"),
            (CommandError::Write(name, cause), Lang::Zh) => format!("无法写入 {name}：{cause}"),
        }
    }
}

impl From<laglens::Error> for CommandError {
    fn from(error: laglens::Error) -> CommandError {
        CommandError::Refused(error)
    }
}
