//! Modules whose debug info is changed at random. Their code stays valid, so each must give valid output.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use fastrand::Rng;
use regex::Regex;

use crate::common::{self, Run, SETS, Work, text};

/// Each match of a pattern's group may become one of these words. `!N` is any node, `LIKE` one of the same
/// class, and `SELF` the one that the match is in.
const CHANGES: [(&str, &str); 9] = [
    (r"(?:: |\{|, )(![0-9]+)", "!N !N !N SELF null"),
    (r"(?:scope|inlinedAt|baseType): (![0-9]+)", "!N SELF LIKE LIKE"),
    (r"(?:#dbg_.*, |!dbg )(![0-9]+)", "LIKE LIKE !N"),
    (r"#dbg_.*, (![0-9]+), !DIExpression", "LIKE LIKE !N"),
    (r"(?:: |, )([0-9]+)[,)]", "0 1 7 33 64 65535 4294967295 4294967296 18446744073709551615"),
    (
        r"(DW_TAG_\w+)",
        "DW_TAG_typedef DW_TAG_member DW_TAG_pointer_type DW_TAG_const_type DW_TAG_array_type DW_TAG_union_type \
         DW_TAG_enumeration_type DW_TAG_inheritance DW_TAG_ptr_to_member_type DW_TAG_variant_part",
    ),
    (
        r"(DW_OP_\w+)",
        "DW_OP_deref DW_OP_mul DW_OP_div DW_OP_shra DW_OP_constu DW_OP_plus_uconst DW_OP_stack_value DW_OP_LLVM_arg \
         DW_OP_LLVM_fragment DW_OP_LLVM_convert DW_OP_LLVM_entry_value DW_OP_lt DW_OP_dup",
    ),
    (r"(DIFlag\w+)", "DIFlagFwdDecl DIFlagVector DIFlagStaticMember DIFlagBitField DIFlagVirtual DIFlagZero"),
    (r"(, \w+: [^,()]+)", ""),
];

struct Mutator {
    lines: Vec<String>,
    /// The number of each debug node, and its class.
    nodes: Vec<(String, String)>,
    /// For each of [`CHANGES`], the lines of debug info that it applies to.
    changes: Vec<(Regex, &'static str, Vec<usize>)>,
}

impl Mutator {
    fn new(module: &str) -> Self {
        let lines: Vec<_> = module.lines().map(String::from).collect();
        let definition = Regex::new(r"(?m)^(![0-9]+) = (?:distinct )?!(\w*)").unwrap();
        let nodes = definition.captures_iter(module).map(|found| (found[1].into(), found[2].into())).collect();
        let debug_info = Regex::new(r"!DI|!dbg|^!llvm.dbg|^![0-9]+ = (distinct )?!\{(null|![0-9]+|, )+\}").unwrap();
        let changes = CHANGES.into_iter().filter_map(|(pattern, words)| {
            let pattern = Regex::new(pattern).unwrap();
            let applies = |&index: &usize| debug_info.is_match(&lines[index]) && pattern.is_match(&lines[index]);
            let places: Vec<_> = (0..lines.len()).filter(applies).collect();
            (!places.is_empty()).then_some((pattern, words, places))
        });
        Self { changes: changes.collect(), lines, nodes }
    }

    fn mutant(&self, random: &mut Rng) -> String {
        let mut lines = self.lines.clone();
        for _ in 0..random.usize(1..=4) {
            let (pattern, words, places) = random.choice(&self.changes).unwrap();
            let index = *random.choice(places).unwrap();
            let line = &self.lines[index];
            let matches: Vec<_> = pattern.captures_iter(line).map(|found| found.get(1).unwrap()).collect();
            let old = random.choice(matches).unwrap();
            let new = match random.choice(words.split(' ').collect::<Vec<_>>()).unwrap() {
                "SELF" if line.starts_with('!') => line.split(' ').next().unwrap(),
                "!N" | "SELF" => &random.choice(&self.nodes).unwrap().0,
                "LIKE" => self.node_like(old.as_str(), random),
                word => word,
            };
            lines[index] = format!("{}{new}{}", &line[..old.start()], &line[old.end()..]);
        }
        lines.join("\n")
    }

