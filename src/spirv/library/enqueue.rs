//! Device-side enqueue.

use rspirv::spirv::{Op, StorageClass};

use super::{Call, mismatch};
use crate::builtins::Handle;
use crate::spirv::build::arithmetic::ids;
use crate::spirv::build::memory::Access;
use crate::spirv::build::types::{Kind, Ty};
use crate::spirv::build::{Builder, Val};
use crate::spirv::writer::{Id, MAX_WORDS};
use crate::spirv::{Refusal, Result};

/// `ndrange_1D` and its like take the global size; or that and the local size; or an offset and both.
pub fn range(build: &mut Builder<'_, '_>, call: &Call, dimensions: u32) -> Result<Val> {
    let size = build.size_type();
    let ty = if dimensions == 1 { size } else { build.types.get(Kind::Array(size, dimensions.into())) };
    let read =
        |&argument: &Val| if dimensions == 1 { Ok(argument) } else { build.load(argument, ty, Access::aligned(4)) };
    let (given, none): (Vec<_>, _) = (call.arguments.iter().map(read).collect::<Result<_>>()?, build.null(ty));
    let operands = match given[..] {
        [global] => [global, none, none],
        [global, local] => [global, local, none],
        [offset, global, local] => [global, local, offset],
        _ => return Err(mismatch()),
    };
    super::core(build, Op::BuildNDRange, call.result, &ids(&operands))
}

pub fn check_object(build: &Builder<'_, '_>, ty: Ty) -> Result<()> {
    match build.types.kind(ty) {
        Kind::Accessed(..) | Kind::Opaque(_) => Ok(()),
        _ => Err(Refusal::unsupported("pipes or device-side enqueue in bitcode from before LLVM 17")),
    }
}

/// A block that runs as a kernel.
pub struct Launched {
    pub kernel: Id,
    /// The address of what it has captured.
    pub literal: Val,
    pub size: u32,
    pub alignment: u32,
}

/// An instruction about a block. The call's other arguments come `before` and `after` it.
pub fn about_block(
    build: &mut Builder<'_, '_>,
    (op, ty): (Op, Ty),
    before: &[Val],
    block: &Launched,
    after: &[Val],
) -> Result<Val> {
    let mut operands = ids(before);
    if op == Op::EnqueueKernel {
        check_object(build, before.first().ok_or_else(mismatch)?.ty)?;
        let event = build.handle_type(Handle::DeviceEvent);
        let list = build.types.pointer(StorageClass::Generic, event);
        let events = match *before {
            [_, _, _, count, awaited, given] => [count, build.coerce(awaited, list)?, build.coerce(given, list)?],
            _ => [build.word(0), build.null(list), build.null(list)],
        };
        operands.truncate(3);
        operands.extend(ids(&events));
    }
    operands.extend([block.kernel, build.as_bytes(block.literal)?.id]);
    operands.extend([block.size, block.alignment].map(|number| build.word(number).id));
    // Readers want the address of each local size, and not the size.
    if let &[count, sizes] = after {
        let (size, count) = (build.size_type(), build.literal(count)?);
        let array = build.types.get(Kind::Array(size, count.into()));
        let (sizes, pointer) = (build.point_to(sizes, array)?, build.types.pointer(StorageClass::Function, size));
        for index in (0..count).take(MAX_WORDS) {
            let indices = [sizes.id, build.word(0).id, build.word(index).id];
            operands.push(build.emit(Op::PtrAccessChain, pointer, &indices).id);
        }
    }
    super::core(build, op, ty, &operands)
}
