//! Rewrites a module's debug info until a consumer can take all of it, and records what that costs.
//!
//! Afterwards every record is a declare of a stack slot, a global or a parameter, or a value record with one operand
//! that is defined before it. Its expression has only operations of the profile. Types are left as they are, and
//! [`Types`] gives the nearest true form of each.

mod assignments;
mod code_types;
mod compute;
mod constants;
mod displacement;
mod ladder;
mod placement;
mod repair;
mod sites;
mod synchronization;
mod trace;
mod types;

use rustc_hash::FxHashMap;

pub use code_types::CodeTypes;
pub use trace::{Trace, Tracer};
pub use types::{CompositeKind, Member, Shape, Types, composite_kind};

use crate::DebugSet;
use crate::expr::{Expression, Reach};
use crate::finding::{Cause, Finding, Losses, Severity};
use crate::llvm::{Kind, Language, Module, Node};
use synchronization::Synchronization;

/// What a consumer can take.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The most that an expression may ask of it, where computing the value is not possible.
    pub reach: Reach,
    /// Whether rung 3 may add instructions.
    pub compute: bool,
}

impl Rules {
    pub fn new(set: DebugSet, compute: bool) -> Self {
        Self { reach: if set == DebugSet::NonSemantic200 { Reach::Arithmetic } else { Reach::Narrowing }, compute }
    }
}

/// The sanitizer's state, which the debug emitter goes on to use.
pub struct Sanitizer<'m> {
    module: Module<'m>,
    rules: Rules,
    pub code_types: CodeTypes<'m>,
    pub types: Types<'m>,
    pub losses: Losses<'m>,
    /// Set for a report.
    pub tracer: Option<Tracer<'m>>,
    /// Set if LLVM's verifier rejected the debug info.
    owners: Option<repair::Owners<'m>>,
    synchronization: Synchronization<'m>,
    /// Each expression of the input, with the node that says the same without the address-space tag.
    expressions: FxHashMap<Node<'m>, (Expression, Node<'m>)>,
}

impl<'m> Sanitizer<'m> {
    /// Sanitizes a module whose code is valid. `complaint` is what LLVM's verifier says about its debug info.
    pub fn run(module: Module<'m>, rules: Rules, complaint: Option<String>, tracer: Option<Tracer<'m>>) -> Self {
        let mut sanitizer = Self {
            module,
            rules,
            code_types: CodeTypes::new(module),
            types: Types::new(module),
            losses: Losses::default(),
            tracer,
            owners: None,
            synchronization: Synchronization::new(module),
            expressions: FxHashMap::default(),
        };
        if let Some(complaint) = complaint {
            sanitizer.losses.add_at(None, None, Cause::BrokenModule(complaint));
            sanitizer.owners = Some(repair::repair(module, &mut sanitizer.losses));
        }
        for function in module.definitions() {
            sanitizer.sanitize_function(function);
        }
        sanitizer
    }

    pub fn is_verified(&self) -> bool {
        self.owners.is_none()
    }

    /// Whether a node is a function's definition, or a block inside one.
    pub fn is_sound_scope(&mut self, scope: Node<'m>) -> bool {
        match &mut self.owners {
            Some(owners) => owners.of_scope(scope).is_some(),
            None => scope.kind() != Kind::Subprogram || scope.is_definition(),
        }
    }

    /// `language` decides the order of an array's dimensions.
    pub fn shape(&mut self, ty: Node<'m>, language: Language) -> Shape<'m> {
        let shape = match self.code_types.can_hold(ty.size()) {
            true => self.types.shape(ty, language, &mut self.losses),
            false => Err("its size needs the Int64 capability, and the code does not"),
        };
        shape.unwrap_or_else(|reason| {
            self.losses.add(ty, Cause::OpaqueType(reason));
            Shape::Opaque
        })
    }

    pub fn members(&mut self, composite: Node<'m>) -> Vec<Member<'m>> {
        self.types.members(composite, &mut self.losses)
    }

    pub fn warnings(&self) -> Vec<Finding> {
        self.findings(|severity, _| severity == Severity::Warning)
    }

    /// `is_wanted` gets each finding's severity and subject.
    pub fn findings(&self, is_wanted: impl Fn(Severity, Option<Node<'m>>) -> bool) -> Vec<Finding> {
        let main_files = self.module.units().filter_map(Node::file).map(Node::path).collect();
        self.losses.findings(&main_files, is_wanted)
    }
}
