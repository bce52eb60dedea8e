//! Values of odd types, partly poison, on their way through aggregates, calls, phis, memory and `freeze`.

use std::fmt::{self, Write};

use super::{LANES, Program, WIDTHS};

/// What follows this on a line takes the line's place on the host.
const ON_HOST: &str = "; on the host:";

pub fn for_host(text: String) -> String {
    text.lines().flat_map(|line| [line.rsplit(ON_HOST).next().unwrap(), "\n"]).collect()
}

enum Shape {
    /// With 0 lanes it is a scalar.
    Number {
        bits: u32,
        lanes: u32,
    },
    Array(u32, Box<Shape>),
    Struct(Vec<Shape>),
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number { bits, lanes: 0 } => write!(formatter, "i{bits}"),
            Self::Number { bits, lanes } => write!(formatter, "<{lanes} x i{bits}>"),
            Self::Array(length, element) => write!(formatter, "[{length} x {element}]"),
            Self::Struct(members) => {
                write!(formatter, "{{{}}}", members.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Shape {
    fn members(&self) -> Vec<&Self> {
        match self {
            Self::Number { .. } => Vec::new(),
            Self::Array(length, element) => (0..*length).map(|_| &**element).collect(),
            Self::Struct(members) => members.iter().collect(),
        }
    }
}

/// What is known of one scalar in a value.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Defined,
    Poison,
    /// It may be any number, but only one.
    Frozen,
}

impl Program {
    fn shape(&mut self, depth: u32) -> Shape {
        match self.rng.u32(..2 + depth) {
            0 | 1 => Shape::Number { bits: self.pick(&WIDTHS), lanes: self.pick(&LANES).min(5) },
            2 => Shape::Array(self.rng.u32(1..=2), Box::new(self.shape(depth - 1))),
            _ => Shape::Struct((0..self.rng.u32(1..=3)).map(|_| self.shape(depth - 1)).collect()),
        }
    }

    fn line(&mut self, text: &str) {
        writeln!(self.code, "  {text}").unwrap();
    }

    /// An `i64` as an integer of this width, or the other way round.
    fn resize(&mut self, value: &str, from: u32, to: u32, extension: &str) -> String {
        match from.cmp(&to) {
            std::cmp::Ordering::Less => self.add(&format!("{extension} i{from} {value} to i{to}")),
            std::cmp::Ordering::Equal => value.into(),
            std::cmp::Ordering::Greater => self.add(&format!("trunc i{from} {value} to i{to}")),
        }
    }

    /// A number that differs between work-items, or poison of one kind or another.
    fn scalar(&mut self, bits: u32, states: &mut Vec<State>) -> String {
        let (factor, term, kind) = (self.rng.i64(..), self.rng.i64(..), self.rng.u8(..14));
        states.push(if kind < 4 { State::Poison } else { State::Defined });
        let ids_high_bits = self.add("lshr i64 %id, 32");
        let number = match kind {
            0 => return self.pick(&["poison", "undef"]).into(),
            1 => {
                let greatest = self.add(&format!("xor i64 {ids_high_bits}, {}", i64::MAX));
                self.add(&format!("add nsw i64 {greatest}, 1"))
            }
            2 => {
                let amount = self.add("or i64 %id, 64");
                self.add(&format!("shl i64 {factor}, {amount}"))
            }
            3 => self.add("fptosi float 0x47E0000000000000 to i64"),
            _ => {
                let product = self.add(&format!("mul i64 %id, {factor}"));
                self.add(&format!("add i64 {product}, {term}"))
            }
        };
        self.resize(&number, 64, bits, "sext")
    }

    fn value(&mut self, shape: &Shape, states: &mut Vec<State>) -> String {
        let mut whole = String::from("poison");
        match *shape {
            Shape::Number { bits, lanes: 0 } => return self.scalar(bits, states),
            Shape::Number { bits, lanes } => {
                for lane in 0..lanes {
                    let scalar = self.scalar(bits, states);
                    whole = self.add(&format!("insertelement {shape} {whole}, i{bits} {scalar}, i32 {lane}"));
                }
            }
            _ => {
                for (index, member) in shape.members().into_iter().enumerate() {
                    let value = self.value(member, states);
                    whole = self.add(&format!("insertvalue {shape} {whole}, {member} {value}, {index}"));
                }
            }
        }
        whole
    }

    fn show(&mut self, shape: &Shape, value: &str, states: &mut impl Iterator<Item = State>, origin: &str) {
        let Shape::Number { bits, lanes } = *shape else {
            for (index, member) in shape.members().into_iter().enumerate() {
                let part = self.add(&format!("extractvalue {shape} {value}, {index}"));
                self.show(member, &part, states, origin);
            }
            return;
        };
        for (lane, state) in (0..lanes.max(1)).zip(states).filter(|&(_, state)| state != State::Poison) {
            let scalar = if lanes == 0 {
                value.into()
            } else {
                self.add(&format!("extractelement {shape} {value}, i32 {lane}"))
            };
            // The extension shows the spare bits.
            let padded = bits.next_multiple_of(64);
            let mut number = self.resize(&scalar, bits, padded, "zext");
            if state == State::Frozen {
                self.line(&format!("store volatile i{bits} {scalar}, ptr %slot, align 1"));
                let again = self.add(&format!("load volatile i{bits}, ptr %slot, align 1"));
                let again = self.resize(&again, bits, padded, "zext");
                let is_same = self.add(&format!("icmp eq i{padded} {number}, {again}"));
                // LLVM's x86 code does not always keep a frozen value the same, so the host is told the answer.
                number = format!("%{}", self.name());
                let [device, host] =
                    [&*is_same, "true"].map(|truth| format!("{number} = select i1 {truth}, i{padded} 77, i{padded} 1"));
                self.line(&format!("{device} {ON_HOST} {host}"));
            }
            let place = self.result_place(origin, padded / 64);
            self.line(&format!("store i{padded} {number}, ptr addrspace(1) {place}, align 8"));
        }
    }

    /// Ends the block. Gives the label of the next.
    fn begin_block(&mut self) -> String {
        let label = self.name();
        self.line(&format!("br label %{label}\n{label}:"));
        label
    }

    /// The same value after some journey, with the name of that.
    fn moved(&mut self, shape: &Shape, value: &str, states: &mut [State]) -> (String, &'static str) {
        match self.rng.u8(..7) {
            0 | 1 => {
                let (name, linkage) = (self.name(), self.pick(&["", "internal"]));
                writeln!(
                    self.functions,
                    "define {linkage} {shape} @{name}(i8 %first, {shape} %value) noinline {{ ret {shape} %value }}"
                )
                .unwrap();
                (self.add(&format!("call {shape} @{name}(i8 1, {shape} {value})")), "call")
            }
            2 => {
                // Each work-item takes another number of turns, and two values change places in each.
                let (before, head, [turn, first, second]) =
                    (self.begin_block(), self.begin_block(), [(); 3].map(|()| self.name()));
                let last = self.name();
                self.line(&format!("%{first} = phi {shape} [zeroinitializer, %{before}], [%{second}, %{head}]"));
                self.line(&format!("%{second} = phi {shape} [{value}, %{before}], [%{first}, %{head}]"));
                let count = self.add(&format!("phi i64 [0, %{before}], [%{turn}, %{head}]"));
                self.line(&format!("%{turn} = add i64 {count}, 1"));
                let end = self.add("shl i64 %id, 1");
                let is_done = self.add(&format!("icmp uge i64 {count}, {end}"));
                self.line(&format!("br i1 {is_done}, label %{last}, label %{head}\n{last}:"));
                (format!("%{second}"), "phi")
            }
            3 => {
                let holds = self.add("icmp ult i64 %id, 100");
                (self.add(&format!("select i1 {holds}, {shape} {value}, {shape} zeroinitializer")), "select")
            }
            4 => {
                states.iter_mut().filter(|state| **state == State::Poison).for_each(|state| *state = State::Frozen);
                (self.add(&format!("freeze {shape} {value}")), "freeze")
            }
            _ => {
                let slot = self.name();
                self.code.insert_str(0, &format!("  %{slot} = alloca {shape}\n"));
                self.line(&format!("store {shape} {value}, ptr %{slot}"));
                (self.add(&format!("load {shape}, ptr %{slot}")), "memory")
            }
        }
    }

    /// `memset`, `memcpy` or `memmove`, with a length of any type that may have its top bit set.
    fn block_of_memory(&mut self) {
        let (bits, base) = (self.pick(&[1, 4, 7, 8, 8, 13, 16, 24, 32, 64, 65, 128]), self.rng.u32(..248));
        let length = if self.rng.bool() { self.add(&format!("add i64 %id, {base}")) } else { base.to_string() };
        let is_constant = !length.starts_with('%') && bits > 8;
        let length = if is_constant { length } else { self.resize(&length, 64, bits, "zext") };
        let host_length = format!("i64 {}", self.resize(&length, bits, 64, "zext"));
        let length = format!("i{bits} {length}");
        let call = |name: &str, operands: &str, is_volatile: bool| {
            let [device, host] = [&length, &host_length]
                .map(|length| format!("call void @llvm.{name}({operands}, {length}, i1 {is_volatile})"));
            format!("{device} {ON_HOST} {host}")
        };
        self.line("call void @llvm.memset.p0.i32(ptr %bytes, i8 0, i32 768, i1 false)");
        let (start, is_volatile) = (self.add("getelementptr i8, ptr %bytes, i64 256"), self.rng.bool());
        let byte = self.add("trunc i64 %id to i8");
        self.line(&call("memset", &format!("ptr {start}, i8 {byte}"), is_volatile));
        self.line(&format!("store i64 578437695752307201, ptr {start}, align 1"));
        let (op, offset) = self.pick(&[("memcpy", 512), ("memmove", 259), ("memmove", 251)]);
        let target = self.add(&format!("getelementptr i8, ptr %bytes, i64 {offset}"));
        self.line(&call(op, &format!("ptr {target}, ptr {start}"), false));
        let place = self.result_place(&format!("{op} with {length}"), 96);
        self.line(&format!(
            "call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) {place}, ptr %bytes, i64 768, i1 false)"
        ));
    }

    pub fn movement(&mut self) {
        if self.rng.u8(..4) == 0 {
            return self.block_of_memory();
        }
        let (shape, mut states) = (self.shape(2), Vec::new());
        let (mut value, mut origin) = (self.value(&shape, &mut states), shape.to_string());
        for _ in 0..self.rng.u8(1..=4) {
            let (moved, journey) = self.moved(&shape, &value, &mut states);
            (value, origin) = (moved, format!("{origin}, {journey}"));
        }
        self.show(&shape, &value, &mut states.into_iter(), &origin);
    }
}
