//! Whether an address outlives the storage that SPIR-V can give it.
//!
//! A function has one variable for each `alloca`, however often that runs, and its own copy of each private global.
//! That is the same program only if the address is gone when the loop turns, or when the function returns.

use rustc_hash::FxHashSet;

use super::{Callee, Callees};
use crate::llvm::{Dominators, Function, Global, Instruction, Opcode, Value, ValueKind};

struct Walk<'m, 'a> {
    callees: &'a Callees<'m>,
    /// Each pointer, with whether it is in a function that only borrows the storage.
    pending: Vec<(Value<'m>, bool)>,
    seen: FxHashSet<(Value<'m>, bool)>,
}

impl<'m> Walk<'m, '_> {
    fn add(&mut self, pointers: impl IntoIterator<Item = Value<'m>>, is_borrowed: bool) {
        self.pending
            .extend(pointers.into_iter().map(|pointer| (pointer, is_borrowed)).filter(|&step| self.seen.insert(step)));
    }

    /// The first instruction at which the address may get away. `judge` is asked first about each, and told
    /// whether it borrows the storage. It gives whether the use is safe, or nothing.
    fn run(&mut self, judge: impl Fn(Instruction<'m>, bool) -> Option<bool>) -> Option<Value<'m>> {
        while let Some((pointer, is_borrowed)) = self.pending.pop() {
            for user in pointer.users() {
                let is_safe = match user.kind() {
                    ValueKind::Instruction(user) => {
                        judge(user, is_borrowed).unwrap_or_else(|| self.follow(pointer, user, is_borrowed))
                    }
                    ValueKind::Expression(user) => {
                        self.follow(pointer, user, is_borrowed)
                            || user.opcode() == Opcode::PtrToInt && {
                                self.add([user.value()], is_borrowed);
                                true
                            }
                    }
                    // Nothing is left of a constant that only `llvm.used` or the like holds.
                    _ => user.users().all(
                        |holder| matches!(holder.kind(), ValueKind::Variable(global) if global.is_compiler_data()),
                    ),
                };
                if !is_safe {
                    return Some(user);
                }
            }
        }
        None
    }

    /// Adds what `user` makes of the pointer. Gives whether it can be followed.
    fn follow(&mut self, pointer: Value<'m>, user: Instruction<'m>, is_borrowed: bool) -> bool {
        use Opcode::*;
        match (user.opcode(), user.callee()) {
            (Load | ICmp, _) => {}
            (Store, _) if user.operand(0) != pointer => {}
            (AtomicRMW | AtomicCmpXchg, _) => return user.operands().skip(1).all(|operand| operand != pointer),
            (Store, _) => match readers(user.operand(1)) {
                Some(loads) => self.add(loads.into_iter().map(Instruction::value), is_borrowed),
                None => return false,
            },
            (GetElementPtr | AddrSpaceCast | BitCast | Select | Phi | Freeze, _) => {
                self.add([user.value()], is_borrowed)
            }
            (Return, _) if is_borrowed => {
                let calls = user.block().into_iter().flat_map(|block| block.function().calls());
                self.add(calls.map(Instruction::value), false);
            }
            (Call, Some(callee)) => {
                let own = callee
                    .parameters()
                    .zip(user.arguments())
                    .zip(0..)
                    .filter(|&((_, argument), _)| argument == pointer);
                match self.callees.get(callee) {
                    Callee::Function if callee.global().is_declaration() => {
                        return own.into_iter().all(|(_, index)| callee.never_captures(index));
                    }
                    Callee::Function => self.add(own.map(|((parameter, _), _)| parameter), true),
                    _ => self.add(Some(user.value()).filter(|result| result.ty().is_pointer()), is_borrowed),
                }
            }
            _ => return false,
        }
        true
    }
}

/// The loads from a slot, if it is only loaded from and stored to, as the variables of unoptimized code are.
fn readers(mut slot: Value<'_>) -> Option<Vec<Instruction<'_>>> {
    if let Some(cast) = slot.as_instruction().filter(|cast| cast.opcode() == Opcode::AddrSpaceCast) {
        slot = cast.operand(0);
    }
    let (mut names, mut loads) = (vec![Some(slot).filter(|slot| slot.is_alloca())?], Vec::new());
    while let Some(name) = names.pop() {
        for user in name.users().filter_map(Value::as_instruction) {
            match user.opcode() {
                Opcode::Load => loads.push(user),
                Opcode::AddrSpaceCast => names.push(user.value()),
                Opcode::Store if user.operand(0) != name => {}
                Opcode::GetElementPtr if user.value().users().next().is_none() => {}
                _ if user.callee().is_some_and(|callee| callee.name().starts_with(b"llvm.lifetime.")) => {}
                _ => return None,
            }
        }
    }
    Some(loads)
}

fn walk_from<'m, 'a>(root: Value<'m>, callees: &'a Callees<'m>) -> Walk<'m, 'a> {
    Walk { callees, pending: vec![(root, false)], seen: FxHashSet::default() }
}

/// Whether the memory of an `alloca` in a loop may still be in use when the `alloca` runs again.
pub fn outlives_turn<'m>(alloca: Instruction<'m>, dominators: &Dominators<'m>, callees: &Callees<'m>) -> bool {
    let function = alloca.block().map(|block| block.function());
    let judge = |user: Instruction<'m>, _| {
        let is_own = user.block().map(|block| block.function()) == function;
        match user.opcode() {
            _ if !is_own => None,
            Opcode::Phi => (!dominators.is_available(alloca, user)).then_some(false),
            // A slot holds this turn's address only where this turn's store has run.
            Opcode::Store if user.operand(0).ty().is_pointer() => {
                let stores = || {
                    user.operand(1)
                        .users()
                        .filter_map(Value::as_instruction)
                        .filter(|other| other.opcode() == Opcode::Store)
                };
                let is_fresh = |load| {
                    stores().any(|store| dominators.is_available(alloca, store) && dominators.is_available(store, load))
                };
                readers(user.operand(1)).filter(|loads| !loads.iter().copied().all(is_fresh)).map(|_| false)
            }
            _ => None,
        }
    };
    walk_from(alloca.value(), callees).run(judge).is_some()
}

/// The use at which it would show that each function has its own copy of a private global.
pub fn reveals_copy<'m>(global: Global<'m>, callees: &Callees<'m>) -> Option<Value<'m>> {
    let mut holders = global.value().holders();
    let first = holders.next();
    let is_shared = holders.any(|holder| Some(holder) != first);
    let is_outermost = |function: Function<'m>| function.is_kernel() && function.calls().next().is_none();
    let is_all_in_kernels = !is_shared
        && first.is_some_and(|holder| matches!(holder.kind(), ValueKind::Function(function) if is_outermost(function)));
    let judge = |user: Instruction<'m>, is_borrowed: bool| match user.opcode() {
        Opcode::ICmp if is_shared && global.has_significant_address() => {
            Some(user.operands().any(|other| other.kind() == ValueKind::Zero))
        }
        // A kernel's copy lasts as long as its work-item.
        _ if !is_borrowed
            && !global.has_significant_address()
            && user.block().is_some_and(|block| is_outermost(block.function()))
            && user.operands().any(|operand| operand == global.value()) =>
        {
            Some(true)
        }
        _ => None,
    };
    if is_all_in_kernels { None } else { walk_from(global.value(), callees).run(judge) }
}
