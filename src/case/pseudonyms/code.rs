//! Hides the names of an application's packages, classes and methods. Those of public libraries stay.

use foldhash::HashMap;

use super::Pseudonym;
use crate::model::{Evidence, Seen, is_library};

#[derive(Default)]
struct CodePseudonyms {
    made: HashMap<String, String>,
    pseudonyms: Vec<Pseudonym>,
}

pub fn rename(evidence: &mut [Evidence]) -> Vec<Pseudonym> {
    let mut code = CodePseudonyms::default();
    for item in evidence {
        match &mut item.seen {
            Seen::Thrown { class, .. } if !is_library(class) => *class = code.class(class).into(),
            Seen::Thread(thread) => {
                for frame in [&mut thread.frame, &mut thread.call].into_iter().flatten() {
                    if !is_library(frame) {
                        *frame = code.method(frame).into();
                    }
                }
            }
            _ => {}
        }
    }
    code.pseudonyms
}

impl CodePseudonyms {
    fn class(&mut self, original: &str) -> String {
        self.make("class", original, "app.Class")
    }

    fn method(&mut self, original: &str) -> String {
        let class = self.class(original.rsplit_once('.').map_or("", |(class, _)| class));
        self.make("method", original, &format!("{class}.method"))
    }

    fn make(&mut self, kind: &'static str, original: &str, stem: &str) -> String {
        let next = || {
            let pseudonym = format!("{stem}{}", self.pseudonyms.len() + 1);
            self.pseudonyms.push(Pseudonym { kind, pseudonym: pseudonym.clone(), original: original.to_owned() });
            pseudonym
        };
        self.made.entry(original.to_owned()).or_insert_with(next).clone()
    }
}
