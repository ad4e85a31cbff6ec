//! Excel's three formats. Cells are taken one by one where calamine can, so that an empty grid costs nothing.

use std::io::Cursor;

use calamine::{Data, DataRef, ExcelDateTime, Reader, SheetType, Xls, XlsError, XlsOptions, Xlsb, Xlsx};

use super::layout::{LineWriter, clock, number};
use crate::ingest::budget::Fault;
use crate::notice::Issue;

/// An xls sheet is held as a full grid, at 32 bytes a cell. This allows all its rows at 64 columns.
const MOST_XLS_CELLS: usize = 1 << 22;

pub fn read_xlsx(bytes: Cursor<&[u8]>, layout: &mut LineWriter<'_>) -> Result<(), Fault> {
    let mut book = Xlsx::new(bytes)?;
    each_sheet(worksheets(&book), layout, |name, sheet| {
        let mut cells = book.worksheet_cells_reader(name)?;
        while let Some(cell) = cells.next_cell()? {
            sheet.put_streamed(cell.get_position(), cell.get_value())?;
        }
        Ok(())
    })
}

pub fn read_xlsb(bytes: Cursor<&[u8]>, layout: &mut LineWriter<'_>) -> Result<(), Fault> {
    let mut book = Xlsb::new(bytes)?;
    each_sheet(worksheets(&book), layout, |name, sheet| {
        let mut cells = book.worksheet_cells_reader(name)?;
        while let Some(cell) = cells.next_cell()? {
            sheet.put_streamed(cell.get_position(), cell.get_value())?;
        }
        Ok(())
    })
}

pub fn read_xls(bytes: Cursor<&[u8]>, layout: &mut LineWriter<'_>) -> Result<(), Fault> {
    let mut options = XlsOptions::default();
    options.max_cells = MOST_XLS_CELLS;
    let mut book = match Xls::new_with_options(bytes, options) {
        Err(XlsError::Password) => return Err(Fault(Issue::Encrypted)),
        Err(XlsError::CellLimitExceeded { .. }) => return Ok(layout.expect(usize::MAX)?),
        other => other?,
    };
    each_sheet(worksheets(&book), layout, |name, sheet| {
        let range = book.worksheet_range(name)?;
        let top = range.start().map_or(0, |(row, _)| row as usize);
        range.used_cells().try_for_each(|(row, column, value)| sheet.put(top + row, column, value))
    })
}

fn worksheets<'a>(book: &impl Reader<Cursor<&'a [u8]>>) -> Vec<String> {
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.map(|sheet| sheet.name.clone()).collect()
}

/// A damaged sheet does not keep the others from being read.
fn each_sheet(
    names: Vec<String>,
    layout: &mut LineWriter<'_>,
    mut read: impl FnMut(&str, &mut Sheet<'_, '_>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut outcome = Ok(());
    for name in names {
        layout.expect(0)?;
        layout.start_sheet(&name)?;
        outcome = outcome.and(read(&name, &mut Sheet { layout, rows: 0, columns: 0 }));
    }
    outcome
}

/// Takes cells in reading order.
struct Sheet<'a, 'b> {
    layout: &'a mut LineWriter<'b>,
    rows: usize,
    /// Of the last row.
    columns: usize,
}

impl Sheet<'_, '_> {
    fn put_streamed(&mut self, (row, column): (u32, u32), value: &DataRef<'_>) -> Result<(), Fault> {
        match value {
            DataRef::Empty => Ok(()),
            value => self.put(row as usize, column as usize, &value.clone().into()),
        }
    }

    fn put(&mut self, row: usize, column: usize, value: &Data) -> Result<(), Fault> {
        if row.saturating_add(1) != self.rows || column < self.columns {
            self.layout.start_row()?;
            self.layout.skip_rows(row.saturating_sub(self.rows));
            (self.rows, self.columns) = (row.saturating_add(1), 0);
        }
        let text = match value {
            Data::Float(value) => number(*value),
            Data::DateTime(time) => date(time),
            other => other.to_string(),
        };
        self.layout.end_cell(column - self.columns)?;
        self.layout.push(&text)?;
        self.columns = column.saturating_add(1);
        Ok(self.layout.end_cell(1)?)
    }
}

fn date(time: &ExcelDateTime) -> String {
    if time.is_duration() || time.as_f64() < 1.0 {
        return clock((time.as_f64() * 86_400.0).round() as i64);
    }
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    let fraction = if milli == 0 { String::new() } else { format!(".{milli:03}") };
    format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}{fraction}")
}
