//! Measures an xls workbook's text beforehand, because calamine copies a shared string into each cell that names it.

const SHEET: u16 = 0x85;
const STRINGS: u16 = 0xfc;
const CONTINUED: u16 = 0x3c;
const STRING_CELL: u16 = 0xfd;
const ENCRYPTION: u16 = 0x2f;

/// The number of characters in all the cells that name a shared string.
pub fn shared_text(workbook: &[u8]) -> usize {
    if records(workbook).any(|(kind, _)| kind == ENCRYPTION) {
        return 0;
    }
    let table = records(workbook).skip_while(|(kind, _)| *kind != STRINGS).enumerate();
    let mut pieces = table.map_while(|(index, (kind, data))| (index == 0 || kind == CONTINUED).then_some(data));
    let first = pieces.next().and_then(|data| data.get(8..)).unwrap_or_default();
    let mut strings = Strings { piece: first, pieces };
    let lengths: Vec<usize> = std::iter::from_fn(|| strings.next_length()).collect();
    let cells = records(workbook).filter(|(kind, _)| *kind == STRING_CELL);
    let used = cells.filter_map(|(_, data)| lengths.get(u32::from_le_bytes(*data.get(6..)?.first_chunk()?) as usize));
    // Sheets that start at one place each get a copy of its cells.
    let mut starts: Vec<_> =
        records(workbook).filter(|(kind, _)| *kind == SHEET).map(|(_, data)| data.get(..4)).collect();
    starts.sort_unstable();
    let copies = starts.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(1);
    used.fold(0, |sum: usize, length| sum.saturating_add(*length)).saturating_mul(copies)
}

fn records(mut rest: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let ([a, b, c, d], after) = rest.split_first_chunk()?;
        let data;
        (data, rest) = after.split_at_checked(u16::from_le_bytes([*c, *d]).into())?;
        Some((u16::from_le_bytes([*a, *b]), data))
    })
}

/// The table of shared strings, as in section 2.5.293 of MS-XLS.
struct Strings<'a, Records> {
    piece: &'a [u8],
    pieces: Records,
}

impl<'a, Records: Iterator<Item = &'a [u8]>> Strings<'a, Records> {
    fn number(&mut self, bytes: usize) -> Option<usize> {
        (0..bytes).try_fold(0, |number, place| {
            while self.piece.is_empty() {
                self.piece = self.pieces.next()?;
            }
            Some(number | usize::from(*self.piece.split_off_first()?) << (8 * place))
        })
    }

    fn next_length(&mut self) -> Option<usize> {
        let (length, mut flags) = (self.number(2)?, self.number(1)?);
        let runs = self.number(if flags & 8 == 0 { 0 } else { 2 })?;
        let phonetics = self.number(if flags & 4 == 0 { 0 } else { 4 })?;
        for _ in 0..length {
            // Each piece says again how wide its characters are.
            if self.piece.is_empty() {
                flags = self.number(1)?;
            }
            self.number(1 + (flags & 1))?;
        }
        (0..phonetics.saturating_add(runs * 4)).try_for_each(|_| self.number(1).map(drop))?;
        Some(length)
    }
}
