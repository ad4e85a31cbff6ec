//! The one object that JavaScript sees. Answers are JSON text, and so is a refusal, which is thrown.

use js_sys::{Function, Uint8Array};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::workbench::{self, Workbench};
use crate::{Analysis, Case, Error, Settings, View};

type Answer<T = String> = Result<T, JsValue>;

fn refuse(error: Error) -> JsValue {
    to_json(error.refusal()).into()
}

fn to_json(answer: impl Serialize) -> String {
    serde_json::to_string(&answer).unwrap_or_default()
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(Error::malformed)
}

fn from_word<T: DeserializeOwned>(word: &str) -> Result<T, Error> {
    T::deserialize(word.into_deserializer()).map_err(|error: serde::de::value::Error| Error::malformed(error))
}

/// Takes pairs of name and value.
fn settings_from(json: &str) -> Result<Settings, Error> {
    let mut settings = Settings::default();
    for (name, value) in from_json::<Vec<(String, String)>>(json)? {
        settings.set(&name, &value)?;
    }
    Ok(settings)
}

fn tell(progress: &Function, amount: f64) {
    // Progress is a courtesy: a listener that fails must not stop the work.
    let _ = progress.call1(&JsValue::NULL, &amount.into());
}

/// A panic and a failed allocation end in the same trap. Afterwards, this tells them apart.
#[wasm_bindgen]
pub fn has_panicked() -> bool {
    std::thread::panicking()
}

/// The order in which to add the files of a folder: negative when `a` comes first.
#[wasm_bindgen]
pub fn name_order(a: &str, b: &str) -> i8 {
    Case::name_order(a, b) as i8
}

/// A file that arrives in pieces, straight into its final place, so that it is never held twice.
#[wasm_bindgen]
pub struct Upload {
    name: String,
    size: usize,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Upload {
    pub fn append(&mut self, piece: &Uint8Array) {
        let start = self.bytes.len();
        self.bytes.resize(start + piece.length() as usize, 0);
        piece.copy_to(&mut self.bytes[start..]);
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    case: Case,
    /// Dropped before the case changes, so that two analyses never share the memory.
    analysis: Option<Analysis>,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Session {
        console_error_panic_hook::set_once();
        Session::default()
    }

    pub fn configure(&mut self, settings: &str) -> Answer<()> {
        self.changed_case().configure(settings_from(settings).map_err(refuse)?);
        Ok(())
    }

    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> Answer<()> {
        self.changed_case().add(name, bytes).map_err(refuse)
    }

    /// Makes room for a file, or refuses it unread.
    pub fn start_upload(&mut self, name: &str, file: &Blob) -> Answer<Upload> {
        let size = file.size();
        self.changed_case().check_size(name, size as u64).map_err(refuse)?;
        let bytes = Vec::with_capacity(size as usize);
        // Growing the module's memory is slow, so it grows once by about what the analysis will need.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(size as usize / 2)));
        Ok(Upload { name: name.to_owned(), size: size as usize, bytes })
    }

    /// Refuses a file that did not arrive whole.
    pub fn finish_upload(&mut self, Upload { name, size, bytes }: Upload) -> Answer<()> {
        if bytes.len() == size { self.add(&name, bytes) } else { Err(refuse(Error::unreadable(&name))) }
    }

    pub fn remove(&mut self, name: &str) {
        self.changed_case().remove(name);
    }

    /// `progress` is told the share that is done.
    pub fn analyze(&mut self, progress: &Function) -> Answer<()> {
        let analysis = self.changed_case().analyze_with_progress(|share| tell(progress, share));
        self.analysis = Some(analysis.map_err(refuse)?);
        Ok(())
    }

    pub fn overview(&self) -> Answer {
        self.analysis().map(Analysis::overview).map(to_json).map_err(refuse)
    }

    pub fn screen(&self, lang: &str, view: &str) -> Answer {
        self.ask(lang, |bench| bench.screen(&View::parse(view)?).map(to_json))
    }

    pub fn trail(&self, lang: &str, view: &str) -> Answer {
        self.ask(lang, |bench| bench.trail(&View::parse(view)?).map(to_json))
    }

    pub fn table(&self, lang: &str, query: &str) -> Answer {
        self.ask(lang, |bench| bench.table(&from_json(query)?).map(to_json))
    }

    pub fn source(&self, lang: &str, query: &str) -> Answer {
        let (lang, query) = (from_word(lang).map_err(refuse)?, from_json(query).map_err(refuse)?);
        Ok(to_json(match &self.analysis {
            Some(analysis) => analysis.workbench(lang).source(&self.case, &query),
            None => self.case.source(&query, lang).map_err(refuse)?,
        }))
    }

    pub fn notes(&self, lang: &str) -> Answer {
        self.ask(lang, |bench| Ok(to_json(bench.notes())))
    }

    pub fn snapshot_identities(&self) -> Answer {
        self.analysis().map(Analysis::snapshot_identities).map(to_json).map_err(refuse)
    }

    pub fn snapshot_name(&self, lang: &str, index: u32) -> Answer {
        self.ask(lang, |bench| Ok(bench.snapshot_name(index)))
    }

    pub fn groups(&self, lang: &str, view: &str, search: &str, chosen: &str) -> Answer {
        self.ask(lang, |bench| bench.group_choices(&View::parse(view)?, search, chosen).map(to_json))
    }

    pub fn act(&self, lang: &str, name: &str, options: &str) -> Answer {
        self.ask(lang, |bench| bench.act(name, &from_json::<Vec<_>>(options)?).map(to_json))
    }

    pub fn export(&self, lang: &str, what: &str) -> Answer {
        self.analysis().and_then(|analysis| Ok(analysis.export(from_word(what)?, from_word(lang)?))).map_err(refuse)
    }

    /// The index when `code` is empty.
    pub fn runbook(&self, lang: &str, code: &str) -> Answer {
        let name = Some(code).filter(|code| !code.is_empty());
        from_word(lang).and_then(|lang| workbench::runbook(name, lang)).map_err(refuse)
    }
}

impl Session {
    fn changed_case(&mut self) -> &mut Case {
        self.analysis = None;
        &mut self.case
    }

    fn analysis(&self) -> Result<&Analysis, Error> {
        self.analysis.as_ref().ok_or_else(Error::not_analysed)
    }

    fn ask(&self, lang: &str, question: impl FnOnce(Workbench) -> Result<String, Error>) -> Answer {
        self.analysis().and_then(|analysis| question(analysis.workbench(from_word(lang)?))).map_err(refuse)
    }
}
