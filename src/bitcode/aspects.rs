//! Moves SYCL's aspects from types to the functions that use them.
//!
//! An *aspect* is something that a kernel needs of a device, such as 64-bit atomics. The front end lists the structs
//! that need one by name, and a pass finds their users. But LLVM's linker merges structs with the same fields:
//!
//! ```text
//! %atomic_long = type { ptr }     ; needs atomic64
//! %atomic_int = type { ptr }
//! ```
//!
//! Whichever name survives, the pass would then be wrong about one of them. It also reads a function's own list of
//! aspects, and the linker leaves that alone.

use rustc_hash::FxHashMap;

use super::bits::Reader;
use super::codes::{block, constant, function, metadata, module, ty};
use super::numbering::{Numbering, split_call};
use super::rewrite::{Edit, Fate};
use super::stream::{Cursor, Entry, Record};
use super::{BitcodeError, Result};

const FUNCTIONS_LIST: &str = "sycl_used_aspects";
/// The number of that kind of metadata in the result. No module has so many kinds of its own.
const NEW_KIND: u64 = 1 << 20;
const MALFORMED: BitcodeError = BitcodeError("its list of aspects is malformed");

/// A bit for each of [`Aspects::nodes`].
type Set = u128;

#[derive(Default)]
pub struct Aspects<'b> {
    structs: FxHashMap<String, u64>,
    strings: Vec<&'b [u8]>,
    old_kind: Option<u64>,
    /// The node of each aspect that some type needs, as a tuple names it.
    nodes: Vec<u64>,
    of_types: FxHashMap<u64, Set>,
    /// The type of what each global variable holds, and the operand of each constant cast.
    variables: FxHashMap<u64, u64>,
    casts: [FxHashMap<u64, u64>; 2],
    function: Function,
}

#[derive(Default)]
struct Function {
    used: Set,
    /// Its own list, if it has one.
    listed: Vec<u64>,
    /// The bit at which its attachments start.
    attachments: Option<usize>,
}

impl<'b> Aspects<'b> {
    /// Reads the list of types, and gives the record that takes its place.
    pub fn take_over(&mut self, list: &[u64], numbering: &Numbering) -> Result<Record> {
        if !self.of_types.is_empty() {
            return Err(MALFORMED);
        }
        for &entry in list {
            let (name, aspects) =
                numbering.node(entry, metadata::TUPLE).and_then(<[_]>::split_first).ok_or(MALFORMED)?;
            let name = usize::try_from(name.wrapping_sub(1)).ok().and_then(|index| self.strings.get(index));
            let Some(&id) = self.structs.get(&*String::from_utf8_lossy(name.ok_or(MALFORMED)?)) else { continue };
            for &aspect in aspects.get(..Set::BITS as usize).map_or(Ok(aspects), |_| Err(MALFORMED))? {
                *self.of_types.entry(id).or_default() |= self.bit_of(aspect)?;
            }
        }
        // A type comes after its parts.
        for (record, id) in numbering.types.iter().zip(0..).filter(|(record, _)| ty::COMPOSITES.contains(&record.code))
        {
            let set = record.operands.iter().skip(1).fold(0, |set, &part| set | self.of_type(part));
            *self.of_types.entry(id).or_default() |= set;
        }
        let name = FUNCTIONS_LIST.bytes().map(u64::from);
        Ok(Record { code: metadata::KIND, operands: [NEW_KIND].into_iter().chain(name).collect() })
    }

    fn bit_of(&mut self, aspect: u64) -> Result<Set> {
        if !self.nodes.contains(&aspect) {
            self.nodes.push(aspect);
        }
        let index = self.nodes.iter().zip(0..).find(|(node, _)| **node == aspect);
        index.and_then(|(_, index)| Set::checked_shl(1, index)).ok_or(MALFORMED)
    }

