//! The variables that an entry point lists.
//!
//! A list may hold more than its kernel uses. Up to SPIR-V 1.3 it may hold only built-ins.

use rustc_hash::{FxHashMap, FxHashSet};

use super::globals::Globals;
use crate::Version;
use crate::llvm::{Function, Value};
use crate::spirv::build::variables::Origin;
use crate::spirv::writer::Id;

#[derive(Default)]
pub struct Interfaces<'m> {
    /// What every entry point lists.
    common: Vec<Id>,
    /// The variables that only their users list.
    others: FxHashMap<Value<'m>, Id>,
    /// For each function, variable and constant that leads to a variable, the next steps there.
    steps: FxHashMap<Value<'m>, Vec<Value<'m>>>,
}

impl<'m> Interfaces<'m> {
    pub fn new(variables: &[(Id, Origin)], globals: &Globals<'m>, version: Version) -> Self {
        let mut interfaces = Self::default();
        let is_common = |origin| origin == Origin::BuiltIn || origin == Origin::Helper && version >= Version::V1_4;
        interfaces.common.extend(variables.iter().filter(|&&(_, origin)| is_common(origin)).map(|&(id, _)| id));
        if version >= Version::V1_4 {
            interfaces.others = globals.ids.clone();
        }
        interfaces.find_steps();
        for variable in interfaces.reached_from(globals.in_records.iter().copied()) {
            interfaces.common.extend(interfaces.others.remove(&variable));
        }
        interfaces.common.sort_unstable();
        interfaces
    }

    pub fn of(&self, functions: &[Function<'m>]) -> impl Iterator<Item = Id> + use<'_> {
        let reached = self.reached_from(functions.iter().map(|function| function.value()));
        let mut own: Vec<_> = reached.iter().filter_map(|value| self.others.get(value).copied()).collect();
        own.sort_unstable();
        self.common.iter().copied().chain(own)
    }

    fn find_steps(&mut self) {
        let mut pending: Vec<_> = self.others.keys().copied().collect();
        while let Some(value) = pending.pop() {
            for holder in value.holders() {
                let steps = self.steps.entry(holder).or_default();
                if steps.is_empty() && !self.others.contains_key(&holder) {
                    pending.push(holder);
                }
                if steps.last() != Some(&value) {
                    steps.push(value);
                }
            }
        }
    }

    fn reached_from(&self, starts: impl IntoIterator<Item = Value<'m>>) -> FxHashSet<Value<'m>> {
        let mut reached: FxHashSet<_> = starts.into_iter().collect();
        let mut pending: Vec<_> = reached.iter().copied().collect();
        while let Some(value) = pending.pop() {
            pending.extend(self.steps.get(&value).into_iter().flatten().filter(|&&next| reached.insert(next)));
        }
        reached
    }
}
