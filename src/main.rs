//! The command-line tool.

use std::io::Read;

use laglens::{Case, Format, Lang};

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut bytes = Vec::new();
    match arguments.iter().skip(1).find(|path| std::path::Path::new(path).is_file()) {
        Some(path) => bytes = std::fs::read(path).unwrap_or_default(),
        None => drop(std::io::stdin().read_to_end(&mut bytes)),
    }
    let mut case = Case::default();
    match case.add("input", bytes).and_then(|()| case.analyze()) {
        Ok(analysis) if arguments[0] == "parse" => println!("{}", analysis.dump(Lang::En)),
        Ok(analysis) => println!("{}", analysis.render(Format::Json, Lang::En)),
        Err(error) => {
            eprintln!("{error}");
            std::process::exit(2)
        }
    }
}
