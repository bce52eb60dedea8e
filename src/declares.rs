//! How a front end's declares must look, for the optimizer to keep their variables.
//!
//! A declare says at which address a variable lives. icpx describes a struct `p` that is passed by value so:
//!
//! ```text
//! define void @f(ptr byval(%Pair) %p) {
//!   %slot = alloca ptr addrspace(4)
//!   %slot.cast = addrspacecast ptr %slot to ptr addrspace(4)
//!   %p.cast = addrspacecast ptr %p to ptr addrspace(4)
//!   store ptr addrspace(4) %p.cast, ptr addrspace(4) %slot.cast
//!     #dbg_declare(%slot.cast, "p", [constu 4, swap, xderef, deref])
//! ```
//!
//! The optimizer follows none of the three steps in that. It cannot split a variable whose expression has the *tag*
//! `constu N, swap, xderef`, which only names an address space. It drops a declare together with its cast. And it
//! does not see the struct behind the slot. `#dbg_declare(%p, "p", [])` says the same, and survives.
//!
//! Nothing here knows how a module is held, so it serves both LLVM's modules and raw bitcode.

use std::hash::Hash;

use gimli::{DW_OP_constu, DW_OP_deref, DW_OP_swap, DW_OP_xderef};
use rustc_hash::FxHashMap;

/// The optimizer of an earlier one keeps a struct that it splits.
pub const FIRST_LOSING_LLVM: u32 = 19;

const CONSTU: u64 = DW_OP_constu.0 as u64;
const SWAP: u64 = DW_OP_swap.0 as u64;
const XDEREF: u64 = DW_OP_xderef.0 as u64;
const DEREF: u64 = DW_OP_deref.0 as u64;

/// Front ends nest no more changes of file than a few.
const MAX_FILE_CHANGES: usize = 64;

/// The scope that a declare's own location should have instead, if any. `around` leads out of a scope that is only a
/// change of file.
///
/// The optimizer drops a declare once no instruction is in its scope. icpx puts the object that holds a kernel's
/// captured variables in such a scope of its own, though it is visible in all of the scope around that.
pub fn lasting_scope<S: Copy>(scope: S, around: impl Fn(S) -> Option<S>) -> Option<S> {
    std::iter::successors(around(scope), |&scope| around(scope)).take(MAX_FILE_CHANGES).last()
}

#[derive(Clone, Copy)]
enum Origin<V> {
    Parameter,
    Slot(Content<V>),
    /// A cast of this parameter or slot.
    Cast(V),
}

#[derive(Clone, Copy)]
enum Content<V> {
    Nothing,
    /// The slot's only store is of this parameter.
    Parameter(V),
    Other,
}

/// Where the pointers of one function come from. It is told of the function's instructions in order.
pub struct Frame<V>(FxHashMap<V, Origin<V>>);

impl<V: Copy + Eq + Hash> Frame<V> {
    pub fn new(parameters: impl Iterator<Item = V>) -> Self {
        Self(parameters.map(|parameter| (parameter, Origin::Parameter)).collect())
    }

    pub fn add_slot(&mut self, slot: V) {
        self.0.insert(slot, Origin::Slot(Content::Nothing));
    }

    pub fn add_cast(&mut self, cast: V, operand: V) {
        if self.0.contains_key(&operand) {
            self.0.insert(cast, Origin::Cast(self.base(operand)));
        }
    }

    pub fn add_store(&mut self, address: V, value: V) {
        let (address, value) = (self.base(address), self.base(value));
        let is_parameter = matches!(self.0.get(&value), Some(Origin::Parameter));
        if let Some(Origin::Slot(content)) = self.0.get_mut(&address) {
            let is_first = matches!(content, Content::Nothing);
            *content = if is_first && is_parameter { Content::Parameter(value) } else { Content::Other };
        }
        self.add_escape(value);
    }

    /// Other code gets this pointer, and may store through it.
    pub fn add_escape(&mut self, pointer: V) {
        if let Some(Origin::Slot(content)) = self.0.get_mut(&self.base(pointer)) {
            *content = Content::Other;
        }
    }

    fn base(&self, pointer: V) -> V {
        match self.0.get(&pointer) {
            Some(&Origin::Cast(base)) => base,
            _ => pointer,
        }
    }

    /// The address and the expression that a declare should have.
    pub fn improve<'e>(&self, address: V, expression: &'e [u64]) -> (V, &'e [u64]) {
        let untagged = match expression {
            [CONSTU, _, SWAP, XDEREF, rest @ ..] => rest,
            _ => expression,
        };
        let base = self.base(address);
        match (self.0.get(&base), untagged) {
            (None, _) => (address, expression),
            (Some(&Origin::Slot(Content::Parameter(parameter))), [DEREF, rest @ ..]) => (parameter, rest),
            _ => (base, untagged),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const INDIRECT: [u64; 5] = [CONSTU, 4, SWAP, XDEREF, DEREF];

    fn example() -> Frame<&'static str> {
        let mut frame = Frame::new(["p", "q"].into_iter());
        frame.add_slot("slot");
        frame.add_cast("slot.cast", "slot");
        frame.add_cast("p.cast", "p");
        frame.add_store("slot.cast", "p.cast");
        frame
    }

    #[test]
    fn a_parameter_is_declared_at_itself_once() {
        assert_eq!(example().improve("slot.cast", &INDIRECT), ("p", &[][..]));
        assert_eq!(example().improve("p", &[]), ("p", &[][..]));
    }

    #[test]
    fn a_slot_that_may_change_keeps_its_load() {
        let changes: [fn(&mut Frame<_>); 3] = [
            |frame| frame.add_store("slot", "q"),
            |frame| frame.add_store("q", "slot.cast"),
            |frame| frame.add_escape("slot.cast"),
        ];
        for change in changes {
            let mut frame = example();
            change(&mut frame);
            assert_eq!(frame.improve("slot.cast", &INDIRECT), ("slot", &[DEREF][..]));
        }
    }

    #[test]
    fn other_memory_keeps_its_address_space() {
        assert_eq!(example().improve("global", &INDIRECT), ("global", &INDIRECT[..]));
    }
}
