//! The one object that JavaScript sees. Answers are JSON text, and so is a refusal, which is thrown.

use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

use crate::case::workbench::runbook;
use crate::{Analysis, Case, Error, Lang};

/// A file is read in slices of this size straight into its final place, so it is never held twice.
const SLICE_BYTES: usize = 8 << 20;

type Answer<T = String> = Result<T, JsValue>;

fn refuse(error: Error) -> JsValue {
    error.refusal().into()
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
        self.changed_case().configure_from(settings).map_err(refuse)
    }

    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> Answer<()> {
        self.changed_case().add(name, bytes).map_err(refuse)
    }

    /// Works only in a worker. `progress` is told the number of bytes read.
    pub fn add_blob(&mut self, name: &str, blob: &Blob, progress: &Function) -> Answer<()> {
        self.changed_case().check_size(name, blob.size() as u64).map_err(refuse)?;
        let reader = FileReaderSync::new()?;
        let mut bytes = vec![0; blob.size() as usize];
        for (index, place) in bytes.chunks_mut(SLICE_BYTES).enumerate() {
            let start = (index * SLICE_BYTES) as f64;
            let end = start + place.len() as f64;
            let slice = reader.read_as_array_buffer(&blob.slice_with_f64_and_f64(start, end)?);
            Uint8Array::new(&slice.map_err(|_| refuse(Error::unreadable(name)))?.into()).copy_to(place);
            tell(progress, end);
        }
        // Growing the module's memory is slow, so it grows once by about what the analysis will need.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(bytes.len() / 2)));
        self.add(name, bytes)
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
        self.ask("en", |analysis, _| Ok(analysis.overview()))
    }

    pub fn screen(&self, lang: &str, view: &str) -> Answer {
        self.ask(lang, |analysis, lang| analysis.screen(lang, view))
    }

    pub fn trail(&self, lang: &str, view: &str) -> Answer {
        self.ask(lang, |analysis, lang| analysis.trail(lang, view))
    }

    pub fn table(&self, lang: &str, query: &str) -> Answer {
        self.ask(lang, |analysis, lang| analysis.table(lang, query))
    }

    pub fn source(&self, lang: &str, query: &str) -> Answer {
        let lang = Lang::from_code(lang).map_err(refuse)?;
        let page = match &self.analysis {
            Some(analysis) => analysis.source(&self.case, lang, query),
            None => self.case.source(lang, query),
        };
        page.map_err(refuse)
    }

    pub fn notes(&self, lang: &str) -> Answer {
        self.ask(lang, |analysis, lang| Ok(analysis.notes_beside_reply(lang)))
    }

    pub fn snapshot_identities(&self) -> Answer {
        self.ask("en", |analysis, _| Ok(analysis.snapshot_identities()))
    }

    pub fn snapshot_name(&self, lang: &str, index: u32) -> Answer {
        self.ask(lang, |analysis, lang| Ok(analysis.snapshot_name(lang, index)))
    }

    pub fn groups(&self, lang: &str, view: &str, search: &str, chosen: &str) -> Answer {
        self.ask(lang, |analysis, lang| analysis.group_choices(lang, view, search, chosen))
    }

    pub fn act(&self, lang: &str, name: &str, options: &str) -> Answer {
        self.ask(lang, |analysis, lang| analysis.action(lang, name, options))
    }

    pub fn export(&self, lang: &str, what: &str) -> Answer {
        self.ask(lang, |analysis, lang| analysis.export(lang, what))
    }

    /// The index when `code` is empty.
    pub fn runbook(&self, lang: &str, code: &str) -> Answer {
        Lang::from_code(lang).and_then(|lang| runbook(lang, code)).map_err(refuse)
    }
}

impl Session {
    fn changed_case(&mut self) -> &mut Case {
        self.analysis = None;
        &mut self.case
    }

    fn ask(&self, lang: &str, question: impl FnOnce(&Analysis, Lang) -> Result<String, Error>) -> Answer {
        let analysis = self.analysis.as_ref().ok_or_else(Error::not_analysed);
        analysis.and_then(|analysis| question(analysis, Lang::from_code(lang)?)).map_err(refuse)
    }
}
