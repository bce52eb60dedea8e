//! Source positions, and the line and scope that are in force inside a block.

use rspirv::spirv::Op;

use super::{Field, Info, Kind, Node};
use crate::conform::module::{Id, Instruction};

#[derive(Clone, Copy)]
pub struct Position {
    /// An OpString or a DebugSource.
    source: Option<Id>,
    pub line: u64,
}

impl Position {
    pub fn of(node: Node<'_>) -> Option<Self> {
        Some(Self { source: node.word(Field::Source), line: node.number(Field::Line)? })
    }

    pub fn file(self, info: &Info<'_>) -> Option<String> {
        let source = self.source?;
        info.module.string(source).or_else(|| info.node(source)?.text(Field::File))
    }
}

/// What the instructions so far have said about the next one.
#[derive(Clone, Copy, Default)]
pub struct Marks<'m> {
    core_line: Option<Position>,
    debug_line: Option<Position>,
    /// The DebugScope in force.
    pub scope: Option<Node<'m>>,
}

impl<'m> Marks<'m> {
    /// Moves past an instruction.
    pub fn pass(&mut self, info: &'m Info<'m>, instruction: Instruction<'m>) {
        match (instruction.opcode, instruction.operands, info.decode(instruction)) {
            (.., Some(node)) => match node.kind {
                Kind::Scope => self.scope = Some(node),
                Kind::NoScope => self.scope = None,
                Kind::Line | Kind::NoLine => self.debug_line = Position::of(node),
                _ => {}
            },
            (Some(Op::Line), &[file, line, ..], _) => {
                self.core_line = Some(Position { source: Some(file), line: line.into() });
            }
            (Some(Op::NoLine), ..) => self.core_line = None,
            _ if instruction.ends_block() => *self = Self::default(),
            _ => {}
        }
    }

    pub fn position(&self) -> Option<Position> {
        self.debug_line.or(self.core_line).filter(|position| position.line != 0)
    }

    /// The DebugInlinedAt in force.
    pub fn inlined_at(&self) -> Option<Node<'m>> {
        self.scope?.child(Field::Inlined)
    }
}
