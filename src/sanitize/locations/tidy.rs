//! Brings a function's records to the two kinds that the ladder knows, each in code that can run.

use super::assignments::{self, Watches};
use super::site::is_defined;
use crate::findings::{Cause, Losses};
use crate::llvm::{Dominators, Function, Listed, Module, Node, RecordKind, Value};
use crate::sanitize::consumer::Consumer;

/// Whether [`tidy`] has nothing to do.
pub fn is_tidy<'m>(function: Function<'m>, records: &[Listed<'m>]) -> bool {
    let has = |kind| records.iter().any(|record| record.kind == kind);
    let is_all_reachable = || function.reachable_blocks().len() == function.blocks().count();
    !has(RecordKind::Assign) && !has(RecordKind::Label) && (!has(RecordKind::Declare) || is_all_reachable())
}

pub fn tidy<'m>(
    module: Module<'m>,
    function: Function<'m>,
    dominators: &Dominators<'m>,
    consumer: Consumer,
    losses: &mut Losses<'m>,
) -> Watches<'m> {
    hoist_unreachable_declares(function, dominators);
    if consumer == Consumer::Llc {
        return Watches::default();
    }
    let mut has_assignments = false;
    for instruction in function.instructions() {
        instruction.retain_records(|record| {
            let fields = record.fields();
            has_assignments |= fields.kind == RecordKind::Assign;
            // No debug set has labels.
            if fields.kind == RecordKind::Label {
                losses.add_at(fields.subject, None, Cause::Label);
            }
            fields.kind != RecordKind::Label
        });
    }
    if has_assignments { assignments::lower(module, function, losses) } else { Watches::default() }
}

/// A declare holds for its whole scope even where control jumps over it, as at the head of a `switch`.
fn hoist_unreachable_declares<'m>(function: Function<'m>, dominators: &Dominators<'m>) {
    let Some(entry_end) = function.blocks().next().and_then(|entry| entry.terminator()) else { return };
    let unreachable = function.blocks().filter(|&block| !dominators.is_reachable(block));
    for instruction in unreachable.flat_map(|block| block.instructions()) {
        for record in instruction.take_records() {
            let fields = record.fields();
            let is_slot = |address: Value<'m>| address.is_slot() && is_defined(dominators, address, entry_end);
            let is_hoisted =
                fields.kind == RecordKind::Declare && fields.operand.and_then(Node::value).is_some_and(is_slot);
            record.put_before(if is_hoisted { entry_end } else { instruction });
        }
    }
}