    /// At the end of a function that uses any of the types, gives the edit that lists their aspects.
    pub fn follow(&mut self, entry: Entry, cursor: &Cursor<'b>, numbering: &Numbering) -> Result<Option<Edit>> {
        let (value, scope) = (numbering.next_value, usize::from(numbering.is_in_function));
        match (cursor.block(), entry, &cursor.operands[..]) {
            (Some(block::TYPES), Entry::Record(ty::NAME), _) => {
                self.structs.extend(cursor.text(0).map(|name| (name, numbering.types.len() as u64)));
            }
            (Some(block::MODULE), Entry::Record(module::VARIABLE), &[_, _, ty, ..]) => {
                _ = self.variables.insert(value, ty)
            }
            (Some(block::CONSTANTS), Entry::Record(constant::CAST), &[_, _, operand]) => {
                self.casts[scope].insert(value, operand);
            }
            (Some(block::KINDS), Entry::Record(metadata::KIND), &[kind, ..]) => {
                self.old_kind = self.old_kind.or((cursor.text(1).as_deref() == Some(FUNCTIONS_LIST)).then_some(kind));
            }
            (Some(block::METADATA), Entry::Record(metadata::STRINGS), &[count, offset]) if numbering.next_node == 0 => {
                self.strings = strings(cursor.blob.ok_or(MALFORMED)?.0, count, offset).ok_or(MALFORMED)?;
            }
            (Some(block::FUNCTION), Entry::Record(code), operands) if !self.nodes.is_empty() => {
                self.function.used |= self.of_instruction(code, operands, numbering);
            }
            (_, Entry::Enter(block::ATTACHMENTS), _) => self.function.attachments = Some(cursor.start),
            // An instruction's attachments have its number in front.
            (Some(block::ATTACHMENTS), Entry::Record(_), operands) if let (pairs, []) = operands.as_chunks() => {
                let own = pairs.iter().find(|[kind, _]| Some(*kind) == self.old_kind);
                self.function
                    .listed
                    .extend(own.and_then(|&[_, node]| numbering.node(node, metadata::TUPLE)).into_iter().flatten());
            }
            (_, Entry::Leave(block::FUNCTION), _) => return Ok(self.finish_function(cursor.start, numbering)),
            _ => {}
        }
        Ok(None)
    }

    fn of_type(&self, id: u64) -> Set {
        self.of_types.get(&id).copied().unwrap_or(0)
    }

    /// As in the pass, an instruction uses the types that it names, and those of the global variables that it names.
    fn of_instruction(&self, code: u64, operands: &[u64], numbering: &Numbering) -> Set {
        let (ty, values) = match (code, operands) {
            (function::ALLOCA, &[ty, ..]) => (Some(ty), &[][..]),
            (function::LOAD, &[_, ty, _, _]) => (Some(ty), &operands[..1]),
            (function::STORE, &[_, _, _, _]) => (None, &operands[..2]),
            (function::ELEMENT_ADDRESS, &[_, ty, _, ..]) => (Some(ty), &operands[2..3]),
            (function::CALL, _) if let Some((ty, values)) = split_call(operands) => (Some(ty), values),
            (function::RETURN, &[_]) => (None, operands),
            _ => return 0,
        };
        let held = values.iter().filter_map(|&distance| {
            let value = numbering.value(distance);
            self.variables.get(self.casts.iter().find_map(|casts| casts.get(&value)).unwrap_or(&value)).copied()
        });
        ty.into_iter().chain(held).fold(0, |set, ty| set | self.of_type(ty))
    }

    fn finish_function(&mut self, end: usize, numbering: &Numbering) -> Option<Edit> {
        let Function { used, mut listed, attachments } = std::mem::take(&mut self.function);
        self.casts[1] = FxHashMap::default();
        let used = Some(used | self.of_type(numbering.signature)).filter(|&used| used != 0)?;
        listed.splice(..0, self.nodes.iter().zip(0..).filter(|(_, bit)| used >> bit & 1 == 1).map(|(&node, _)| node));
        // Of two lists, the first counts.
        let before = vec![
            (block::METADATA, Record { code: metadata::TUPLE, operands: listed }),
            (block::ATTACHMENTS, Record { code: metadata::ATTACHMENT, operands: vec![NEW_KIND, numbering.next_node] }),
        ];
        Some(Edit { at: attachments.unwrap_or(end), before, fate: Fate::Kept })
    }
}

/// The blob holds the lengths, and from `offset` on the characters.
fn strings(blob: &[u8], count: u64, offset: u64) -> Option<Vec<&[u8]>> {
    let (lengths, mut characters) = blob.split_at_checked(usize::try_from(offset).ok()?)?;
    let mut lengths = Reader::new(lengths, 0);
    (0..count).map(|_| characters.split_off(..usize::try_from(lengths.variable(6).ok()?).ok()?)).collect()
}
