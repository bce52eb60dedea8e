//! Loads and stores of the lanes that a mask chooses. The others must not be touched, so each lane takes a branch.

use rspirv::spirv::Op;

use super::mismatch;
use crate::builtins::{Masked, Spread};
use crate::spirv::build::functions::Job;
use crate::spirv::build::memory::Access;
use crate::spirv::build::types::{Form, Kind, Ty};
use crate::spirv::build::{Builder, Val};
use crate::spirv::{Refusal, Result};

/// The address of each lane of a vector of the type `ty`.
fn addresses(build: &mut Builder<'_, '_>, spread: Spread, pointer: Val, ty: Ty, mask: &[Val]) -> Result<Vec<Val>> {
    let element = build.types.scalar(ty);
    if spread == Spread::Scattered {
        return Ok(build.split(pointer));
    }
    if build.types.form(element) != Form::Native {
        return Err(Refusal::unsupported("masked memory with lanes of an odd width"));
    }
    let (start, size) = (build.point_to(pointer, element)?, build.size_type());
    let mut index = build.int(size, 0);
    let address = |(&is_chosen, lane): (&Val, u32)| {
        let address = build.emit(Op::PtrAccessChain, start.ty, &[start.id, index.id]);
        index = if spread == Spread::Packed {
            let step = build.resize(is_chosen, size, false);
            build.binary(Op::IAdd, index, step)
        } else {
            build.int(size, lane)
        };
        address
    };
    Ok(mask.iter().zip(1..).map(address).collect())
}

/// Loads the chosen lanes in place of those of `vector`, or else stores them.
pub fn access(
    build: &mut Builder<'_, '_>,
    Masked { spread, is_store }: Masked,
    [pointer, mask, vector]: [Val; 3],
    mut access: Access,
) -> Result<Option<Val>> {
    let is_whole = spread == Spread::Scattered && !build.needs_lanes(vector.ty, &[pointer]);
    if is_whole && build.types.form(vector.ty) == Form::Native {
        let class = build.types.storage_class(build.types.scalar(pointer.ty)).ok_or_else(mismatch)?;
        let lane = build.types.pointer(class, build.types.scalar(vector.ty));
        let ty = build.types.like(vector.ty, lane);
        // The validator takes no bitcast of a vector of pointers.
        let addresses = build.address_of(pointer);
        let pointer = build.emit(Op::ConvertUToPtr, ty, &[addresses.id]);
        if is_store {
            build.push(Op::MaskedScatterINTEL, &[vector.id, pointer.id, access.alignment, mask.id]);
            return Ok(None);
        }
        return Ok(Some(build.emit(
            Op::MaskedGatherINTEL,
            vector.ty,
            &[pointer.id, access.alignment, mask.id, vector.id],
        )));
    }
    let (element, mask, void) = (build.types.scalar(vector.ty), build.split(mask), build.types.get(Kind::Void));
    if spread != Spread::Scattered {
        let bytes = if build.types.storage_class(element).is_some() { 4 } else { build.types.bits(element) / 8 };
        access = access.at(bytes.into());
    }
    let (job, result) = if is_store { (Job::StoreIf(access), void) } else { (Job::LoadIf(access), element) };
    let mut results = Vec::new();
    for ((address, lane), &is_chosen) in
        addresses(build, spread, pointer, vector.ty, &mask)?.into_iter().zip(build.split(vector)).zip(&mask)
    {
        let mut outcome = Ok(None);
        results.push(build.call_helper(
            job,
            result,
            [is_chosen, address, lane],
            |build, [is_chosen, address, lane]| {
                build.when(is_chosen, Some(lane), |build| {
                    outcome = if is_store {
                        build.store(address, lane, access).map(|()| None)
                    } else {
                        build.load(address, element, access).map(Some)
                    };
                    outcome.as_ref().ok().copied().flatten()
                })
            },
        ));
        outcome?;
    }
    Ok((!is_store).then(|| build.compose(vector.ty, &results)))
}
