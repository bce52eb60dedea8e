//! The release archive, packed from the tests' own build, and the manual's examples run against it.

use std::fs;
use std::process::Command;

use crate::common::{Run, Work, root, validate};
use crate::{LIBRARY, blur};

/// The manual's blocks of code in one language.
fn examples(language: &str) -> Vec<String> {
    let page = fs::read_to_string(root("docs/c-interface.md")).unwrap();
    page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(String::from).collect()
}

#[test]
fn the_unpacked_archive_runs_the_examples_of_the_manual() {
    let work = Work::new();
    let mut release = Command::new(root("scripts/release"));
    release.arg(work.path("target")).env("DISAN", LIBRARY.with_file_name("disan")).succeed();
    work.write("example.c", &examples("c")[0]);
    work.write("example.py", &examples("python")[0]);
    fs::rename(blur(&work), work.path("kernel.bc")).unwrap();

    let commands = examples("sh");
    let with = |word: &str| commands.iter().find(|command| command.contains(word)).expect(word);
    let after_installing = |script: &str| {
        let mut shell = Command::new("bash");
        shell.current_dir(work.folder()).env("HOME", work.folder()).args(["-ec", &format!("{}{script}", with("tar "))]);
        shell.read()
    };
    for example in ["example.c", "example.py"] {
        after_installing(with(example));
        validate(&work.path("kernel.spv"));
        fs::remove_file(work.path("kernel.spv")).unwrap();
    }
    let script = "disan convert kernel.bc -o kernel.spv; . ~/.local/share/bash-completion/completions/disan; \
                  complete -p disan; command -v disan";
    assert!(after_installing(script).ends_with(&format!(" disan\n{}\n", work.path(".local/bin/disan").display())));
    validate(&work.path("kernel.spv"));

    for (file, content) in [
        ("man/man1/disan.1", ".TH disan 1"),
        ("man/man1/disan-convert.1", ".TH disan-convert 1"),
        ("zsh/site-functions/_disan", "#compdef disan"),
        ("fish/vendor_completions.d/disan.fish", "complete -c disan"),
        ("doc/disan/examples/blur.cl", "kernel"),
        ("doc/disan/licences/clap/LICENSE-MIT", "Copyright"),
    ] {
        assert!(fs::read_to_string(work.path(".local/share").join(file)).expect(file).contains(content), "{file}");
    }
}
