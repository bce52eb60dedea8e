//! A random expression has the same value after any rung as the instructions that it mirrors would have given.

use std::fmt::Write;

use disan::conform::{Number, Shown, debug};
use fastrand::Rng;

use crate::{SETS, convert, launch, number, seeds};

const INPUTS: usize = 3;
const VARIABLES: usize = 40;
const RUNS: usize = 4;
const TYPE_WIDTHS: [u32; 4] = [8, 16, 32, 64];
const ARITHMETIC: [&str; 11] = ["plus", "minus", "mul", "div", "mod", "and", "or", "xor", "shl", "shr", "shra"];

/// Deleted instructions, as a tree.
struct Term {
    width: u32,
    kind: Kind,
}

enum Kind {
    /// One of the kernel's inputs, cut to the width.
    Input(usize),
    /// A constant in the record's list of values.
    Constant(u64),
    /// A constant in the expression.
    Literal {
        value: u64,
        is_signed: bool,
    },
    Not(Box<Term>),
    AddUnsigned(Box<Term>, u64),
    Binary(&'static str, Box<Term>, Box<Term>),
    Cast {
        source: Box<Term>,
        is_signed: bool,
    },
}

fn cut(value: u64, width: u32) -> u64 {
    value & (u64::MAX >> (64 - width))
}

fn signed(value: u64, width: u32) -> i64 {
    (value << (64 - width)).cast_signed() >> (64 - width)
}

fn any_width(random: &mut Rng) -> u32 {
    if random.u8(..4) == 0 { random.u32(1..=64) } else { random.choice(TYPE_WIDTHS).unwrap() }
}

impl Term {
    fn random(random: &mut Rng, width: u32, depth: u32) -> Box<Self> {
        let below = |random: &mut Rng, width| Self::random(random, width, depth - 1);
        let literal = |random: &mut Rng, width, value| {
            Box::new(Self { width, kind: Kind::Literal { value, is_signed: random.bool() } })
        };
        let kind = match random.u8(..if depth == 0 { 1 } else { 12 }) {
            0 if random.u8(..5) == 0 => Kind::Constant(number(random)),
            0 => Kind::Input(random.usize(..INPUTS)),
            1 => Kind::Not(below(random, width)),
            2 => Kind::AddUnsigned(below(random, width), cut(number(random), width) >> 1),
            3..=5 => {
                let source = if random.u8(..4) == 0 { 1 } else { any_width(random) };
                Kind::Cast { source: below(random, source), is_signed: random.bool() }
            }
            6..=8 if width == 1 => {
                let (compared, value) = (any_width(random), number(random));
                let operator = random.choice(["eq", "ne", "lt", "le", "gt", "ge"]).unwrap();
                Kind::Binary(operator, below(random, compared), literal(random, compared, value))
            }
            choice => {
                let operator = random.choice(ARITHMETIC).unwrap();
                let value = if operator.starts_with("sh") { random.u64(..u64::from(width)) } else { number(random) };
                let right = if choice < 10 { literal(random, width, value) } else { below(random, width) };
                Kind::Binary(operator, below(random, width), right)
            }
        };
        Box::new(Self { width, kind })
    }

    /// `None` where LLVM's instruction would have no defined result.
    fn value(&self, inputs: &[u64]) -> Option<u64> {
        let value = match &self.kind {
            Kind::Input(index) => inputs[*index],
            Kind::Constant(value) | Kind::Literal { value, .. } => *value,
            Kind::Not(operand) => !operand.value(inputs)?,
            Kind::AddUnsigned(operand, addend) => operand.value(inputs)?.wrapping_add(*addend),
            Kind::Cast { source, is_signed: true } => signed(source.value(inputs)?, source.width).cast_unsigned(),
            Kind::Cast { source, is_signed: false } => source.value(inputs)?,
            Kind::Binary(operator, left, right) => {
                let is_signed = matches!(right.kind, Kind::Literal { is_signed: true, .. });
                apply(operator, left.value(inputs)?, right.value(inputs)?, left.width, is_signed)?
            }
        };
        Some(cut(value, self.width))
    }

    /// Its operations. `values` gets the values that they name.
    fn write(&self, values: &mut Vec<String>) -> String {
        let width = self.width;
        let mut argument = |value: String| {
            let index = values.iter().position(|known| *known == value).unwrap_or(values.len());
            values.extend((index == values.len()).then_some(value));
            format!("DW_OP_LLVM_arg, {index}")
        };
        match &self.kind {
            Kind::Input(index) => argument(format!("i{width} %in{index}.{width}")),
            Kind::Constant(value) => argument(format!("i{width} {}", signed(*value, width))),
            // LLVM sign-extends a constant, whichever operation it then writes.
            Kind::Literal { value, is_signed } => {
                format!("DW_OP_const{}, {}", if *is_signed { 's' } else { 'u' }, signed(*value, width).cast_unsigned())
            }
            Kind::Not(operand) => format!("{}, DW_OP_not", operand.write(values)),
            Kind::AddUnsigned(operand, addend) => format!("{}, DW_OP_plus_uconst, {addend}", operand.write(values)),
            Kind::Binary(operator, left, right) => {
                format!("{}, {}, DW_OP_{operator}", left.write(values), right.write(values))
            }
            Kind::Cast { source, is_signed } => {
                let convert =
                    |width| format!("DW_OP_LLVM_convert, {width}, DW_ATE_{}signed", if *is_signed { "" } else { "un" });
                format!("{}, {}, {}", source.write(values), convert(source.width), convert(width))
            }
        }
    }

