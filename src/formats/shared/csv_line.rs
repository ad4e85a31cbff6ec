//! Splits one line of CSV. Pastes mix CSV with other text, so lines are parsed one at a time.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

thread_local! {
    /// By delimiter. Building a parser costs as much as reading a hundred lines.
    static PARSERS: RefCell<BTreeMap<u8, Reader>> = RefCell::default();
}

/// The cells of `line`, unquoted and trimmed.
pub fn cells(line: &str, delimiter: u8) -> Vec<Cow<'_, str>> {
    plain_cells(line, delimiter).map(|cell| cell.map(Cow::Borrowed)).collect::<Option<_>>().unwrap_or_else(|| {
        let build = || ReaderBuilder::new().delimiter(delimiter).build();
        PARSERS.with_borrow_mut(|parsers| quoted_cells(line, parsers.entry(delimiter).or_insert_with(build)))
    })
}

/// Each cell as it stands, or `None` for one whose quotes need the CSV parser.
#[inline]
pub fn plain_cells(line: &str, delimiter: u8) -> impl Iterator<Item = Option<&str>> {
    let mut start = 0;
    memchr::memchr_iter(delimiter, line.as_bytes()).chain([line.len()]).map(move |end| {
        let cell = line[std::mem::replace(&mut start, end + 1)..end].trim_ascii();
        cell.strip_prefix('"').map_or(Some(cell), |quoted| quoted.strip_suffix('"').filter(|text| !text.contains('"')))
    })
}

fn quoted_cells(line: &str, parser: &mut Reader) -> Vec<Cow<'static, str>> {
    parser.reset();
    let (mut input, mut output, mut length, mut cells) = (line.as_bytes(), vec![0; line.len() + 1], 0, Vec::new());
    loop {
        let (result, read, written) = parser.read_field(input, &mut output[length..]);
        (input, length) = (&input[read..], length + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                let cell = String::from_utf8_lossy(&output[..std::mem::take(&mut length)]);
                cells.push(cell.trim().to_owned().into());
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_cells_agree_with_the_parser() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut parser = ReaderBuilder::new().build();
        for _ in 0..2000 {
            let choices = ["", "a", " 12 ", "订单 1", "\"\"", "\"a b\"", "a\"b"];
            let line = (0..rng.usize(2..6)).map(|_| rng.choice(choices).unwrap()).collect::<Vec<_>>().join(",");
            let plain: Vec<&str> = plain_cells(&line, b',').map(Option::unwrap).collect();
            assert_eq!(quoted_cells(&line, &mut parser), plain, "{line}");
        }
    }
}
