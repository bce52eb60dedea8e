//! Carries out the plans: writes the records, and the instructions that serve them.

use rustc_hash::FxHashMap;

use super::compute::Computation;
use super::plan::{Location, Plan};
use super::site::{Instance, Site};
use crate::expr::{Expression, Fragment, Operation};
use crate::llvm::{Builder, Function, Instruction, Module, Type, Value};

pub struct Writer<'a, 'm> {
    added: &'a mut Vec<Instruction<'m>>,
    module: Module<'m>,
    function: Function<'m>,
    slots: FxHashMap<(Instance<'m>, Option<Fragment>, Type<'m>), Value<'m>>,
}

impl<'a, 'm> Writer<'a, 'm> {
    pub fn new(module: Module<'m>, function: Function<'m>, added: &'a mut Vec<Instruction<'m>>) -> Self {
        Self { added, module, function, slots: FxHashMap::default() }
    }

    /// Carries out the plans of all sites before one instruction. A record that has no site is erased.
    pub fn write(&mut self, sites: &[Site<'m>]) {
        let mut records: Vec<_> = sites[0].before.take_records().into_iter().map(Some).collect();
        for site in sites {
            let record = site.origin.and_then(|origin| records[origin.index].take());
            if let (Some(record), Plan::Keep(_) | Plan::Leave) = (record, &site.plan) {
                if let Plan::Keep(location) = site.plan {
                    record.set_expression(location.expression);
                }
                record.put_before(site.before);
                continue;
            }
            match &site.plan {
                Plan::Keep(location) => add(site, *location),
                Plan::Rewrite(locations) => locations.iter().for_each(|&location| add(site, location)),
                Plan::Compute(computation) => self.compute(site, computation),
                Plan::Leave => {}
                Plan::End => self.add_value(site, self.module.undefined(), &[]),
            }
        }
    }

    fn add_value(&self, site: &Site<'m>, operand: Value<'m>, operations: &[Operation]) {
        let expression = self.module.expression(&Expression::new(operations, site.fragment).elements());
        add(site, Location { is_declare: false, operand, expression });
    }

    fn compute(&mut self, site: &Site<'m>, computation: &Computation<'m>) {
        // An optimizing driver may lose both records below, and must not go on showing the previous value.
        self.add_value(site, self.module.undefined(), &[]);
        // Without a location, the instructions take no breakpoint away from the next line.
        let builder = Builder::before(self.module, site.before, None);
        let result = computation.build(&builder);
        if computation.survives_optimization() {
            self.add_value(site, result, &[]);
        }
        // A driver that does not optimize drops unused instructions, and forgets values that only a register holds.
        let key = (site.instance(), site.fragment, result.ty());
        let slot = self.slots.get(&key).copied().or_else(|| Builder::slot(self.module, self.function, result.ty()));
        let Some(slot) = slot else { return };
        if self.slots.insert(key, slot).is_none() {
            self.added.extend(slot.as_instruction());
        }
        builder.store(result, slot);
        self.added.extend(builder.added());
        // Never a declare: that could not be ended at a barrier.
        self.add_value(site, slot, &[Operation::Deref; 2][..1 + usize::from(computation.gives_address())]);
    }
}

fn add<'m>(site: &Site<'m>, Location { is_declare, operand, expression }: Location<'m>) {
    site.before.add_record(is_declare, operand, site.variable, expression, site.location);
}
