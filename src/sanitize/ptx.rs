//! Mends the debug info that llc turns into PTX which ptxas rejects.

use rustc_hash::FxHashMap;

use super::repair::Sound;
use super::substitute::substitute;
use crate::findings::{Cause, Losses};
use crate::llvm::{Global, Kind, Link, Linkage};

/// `lines_only` is for a ptxas that optimizes, and takes nothing but line directives.
pub fn mend_for_ptxas<'m>(Sound { module, nodes, .. }: &Sound<'m>, lines_only: bool, losses: &mut Losses<'m>) {
    module.variables().for_each(rename_dotted);
    let mut units = FxHashMap::default();
    for unit in module.units().collect::<Vec<_>>() {
        let loses_variables = lines_only && unit.emits_sections();
        if loses_variables {
            losses.add(unit, Cause::OnlyLines);
        } else if unit.emits_sections() && unit.link(Link::Macros).is_some() {
            losses.add(unit, Cause::PtxVersion);
        }
        // A name table needs PTX 7.5, and a debugger does without it.
        if let Some(plain) =
            (unit.has_name_table() || loses_variables).then(|| unit.plain_unit(loses_variables)).flatten()
        {
            module.replace_unit(unit, plain);
            units.insert(unit, Some(plain));
        }
    }
    substitute(nodes, &units);
    let is_commented = |kind| matches!(kind, Kind::LocalVariable | Kind::GlobalVariable | Kind::File);
    if let Some(&node) = nodes.iter().find(|node| is_commented(node.kind()) && !node.name().is_ascii()) {
        losses.add(node, Cause::NonAsciiName);
    }
}

/// PTX has no dots in names. Older LLVMs replace them in the code, and not in its DWARF.
fn rename_dotted(global: Global<'_>) {
    let value = global.value();
    if global.linkage() == Linkage::Local && value.attachment("dbg").is_some() {
        // A clash gives the name a new suffix, which on nvptx has no dot.
        if value.name().contains(&b'.') {
            global.rename(&value.name().iter().map(|&byte| if byte == b'.' { b'_' } else { byte }).collect::<Vec<_>>());
        }
    }
}
