//! Answers questions about a kernel that has stopped.

use rspirv::spirv::{Op, StorageClass};

use super::location::{self, Piece};
use super::part::Part;
use super::query::{Aspect, Step};
use super::{Debugger, Frame, Query, Shown};
use crate::conform::info::{Field, Kind, Node};
use crate::conform::machine::Scalar;
use crate::conform::{Number, RunError};

/// A kernel that has reached a line, and has run none of it yet.
pub struct Stop<'a> {
    pub(super) debugger: &'a Debugger<'a>,
    pub(super) frame: &'a Frame<'a>,
    pub(super) line: u64,
}

/// Why there is no answer: it is unavailable, or the suite cannot tell.
type Answer<T> = Result<T, Option<RunError>>;

impl<'a> Stop<'a> {
    /// The source line.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What a debugger shows here.
    pub fn show(&self, query: &Query) -> Result<Shown, RunError> {
        self.answer(query).or_else(|obstacle| obstacle.map_or(Ok(Shown::Unavailable), Err))
    }

    fn answer(&self, query: &Query) -> Answer<Shown> {
        let count = |number: u64| Shown::Number(Number::Integer(number.into()));
        let shown = match query.aspect {
            Aspect::Backtrace => self.backtrace().map(Shown::Text),
            Aspect::File => {
                let path = self.frame.marks.position().and_then(|position| position.file(self.debugger.info));
                path.and_then(|path| Some(Shown::Text(path.rsplit(['/', '\\']).next()?.into())))
            }
            Aspect::Argument => self.find(&query.variable).ok_or(None)?.number(Field::ArgNumber).map(count),
            Aspect::Length => self.follow(query)?.0.length().map(count),
            Aspect::Storage => {
                let class = self.follow(query)?.0.ty.number(Field::StorageClass).ok_or(None)?;
                let known = u32::try_from(class).ok().and_then(StorageClass::from_u32);
                Some(known.map_or(count(class), |class| Shown::Text(format!("{class:?}"))))
            }
            Aspect::Value | Aspect::Enumerator => {
                let (part, pieces) = self.follow(query)?;
                let value = self.read(part, &pieces)?;
                if query.aspect == Aspect::Value { number(part.ty, value) } else { self.enumerator(part.ty, value) }
            }
        };
        shown.ok_or(None)
    }

    /// The innermost variable of this name, or else a global one of any unit or namespace.
    fn find(&self, name: &str) -> Option<Node<'a>> {
        let candidates = self.debugger.variables.get(name)?;
        let declared_in =
            |scope: Node<'_>| candidates.iter().find(|variable| variable.word(Field::Parent) == Some(scope.id));
        let is_global = |variable: &&Node<'_>| {
            variable.kind == Kind::GlobalVariable
                && variable.chain(Field::Parent).all(|scope| scope.kind != Kind::Function)
        };
        let scope = self.frame.marks.scope.and_then(|mark| mark.child(Field::Scope));
        let visible = scope.and_then(|scope| scope.chain(Field::Parent).find_map(declared_in));
        visible.or_else(|| candidates.iter().find(is_global)).copied()
    }

    fn pieces(&self, variable: Node<'a>) -> Option<Vec<Piece>> {
        if variable.kind == Kind::LocalVariable {
            return self.frame.locations.get(&self.frame.instance_of(variable)).cloned();
        }
        let storage = variable.word(Field::Variable)?;
        if let Some(expression) = variable.child(Field::Variable) {
            let operations = expression.operations().filter(|operations| !operations.is_empty())?;
            return Some(vec![Piece { operations, ..Piece::whole(0, false) }]);
        }
        let is_address = self.debugger.info.module.opcode_of(storage) == Some(Op::Variable);
        Some(vec![Piece { operand: self.debugger.operand(storage), ..Piece::whole(0, is_address) }])
    }

    /// The part that a query names, and the location of what it is a part of.
    fn follow(&self, query: &Query) -> Answer<(Part<'a>, Vec<Piece>)> {
        let variable = self.find(&query.variable).ok_or(None)?;
        let mut part = variable.child(Field::Type).and_then(Part::whole).ok_or(None)?;
        let mut pieces = self.pieces(variable).unwrap_or_default();
        for step in &query.path {
            part = match *step {
                Step::Member(ref name) => part.member(name),
                Step::Element(index) if part.ty.kind == Kind::TypePointer => {
                    let pointee = part.ty.child(Field::BaseType).and_then(Part::whole).ok_or(None)?;
                    let distance = index.wrapping_mul(pointee.size().ok_or(None)? / 8);
                    pieces = vec![Piece::whole(self.read(part, &pieces)?.low().wrapping_add(distance), true)];
                    Some(pointee)
                }
                Step::Element(index) => part.element(index),
            }
            .ok_or(None)?;
            if let Some(constant) = part.constant {
                pieces = vec![Piece::whole(constant, false)];
            }
        }
        Ok((part, pieces))
    }

    fn read(&self, part: Part<'_>, pieces: &[Piece]) -> Answer<Scalar> {
        location::read(pieces, part.offset, part.size().ok_or(None)?, &self.debugger.machine.memory)?.ok_or(None)
    }

    fn enumerator(&self, ty: Node<'_>, value: Scalar) -> Option<Shown> {
        let module = self.debugger.info.module;
        let is_value =
            |id| module.constant(id).is_some_and(|own| Scalar::new(own.into(), value.width).bits == value.bits);
        let (_, name) = ty.words(Field::Value).zip(ty.words(Field::EnumeratorName)).find(|&(id, _)| is_value(id))?;
        module.string(name).map(Shown::Text)
    }

    /// Each function and its line, innermost first, whether it is inlined or called.
    fn backtrace(&self) -> Option<String> {
        let mut places = Vec::new();
        // An entry point's wrapper has no scope.
        for (marks, mark) in
            self.debugger.frames.iter().rev().filter_map(|frame| Some((frame.marks, frame.marks.scope?)))
        {
            for place in mark.chain(Field::Inlined) {
                let function =
                    place.child(Field::Scope)?.chain(Field::Parent).find(|scope| scope.kind == Kind::Function)?;
                let line =
                    if place.kind == Kind::Scope { marks.position()?.line } else { place.number(Field::Line)? };
                places.push(format!("{}:{line}", function.text(Field::Name)?));
            }
        }
        (self.frame.marks.scope.is_some()).then(|| places.join(" < "))
    }
}

/// A value as its type has it read.
fn number(ty: Node<'_>, value: Scalar) -> Option<Shown> {
    const FLOAT: u64 = 3;
    const SIGNED: u64 = 4;
    const SIGNED_CHARACTER: u64 = 5;
    let underlying = ty.child(Field::BaseType).and_then(Node::bare).filter(|_| ty.kind == Kind::TypeEnum).unwrap_or(ty);
    let unsigned = value.bits.cast_signed();
    Some(Shown::Number(match (underlying.kind, underlying.number(Field::Encoding)) {
        (Kind::TypeEnum, _) => return Some(Shown::Signless([value.signed(), unsigned])),
        (Kind::TypeBasic, Some(FLOAT)) => Number::Float(value.float()?),
        (Kind::TypeBasic, Some(SIGNED | SIGNED_CHARACTER)) => Number::Integer(value.signed()),
        (Kind::TypeBasic | Kind::TypePointer | Kind::TypePtrToMember, _) => Number::Integer(unsigned),
        _ => return None,
    }))
}
