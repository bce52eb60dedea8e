//! The parameters of OpenCL C's built-in functions. A user may overload any of their names with others.

use rspirv::grammar::{INSTRUCTION_TABLE, OPENCL_STD_100_INSTRUCTION_TABLE};
use rspirv::spirv::{Op, OpenclStd100Op as Std};

use super::{Atomic, Builtin, Class, Parameter, Signature};

/// Whether a function with a built-in's name has the parameters of that built-in.
pub fn fits(builtin: Builtin, signature: &Signature) -> bool {
    let parameters = signature.parameters();
    let first = signature.parameter(0);
    let has = |shapes: &[&str]| shapes.iter().any(|shape| has_shape(parameters, shape));
    let is_float = first.class == Class::Float;
    match builtin {
        _ if !signature.is_mangled() => true,
        _ if signature.is_template => false,
        Builtin::WorkItem { .. } if signature.name.contains("sub_group") || signature.name.contains("linear") => {
            has(&[""])
        }
        Builtin::WorkItem { .. } if signature.name == "get_work_dim" => has(&[""]),
        Builtin::WorkItem { .. } => has(&["n"]) && (first.class, first.bits) == (Class::Unsigned, 32),
        Builtin::Library { op: Std::printf, .. } => first.is_pointer,
        Builtin::Library { op, .. } => library_fits(op, parameters),
        Builtin::Direct(op) if (Op::BitFieldInsert..=Op::BitReverse).contains(&op.signed) => has(&["i", "inn", "iinn"]),
        Builtin::Direct(op) => takes(op.signed) == parameters.len(),
        Builtin::MediaBlock(op) => takes(op) == parameters.len(),
        Builtin::Scoped(op, _) => takes(op) == parameters.len() + 1,
        Builtin::SplitBarrier(..) => has(&["n", "ne"]),
        Builtin::Range(1) => has(&["n", "nn", "nnn"]),
        Builtin::Range(_) => has(&["p", "pp", "ppp"]),
        Builtin::Relational(op) => {
            let is_unary = matches!(op, Op::IsNan | Op::IsInf | Op::IsFinite | Op::IsNormal | Op::SignBitSet);
            is_float && has(&[if is_unary { "x" } else { "xx" }])
        }
        Builtin::SignTest(_) => first.class == Class::Signed && has(&["x"]),
        Builtin::Convert { .. } => has(&["x"]),
        Builtin::Dot => has(&["xx"]) && first.lanes <= 4,
        Builtin::IntegerDot { accumulates, .. } => {
            let is_packed = signature.name.contains("4x8packed");
            let shapes: &[_] = if is_packed { &[(32, 1)] } else { &[(8, 4), (16, 2)] };
            shapes.contains(&(first.bits, first.lanes)) && has(&[if accumulates { "iin" } else { "ii" }])
        }
        Builtin::Atomic { atomic, is_c11 } => {
            let is_value = |parameter: &Parameter| !parameter.is_pointer || atomic == Atomic::CompareExchange;
            let is_own =
                |parameter: &Parameter| is_c11 || (parameter.class, parameter.bits) == (first.class, first.bits);
            first.is_pointer
                && first.lanes == 1
                && first.bits >= 16
                && parameters[1..].iter().all(|other| is_value(other) && is_own(other))
        }
        Builtin::Barrier(_) => has(&["n", "ne"]),
        Builtin::Fence(fixed) => has(&[if fixed.is_some() { "n" } else { "nee" }]),
        Builtin::Group(_) => parameters.iter().all(is_number),
        Builtin::AsyncCopy => has(&["ppnh", "ppnnh"]),
        Builtin::WaitForEvents => has(&["np"]),
        // The validator wants three components in a gradient of a volume, and drivers have only the form with four.
        // So that one is imported from the driver, under its own name.
        Builtin::ReadImage(_) if parameters.len() == 5 && parameters[4].lanes == 4 => false,
        // OpenCL's environment allows a level in a write, and the validator does not.
        Builtin::WriteImage(_) if parameters.len() == 4 => false,
        Builtin::ReadImage(_) | Builtin::WriteImage(_) | Builtin::ImageQuery(_) => has_shape(&[first], "h"),
        Builtin::GetFence => has(&["p"]),
        Builtin::Sampler | Builtin::ToAddressSpace | Builtin::Instruction { .. } | Builtin::Refused(_) => true,
        Builtin::Block { .. } | Builtin::Draft(_) => true,
    }
}

