//! The instructions on cooperative matrices whose operands the grammar does not describe in full.

use rspirv::spirv::{Capability, Op};

use super::{Call, mismatch};
use crate::grammar;
use crate::grammar::Feature;
use crate::spirv::build::types::{Float, Kind, Ty};
use crate::spirv::build::{Builder, Val};
use crate::spirv::{Refusal, Result};

/// The bits that Intel has added to the operands of a product, which say what the elements are.
const ELEMENTS: [(u32, Feature); 2] =
    [(0x20, grammar::MATRIX_OF_TF32), (0x40 | 0x80 | 0x100, grammar::MATRIX_OF_BFLOAT)];

/// The type that a matrix of `ty` holds, if there is such a matrix.
pub fn element_type(build: &mut Builder<'_, '_>, ty: Ty) -> Result<Option<Ty>> {
    let capabilities = match build.types.kind(ty) {
        Kind::Float(Float::BFloat) => [Capability::BFloat16TypeKHR, Capability::BFloat16CooperativeMatrixKHR],
        Kind::Int(4) => [Capability::Int4TypeINTEL, Capability::Int4CooperativeMatrixINTEL],
        Kind::Int(8 | 16 | 32 | 64) | Kind::Float(_) => return Ok(Some(ty)),
        _ => return Ok(None),
    };
    capabilities.into_iter().try_for_each(|capability| build.writer.require(capability))?;
    Ok(Some(build.types.get(Kind::Element(ty))))
}

/// A matrix with one value in all its elements.
pub fn fill(build: &mut Builder<'_, '_>, call: &Call, element: Ty) -> Result<Val> {
    let [mut value] = call.first()?;
    if let Kind::Element(held) = build.types.kind(element) {
        value = build.emit(if build.types.is_float(held) { Op::Bitcast } else { Op::UConvert }, element, &[value.id]);
    }
    Ok(build.emit(Op::CompositeConstruct, call.result, &[value.id]))
}

pub fn require_for_product(build: &mut Builder<'_, '_>, call: &Call) -> Result<()> {
    let mask = call.arguments.get(3).map(|&mask| build.literal(mask)).transpose()?.unwrap_or(0);
    ELEMENTS.iter().filter(|(bits, _)| mask & bits != 0).try_for_each(|&(_, feature)| build.writer.require(feature))
}

/// The number of elements that a work-item holds. The instruction takes a type, and the call a value.
pub fn length(build: &mut Builder<'_, '_>, call: &Call) -> Result<Val> {
    let (matrix, word) = (build.type_id(call.first::<1>()?[0].ty), build.types.int(32));
    let length = super::core(build, Op::CooperativeMatrixLengthKHR, word, &[matrix])?;
    // The validator wants 32 bits here, and Intel's reader makes 64 whatever the type. Cut to 16, it is right for both.
    let short = build.types.int(16);
    let length = build.resize(length, short, false);
    Ok(build.resize(length, call.result, false))
}

/// The address of an element. The first argument points to the matrix, or to what begins with it.
pub fn element(build: &mut Builder<'_, '_>, call: &Call) -> Result<Val> {
    let [pointer, index] = call.first()?;
    let mut ty = build.types.pointee(pointer.ty);
    while let Some(aggregate) = ty.filter(|&ty| build.types.is_aggregate(ty)) {
        ty = build.types.member(aggregate, 0);
    }
    let (Some(matrix), Some(Kind::Matrix(element, _))) = (ty, ty.map(|ty| build.types.kind(ty))) else {
        return Err(Refusal::unsupported("an access chain into what is not known to be a matrix"));
    };
    let (pointer, to) =
        (build.point_to(pointer, matrix)?, build.types.storage_class(call.result).ok_or_else(mismatch)?);
    let ty = build.types.pointer(build.types.storage_class(pointer.ty).ok_or_else(mismatch)?, element);
    let address = build.emit(Op::AccessChain, ty, &[pointer.id, index.id]);
    Ok(build.move_to(address, to))
}
