//! The language and the text of the source.

use rspirv::spirv::SourceLanguage;
use rustc_hash::FxHashMap;

use crate::findings::{Cause, Losses};
use crate::llvm::{Kind, Language, Link, Node};
use crate::sanitize::consumer::Dialect;

/// The code of a unit's language, if the set has one. Of several versions it is the latest that gdb 13 knows.
pub fn language_code(language: Language, dialect: &Dialect) -> Option<u32> {
    match language {
        Language::C => Some(SourceLanguage::OpenCL_C as u32),
        // Readers take this for C++14, and `CPP_for_OpenCL` for C++17.
        Language::Cpp if !dialect.has_draft_operands => Some(SourceLanguage::OpenCL_CPP as u32),
        _ if !dialect.has_draft_operands => None,
        Language::Python => Some(200),
        Language::Julia => Some(201),
        Language::Rust => Some(202),
        Language::D => Some(203),
        Language::Fortran => Some(208),
        Language::Cpp => Some(217),
        Language::Other => None,
    }
}

/// The text to embed for each path. The validator holds every line and column against it, so all must lie inside.
pub fn decide<'m>(nodes: &[Node<'m>], dialect: &Dialect, losses: &mut Losses<'m>) -> FxHashMap<String, Node<'m>> {
    let has_text = |file: &Node<'m>| file.link(Link::Source).is_some_and(|text| !text.bytes().is_empty());
    let mut files = FxHashMap::default();
    for file in nodes.iter().copied().filter(has_text) {
        let text = file.text(Link::Source);
        if !dialect.is_non_semantic {
            losses.add(file, Cause::SourceText("the readers of this set ignore it"));
        } else if text.contains('\0') {
            losses.add(file, Cause::SourceText("a SPIR-V string cannot hold a NUL"));
        } else {
            files.insert(file.path(), (file, text.lines().map(str::len).collect::<Vec<_>>()));
        }
    }
    let placed = nodes.iter().filter(|node| !matches!(node.kind(), Kind::Location | Kind::File));
    for &node in placed.take(if files.is_empty() { 0 } else { usize::MAX }) {
        let Some(path) = node.file().map(Node::path) else { continue };
        let Some((file, lengths)) = files.get(&path) else { continue };
        let length = lengths.get(node.line().saturating_sub(1) as usize);
        if length.is_none_or(|&length| node.column() as usize > length) {
            losses.add(*file, Cause::SourceText("the debug info names a place outside it"));
            files.remove(&path);
        }
    }
    files.into_iter().map(|(path, (file, _))| (path, file)).collect()
}
