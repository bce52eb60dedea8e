//! The intrinsics that rearrange the lanes of vectors.

use rspirv::spirv::Op;

use super::{Call, mismatch};
use crate::builtins::Arrangement;
use crate::spirv::Result;
use crate::spirv::build::types::Ty;
use crate::spirv::build::{Builder, Val};

pub fn arrange(build: &mut Builder<'_, '_>, call: &Call, arrangement: Arrangement) -> Result<Val> {
    let count = build.types.lanes(call.result).unwrap_or(0) as usize;
    let element = build.types.scalar(call.result);
    let columns: Vec<_> = call.arguments.iter().map(|&argument| build.split(argument)).collect();
    let column = |index: usize| columns.get(index).cloned().ok_or_else(mismatch);
    let place = call.arguments.last().and_then(|&place| build.known(place));
    let position = || place.and_then(|place| usize::try_from(place).ok()).ok_or_else(mismatch);
    let lanes: Vec<_> = match arrangement {
        Arrangement::Reverse => column(0)?.into_iter().rev().collect(),
        Arrangement::Splice { from_end } => {
            let offset = u32::try_from(position()?).map_err(|_| mismatch())?.cast_signed();
            let distance = offset.unsigned_abs() as usize;
            let start = if from_end || offset < 0 { count.saturating_sub(distance) } else { distance };
            column(0)?.into_iter().chain(column(1)?).skip(start).take(count).collect()
        }
        Arrangement::Extract => column(0)?.into_iter().skip(position()?).take(count).collect(),
        Arrangement::Insert => {
            let mut lanes = column(0)?;
            lanes.iter_mut().skip(position()?).zip(column(1)?).for_each(|(lane, new)| *lane = new);
            lanes
        }
        Arrangement::Interleave => {
            (0..column(0)?.len()).flat_map(|lane| columns.iter().map(move |column| column[lane])).collect()
        }
        Arrangement::Deinterleave => {
            let (types, lanes) = (build.types.members(call.result)?, column(0)?);
            let part = |(first, &ty): (usize, &Ty)| {
                build.compose(ty, &lanes.iter().copied().skip(first).step_by(types.len()).collect::<Vec<_>>())
            };
            types.iter().enumerate().map(part).collect()
        }
        Arrangement::Steps => (0..count as u64).map(|lane| build.int(element, lane)).collect(),
        Arrangement::Active => {
            // The sum of the base and a lane's number must not wrap.
            let [base, end] = call.first()?;
            let (has_any, room) = (build.compare(Op::ULessThan, base, end), build.binary(Op::ISub, end, base));
            let ty = build.types.int(build.types.bits(room.ty).max(32));
            let room = build.resize(room, ty, false);
            let is_active = |lane| {
                let fits = build.compare_with(Op::UGreaterThan, room, lane);
                build.binary(Op::BitwiseAnd, has_any, fits)
            };
            (0..count as u64).map(is_active).collect()
        }
    };
    Ok(build.compose(call.result, &lanes))
}
