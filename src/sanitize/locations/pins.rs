//! Keeps a driver's optimizer from deleting the stores to variables that are in memory already.
//!
//! It would leave their declares, and gdb would show whatever the memory held before. So their addresses get away, and
//! each write is followed by a read that may be of any of them, for all that the optimizer knows:
//!
//! ```text
//! store volatile %x, %pin          ; once
//! store volatile %pin, %pin
//! call @fill(%x)
//! %any = load volatile %pin
//! load volatile %any
//! ```

use std::ffi::CStr;

use rustc_hash::FxHashSet;

use super::assignments::may_write_escaped;
use super::flow::Flow;
use super::site::Site;
use crate::llvm::{Builder, Instruction, Module, Opcode, Type, Value};
use crate::sanitize::constants::is_native_type;

/// The slots that the sites name. A driver may not let an image or a sampler stay in memory.
pub fn slots_of<'m>(module: Module<'m>, sites: &[Site<'m>]) -> FxHashSet<Value<'m>> {
    let operands = sites.iter().filter(|site| !site.is_handle).flat_map(|site| site.plan.operands());
    operands.map(|operand| module.strip_offsets(operand).0).filter(|base| base.is_slot()).collect()
}

/// `address` is the type in which memory can hold one.
pub fn pin<'m>(
    module: Module<'m>,
    flow: &Flow<'m>,
    slots: &FxHashSet<Value<'m>>,
    address: Type<'m>,
    name: &CStr,
) -> Option<()> {
    let entry = flow.instructions[0].block().filter(|_| !slots.is_empty())?;
    let pin = Builder::slot(module, entry, address, name)?;
    let [to_address, to_pointer] =
        if address.is_pointer() { [Opcode::BitCast; 2] } else { [Opcode::PtrToInt, Opcode::IntToPtr] };
    let give_away = |point: usize, slot: Instruction<'m>| {
        let builder = Builder::before(module, flow.instructions[point.max(flow.first_code)], None);
        // Without a volatile access, the optimizer turns the declare of a number or a pointer into value records.
        let is_plain = |ty: &Type<'m>| ty.is_pointer() || is_native_type(*ty);
        slot.element_type().filter(is_plain).into_iter().for_each(|ty| _ = builder.volatile_load(ty, slot.value()));
        [slot.value(), pin]
            .into_iter()
            .for_each(|slot| builder.store(builder.cast(to_address, slot, address), pin, true));
    };
    let may_write = |instruction: Instruction<'m>| {
        instruction.opcode() == Opcode::Store && slots.contains(&module.strip_offsets(instruction.operand(1)).0)
            || may_write_escaped(module, instruction)
    };
    let mut is_filled = false;
    for (point, &[instruction, next]) in flow.instructions.array_windows().enumerate() {
        if slots.contains(&instruction.value()) {
            give_away(point + 1, instruction);
            is_filled = true;
        } else if is_filled && may_write(instruction) {
            let builder = Builder::before(module, next, instruction.location());
            let any = builder.cast(to_pointer, builder.volatile_load(address, pin), pin.ty());
            builder.volatile_load(address, any);
        }
    }
    Some(())
}
