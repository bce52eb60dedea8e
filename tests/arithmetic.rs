//! Random instructions and intrinsics, at odd widths and lengths, give on the CPU device what LLVM's own JIT gives.

mod common;

use std::fmt::Write;
use std::process::Command;

use common::{Run, Work};
use fastrand::Rng;

const WIDTHS: [u32; 16] = [1, 2, 4, 7, 8, 13, 16, 24, 32, 33, 48, 64, 65, 96, 128, 130];
const LANES: [u32; 9] = [0, 0, 0, 1, 2, 3, 4, 5, 8];
const BINARY: [&str; 13] =
    ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "udiv", "urem", "sdiv", "srem"];
const PREDICATES: [&str; 10] = ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"];
const PAIRED: [&str; 8] = ["smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"];
const REDUCTIONS: [&str; 9] = ["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"];
const FLOATS: [u32; 12] = [
    0,
    1 << 31,
    1,
    0x3F80_0000,
    0xBFC0_0000,
    0x7F80_0000,
    0xFF80_0000,
    0x7FC0_0000,
    0x4F80_0000,
    0xC700_0080,
    0x4020_0000,
    0x437F_8000,
];

#[derive(Clone, Copy)]
struct Ty {
    bits: u32,
    /// 0 for a scalar.
    lanes: u32,
}

impl Ty {
    fn with_bits(self, bits: u32) -> Self {
        Self { bits, ..self }
    }

    fn total(self) -> u32 {
        self.bits * self.lanes.max(1)
    }

