//! Copies a bitstream, with some of its records replaced.
//!
//! Everything after a new record moves. So the copy leaves out the tables that hold positions, which only let a reader
//! jump ahead, and the hash of the module.

use super::bits::Writer;
use super::codes::{block, metadata, module};
use super::stream::{Cursor, END_BLOCK, ENTER_BLOCK, Entry, PLAIN_RECORD, Record};
use super::{MAGIC, Result};

/// The width of the number that starts each entry of a new block.
const NEW_WIDTH: u8 = 2;

pub struct Edit {
    /// The bit at which an entry starts.
    pub at: usize,
    /// Records to put before it, each in a new block with this id.
    pub before: Vec<(u64, Record)>,
    pub fate: Fate,
}

/// What becomes of the entry. Only a record can go.
pub enum Fate {
    Kept,
    Dropped,
    Replaced(Record),
}

impl Edit {
    pub fn new(at: usize, fate: Fate) -> Self {
        Self { at, before: Vec::new(), fate }
    }
}

/// The edits are in the order of the stream.
pub fn rewrite(bytes: &[u8], edits: &[Edit]) -> Result<Vec<u8>> {
    let (mut cursor, mut output, mut open) = (Cursor::new(bytes)?, Writer::default(), Vec::new());
    let mut edits = edits.iter().peekable();
    output.aligned_bytes(MAGIC);
    loop {
        let (outer, width) = (cursor.block(), cursor.width());
        let Some(entry) = cursor.next()? else { return Ok(output.into_bytes()) };
        if let Some(edit) = edits.next_if(|edit| edit.at == cursor.start) {
            write_edit(&mut output, width, edit)?;
            if !matches!(edit.fate, Fate::Kept) {
                continue;
            }
        }
        match (outer, entry) {
            (Some(block::MODULE), Entry::Enter(block::VALUE_SYMBOLS)) => drop(cursor.skip_block()?),
            (Some(block::MODULE), Entry::Record(module::SYMBOLS_OFFSET | module::HASH))
            | (Some(block::METADATA), Entry::Record(metadata::INDEX_OFFSET | metadata::INDEX)) => {}
            (_, Entry::Enter(id)) => open.push(enter(&mut output, width, id, cursor.width())),
            (_, Entry::Leave(_)) => {
                output.fixed(END_BLOCK, width);
                open.pop().map_or(Ok(()), |start| output.close_length(start))?;
            }
            (_, Entry::Record(_)) if let Some((blob, padding)) = cursor.blob => {
                output.copy(bytes, cursor.start..padding)?;
                output.aligned_bytes(blob);
            }
            (_, Entry::Record(_) | Entry::Abbreviation) => output.copy(bytes, cursor.start..cursor.position())?,
        }
    }
}

fn enter(output: &mut Writer, outer_width: u8, id: u64, width: u8) -> usize {
    output.fixed(ENTER_BLOCK, outer_width);
    output.variable(id, 8);
    output.variable(width.into(), 4);
    output.open_length()
}

fn write_edit(output: &mut Writer, width: u8, edit: &Edit) -> Result<()> {
    for (id, record) in &edit.before {
        let start = enter(output, width, *id, NEW_WIDTH);
        write_record(output, NEW_WIDTH, record);
        output.fixed(END_BLOCK, NEW_WIDTH);
        output.close_length(start)?;
    }
    if let Fate::Replaced(record) = &edit.fate {
        write_record(output, width, record);
    }
    Ok(())
}

fn write_record(output: &mut Writer, width: u8, Record { code, operands }: &Record) {
    output.fixed(PLAIN_RECORD, width);
    for &number in [*code, operands.len() as u64].iter().chain(operands) {
        output.variable(number, 6);
    }
}
