//! A weak kernel stub that two binaries share, while each launches through its own CUDA runtime.

use std::collections::BTreeMap;

use object::{
    File, Object, ObjectKind, ObjectSection, ObjectSymbol, ReadRef, RelocationTarget, Result, SymbolFlags, SymbolKind,
    elf,
};
use rustc_hash::FxHashSet;

use super::Message;
use super::message::source_name;
use crate::diagnostics::Level;

/// What clang puts into a kernel's name to name its stub.
const STUB_MARK: &str = "__device_stub__";

/// A linked file with CUDA code.
pub struct CudaBinary {
    file: String,
    has_private_runtime: bool,
    /// The weak stubs that it exports, and whether it lets the loader bind its own uses of each.
    stubs: BTreeMap<Vec<u8>, bool>,
}

impl CudaBinary {
    /// `None` if the file has no CUDA code.
    pub fn read<'d, R: ReadRef<'d>>(file: &str, elf: &File<'d, R>) -> Result<Option<Self>> {
        if elf.section_by_name(".nvFatBinSegment").is_none() {
            return Ok(None);
        }
        // nvcc gives a stub the kernel's own name, and registers that name as a string.
        let constants = elf.section_by_name(".rodata").map(|section| section.data()).transpose()?.unwrap_or_default();
        let strings: FxHashSet<_> = constants.split(|&byte| byte == 0).filter(|text| !text.is_empty()).collect();
        let relocations = elf.dynamic_relocations().filter(|_| elf.kind() == ObjectKind::Dynamic);
        let targets: FxHashSet<_> = relocations.into_iter().flatten().map(|(_, entry)| entry.target()).collect();

        let mut binary = Self { file: file.to_owned(), has_private_runtime: true, stubs: BTreeMap::new() };
        for symbol in elf.dynamic_symbols() {
            let name = symbol.name_bytes()?;
            if symbol.is_undefined() {
                binary.has_private_runtime &= name != b"__cudaRegisterFatBinary";
            } else if is_replaceable_function(&symbol)
                && (String::from_utf8_lossy(name).contains(STUB_MARK) || strings.contains(name))
            {
                binary.stubs.insert(name.to_vec(), targets.contains(&RelocationTarget::Symbol(symbol.index())));
            }
        }
        Ok(Some(binary))
    }

    /// The stubs for which the loader may give this binary the other's copy.
    fn displaced_by(&self, other: &Self) -> Vec<&[u8]> {
        let shared = self.stubs.iter().filter(|&(name, &is_bound)| is_bound && other.stubs.contains_key(name));
        shared.map(|(name, _)| name.as_slice()).collect()
    }
}

fn is_replaceable_function<'d>(symbol: &impl ObjectSymbol<'d>) -> bool {
    symbol.is_weak()
        && symbol.kind() == SymbolKind::Text
        && matches!(symbol.flags(), SymbolFlags::Elf { st_other, .. } if st_other.visibility() == elf::STV_DEFAULT)
}

/// Checks the binaries of one process, with at most one message for each pair.
pub fn check(binaries: &[CudaBinary]) -> impl Iterator<Item = Message> {
    let pairs = binaries
        .iter()
        .enumerate()
        .flat_map(|(index, late)| binaries.iter().take(index).map(move |early| (late, early)));
    pairs.filter_map(|(late, early)| check_pair(late, early).or_else(|| check_pair(early, late)))
}

fn check_pair(library: &CudaBinary, other: &CudaBinary) -> Option<Message> {
    let runtimes = match (library.has_private_runtime, other.has_private_runtime) {
        (true, true) => "each has its own CUDA runtime".into(),
        (true, false) => format!("{} has its own CUDA runtime", library.file),
        (false, true) => format!("{} has its own CUDA runtime", other.file),
        (false, false) => return None,
    };
    let stubs = library.displaced_by(other);
    stubs.first()?;
    let describe = |stub: &&[u8]| format!("both export a weak stub for '{}'", source_name(stub).replace(STUB_MARK, ""));
    let text = format!("kernel launches can be lost in a process that also holds {}", other.file);
    let message = Message::new(&library.file, Level::Warning, "shared-kernel-stub", text)
        .list(stubs.iter().map(describe))
        .note(format!(
            "the loader picks one stub for both, but {runtimes}, so a launch is set up in one runtime and made in another"
        ))
        .note(
            "compile with -fvisibility=hidden (for nvcc, -Xcompiler -fvisibility=hidden or \
             -static-global-template-stub=true), or link both with -cudart shared",
        );
    Some(message)
}
