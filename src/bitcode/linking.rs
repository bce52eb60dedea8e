//! Undoes what being linked into an empty module does to SYCL device code.

use super::Result;
use super::aspects::Aspects;
use super::codes::{block, metadata};
use super::numbering::Numbering;
use super::rewrite::{Edit, Fate, rewrite};
use super::stream::{Cursor, Entry, Record};

/// The lists that an empty module has too, and that the linker joins.
const IN_EVERY_MODULE: [&str; 3] = ["llvm.ident", "opencl.spir.version", "spirv.Source"];
const TYPES_WITH_ASPECTS: &str = "sycl_types_that_use_aspects";

/// Edits a module of SYCL device code, so that its kernels get the right aspects once it is linked.
pub fn before_linking(bytes: &[u8]) -> Result<Vec<u8>> {
    let (mut cursor, mut numbering, mut aspects) = (Cursor::new(bytes)?, Numbering::default(), Aspects::default());
    let (mut edits, mut name) = (Vec::new(), (String::new(), 0));
    while let Some(entry) = cursor.next()? {
        match (cursor.block(), entry) {
            (Some(block::METADATA), Entry::Record(metadata::NAME)) => {
                name = (cursor.text(0).unwrap_or_default(), cursor.start);
            }
            (Some(block::METADATA), Entry::Record(metadata::NAMED_NODE)) if name.0 == TYPES_WITH_ASPECTS => {
                let record = aspects.take_over(&cursor.operands, &numbering)?;
                edits.extend([Edit::new(name.1, Fate::Dropped), Edit::new(cursor.start, Fate::Replaced(record))]);
            }
            _ => edits.extend(aspects.follow(entry, &cursor, &numbering)?),
        }
        numbering.follow(entry, &cursor)?;
    }
    rewrite(bytes, &edits)
}

/// Takes out of a linked module what the empty one has added.
pub fn after_linking(bytes: &[u8]) -> Result<Vec<u8>> {
    let (mut cursor, mut edits, mut is_joined) = (Cursor::new(bytes)?, Vec::new(), false);
    while let Some(entry) = cursor.next()? {
        match (cursor.block(), entry, &cursor.operands[..]) {
            (Some(block::METADATA), Entry::Record(metadata::NAME), _) => {
                is_joined = cursor.text(0).is_some_and(|name| IN_EVERY_MODULE.contains(&&*name));
            }
            (Some(block::METADATA), Entry::Record(code @ metadata::NAMED_NODE), [_, own @ ..])
                if is_joined && !own.is_empty() =>
            {
                edits.push(Edit::new(cursor.start, Fate::Replaced(Record { code, operands: own.into() })));
            }
            (_, Entry::Enter(block::FUNCTION), _) => break,
            _ => {}
        }
    }
    rewrite(bytes, &edits)
}
