//! Each local that a random kernel shows at -O2 has the value that it has at -O0.
//!
//! LLVM's own records are sometimes wrong, and no translator can tell. A value may therefore differ if LLVM's record,
//! written out as instructions, gives the same one. To keep that rare, a local is either stored whole or never read.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use disan::conform::{Launch, Module, Query, Shown, debug};
use fastrand::Rng;

use crate::common::Work;
use crate::witness::spell_out;
use crate::{SETS, convert, launch, number, seeds};

const TYPES: [&str; 8] = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"];
const PARAMETERS: [&str; 3] = ["a", "b", "c"];
const LIVE: [&str; 4] = ["v0", "v1", "pair.x", "row[0]"];
const DEAD: [&str; 6] = ["v2", "v3", "v4", "v5", "pair.y", "row[1]"];
/// A statement that the optimizer can neither move nor drop. Its count tells the visits to a line apart.
const CHECKPOINT: &str = "ticks++;";

struct Writer {
    random: Rng,
    lines: Vec<String>,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    fn expression(&mut self, names: &[&'static str], depth: u32) -> String {
        if depth == 0 {
            return self.pick(names).into();
        }
        let (left, constant) = (self.expression(names, depth - 1), self.random.i32(2..300));
        match self.random.u8(..9) {
            0 => format!("({}){left}", self.pick(&TYPES)),
            1 => format!("({}{left})", self.pick(&["~", "-", "!"])),
            2..=4 => {
                format!("({left} {} {constant})", self.pick(&["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "<"]))
            }
            5 => format!("({constant} - {left})"),
            _ => {
                let operator = self.pick(&["+", "-", "*", "&", "|", "^", ">>", "==", "<"]);
                format!("({left} {operator} {})", self.expression(names, depth - 1))
            }
        }
    }

    fn value(&mut self, names: &[&'static str]) -> String {
        let depth = self.random.u32(1..=3);
        self.expression(names, depth)
    }

    fn block(&mut self, head: String, depth: u32) {
        self.lines.push(head + " {");
        let count = self.random.u32(1..=2);
        self.statements(count, depth);
        self.lines.push("}".into());
    }

    fn assignment(&mut self, declaration: &str, target: &str, value: &str) {
        self.lines.push(format!("{declaration} {target} = {value};"));
        self.lines.extend(LIVE.contains(&target).then(|| format!("*out = {target};")));
    }

    fn statements(&mut self, count: u32, depth: u32) {
        let used = [&PARAMETERS[..], &LIVE].concat();
        for _ in 0..count {
            let (live, dead) = (self.pick(&LIVE), self.pick(&DEAD));
            let value = self.value(&used);
            match self.random.u8(..if depth == 0 { 6 } else { 8 }) {
                0 => self.assignment("", live, &format!("helper(out, {value})")),
                1 => self.assignment("", live, &value),
                2..=5 => self.assignment("", dead, &value),
                6 => self.block(format!("if ({value} & 1)"), depth - 1),
                _ => self.block("for (int i = 0; i < (c & 3); i++)".into(), depth - 1),
            }
            self.lines.push(CHECKPOINT.into());
        }
    }

    fn kernel(seed: u64) -> Vec<String> {
        let mut this = Self { random: Rng::with_seed(seed), lines: vec!["volatile global int ticks = 0;".into()] };
        let (inner, result) = (this.value(&["given"]), this.value(&["given"]));
        let (parameter, local) = (this.pick(&TYPES), this.pick(&TYPES));
        this.lines.extend([
            format!("static long helper(volatile global long *out, {parameter} given) {{"),
            format!("{local} inner = {inner};"),
        ]);
        this.lines.extend(["*out = given;".into(), CHECKPOINT.into(), format!("return {result}; }}")]);
        this.lines.push("kernel void k(volatile global long *out, long a, int b, uchar c) {".into());
        let [x, y, element] = [(); 3].map(|()| this.pick(&TYPES));
        this.lines.push(format!("struct {{ {x} x; {y} y; }} pair; {element} row[2];"));
        for name in LIVE.into_iter().chain(DEAD) {
            let (ty, value) = (if name.starts_with('v') { this.pick(&TYPES) } else { "" }, this.value(&PARAMETERS));
            this.assignment(ty, name, &value);
        }
        this.statements(8, 2);
        this.lines.push("*out = a + b + c; }".into());
        this.lines
    }
}

/// What is shown at each checkpoint, by the count of those before it.
fn trace(module: &Module, launch: &Launch, lines: &[String], queries: &[Query]) -> BTreeMap<(String, u64), Vec<Shown>> {
    let mut trace = BTreeMap::new();
    let mut counted = None;
    let ending = debug(module, launch, |stop| {
        let ticks = stop.show(&"ticks".parse().unwrap())?.to_string();
        if lines[usize::try_from(stop.line()).unwrap() - 1] == CHECKPOINT
            && counted.replace(ticks.clone()).as_ref() != Some(&ticks)
        {
            trace.insert((ticks, stop.line()), queries.iter().map(|query| stop.show(query)).collect::<Result<_, _>>()?);
        }
        Ok(())
    });
    assert_eq!(ending, Ok(()));
    trace
}

#[test]
fn optimized_kernels_agree_with_unoptimized_ones() {
    let work = Work::new();
    let names = PARAMETERS.iter().chain(&LIVE).chain(&DEAD).chain(&["i", "given", "inner"]);
    let queries: Vec<Query> = names.map(|name| name.parse().unwrap()).collect();
    let (mut known, mut shown, mut wrong_in_llvm, mut disagreements) = (0, 0, 0, BTreeMap::new());
    for seed in seeds(40) {
        let lines = Writer::kernel(seed);
        let source = work.write("random.cl", lines.join("\n"));
        let compile = |level| work.compile(&source, &format!("clang-19 -cl-std=CL2.0 -fwrapv -g {level}"));
        let [plain, optimized] = ["-O0", "-O2"].map(|level| fs::read(compile(level)).unwrap());
        let mut random = Rng::with_seed(seed);
        for set in SETS {
            let launch = launch(&[(); 3].map(|()| number(&mut random)));
            let run = |input: &[u8]| trace(&convert(input, set, true), &launch, &lines, &queries);
            let (truth, found, witnessed) =
                (run(&plain), run(&optimized), LazyCell::new(|| run(&spell_out(&optimized))));
            for (place, answers, truths) in
                found.iter().filter_map(|(place, answers)| Some((place, answers, truth.get(place)?)))
            {
                for (index, ((query, answer), truth)) in queries.iter().zip(answers).zip(truths).enumerate() {
                    known += usize::from(*truth != Shown::Unavailable);
                    shown += usize::from(*answer != Shown::Unavailable);
                    if *answer == Shown::Unavailable || answer == truth {
                        continue;
                    }
                    if witnessed[place][index] == *answer {
                        wrong_in_llvm += 1;
                    } else {
                        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("seed-{seed}.cl"));
                        fs::copy(&source, &kept).unwrap();
                        let what = format!("{}:{}: {query} is {answer}, not {truth}", kept.display(), place.1);
                        disagreements.entry(seed).or_insert(format!("{what}, in {set:?} with {:?}", launch.arguments));
                    }
                }
            }
        }
    }
    println!("shown at -O2: {shown} of the {known} values that -O0 shows; {wrong_in_llvm} are wrong in LLVM's records");
    assert!(disagreements.is_empty(), "{disagreements:#?}");
    assert!(wrong_in_llvm * 100 < shown, "too many are put down to LLVM: {wrong_in_llvm} of {shown}");
    assert!(shown * 2 > known, "too few are shown: {shown} of {known}");
}
