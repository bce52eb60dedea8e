//! Random kernels with loops, branches, structs, vectors, calls and barriers. Nothing in them is undefined.

use fastrand::Rng;

const PRELUDE: &str = "\
__attribute__((noinline)) void stop(volatile global long *out) { *out = 0; }
typedef struct { uint x; ushort y; ulong z; } Triple;";

struct Writer {
    random: Rng,
    lines: Vec<String>,
    /// The numbers in scope, each with whether it may be assigned.
    names: Vec<(String, bool)>,
    helpers: usize,
    has_barriers: bool,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    /// An expression of an unsigned type.
    fn value(&mut self, depth: u32) -> String {
        if depth == 0 {
            let name = self.names[self.random.usize(..self.names.len())].0.clone();
            return format!("({}){name}", self.pick(&["uint", "uint", "ulong"]));
        }
        let (left, constant) = (self.value(depth - 1), self.random.u32(2..30));
        match self.random.u8(..8) {
            0 => format!("(uint)({left} < {})", self.value(0)),
            1 => format!("({left} & 2 ? {} : {constant}u)", self.value(0)),
            2..=4 => format!("({left} {} {constant}u)", self.pick(&["+", "-", "*", "/", "%", "^", "<<", ">>"])),
            _ => format!("({left} {} {})", self.pick(&["+", "-", "*", "^", "|"]), self.value(depth - 1)),
        }
    }

    fn declare(&mut self) {
        let name = format!("v{}", self.lines.len());
        let [x, y, z] = [2, 1, 1].map(|depth| self.value(depth));
        let (declaration, parts): (_, &[_]) = match self.random.u8(..10) {
            0 => (format!("Triple {name} = {{{x}, {y}, {z}}}"), &[".x", ".y", ".z"]),
            1 => (format!("uint2 {name} = (uint2)({x}, {y})"), &[".x", ".y"]),
            2 => (format!("uint4 {name} = (uint4)({x}, {y}, {z}, 7) * 3"), &[".x", ".y", ".z", ".w"]),
            3 => (format!("bool {name} = {x} & 4"), &[""]),
            4 => (format!("const float {name} = ({x} & 255) * 0.5f"), &[]),
            5 => (format!("int {name} = {}", self.random.i32(-9..99)), &[""]),
            _ => (format!("{} {name} = {x}", self.pick(&["char", "ushort", "int", "uint", "long"])), &[""]),
        };
        self.lines.push(declaration + ";");
        self.names.extend(parts.iter().map(|part| (format!("{name}{part}"), true)));
        self.names.extend(parts.is_empty().then_some((name, false)));
    }

    fn assign(&mut self, value: &str) {
        let targets: Vec<_> = self.names.iter().filter(|(_, is_variable)| *is_variable).collect();
        self.lines.push(format!("{} = {value};", targets[self.random.usize(..targets.len())].0));
    }

    /// `is_uniform` says whether all work-items come here together.
    fn block(&mut self, count: usize, depth: u32, is_uniform: bool) {
        for _ in 0..count {
            let value = self.value(2);
            match self.random.u8(..if depth == 0 { 12 } else { 16 }) {
                0..=2 => self.declare(),
                3..=5 => self.assign(&value),
                6 => self.lines.push(format!("out[1 + item] += {value};")),
                7 if self.helpers > 0 => {
                    let helper = self.random.usize(..self.helpers);
                    self.assign(&format!("helper{helper}(out, item, {value})"));
                }
                8 | 9 if self.has_barriers && is_uniform => {
                    self.lines.extend(["barrier(CLK_GLOBAL_MEM_FENCE);".into(), "stop(out);".into()]);
                }
                12 | 13 => {
                    self.scope(format!("if ({value} & 1)"), None, depth, false);
                    if self.random.bool() {
                        self.scope("else".into(), None, depth, false);
                    }
                }
                14 | 15 => {
                    let (i, end) = (format!("i{}", self.lines.len()), self.pick(&["2", "(b & 3)"]));
                    self.scope(format!("for (int {i} = 0; {i} < {end}; ++{i})"), Some(i), depth, is_uniform);
                }
                _ => self.lines.push("stop(out);".into()),
            }
        }
    }

    fn scope(&mut self, head: String, counter: Option<String>, depth: u32, is_uniform: bool) {
        let outer = self.names.len();
        self.lines.push(head + " {");
        self.names.extend(counter.map(|name| (name, false)));
        let count = self.random.usize(2..6);
        self.block(count, depth - 1, is_uniform);
        self.lines.push("}".into());
        self.names.truncate(outer);
    }

    fn helper(&mut self) {
        let inlining = self.pick(&["always_inline", "always_inline", "noinline"]);
        let head = format!("static uint helper{}(global long *out, uint item, uint given) {{", self.helpers);
        self.lines.push(format!("__attribute__(({inlining})) {head}"));
        self.names = vec![("given".into(), true)];
        self.block(5, 0, false);
        let result = self.value(2);
        self.lines.extend([format!("return {result};"), "}".into()]);
        self.helpers += 1;
    }
}

/// Every other kernel has barriers, and then runs as four work-items.
pub fn source(seed: u64) -> String {
    let has_barriers = seed % 2 == 1;
    let lines = vec![format!("// ITEMS: {}", if has_barriers { 4 } else { 1 }), PRELUDE.into()];
    let mut writer = Writer { random: Rng::with_seed(seed), lines, names: Vec::new(), helpers: 0, has_barriers };
    (0..2).for_each(|_| writer.helper());
    let head = ["kernel void k(global long *out, long a, long b) {", "const uint item = get_local_id(0);"];
    writer.lines.extend(head.map(String::from));
    writer.names = ["a", "b", "item"].map(|name| (name.into(), false)).into();
    writer.lines.push("uint first = a * item + b;".into());
    writer.names.push(("first".into(), true));
    (0..3).for_each(|_| writer.declare());
    writer.block(14, 2, true);
    let result = writer.value(3);
    writer.lines.extend([format!("out[1 + item] += {result};"), "stop(out);\n}\n".into()]);
    writer.lines.join("\n")
}
