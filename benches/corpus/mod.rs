//! The modules that the benchmarks run on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The arguments after the ones that `cargo bench` adds.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}

/// Takes the first argument, if it is one of `words`.
#[allow(dead_code, reason = "not every benchmark has a choice")]
pub fn take_one_of(arguments: &mut Vec<String>, words: &[&str]) -> Option<String> {
    words.contains(&arguments.first()?.as_str()).then(|| arguments.remove(0))
}

/// The bitcode files in `folders`, or in the corpus, by their folder and optimization level.
pub fn groups(folders: &[String]) -> BTreeMap<String, Vec<PathBuf>> {
    let default = ["darktable", "piglit", "sycl", "hashcat"].map(|set| crate::common::lab("corpus").join(set));
    let folders = if folders.is_empty() { default.to_vec() } else { folders.iter().map(PathBuf::from).collect() };
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for folder in folders {
        for path in crate::common::files(folder.to_str().expect("a UTF-8 path"), "bc") {
            let level = path.file_stem().map(Path::new).and_then(Path::extension).filter(|level| level.len() == 2);
            let level = level.map(|level| format!(" -{}", level.display())).unwrap_or_default();
            groups.entry(format!("{}{level}", folder.file_name().unwrap().display())).or_default().push(path);
        }
    }
    groups
}
