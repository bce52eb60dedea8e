//! What rung 3 costs: the growth of the module, and whether an optimizer takes all of the added code out again.

#[path = "../tests/common/mod.rs"]
mod common;
mod corpus;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use common::{Run, Work, disan, llvm_spirv};

fn convert(work: &Work, module: &Path, flags: &[&str]) -> Vec<u8> {
    disan().arg("convert").arg(module).args(flags).arg("-o").arg(work.path("out.spv")).succeed();
    fs::read(work.path("out.spv")).unwrap()
}

/// The lines of the module once it is read back and optimized, without its metadata.
fn optimized(work: &Work, spirv: &[u8]) -> Vec<String> {
    llvm_spirv().arg("-r").arg(work.write("back.spv", spirv)).succeed();
    let bitcode = File::open(work.path("back.bc")).unwrap();
    let text = Command::new("opt-22").args(["-O2", "-strip-debug", "-S"]).stdin(bitcode).read();
    text.lines().filter(|line| !line.starts_with('!')).map(String::from).collect()
}

fn main() {
    let work = Work::new();
    println!("| Set | Modules | Growth | Same code | Instructions in the others |\n|---|--:|--:|--:|--:|");
    for (group, modules) in corpus::groups(&corpus::arguments()) {
        let (mut bytes, mut lines, mut same) = ([0; 2], [0; 2], 0);
        for module in &modules {
            let outputs = [convert(&work, module, &["--no-compute"]), convert(&work, module, &[])];
            bytes = [0, 1].map(|index| bytes[index] + outputs[index].len());
            let code = (outputs[0] != outputs[1]).then(|| outputs.map(|spirv| optimized(&work, &spirv)));
            match code.filter(|[without, with]| without != with) {
                Some(code) => lines = [0, 1].map(|index| lines[index] + code[index].len()),
                None => same += 1,
            }
        }
        let growth = |[without, with]: [usize; 2]| 100.0 * (with as f64 - without as f64) / without.max(1) as f64;
        println!("| {group} | {} | {:+.2}% | {same} | {:+.2}% |", modules.len(), growth(bytes), growth(lines));
    }
}
