//! Reports in every format, the command line, and what is safe to share.

mod anonymize;
mod charts;
mod cli;
mod exclusion;
mod facts;
mod hostile;
mod incidents;
mod layers;
mod planted;
mod released;
mod replies;
mod reports;
mod reviewed;
mod saved;
mod secrets;
mod tables;

use laglens::{Analysis, Format, Lang, View};

use crate::support::{case, fixture_path};

const HEADER: &str = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID\n";
const FORMATS: [Format; 6] =
    [Format::Text, Format::Markdown, Format::Html, Format::Json, Format::Csv, Format::IncidentsCsv];

fn table(rows: &str) -> String {
    format!("{HEADER}{rows}\n")
}

fn analysis(input: impl Into<Vec<u8>>, options: &[(&str, &str)]) -> Analysis {
    case(input, options).analyze().unwrap()
}

/// The name and text of each example.
fn examples() -> Vec<(String, String)> {
    let paths = std::fs::read_dir(fixture_path("examples")).unwrap().map(|entry| entry.unwrap().path());
    let examples: Vec<_> =
        paths.map(|path| (path.display().to_string(), std::fs::read_to_string(path).unwrap())).collect();
    assert!(examples.len() > 5);
    examples
}

/// Each piece of `text` that stands between `opening` and `closing`.
fn between<'a>(text: &'a str, opening: &'a str, closing: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(opening).skip(1).map(move |rest| rest.split(closing).next().unwrap())
}

/// The HTML of every view that links lead to from the overview.
fn all_views(analysis: &Analysis, lang: Lang) -> Vec<String> {
    let (mut paths, mut views) = (vec![String::new()], Vec::new());
    while let Some(path) = paths.get(views.len()) {
        let sections = analysis.sections(&View::parse(path).unwrap(), lang).unwrap();
        let html: String = sections.into_iter().map(|section| section.html).collect();
        for link in between(&html, "href=\"#", "\"") {
            if !link.starts_with("line/") && !link.starts_with("runbook/") && !paths.iter().any(|known| known == link) {
                paths.push(link.to_owned());
            }
        }
        views.push(html);
    }
    views
}

/// Every output in both languages, with the data inside the static report decoded.
fn all_outputs(analysis: &Analysis) -> Vec<String> {
    let in_language = |lang| {
        let mut outputs = FORMATS.map(|format| analysis.render(format, lang)).to_vec();
        let packed = between(&outputs[2], "<template id=\"laglens-case\">", "<").next().unwrap().to_owned();
        outputs[2] = outputs[2].replace(&packed, "");
        outputs.extend([unpack(&packed), analysis.dump(lang), analysis.reply(lang)]);
        outputs.into_iter().chain(analysis.notices(lang)).chain(all_views(analysis, lang))
    };
    [Lang::En, Lang::Zh].into_iter().flat_map(in_language).collect()
}

fn unpack(packed: &str) -> String {
    use base64::Engine;
    let bytes = base64::engine::general_purpose::STANDARD.decode(packed).unwrap();
    std::io::read_to_string(flate2::read::GzDecoder::new(&bytes[..])).unwrap()
}
