//! Drafts: module-level instructions whose references to other nodes are not resolved yet.

use rspirv::spirv::{NonsemanticShaderDebuginfo100Op as Debug, Op};
use rustc_hash::FxHashMap;

use super::Emitter;
use crate::DebugSet;
use crate::llvm::{Flags, Link, Node};
use crate::sanitize::{Constant, Dialect, MAX_STRING, shortened};
use crate::spirv::writer::{Id, Writer};

pub enum Operand<'m> {
    Word(u32),
    /// A type that is held by value, or any node that must be complete.
    Node(Node<'m>),
    /// A pointee or a parent, for which a declaration will do.
    Weak(Node<'m>),
    Nested(Box<Draft<'m>>),
}

#[derive(Default)]
pub struct Draft<'m> {
    /// `None` writes nothing, and stands for its one operand.
    pub op: Option<Debug>,
    pub operands: Vec<Operand<'m>>,
    /// Set if something refers to it before it is written.
    pub id: Option<Id>,
    /// The node that it is the instruction for.
    pub node: Option<Node<'m>>,
    /// What must follow once it is written.
    pub followers: Vec<Draft<'m>>,
}

impl<'m> Draft<'m> {
    pub fn new(op: Debug, operands: impl IntoIterator<Item = Operand<'m>>) -> Self {
        Self { op: Some(op), operands: operands.into_iter().collect(), ..Self::default() }
    }

    pub fn alias(operand: Operand<'m>) -> Self {
        Self { operands: vec![operand], ..Self::default() }
    }

    pub fn nested(self) -> Operand<'m> {
        Operand::Nested(Box::new(self))
    }

    /// Gives it an id now, for its followers to name.
    pub fn reserve(&mut self, writer: &mut Writer<'_>) -> Id {
        *self.id.get_or_insert_with(|| writer.id())
    }
}

/// The flags of the debug sets.
pub mod flag {
    pub const PROTECTED: u32 = 1;
    pub const PRIVATE: u32 = 1 << 1;
    pub const LOCAL: u32 = 1 << 2;
    pub const DEFINITION: u32 = 1 << 3;
    pub const FORWARD_DECLARATION: u32 = 1 << 4;
    pub const ARTIFICIAL: u32 = 1 << 5;
    pub const EXPLICIT: u32 = 1 << 6;
    pub const PROTOTYPED: u32 = 1 << 7;
    pub const OBJECT_POINTER: u32 = 1 << 8;
    pub const STATIC_MEMBER: u32 = 1 << 9;
    pub const LVALUE_REFERENCE: u32 = 1 << 11;
    pub const RVALUE_REFERENCE: u32 = 1 << 12;
    pub const OPTIMIZED: u32 = 1 << 13;
    pub const ENUM_CLASS: u32 = 1 << 14;
    pub const PASS_BY_VALUE: u32 = 1 << 15;
    pub const PASS_BY_REFERENCE: u32 = 1 << 16;
    /// Only NonSemantic.Shader.DebugInfo.200 has it.
    pub const BIT_FIELD: u32 = 1 << 18;
}

const FLAGS: [(Flags, u32); 13] = [
    (Flags::PROTECTED, flag::PROTECTED),
    (Flags::PRIVATE, flag::PRIVATE),
    (Flags::FORWARD_DECLARATION, flag::FORWARD_DECLARATION),
    (Flags::ARTIFICIAL, flag::ARTIFICIAL),
    (Flags::EXPLICIT, flag::EXPLICIT),
    (Flags::PROTOTYPED, flag::PROTOTYPED),
    (Flags::OBJECT_POINTER, flag::OBJECT_POINTER),
    (Flags::STATIC_MEMBER, flag::STATIC_MEMBER),
    (Flags::LVALUE_REFERENCE, flag::LVALUE_REFERENCE),
    (Flags::RVALUE_REFERENCE, flag::RVALUE_REFERENCE),
    (Flags::ENUM_CLASS, flag::ENUM_CLASS),
    (Flags::PASS_BY_VALUE, flag::PASS_BY_VALUE),
    (Flags::PASS_BY_REFERENCE, flag::PASS_BY_REFERENCE),
];

pub fn flags_of(node: Node<'_>) -> u32 {
    let own = node.flags();
    let from_getters = [
        (node.is_local_to_unit(), flag::LOCAL),
        (node.is_definition(), flag::DEFINITION),
        (node.is_optimized(), flag::OPTIMIZED),
    ];
    FLAGS
        .iter()
        .map(|&(flag, bit)| (own.contains(flag), bit))
        .chain(from_getters)
        .filter(|(is_set, _)| *is_set)
        .map(|(_, bit)| bit)
        .sum()
}

pub fn constant_id(writer: &mut Writer<'_>, Constant { value, bits, is_float }: Constant) -> Id {
    let ty = if is_float { writer.intern(Op::TypeFloat, None, &[bits]) } else { writer.int_type(bits) };
    writer.number(ty, bits, value)
}

#[derive(Clone, Copy)]
pub struct Source {
    pub id: Id,
    /// The `OpString` of its path.
    pub path: Id,
}

