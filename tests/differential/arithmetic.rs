//! Instructions and intrinsics, at odd widths and lengths.

use std::fmt::Write;

use super::{LANES, Program, WIDTHS};

const BINARY: [&str; 13] =
    ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "udiv", "urem", "sdiv", "srem"];
const PREDICATES: [&str; 10] = ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"];
const PAIRED: [&str; 8] = ["smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"];
const REDUCTIONS: [&str; 9] = ["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"];
const FLOATS: [u32; 14] = [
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
    0x7E80_0001,
    0xDF00_0001,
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

impl Program {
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
        let place = self.result_place(instruction, padded / 64);
        writeln!(self.code, "  store i{padded} {number}, ptr addrspace(1) {place}, align 8").unwrap();
    }

    fn binary(&mut self, ty: Ty) {
        let (op, left) = (self.pick(&BINARY), self.any(ty));
        let high = i128::MAX >> 128_u32.saturating_sub(ty.bits);
        let right = match op {
            "shl" | "lshr" | "ashr" => self.within(ty, 0, i128::from(ty.bits - 1).min(high)),
            "udiv" | "urem" | "sdiv" | "srem" if ty.bits < 2 => return,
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
        let (ty, mask) = (Ty { bits: self.pick(&WIDTHS), lanes: 0 }, self.rng.u32(..1024));
        let (conversion, extreme) = (self.pick(&["fptosi.sat", "fptoui.sat"]), self.pick(&["minimum", "maximum"]));
        self.output(flag, &format!("call i1 @llvm.is.fpclass(float {a}, i32 {mask})"));
        self.output(ty, &format!("call {ty} @llvm.{conversion}(float {a})"));
        let result = self.add(&format!("call float @llvm.{extreme}(float {a}, float {b})"));
        self.output(flag, &format!("call i1 @llvm.is.fpclass(float {result}, i32 {}) ; {extreme}", mask | 3));
    }

    fn int_to_float(&mut self, ty: Ty) {
        let (ty, cast) = (Ty { lanes: 0, ..ty }, self.pick(&["sitofp", "uitofp"]));
        let ((float, bits), a) = (self.pick(&[("bfloat", 16), ("float", 32), ("double", 64)]), self.any(ty));
        let result = self.add(&format!("{cast} {ty} {a} to {float}"));
        self.output(ty.with_bits(bits), &format!("bitcast {float} {result} to i{bits} ; {cast} {ty}"));
    }

    fn on_bfloats(&mut self) {
        let (half, flag) = (Ty { bits: 16, lanes: 0 }, Ty { bits: 1, lanes: 0 });
        let [a, b, c] = [(); 3].map(|()| {
            let bits = self.within(half, 0x3C00, 0x4400);
            self.add(&format!("bitcast i16 {bits} to bfloat"))
        });
        let (op, float) = (self.pick(&["fadd", "fsub", "fmul"]), self.float());
        for instruction in [
            format!("{op} bfloat {a}, {b}"),
            format!("call bfloat @llvm.fma(bfloat {a}, bfloat {b}, bfloat {c})"),
            format!("fptrunc float {float} to bfloat"),
        ] {
            let result = self.add(&instruction);
            self.output(half, &format!("bitcast bfloat {result} to i16 ; {instruction}"));
        }
        self.output(flag, &format!("fcmp olt bfloat {a}, {b}"));
    }

    pub fn arithmetic(&mut self) {
        let ty = Ty { bits: self.pick(&WIDTHS), lanes: self.pick(&LANES) };
        let ty = if ty.total() > 512 { Ty { lanes: 2, ..ty } } else { ty };
        let other = ty.with_bits(self.pick(&WIDTHS[..12]));
        match self.rng.u8(..12) {
            10 => self.int_to_float(ty),
            11 => self.on_bfloats(),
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