    /// A record's value and expression, without a list where LLVM would have none.
    fn location(&self) -> (String, String) {
        let mut values = Vec::new();
        let operations = self.write(&mut values) + ", DW_OP_stack_value";
        match operations.matches("DW_OP_LLVM_arg").count() {
            1 => (values.remove(0), operations.replace("DW_OP_LLVM_arg, 0, ", "")),
            _ => (format!("!DIArgList({})", values.join(", ")), operations),
        }
    }
}

fn apply(operator: &str, a: u64, b: u64, width: u32, compares_signed: bool) -> Option<u64> {
    let (left, right) = (signed(a, width), signed(b, width));
    let order = if compares_signed { left.cmp(&right) } else { a.cmp(&b) };
    let divisor = (right != 0 && (left, right) != (i64::MIN >> (64 - width), -1)).then_some(right);
    let shift = (b < width.into()).then_some(b);
    Some(match operator {
        "plus" => a.wrapping_add(b),
        "minus" => a.wrapping_sub(b),
        "mul" => a.wrapping_mul(b),
        "div" => (left / divisor?).cast_unsigned(),
        "mod" => (left % divisor?).cast_unsigned(),
        "and" => a & b,
        "or" => a | b,
        "xor" => a ^ b,
        "shl" => a << shift?,
        "shr" => a >> shift?,
        "shra" => (left >> shift?).cast_unsigned(),
        "eq" => order.is_eq().into(),
        "ne" => order.is_ne().into(),
        "lt" => order.is_lt().into(),
        "le" => order.is_le().into(),
        "gt" => order.is_gt().into(),
        "ge" => order.is_ge().into(),
        _ => unreachable!("{operator}"),
    })
}

/// A kernel in which variable `vN` is term N at line 3.
fn module(terms: &[Box<Term>]) -> String {
    let (mut records, mut variables, mut cuts) = (String::new(), String::new(), String::new());
    for (index, term) in terms.iter().enumerate() {
        let ((value, operations), id) = (term.location(), 10 + index);
        writeln!(records, "#dbg_value({value}, !{id}, !DIExpression({operations}), !5)").unwrap();
        let ty = format!("!DIBasicType(name: \"u\", size: {}, encoding: DW_ATE_unsigned)", term.width);
        writeln!(variables, "!{id} = !DILocalVariable(name: \"v{index}\", scope: !4, file: !1, line: 2, type: {ty})")
            .unwrap();
    }
    for (input, width) in (0..INPUTS).flat_map(|input| (1..64).map(move |width| (input, width))) {
        if records.contains(&format!("i{width} %in{input}.")) {
            writeln!(cuts, "%in{input}.{width} = trunc i64 %in{input}.64 to i{width}").unwrap();
        }
    }
    format!(
        r#"target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i64 %in0.64, i64 %in1.64, i64 %in2.64) !dbg !4 {{
{cuts}{records}ret void, !dbg !DILocation(line: 3, scope: !4)
}}
!llvm.dbg.cu = !{{!0}}
!llvm.module.flags = !{{!2}}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "random.cl", directory: "/src")
!2 = !{{i32 2, !"Debug Info Version", i32 3}}
!3 = !DISubroutineType(types: !{{null}})
!4 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
{variables}"#
    )
}

#[test]
fn every_rung_keeps_the_value() {
    // Values that are defined, and those of them that are shown: without computing, and with it.
    let (mut defined, mut shown) = ([0; 2], [0; 2]);
    for seed in seeds(150) {
        let mut random = Rng::with_seed(seed);
        let term = |_| {
            let (width, depth) = (random.choice(TYPE_WIDTHS).unwrap(), random.u32(1..=4));
            Term::random(&mut random, width, depth)
        };
        let terms: Vec<_> = (0..VARIABLES).map(term).collect();
        let runs: [[u64; INPUTS]; RUNS] = [(); RUNS].map(|()| [(); INPUTS].map(|()| number(&mut random)));
        let source = module(&terms);
        for (set, compute) in SETS.into_iter().flat_map(|set| [(set, false), (set, true)]) {
            let module = convert(source.as_bytes(), set, compute);
            for inputs in &runs {
                let ending = debug(&module, &launch(inputs), |stop| {
                    for (index, term) in terms.iter().enumerate().filter(|_| stop.line() == 3) {
                        let answer = stop.show(&format!("v{index}").parse().unwrap())?;
                        let Some(truth) = term.value(inputs) else { continue };
                        defined[usize::from(compute)] += 1;
                        if answer != Shown::Unavailable {
                            shown[usize::from(compute)] += 1;
                            assert!(
                                answer == Shown::Number(Number::Integer(truth.into())),
                                "seed {seed}, {set:?}, compute {compute}: {:?} of {inputs:?} is {answer}, not {truth}",
                                term.location()
                            );
                        }
                    }
                    Ok(())
                });
                assert_eq!(ending, Ok(()), "seed {seed}, {set:?}");
            }
        }
    }
    println!("shown without computing: {} of {}; with it: {} of {}", shown[0], defined[0], shown[1], defined[1]);
    assert!(shown[0] * 4 > defined[0] && shown[1] == defined[1], "too few are shown: {shown:?} of {defined:?}");
}
