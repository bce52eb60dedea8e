//! Reads a bitstream: nested blocks of records, where a record is a code and a list of numbers.
//!
//! A record is written plainly, or by an abbreviation: a template that an earlier entry defines, and that says how
//! wide each number is.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bits::Reader;
use super::codes::{block, info};
use super::{BitcodeError, MAGIC, Result};

/// What an entry starts with. Higher numbers name an abbreviation.
pub const END_BLOCK: u64 = 0;
pub const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
pub const PLAIN_RECORD: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

/// The width of that number outside all blocks.
pub const OUTERMOST_WIDTH: u8 = 2;
/// Literals take no room in a record, so a longer template could make the work grow faster than the file.
const MAX_FIELDS: usize = 64;
const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

#[derive(Clone, Copy)]
enum Field {
    Literal(u64),
    Fixed(u8),
    Variable(u8),
    Char6,
    /// The next field describes its elements.
    Array,
    Blob,
}

type Abbreviation = Rc<[Field]>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// A block with this id starts.
    Enter(u64),
    /// The block with this id has ended.
    Leave(u64),
    Abbreviation,
    /// A record with this code. [`Cursor::operands`] has the rest.
    Record(u64),
}

pub struct Record {
    pub code: u64,
    pub operands: Vec<u64>,
}

struct Block {
    id: u64,
    width: u8,
    words: u64,
    /// How many abbreviations the info block had given to blocks of this id.
    inherited: usize,
    own: Vec<Abbreviation>,
}

pub struct Cursor<'b> {
    bits: Reader<'b>,
    blocks: Vec<Block>,
    shared: FxHashMap<u64, Vec<Abbreviation>>,
    /// The id that the info block is describing.
    described: u64,
    /// The bit at which the last entry starts.
    pub start: usize,
    /// The numbers of the last record.
    pub operands: Vec<u64>,
    /// The bytes that end the last record, and the bit at which the padding before them starts.
    pub blob: Option<(&'b [u8], usize)>,
}

impl<'b> Cursor<'b> {
    pub fn new(bytes: &'b [u8]) -> Result<Self> {
        if !bytes.starts_with(MAGIC) {
            return Err(BitcodeError("it does not start as bitcode does"));
        }
        Ok(Self {
            bits: Reader::new(bytes, 8 * MAGIC.len()),
            blocks: Vec::new(),
            shared: FxHashMap::default(),
            described: block::INFO,
            start: 0,
            operands: Vec::new(),
            blob: None,
        })
    }

    pub fn position(&self) -> usize {
        self.bits.position()
    }

    /// The id of the innermost open block.
    pub fn block(&self) -> Option<u64> {
        self.blocks.last().map(|block| block.id)
    }

    /// The last record's numbers as characters, from this one on.
    pub fn text(&self, start: usize) -> Option<String> {
        self.operands.iter().skip(start).map(|&byte| u8::try_from(byte).ok().map(char::from)).collect()
    }

    pub fn width(&self) -> u8 {
        self.blocks.last().map_or(OUTERMOST_WIDTH, |block| block.width)
    }

    /// Gives nothing after the last block, which only padding may follow.
    pub fn next(&mut self) -> Result<Option<Entry>> {
        self.start = self.position();
        if self.blocks.is_empty() && self.bits.clone().fixed(OUTERMOST_WIDTH) != Ok(ENTER_BLOCK) {
            return Ok(None);
        }
        Ok(Some(match self.bits.fixed(self.width())? {
            END_BLOCK => {
                self.bits.align();
                Entry::Leave(self.blocks.pop().ok_or(BitcodeError::CUT_SHORT)?.id)
            }
            ENTER_BLOCK => self.enter()?,
            DEFINE_ABBREVIATION => self.define()?,
            form => self.record(form)?,
        }))
    }

