//! Constants in records. One whose type the code lacks is restated in 32-bit words, which every module has.

use smallvec::SmallVec;

use crate::llvm::{Module, Type, TypeKind, Value, ValueKind};

/// The size of the widest OpenCL vector. Larger constants are not split.
const MAX_BITS: u64 = 1024;

pub type Words = SmallVec<[u32; 2]>;

/// Whether SPIR-V has this type of number or vector as it is, given the capability.
pub fn is_native_type(ty: Type<'_>) -> bool {
    let kind = ty.kind();
    let scalar = if let TypeKind::Vector(element, 2 | 3 | 4 | 8 | 16) = kind { element.kind() } else { kind };
    matches!(scalar, TypeKind::Int(8 | 16 | 32 | 64) | TypeKind::Float(_))
}

pub fn is_native(constant: Value<'_>) -> bool {
    match constant.ty().kind() {
        TypeKind::Pointer(space) => space <= crate::survey::address_space::GENERIC,
        _ => {
            is_native_type(constant.ty())
                && constant.elements().all(|lane| !matches!(lane.kind(), ValueKind::Expression(_)))
        }
    }
}

pub fn words_of_integer(value: u64, bits: u64) -> Words {
    let words = value.to_le_bytes();
    words.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).take(if bits > 32 { 2 } else { 1 }).collect()
}

/// The memory image of a constant, lowest word first.
pub fn words_of<'m>(module: Module<'m>, constant: Value<'m>) -> Option<Words> {
    let bits = module.bits_of(constant.ty());
    let length = usize::try_from(bits.div_ceil(8)).ok().filter(|_| (1..=MAX_BITS).contains(&bits))?;
    let mut bytes = Vec::with_capacity(length);
    match (constant.kind(), constant.ty().kind()) {
        (ValueKind::Zero, _) => {}
        (ValueKind::Scalar, _) => push_scalar(&mut bytes, constant, bits)?,
        (ValueKind::Aggregate, TypeKind::Vector(element, _) | TypeKind::Array(element, _)) => {
            let lane_bits = module.bits_of(element);
            (lane_bits == 8 * module.stride_of(element)).then_some(())?;
            constant.elements().try_for_each(|lane| push_scalar(&mut bytes, lane, lane_bits))?;
        }
        _ => return None,
    }
    bytes.resize(length.next_multiple_of(4), 0);
    Some(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
}

fn push_scalar(bytes: &mut Vec<u8>, scalar: Value<'_>, bits: u64) -> Option<()> {
    let end = bytes.len() + usize::try_from(bits.div_ceil(8)).ok()?;
    let mut index = 0;
    while bytes.len() < end {
        bytes.extend(scalar.word(index)?.to_le_bytes());
        index += 1;
    }
    bytes.truncate(end);
    Some(())
}
