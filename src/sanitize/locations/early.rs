//! Computes a value ahead of its definition, for a record that names it too soon.
//!
//! ```text
//! record x = %sum          %copy = add %a, %b
//! line 3             =>    record x = %copy
//! %sum = add %a, %b        line 3
//!                          %sum = add %a, %b
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::site::{Site, is_defined};
use crate::llvm::{Builder, Dominators, Instruction, Listed, Module, Opcode, Value};

/// The most instructions that are copied for one operand.
const MAX_COPIES: usize = 8;

/// Makes the records of the given sites name copies, where that is safe. Gives the copies.
pub fn compute<'a, 'm: 'a>(
    module: Module<'m>,
    dominators: &Dominators<'m>,
    late: impl Iterator<Item = &'a Site<'m>>,
    records: &mut [Listed<'m>],
) -> FxHashSet<Instruction<'m>> {
    // Asking for dominance between insertions would make LLVM number the block's instructions each time.
    let mut wanted: Vec<(Instruction<'m>, Vec<_>)> = Vec::new();
    for site in late {
        let recipes = site.plan.operands().into_iter().map(|operand| recipe(dominators, operand, site.before));
        let (Some(origin), Some(recipes)) = (site.origin, recipes.collect::<Option<Vec<_>>>()) else { continue };
        if wanted.last().is_none_or(|(before, _)| *before != site.before) {
            wanted.push((site.before, Vec::new()));
        }
        wanted.last_mut().into_iter().for_each(|(_, jobs)| jobs.push((origin.index, recipes.concat())));
    }
    let mut added = FxHashSet::default();
    for (before, jobs) in wanted {
        let builder = Builder::before(module, before, None);
        let mut copies = FxHashMap::default();
        for (index, originals) in jobs {
            for original in originals {
                if !copies.contains_key(&original.value()) {
                    let copy = builder.copy(original, |operand| copies.get(&operand).copied().unwrap_or(operand));
                    copies.insert(original.value(), copy);
                }
                records[index].operands.replace(original.value(), copies[&original.value()]);
            }
        }
        added.extend(builder.added());
    }
    added
}

/// The instructions to copy, operands first.
fn recipe<'m>(dominators: &Dominators<'m>, value: Value<'m>, before: Instruction<'m>) -> Option<Vec<Instruction<'m>>> {
    let (mut order, mut pending) = (Vec::new(), vec![value]);
    while let Some(value) = pending.pop() {
        let Some(definition) = value.as_instruction().filter(|_| !is_defined(dominators, value, before)) else {
            continue;
        };
        // Only if every path to the definition passes the record do the operands have the same values at both.
        let follows = definition == before || dominators.is_available(before, definition);
        (follows && is_harmless(definition) && order.len() < MAX_COPIES).then(|| order.push(definition))?;
        pending.extend(definition.operands());
    }
    order.reverse();
    Some(order)
}

/// Whether it cannot trap, touch memory or give another result when it runs again.
fn is_harmless(instruction: Instruction<'_>) -> bool {
    use Opcode::*;
    match instruction.opcode() {
        Add | Sub | Mul | Shl | LShr | AShr | And | Or | Xor | ICmp | FCmp | Select | GetElementPtr => true,
        Trunc | ZExt | SExt | FPTrunc | FPExt | FPToUI | FPToSI | UIToFP | SIToFP | PtrToInt | IntToPtr => true,
        BitCast | AddrSpaceCast | ExtractElement | InsertElement | ShuffleVector | ExtractValue | InsertValue => true,
        FNeg | FAdd | FSub | FMul | FDiv => true,
        UDiv | SDiv | URem | SRem => instruction.operand(1).signed_integer().is_some_and(|by| by != 0 && by != -1),
        _ => false,
    }
}