    /// Passes over the block that was just entered, and gives its content.
    pub fn skip_block(&mut self) -> Result<&'b [u8]> {
        let bytes = self.blocks.pop().and_then(|block| usize::try_from(4 * block.words).ok());
        self.bits.aligned_bytes(bytes.ok_or(BitcodeError::CUT_SHORT)?)
    }

    fn enter(&mut self) -> Result<Entry> {
        let (id, width) = (self.bits.variable(8)?, checked_width(self.bits.variable(4)?, 2)?);
        self.bits.align();
        let inherited = self.shared.get(&id).map_or(0, Vec::len);
        self.blocks.push(Block { id, width, words: self.bits.fixed(32)?, inherited, own: Vec::new() });
        Ok(Entry::Enter(id))
    }

    fn define(&mut self) -> Result<Entry> {
        let count = self.bits.count(5)?;
        if count > MAX_FIELDS {
            return Err(BitcodeError("an abbreviation has too many fields"));
        }
        let fields = (0..count).map(|_| self.field()).collect::<Result<_>>()?;
        match self.blocks.last_mut() {
            Some(block) if block.id != block::INFO => block.own.push(fields),
            _ => self.shared.entry(self.described).or_default().push(fields),
        }
        Ok(Entry::Abbreviation)
    }

    fn field(&mut self) -> Result<Field> {
        if self.bits.fixed(1)? == 1 {
            return self.bits.variable(8).map(Field::Literal);
        }
        Ok(match self.bits.fixed(3)? {
            encoding @ (1 | 2) => match self.bits.variable(5)? {
                0 => Field::Literal(0),
                width if encoding == 1 => Field::Fixed(checked_width(width, 1)?),
                width => Field::Variable(checked_width(width, 2)?),
            },
            3 => Field::Array,
            4 => Field::Char6,
            5 => Field::Blob,
            _ => return Err(BAD_ABBREVIATION),
        })
    }

    fn record(&mut self, form: u64) -> Result<Entry> {
        self.operands.clear();
        self.blob = None;
        let code = if form == PLAIN_RECORD {
            let code = self.bits.variable(6)?;
            self.array(Field::Variable(6))?;
            code
        } else {
            self.abbreviated(&self.abbreviation(form).ok_or(BitcodeError("a record names no abbreviation"))?)?
        };
        if let (Some(block::INFO), info::SET_BLOCK, &[id]) = (self.block(), code, &self.operands[..]) {
            self.described = id;
        }
        Ok(Entry::Record(code))
    }

    fn abbreviation(&self, form: u64) -> Option<Abbreviation> {
        let (block, index) = (self.blocks.last()?, usize::try_from(form - FIRST_ABBREVIATION).ok()?);
        match index.checked_sub(block.inherited) {
            Some(index) => block.own.get(index).cloned(),
            None => self.shared.get(&block.id)?.get(index).cloned(),
        }
    }

    fn abbreviated(&mut self, fields: &[Field]) -> Result<u64> {
        let (&first, mut fields) = fields.split_first().ok_or(BAD_ABBREVIATION)?;
        let code = self.scalar(first)?;
        loop {
            match *fields {
                [] => {}
                [Field::Array, Field::Literal(_)] => return Err(BAD_ABBREVIATION),
                [Field::Array, element] => self.array(element)?,
                [Field::Blob] => {
                    let (length, padding) = (self.bits.count(6)?, self.position());
                    self.blob = Some((self.bits.aligned_bytes(length)?, padding));
                }
                [field, ref rest @ ..] => {
                    let value = self.scalar(field)?;
                    self.operands.push(value);
                    fields = rest;
                    continue;
                }
            }
            return Ok(code);
        }
    }

    fn array(&mut self, element: Field) -> Result<()> {
        for _ in 0..self.bits.count(6)? {
            let value = self.scalar(element)?;
            self.operands.push(value);
        }
        Ok(())
    }

    fn scalar(&mut self, field: Field) -> Result<u64> {
        match field {
            Field::Literal(value) => Ok(value),
            Field::Fixed(width) => self.bits.fixed(width),
            Field::Variable(width) => self.bits.variable(width),
            Field::Char6 => Ok(CHAR6[usize::from(self.bits.fixed(6)?.to_le_bytes()[0])].into()),
            Field::Array | Field::Blob => Err(BAD_ABBREVIATION),
        }
    }
}

const BAD_ABBREVIATION: BitcodeError = BitcodeError("an abbreviation is malformed");

fn checked_width(width: u64, least: u8) -> Result<u8> {
    u8::try_from(width).ok().filter(|width| (least..=32).contains(width)).ok_or(BitcodeError("a width is out of range"))
}