#[derive(Default)]
pub struct Texts<'m> {
    by_node: FxHashMap<Node<'m>, Id>,
    by_content: FxHashMap<String, Id>,
    sources: FxHashMap<Option<Node<'m>>, Source>,
    sources_by_path: FxHashMap<Id, Source>,
    none: Option<Id>,
    empty: Option<Id>,
}

impl<'m> Emitter<'m, '_> {
    /// A number that OpenCL.DebugInfo.100 holds as a literal, and the other sets as a constant.
    pub(super) fn number(&self, writer: &mut Writer<'_>, value: u32) -> Operand<'m> {
        Operand::Word(self.number_word(writer, value))
    }

    pub(super) fn number_word(&self, writer: &mut Writer<'_>, value: u32) -> u32 {
        if self.dialect.is_non_semantic { writer.word(value) } else { value }
    }

    pub(super) fn none(&mut self, writer: &mut Writer<'_>) -> Id {
        let id = self.texts.none.unwrap_or_else(|| self.write(writer, None, Debug::DebugInfoNone, &[]));
        *self.texts.none.insert(id)
    }

    pub(super) fn text(&mut self, writer: &mut Writer<'_>, text: &str) -> Id {
        if let Some(&id) = self.texts.by_content.get(text) {
            return id;
        }
        let id = writer.string(shortened(text).as_deref().unwrap_or(text));
        self.texts.by_content.insert(text.to_owned(), id);
        id
    }

    /// One of a node's strings. LLVM keeps each string once, so the string's own node is the key.
    pub(super) fn string(&mut self, writer: &mut Writer<'_>, node: Node<'m>, link: Link) -> Operand<'m> {
        let Some(string) = node.link(link).filter(|string| !string.bytes().is_empty()) else {
            let empty = self.texts.empty.unwrap_or_else(|| self.text(writer, ""));
            return Operand::Word(*self.texts.empty.insert(empty));
        };
        let id = self.texts.by_node.entry(string).or_insert_with(|| {
            let text = string.as_text();
            writer.string(shortened(&text).as_deref().unwrap_or(&text))
        });
        Operand::Word(*id)
    }

    pub(super) fn source(&mut self, writer: &mut Writer<'_>, file: Option<Node<'m>>) -> Source {
        if let Some(&source) = self.texts.sources.get(&file) {
            return source;
        }
        // Readers crash on a path without a file name.
        let path = file
            .or_else(|| self.unit?.file())
            .map(Node::path)
            .filter(|path| !path.is_empty() && !path.ends_with(['/', '\\']));
        let embedded =
            path.as_ref().and_then(|path| self.catalog.sources.get(path)).map(|file| file.text(Link::Source));
        let path = self.text(writer, path.as_deref().filter(|path| !path.contains('\0')).unwrap_or("<unknown>"));
        let source = self.texts.sources_by_path.get(&path).copied();
        let source = source.unwrap_or_else(|| self.write_source(writer, path, embedded.as_deref()));
        self.texts.sources_by_path.insert(path, source);
        self.texts.sources.insert(file, source);
        source
    }

    fn write_source(&mut self, writer: &mut Writer<'_>, path: Id, embedded: Option<&str>) -> Source {
        let mut rest = embedded.unwrap_or_default();
        let mut pieces = std::iter::from_fn(|| {
            let piece;
            (piece, rest) = rest.split_at(rest.floor_char_boundary(MAX_STRING));
            (!piece.is_empty()).then_some(piece)
        });
        // The oldest readers need the text operand, and take an empty one as absent.
        let text = pieces.next().or((!self.dialect.is_non_semantic).then_some("")).map(|text| self.text(writer, text));
        let id = self.write(writer, None, Debug::DebugSource, &[path].into_iter().chain(text).collect::<Vec<_>>());
        for piece in pieces {
            let piece = writer.string(piece);
            self.write(writer, None, Debug::DebugSourceContinued, &[piece]);
        }
        Source { id, path }
    }

    /// The source, line and column of a node.
    pub(super) fn place(&mut self, writer: &mut Writer<'_>, node: Node<'m>) -> [Operand<'m>; 3] {
        [Operand::Word(self.source(writer, node.file()).id), self.number(writer, node.line()), self.number(writer, 0)]
    }

    pub(super) fn write(&self, writer: &mut Writer<'_>, id: Option<Id>, op: Debug, operands: &[u32]) -> Id {
        // The .200 forms of these are invalid, and validator and readers both take the .100 forms beside that set.
        let is_borrowed = self.dialect.has_draft_operands
            && match op {
                Debug::DebugSource => operands.len() > 1,
                _ => matches!(op, Debug::DebugTypeArray | Debug::DebugInlinedAt | Debug::DebugSourceContinued),
            };
        let import =
            if is_borrowed { writer.import(Dialect::of(DebugSet::NonSemantic100).import) } else { self.import };
        let id = id.unwrap_or_else(|| writer.id());
        writer.debug_info.push_parts(Op::ExtInst, &[self.void, id, import, op as u32], operands);
        id
    }
}
