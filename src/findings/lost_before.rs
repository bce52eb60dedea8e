//! What the compiler's optimizer has lost of a variable before disan sees it, and what would have kept that.

use gimli::constants::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Compiler;
use super::report::{Counts, Outcome};
use super::variables::{is_declared_by_name, value_type, way_into_memory};
use crate::declares::FIRST_LOSING_LLVM;
use crate::expr::{Expression, Fragment};
use crate::llvm::{Flags, Kind, Link, Node, RecordFields, RecordKind};

/// A variable with more members and elements than this is judged by the first of them.
const MAX_MEMBERS: usize = 1024;

/// How much of a variable the optimizer has lost.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    /// A debugger can see it nowhere.
    Whole,
    /// Some of its members or elements have no location anywhere.
    Part,
    /// It has locations, which end at some lines.
    Sometimes,
}

/// What the optimizer has lost of a variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Serialize)]
#[non_exhaustive]
pub struct LostBefore {
    /// How much it is.
    pub extent: Extent,
    /// What would have kept it.
    pub help: &'static str,
}

/// What the optimizer has left of one module's variables.
pub(super) struct Remains<'m> {
    compiler: Compiler,
    /// `disan cc` takes the address space off before the optimizer runs, so no record of a value has one afterwards.
    has_address_spaces: bool,
    has_values: bool,
    /// The bits of each variable that have had a location.
    located: FxHashMap<Node<'m>, Vec<(u64, u64)>>,
}

impl<'m> Remains<'m> {
    pub fn new(compiler: Compiler) -> Self {
        Self { compiler, has_address_spaces: false, has_values: false, located: FxHashMap::default() }
    }

    /// Takes a record of the input.
    pub fn add_record(&mut self, record: &RecordFields<'m>) {
        if record.kind == RecordKind::Value && !self.has_address_spaces {
            self.has_values = true;
            self.has_address_spaces =
                record.expression.is_some_and(|it| Expression::parse(it.elements()).address_space.is_some());
        }
    }

    pub fn add_location(&mut self, variable: Node<'m>, fragment: Option<Fragment>, outcome: Outcome) {
        if !matches!(outcome, Outcome::AlreadyGone | Outcome::Unseen) {
            let bits = fragment.map_or((0, u64::MAX), |part| (part.offset, part.end()));
            self.located.entry(variable).or_default().push(bits);
        }
    }

    /// Call it once for each variable.
    pub fn judge(&mut self, variable: Node<'m>, counts: Counts, is_in_esimd: bool) -> Option<LostBefore> {
        if !is_declared_by_name(variable) && !variable.flags().contains(Flags::OBJECT_POINTER) {
            return None;
        }
        let mut located = self.located.remove(&variable).unwrap_or_default();
        located.sort_unstable();
        located.dedup_by(|next, run| {
            next.0 <= run.1 && {
                run.1 = run.1.max(next.1);
                true
            }
        });
        let extent = match lacks_data(variable, &located) {
            true if located.is_empty() => Extent::Whole,
            true => Extent::Part,
            false if counts.already_gone > 0 && !located.is_empty() => Extent::Sometimes,
            false => return None,
        };
        Some(LostBefore { extent, help: self.remedy(variable, extent, is_in_esimd) })
    }

    fn remedy(&self, variable: Node<'m>, extent: Extent, is_in_esimd: bool) -> &'static str {
        let is_split = extent != Extent::Sometimes && value_type(variable).is_some_and(has_members);
        let needs_launcher = is_split && (self.has_address_spaces || !self.has_values);
        let in_memory = way_into_memory(variable, is_in_esimd)
            .unwrap_or("no flag keeps it in ESIMD code; copy what you need of it to `volatile` numbers");
        match self.compiler {
            _ if is_in_esimd => in_memory,
            Compiler::IntelSycl if needs_launcher => {
                "compiling with `disan cc` keeps the parts that the code uses, and `-fno-sycl-early-optimizations` keeps all"
            }
            Compiler::IntelSycl => "compiling with `-fno-sycl-early-optimizations` would keep it",
            Compiler::Clang(FIRST_LOSING_LLVM..) if needs_launcher => {
                "compiling with `disan cc` keeps the parts that the code uses, and -O0 keeps all"
            }
            _ => in_memory,
        }
    }
}

fn has_members(ty: Node<'_>) -> bool {
    ty.kind() == Kind::CompositeType && ty.tag() != DW_TAG_enumeration_type && !ty.flags().contains(Flags::VECTOR)
}

/// Whether some number or pointer in the variable lies outside all the runs of bits, which are apart and in order.
/// Padding and empty classes are no loss.
fn lacks_data(variable: Node<'_>, located: &[(u64, u64)]) -> bool {
    let overlapping =
        |start: u64, end: u64| located.get(located.partition_point(|run| run.1 <= start)).filter(|run| run.0 < end);
    let (mut pending, mut room) = (vec![(variable, 0_u64)], MAX_MEMBERS);
    while let Some((declaration, start)) = pending.pop() {
        let ty = value_type(declaration);
        let is_bit_field = declaration.flags().contains(Flags::BIT_FIELD);
        let bits = if is_bit_field { declaration.size() } else { ty.map_or(0, Node::size) };
        let end = start.saturating_add(bits.max(1));
        let run = overlapping(start, end);
        let Some(ty) = ty.filter(|&ty| has_members(ty) && !ty.flags().contains(Flags::FORWARD_DECLARATION)) else {
            if run.is_none() {
                return true;
            }
            continue;
        };
        let before = pending.len();
        if run.is_some_and(|run| run.0 <= start && end <= run.1) {
            continue;
        } else if ty.tag() == DW_TAG_array_type {
            let stride = value_type(ty).map_or(0, Node::size).max(1);
            let starts = std::iter::successors(Some(start), |at| at.checked_add(stride)).take_while(|&at| at < end);
            pending.extend(starts.take(room).map(|at| (ty, at)));
        } else {
            let is_stored = |it: &Node<'_>| {
                [DW_TAG_member, DW_TAG_inheritance].contains(&it.tag()) && !it.flags().contains(Flags::STATIC_MEMBER)
            };
            let members = ty.list(Link::Elements).take(MAX_MEMBERS).filter(is_stored).take(room);
            pending.extend(members.map(|member| (member, start.saturating_add(member.offset()))));
        }
        room -= pending.len() - before;
    }
    false
}
