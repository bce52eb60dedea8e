//! Start-up and exit code in `.ctors` and `.dtors`, which lld leaves unrun.

use std::collections::BTreeSet;

use object::{File, Object, ObjectSection, ReadRef, Result};

use super::Message;
use crate::diagnostics::Level;

/// Each old section, with today's counterpart.
const LISTS: [(&str, &str); 2] = [(".ctors", ".init_array"), (".dtors", ".fini_array")];

const REASON: &str = "GNU linkers fold .ctors and .dtors into .init_array and .fini_array; \
                      lld does not, and nothing else runs them";

/// A section of an object that lists functions in the old way.
pub struct OldList {
    object: String,
    section: String,
    functions: usize,
    /// The section's name today, if renaming it changes nothing else.
    new_name: Option<String>,
}

/// The old lists of one object. `object` is its name.
pub fn in_object<'d, R: ReadRef<'d>>(object: &str, elf: &File<'d, R>) -> Vec<OldList> {
    let lists = elf.sections().filter_map(|section| {
        let name = section.name().ok()?;
        let (suffix, new) = LISTS.iter().find_map(|&(old, new)| Some((name.strip_prefix(old)?, new)))?;
        let new_name = match suffix.strip_prefix('.') {
            None if suffix.is_empty() => Some(new.to_owned()),
            Some(digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                digits.parse::<u16>().ok().map(|number| format!("{new}.{:05}", u16::MAX - number))
            }
            _ => return None,
        };
        let functions = section.relocations().count();
        (functions > 0).then(|| OldList {
            object: object.to_owned(),
            section: name.to_owned(),
            functions,
            // The old lists run in the opposite direction.
            new_name: new_name.filter(|_| section.size() == u64::from(word_bytes(elf))),
        })
    });
    lists.collect()
}

/// One message for all the lists of an object or archive, since objcopy renames them in every member at once.
pub fn check_input(file: &str, lists: &[OldList]) -> Option<Message> {
    lists.first()?;
    let describe = |OldList { object, section, functions, .. }: &OldList| {
        format!("{object} lists {functions} function{} in {section}", if *functions == 1 { "" } else { "s" })
    };
    let fix = match rename_command(file, lists) {
        Some(command) => format!("link with -fuse-ld=bfd, or rename the sections: {command}"),
        None => "link with -fuse-ld=bfd; renaming the sections would change the order of the calls".into(),
    };
    let text = "start-up or exit code will never run if this is linked with lld".into();
    Some(
        Message::new(file, Level::Warning, "ctors-in-input", text)
            .list(lists.iter().map(describe))
            .note(REASON)
            .note(fix),
    )
}

fn rename_command(file: &str, lists: &[OldList]) -> Option<String> {
    let rename = |list: &OldList| Some(format!("{}={}", list.section, list.new_name.as_ref()?));
    let renames: BTreeSet<_> = lists.iter().map(rename).collect::<Option<_>>()?;
    // objcopy would take such a name for an option, or for a file of options.
    let file = format!("{}{file}", if file.starts_with(['-', '@']) { "./" } else { "" });
    let options = renames.iter().flat_map(|rename| ["--rename-section", rename]);
    shlex::try_join(["objcopy"].into_iter().chain(options).chain([file.as_str()])).ok()
}

fn word_bytes<'d>(elf: &impl Object<'d>) -> u8 {
    if elf.is_64() { 8 } else { 4 }
}

/// Checks an executable or a shared library.
pub fn check_linked<'d, R: ReadRef<'d>>(file: &str, elf: &File<'d, R>) -> Result<Option<Message>> {
    let mut unrun = Vec::new();
    for (name, section) in LISTS.iter().filter_map(|&(name, _)| Some((name, elf.section_by_name(name)?))) {
        let words = section.data()?.chunks_exact(word_bytes(elf).into());
        let is_all = |word: &[u8], value| word.iter().all(|&byte| byte == value);
        // This is the mark of an old crtbegin.o, which runs the list itself.
        if words.clone().next().is_none_or(|first| is_all(first, 0xFF)) {
            continue;
        }
        // In position-independent code an entry can read 0, like the end mark, until it is relocated.
        let addresses = section.address()..section.address().saturating_add(section.size());
        if words.clone().any(|word| !is_all(word, 0) && !is_all(word, 0xFF))
            || elf.dynamic_relocations().into_iter().flatten().any(|(address, _)| addresses.contains(&address))
        {
            unrun.push(name);
        }
    }
    Ok((!unrun.is_empty()).then(|| {
        Message::new(
            file,
            Level::Error,
            "ctors-never-run",
            format!("the functions in {} never run", unrun.join(" and ")),
        )
        .note(REASON)
        .note("link with -fuse-ld=bfd, or run `disan check` on the objects and archives to find the one to mend")
    }))
}