/// The number of an instruction's operands, without its result.
fn takes(op: Op) -> usize {
    crate::grammar::inputs(INSTRUCTION_TABLE.get(op)).len()
}

fn library_fits(op: Std, parameters: &[Parameter]) -> bool {
    use Std::*;
    let has = |shape| has_shape(parameters, shape);
    let first = parameters.first().copied().unwrap_or_default();
    let grammar = OPENCL_STD_100_INSTRUCTION_TABLE.iter().find(|grammar| u32::from(grammar.opcode) == op as u32);
    let (is_shaped, wants_floats) = match op {
        vloadn | vload_half | vload_halfn | vloada_halfn => return has("np"),
        vstoren | vstore_half | vstore_half_r | vstore_halfn | vstore_halfn_r | vstorea_halfn | vstorea_halfn_r => {
            return has("xnp");
        }
        prefetch => return has("pn"),
        shuffle | shuffle2 => return first.lanes > 1 && has(if op == shuffle { "xv" } else { "xxv" }),
        select => return has("xxi"),
        bitselect => return has("xxx"),
        nan => (has("i"), false),
        s_upsample | u_upsample => (has("ii"), false),
        s_min | u_min | s_max | u_max => (has("xs"), false),
        s_clamp | u_clamp => (has("xss"), false),
        fmin | fmax | fmin_common | fmax_common => (has("xs"), true),
        fclamp => (has("xss"), true),
        mix => (has("xxs"), true),
        step | smoothstep => {
            let reversed: Vec<_> = parameters.iter().rev().copied().collect();
            (has_shape(&reversed, if op == step { "xs" } else { "xss" }), true)
        }
        fract | modf | sincos | frexp | lgamma_r => (has("xp"), true),
        remquo => (has("xxp"), true),
        ldexp => (has("xi") || has("xn"), true),
        pown | rootn => (has("xi"), true),
        cross => (has("xx") && matches!(first.lanes, 3 | 4), true),
        length | normalize | fast_length | fast_normalize => (has("x") && first.lanes <= 4, true),
        distance | fast_distance => (has("xx") && first.lanes <= 4, true),
        _ => {
            let is_on_integers = (s_abs..=u_mul24).contains(&op) || op >= u_abs;
            (has(&"xxx"[..grammar.map_or(0, |grammar| grammar.operands.len()).min(3)]), !is_on_integers)
        }
    };
    is_shaped && (first.class == Class::Float) == wants_floats
}

fn is_number(parameter: &Parameter) -> bool {
    !parameter.is_pointer && parameter.class != Class::Other && matches!(parameter.lanes, 1 | 2 | 3 | 4 | 8 | 16)
}

/// A shape has a letter for each parameter:
///
/// | Letter | Type |
/// |---|---|
/// | `x`, `s` | The number or vector that the first parameter is; `s` may also be its element |
/// | `i`, `v`, `n` | Integers: with the first parameter's lanes, in any vector, or a scalar |
/// | `p`, `h`, `e` | A pointer; an image, a sampler or an event; an enumeration |
fn has_shape(parameters: &[Parameter], shape: &str) -> bool {
    let fits = |(parameter, letter): (&Parameter, char)| {
        let is_integer = is_number(parameter) && parameter.class != Class::Float;
        let is_alike =
            is_number(parameter) && (parameter.class, parameter.bits) == (parameters[0].class, parameters[0].bits);
        match letter {
            'x' => is_alike && parameter.lanes == parameters[0].lanes,
            's' => is_alike && [1, parameters[0].lanes].contains(&parameter.lanes),
            'i' => is_integer && parameter.lanes == parameters[0].lanes,
            'v' => is_integer && parameter.lanes > 1,
            'n' => is_integer && parameter.lanes == 1,
            'p' => parameter.is_pointer,
            'h' => parameter.handle.is_some() && !parameter.is_pointer,
            _ => !parameter.is_pointer && parameter.class != Class::Float && parameter.lanes == 1,
        }
    };
    parameters.len() == shape.len() && parameters.iter().zip(shape.chars()).all(fits)
}
