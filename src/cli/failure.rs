//! Why a command could not be carried out.

use std::io;

use laglens::Lang;

pub enum Failure {
    Refused(laglens::Error),
    Read(String, io::Error),
    Write(String, io::Error),
}

impl Failure {
    pub fn message(&self, lang: Lang) -> String {
        match (self, lang) {
            (Failure::Refused(error), _) => error.message(lang),
            (Failure::Read(name, cause), Lang::En) => format!("Cannot read {name}: {cause}"),
            (Failure::Read(name, cause), Lang::Zh) => format!("无法读取 {name}：{cause}"),
            (Failure::Write(name, cause), Lang::En) => format!("Cannot write {name}: {cause}"),
            (Failure::Write(name, cause), Lang::Zh) => format!("无法写入 {name}：{cause}"),
        }
    }
}

impl From<laglens::Error> for Failure {
    fn from(error: laglens::Error) -> Failure {
        Failure::Refused(error)
    }
}
