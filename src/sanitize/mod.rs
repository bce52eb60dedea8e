//! Rewrites a module's debug info until a consumer can take all of it, and records what that costs.
//!
//! Afterwards every record is a declare of a stack slot, a global or a parameter, or a value record with one operand
//! that is defined before it. Its expression has only operations of the profile. Types are left as they are, and
//! [`Types`] gives the nearest true form of each.

mod assignments;
mod compute;
mod constants;
mod displacement;
mod ladder;
mod limits;
mod placement;
mod ptx;
mod repair;
mod sites;
mod synchronization;
mod trace;
mod translator;
mod types;
mod verification;

use rustc_hash::FxHashMap;

pub use limits::{Constant, MAX_WORDS, shortened};
pub use trace::{Trace, Tracer};
pub use types::{CompositeKind, Member, Shape, Types, composite_kind};
pub use verification::{Verified, verify};

use crate::expr::{Expression, Reach};
use crate::findings::{Cause, Finding, Losses, Severity};
use crate::llvm::{Instruction, Kind, Language, Link, Module, Node};
use crate::survey::CodeTypes;
use crate::{DebugSet, Error, Profile};
use synchronization::Synchronization;

/// What a consumer can take.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The most that an expression may ask of it, where computing the value is possible and where it is not.
    reach: [Reach; 2],
    /// Whether rung 3 may add instructions.
    compute: bool,
    /// Whether it is llc, which takes every record and every type, and only drops arithmetic.
    is_llc: bool,
    /// Whether llvm-spirv writes the SPIR-V.
    is_translated: bool,
    /// Whether its reader takes a member's size for that of a bit field.
    has_bit_fields: bool,
}

impl Rules {
    pub fn for_pre_pass(profile: Profile, compute: bool) -> Self {
        Self { is_translated: matches!(profile, Profile::Spirv(_)), ..Self::new(profile, compute) }
    }

    pub fn new(profile: Profile, compute: bool) -> Self {
        let is_200 = profile == Profile::Spirv(DebugSet::NonSemantic200);
        let is_llc = matches!(profile, Profile::Ptx | Profile::PtxLines);
        let reach = match profile {
            Profile::Spirv(_) => [Reach::Offsets, if is_200 { Reach::Arithmetic } else { Reach::Narrowing }],
            Profile::Ptx | Profile::PtxLines => [Reach::Memory; 2],
        };
        Self { reach, compute, is_llc, is_translated: false, has_bit_fields: is_200 }
    }
}

/// The sanitizer's state, which the debug emitter goes on to use.
pub struct Sanitizer<'m> {
    module: Module<'m>,
    /// The debug nodes of the input, for the pre-pass to mend.
    nodes: Vec<Node<'m>>,
    /// The instructions that were added for the sake of variables.
    added: Vec<Instruction<'m>>,
    rules: Rules,
    pub code_types: CodeTypes<'m>,
    pub types: Types<'m>,
    pub losses: Losses<'m>,
    /// Set for a report.
    pub tracer: Option<Tracer<'m>>,
    /// Set if LLVM's verifier rejected the debug info.
    owners: Option<repair::Owners<'m>>,
    /// Whether the pre-pass put a node in the place of one of another sort, which a field may not allow.
    has_recast_nodes: bool,
    synchronization: Synchronization<'m>,
    /// Each expression of the input, with the node that says the same without the address-space tag.
    expressions: FxHashMap<Node<'m>, (Expression, Node<'m>)>,
}

impl<'m> Sanitizer<'m> {
    /// Repairs the debug info, if it has a flaw.
    pub fn new(Verified { module, flaw, nodes }: Verified<'m>, rules: Rules, tracer: Option<Tracer<'m>>) -> Self {
        let mut sanitizer = Self {
            module,
            nodes,
            added: Vec::new(),
            rules,
            code_types: CodeTypes::new(module, rules.is_llc),
            types: Types::new(module),
            losses: Losses::default(),
            tracer,
            owners: None,
            has_recast_nodes: false,
            synchronization: Synchronization::new(module),
            expressions: FxHashMap::default(),
        };
        if let Some(flaw) = flaw {
            sanitizer.losses.add_at(None, None, flaw);
            sanitizer.owners = Some(repair::repair(module, &mut sanitizer.losses));
        }
        sanitizer
    }

    /// Takes every location down the ladder.
    pub fn with_locations(mut self) -> Self {
        self.module.definitions().for_each(|function| self.sanitize_function(function));
        self
    }

    pub fn added_instructions(&self) -> impl Iterator<Item = Instruction<'m>> {
        self.added.iter().copied()
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_verified(&self) -> bool {
        self.owners.is_none()
    }

    /// The pre-pass's last resort, where its repairs do not satisfy LLVM's verifier.
    pub fn strip_if_still_broken(&mut self) -> Result<(), Error> {
        if (!self.is_verified() || self.has_recast_nodes)
            && let Some(Cause::BrokenModule(complaint) | Cause::Stripped(complaint)) = verify(self.module)?.flaw
        {
            self.losses.supersede(Cause::Stripped(complaint));
            self.module.strip_debug_info();
        }
        Ok(())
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

    /// Readers refuse a variable that has a function's type.
    pub fn type_of_variable(&mut self, variable: Node<'m>) -> Option<Node<'m>> {
        let ty = variable.link(Link::Type)?;
        if self.types.underlying(ty).is_some_and(|ty| ty.kind() == Kind::SubroutineType) {
            self.losses.add(variable, Cause::OpaqueType("its type is that of a function"));
            return None;
        }
        Some(ty)
    }

    pub fn members(&mut self, composite: Node<'m>) -> Vec<Member<'m>> {
        self.types.members(composite, self.rules.has_bit_fields, &mut self.losses)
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