    fn of(self, mut lane: impl FnMut() -> String) -> String {
        match self.lanes {
            0 => lane(),
            lanes => {
                format!("<{}>", (0..lanes).map(|_| format!("i{} {}", self.bits, lane())).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl std::fmt::Display for Ty {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.lanes == 0 {
            write!(formatter, "i{}", self.bits)
        } else {
            write!(formatter, "<{} x i{}>", self.lanes, self.bits)
        }
    }
}

struct Program {
    rng: Rng,
    code: String,
    values: usize,
    /// For each word of the output, the instruction that it comes from.
    results: Vec<String>,
}

impl Program {
    fn add(&mut self, instruction: &str) -> String {
        self.values += 1;
        writeln!(self.code, "  %v{} = {instruction}", self.values).unwrap();
        format!("%v{}", self.values)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// A constant that no compiler can fold.
    fn hidden(&mut self, ty: impl std::fmt::Display, constant: &str) -> String {
        writeln!(self.code, "  store volatile {ty} {constant}, ptr %slot, align 1").unwrap();
        self.add(&format!("load volatile {ty}, ptr %slot, align 1"))
    }

    /// A value whose lanes are drawn from `low..=high`, with a liking for the ends and for 0.
    fn within(&mut self, ty: Ty, low: i128, high: i128) -> String {
        let constant = ty.of(|| {
            let any = self.rng.i128(low..=high);
            self.pick(&[low, high, 0.clamp(low, high), (-1).clamp(low, high), any >> 8, any, any, any])
                .clamp(low, high)
                .to_string()
        });
        self.hidden(ty, &constant)
    }

    fn any(&mut self, ty: Ty) -> String {
        let high = i128::MAX >> 128_u32.saturating_sub(ty.bits);
        self.within(ty, !high, high)
    }

    fn float(&mut self) -> String {
        let bits = self.pick(&FLOATS);
        let bits = self.hidden("i32", &bits.cast_signed().to_string());
        self.add(&format!("bitcast i32 {bits} to float"))
    }

    fn output(&mut self, ty: Ty, instruction: &str) {
        let (value, bits) = (self.add(instruction), ty.total());
        let mut number = self.add(&format!("bitcast {ty} {value} to i{bits}"));
        let padded = bits.next_multiple_of(64);
        if padded != bits {
            number = self.add(&format!("zext i{bits} {number} to i{padded}"));
        }
        let place = self.add(&format!("getelementptr i64, ptr addrspace(1) %out, i64 {}", self.results.len()));
        writeln!(self.code, "  store i{padded} {number}, ptr addrspace(1) {place}, align 8").unwrap();
        self.results.extend((0..padded / 64).map(|_| instruction.to_owned()));
    }

    fn binary(&mut self, ty: Ty) {
        let (op, left) = (self.pick(&BINARY), self.any(ty));
        let high = i128::MAX >> 128_u32.saturating_sub(ty.bits);
        let right = match op {
            "shl" | "lshr" | "ashr" => self.within(ty, 0, i128::from(ty.bits - 1).min(high)),
            // A wide division is long code for each lane.
            "udiv" | "urem" | "sdiv" | "srem" if ty.bits < 2 || ty.bits > 64 && (ty.lanes > 0 || ty.bits > 65) => {
                return;
            }
            "udiv" | "urem" | "sdiv" | "srem" if self.rng.bool() => self.within(ty, 1, high),
            "udiv" | "urem" | "sdiv" | "srem" => self.within(ty, !high, -2),
            _ => self.any(ty),
        };
        self.output(ty, &format!("{op} {ty} {left}, {right}"));
    }

    fn intrinsic(&mut self, ty: Ty) {
        let [a, b, c] = [(); 3].map(|()| format!("{ty} {}", self.any(ty)));
        let (name, arguments) = match self.rng.u8(..6) {
            0 | 1 => (self.pick(&PAIRED), format!("{a}, {b}")),
            2 => (self.pick(&["abs", "ctlz", "cttz"]), format!("{a}, i1 false")),
            3 if ty.bits.is_multiple_of(16) => ("bswap", a),
            3 => (self.pick(&["ctpop", "bitreverse"]), a),
            4 => (self.pick(&["fshl", "fshr"]), format!("{a}, {}, {c}", if self.rng.bool() { &a } else { &b })),
            _ => {
                let (op, flag) = (self.pick(&["sadd", "uadd", "ssub", "usub", "smul", "umul"]), ty.with_bits(1));
                let pair = self.add(&format!("call {{{ty}, {flag}}} @llvm.{op}.with.overflow({a}, {b})"));
                self.output(ty, &format!("extractvalue {{{ty}, {flag}}} {pair}, 0 ; {op}"));
                return self.output(flag, &format!("extractvalue {{{ty}, {flag}}} {pair}, 1 ; {op}"));
            }
        };
        self.output(ty, &format!("call {ty} @llvm.{name}({arguments})"));
    }

    fn on_vector(&mut self, ty: Ty) {
        let (a, b, lane) = (self.any(ty), self.any(ty), Ty { lanes: 0, ..ty });
        let (index, element) = (self.within(Ty { bits: 32, lanes: 0 }, 0, (ty.lanes - 1).into()), self.any(lane));
        let (reduction, shuffled) = (self.pick(&REDUCTIONS), Ty { lanes: self.rng.u32(1..=6), ..ty });
        let mask = shuffled.with_bits(32).of(|| self.rng.u32(..2 * ty.lanes).to_string());
        match self.rng.u8(..4) {
            0 => self.output(lane, &format!("extractelement {ty} {a}, i32 {index}")),
            1 => self.output(ty, &format!("insertelement {ty} {a}, {lane} {element}, i32 {index}")),
            2 => self.output(lane, &format!("call {lane} @llvm.vector.reduce.{reduction}({ty} {a})")),
            _ => self.output(shuffled, &format!("shufflevector {ty} {a}, {ty} {b}, {} {mask}", shuffled.with_bits(32))),
        }
    }

    fn on_floats(&mut self) {
        let (a, b, flag) = (self.float(), self.float(), Ty { bits: 1, lanes: 0 });
        let (ty, mask) = (Ty { bits: self.pick(&WIDTHS[..12]), lanes: 0 }, self.rng.u32(..1024));
        let (conversion, extreme) = (self.pick(&["fptosi.sat", "fptoui.sat"]), self.pick(&["minimum", "maximum"]));
        self.output(flag, &format!("call i1 @llvm.is.fpclass(float {a}, i32 {mask})"));
        // Intel's device does not turn NaN into 0, as OpenCL says that it should.
        let is_nan = self.add(&format!("fcmp uno float {a}, 0.0"));
        let number = self.add(&format!("select i1 {is_nan}, float 2.5, float {a}"));
        self.output(ty, &format!("call {ty} @llvm.{conversion}(float {number})"));
        let result = self.add(&format!("call float @llvm.{extreme}(float {a}, float {b})"));
        self.output(flag, &format!("call i1 @llvm.is.fpclass(float {result}, i32 {}) ; {extreme}", mask | 3));
    }

    fn step(&mut self) {
        let ty = Ty { bits: self.pick(&WIDTHS), lanes: self.pick(&LANES) };
        let ty = if ty.total() > 512 { Ty { lanes: 2, ..ty } } else { ty };
        let other = ty.with_bits(self.pick(&WIDTHS[..12]));
        match self.rng.u8(..10) {
            0..=2 => self.binary(ty),
            3..=5 => self.intrinsic(ty),
            6 if ty.lanes > 0 => self.on_vector(ty),
            6 => self.on_floats(),
            7 if other.bits != ty.bits => {
                let (cast, a) =
                    (if other.bits < ty.bits { "trunc" } else { self.pick(&["zext", "sext"]) }, self.any(ty));
                self.output(other, &format!("{cast} {ty} {a} to {other}"));
                let (cast, b) =
                    (if other.bits > ty.bits { "trunc" } else { self.pick(&["zext", "sext"]) }, self.any(other));
                self.output(ty, &format!("{cast} {other} {b} to {ty}"));
            }
            _ => {
                let (predicate, a, b) = (self.pick(&PREDICATES), self.any(ty), self.any(ty));
                let holds = self.add(&format!("icmp {predicate} {ty} {a}, {b}"));
                self.output(ty, &format!("select {} {holds}, {ty} {a}, {ty} {b} ; {predicate}", ty.with_bits(1)));
                let (sign, three) = (self.pick(&["s", "u"]), ty.with_bits(8));
                self.output(three, &format!("call {three} @llvm.{sign}cmp({ty} {a}, {ty} {b})"));
            }
        }
    }
}

fn check(seed: u64) {
    let mut program = Program { rng: Rng::with_seed(seed), code: String::new(), values: 0, results: Vec::new() };
    (0..120).for_each(|_| program.step());
    let (work, count) = (Work::new(), program.results.len());
    let body =
        format!("void @k(ptr addrspace(1) %out) {{\n  %slot = alloca [128 x i8]\n{}  ret void\n}}\n", program.code);
    let main = format!(
        r#"@out = addrspace(1) global [{count} x i64] zeroinitializer
        @format = constant [5 x i8] c"%ld\0A\00"
        declare i32 @printf(ptr, ...)
        define i32 @main() {{
        entry:
          call void @k(ptr addrspace(1) @out)
          br label %print
        print:
          %index = phi i64 [0, %entry], [%next, %print]
          %place = getelementptr i64, ptr addrspace(1) @out, i64 %index
          %word = load i64, ptr addrspace(1) %place
          call i32 (ptr, ...) @printf(ptr @format, i64 %word)
          %next = add i64 %index, 1
          %done = icmp eq i64 %next, {count}
          br i1 %done, label %end, label %print
        end:
          ret i32 0
        }}"#
    );
    // With the loads folded away, LLVM's constant folder does the arithmetic. Its x86 code has faults at odd widths.
    let plain = work.write("host.ll", format!("define {}{main}", body.replace(" volatile", "")));
    Command::new("opt-22")
        .arg("-passes=early-cse,instsimplify")
        .arg(&plain)
        .arg("-o")
        .arg(work.path("host.bc"))
        .succeed();
    let expected = Command::new("lli-22").arg(work.path("host.bc")).read();
    let converted =
        work.convert(&work.write("device.ll", format!("target triple = \"spir64\"\ndefine spir_kernel {body}")), &[]);
    let found = common::run_kernel(&converted.spirv, "-cl-opt-disable", &format!("1 1 out:{count}"));

    assert_eq!((expected.lines().count(), found.lines().count()), (count, count));
    let rows = program.results.iter().zip(expected.lines().zip(found.lines()));
    let wrong: Vec<_> = rows.filter(|(_, (expected, found))| expected != found).collect();
    assert!(wrong.is_empty(), "seed {seed}: {wrong:#?}");
}

#[test]
fn random_programs_agree_with_llvm() {
    let rounds = std::env::var("DISAN_ROUNDS").map_or(1, |rounds| rounds.parse().expect("a number"));
    (0..6 * rounds).for_each(check);
}