    /// A node of the same class, which the verifier is more likely to let through.
    fn node_like(&self, number: &str, random: &mut Rng) -> &str {
        let class = self.nodes.iter().find(|node| node.0 == number).map(|node| &node.1);
        let alike: Vec<_> = self.nodes.iter().filter(|node| class.is_none_or(|class| *class == node.1)).collect();
        &random.choice(alike).unwrap().0
    }
}

/// The project's own kernels and cases, or the bitcode in the folder that `DISAN_MUTATE` names.
fn modules() -> Vec<PathBuf> {
    if let Ok(folder) = std::env::var("DISAN_MUTATE") {
        return common::files(&folder, "bc");
    }
    let cases = common::files("spec/cases", "ll").into_iter().filter(|case| case.metadata().unwrap().len() < 20_000);
    common::files("testdata/ladder", "cl").into_iter().chain(cases).collect()
}

fn as_text(work: &Work, module: &Path) -> String {
    match module.extension().unwrap().to_str() {
        Some("ll") => std::fs::read_to_string(module).unwrap(),
        Some("cl") => as_text(work, &work.compile(module, "clang-22 -g -O2")),
        _ => Command::new("llvm-dis-22").arg(module).args(["-o", "-"]).read(),
    }
}

fn in_time(program: &str) -> Command {
    let mut command = Command::new("timeout");
    command.args(["60", program]);
    command
}

/// Gives whether LLVM parses the mutant, or else what went wrong.
fn try_mutant(work: &Work, mutant: &Path, set: &str) -> Result<bool, String> {
    let judge = |step: &str, output: Output| match output.status.success() {
        true => Ok(text(&output.stderr)),
        false => Err(format!("{step} in {set}, {}: {}{}", output.status, text(&output.stdout), text(&output.stderr))),
    };
    let run = |command: [&str; 3], output: &str| {
        let mut disan = in_time(env!("CARGO_BIN_EXE_disan"));
        disan.args(command).arg("--quiet").arg(mutant).arg("-o").arg(work.path(output)).attempt()
    };
    let converted = run(["convert", "--debug-set", set], "out.spv");
    if ["not valid LLVM IR", "LLVM's reader crashed"].iter().any(|words| text(&converted.stderr).contains(words)) {
        return Ok(false);
    }
    judge("convert", converted)?;
    judge("spirv-val", common::spirv_val().arg(work.path("out.spv")).attempt())?;
    let reader = common::llvm_spirv().get_program().to_string_lossy().into_owned();
    judge("llvm-spirv -r", in_time(&reader).arg("-r").arg(work.path("out.spv")).attempt())?;
    judge("check", common::disan().arg("check").arg(work.path("out.spv")).attempt())?;
    judge("sanitize", run(["sanitize", "--for", set], "out.bc"))?;
    let complaint = judge("opt", in_time("opt-22").arg("-disable-output").arg(work.path("out.bc")).attempt())?;
    if !complaint.contains("invalid debug info") {
        Ok(true)
    } else {
        Err(format!("the pre-pass leaves a fault in {set}: {complaint}"))
    }
}

#[test]
fn changed_debug_info_never_breaks_a_build() {
    let (work, modules) = (Work::new(), modules());
    let (mut parsed, mut faults) = (0, Vec::new());
    let mut seeds: Vec<_> = crate::seeds(400).map(|seed| (Rng::with_seed(seed).usize(..modules.len()), seed)).collect();
    seeds.sort_unstable();
    for seeds in seeds.chunk_by(|a, b| a.0 == b.0) {
        let mutator = Mutator::new(&as_text(&work, &modules[seeds[0].0]));
        for &(module, seed) in seeds.iter().filter(|_| !mutator.changes.is_empty()) {
            let mut random = Rng::with_seed(!seed);
            let mutant = work.write("mutant.ll", mutator.mutant(&mut random));
            match try_mutant(&work, &mutant, random.choice(SETS).unwrap()) {
                Ok(is_parsed) => parsed += usize::from(is_parsed),
                Err(fault) => {
                    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mutant-{seed}.ll"));
                    std::fs::copy(mutant, &kept).unwrap();
                    faults.push(format!("{}, from {}: {fault:.400}", kept.display(), modules[module].display()));
                }
            }
        }
    }
    println!("LLVM parses {parsed} of {} mutants", seeds.len());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(parsed > seeds.len() / 4);
}
