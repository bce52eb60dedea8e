//! Built-in functions on bfloats, which compute as floats do and then round.

use rspirv::spirv::{Op, OpenclStd100Op as Std};

use super::Call;
use crate::builtins::{Builtin, Signature};
use crate::spirv::build::types::Float;
use crate::spirv::build::{Builder, Val};
use crate::spirv::{Refusal, Result};

pub fn call(build: &mut Builder<'_, '_>, call: &Call, builtin: Builtin, signature: &Signature) -> Result<Option<Val>> {
    let has_pointer = call.arguments.iter().any(|argument| build.types.pointee(argument.ty).is_some());
    let is_exact = match builtin {
        Builtin::Library { op: Std::fma, .. } => return Ok(Some(super::rounding::bfloat_fma(build, call.first()?))),
        Builtin::Library { op: Std::nan, .. } => return Ok(Some(build.float(call.result, f32::NAN))),
        // These depend on the format.
        Builtin::Library { op: Std::nextafter | Std::bitselect | Std::select, .. } => false,
        Builtin::Library { .. } | Builtin::Dot | Builtin::Relational(_) => !has_pointer,
        Builtin::Instruction { grammar, postfix } => {
            let is_listed = [(Op::Dot, Op::Dot), (Op::IsNan, Op::FUnordGreaterThanEqual), (Op::FNegate, Op::FMod)];
            is_listed.iter().any(|&(first, last)| (first..=last).contains(&grammar.opcode))
                && postfix.rounding.is_none()
        }
        _ => false,
    };
    if !is_exact {
        return Err(Refusal::unsupported(format!("a built-in function on bfloat ({})", signature.name)));
    }
    let gives_bfloat = build.types.float(call.result) == Some(Float::BFloat);
    let wide = Call {
        arguments: call.arguments.iter().map(|&argument| build.widen_bfloat(argument)).collect(),
        result: if gives_bfloat { build.types.float_like(call.result, Float::Single) } else { call.result },
        is_constant: false,
    };
    let result = super::call_builtin(build, &wide, builtin, signature)?;
    Ok(result.map(|result| if gives_bfloat { build.round_to_bfloat(result) } else { result }))
}
