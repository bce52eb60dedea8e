//! LLVM 23 lists a function's static variables and local types with the function. Earlier versions refuse that, and
//! look for them in the unit.

use inkwell::llvm_sys::core;
use rustc_hash::FxHashMap;

use super::{Kind, Link, Module, Node};

/// Each of a unit's lists, with its place among the unit's operands.
const TYPES: (Link, u32) = (Link::RetainedTypes, 5);
const GLOBALS: (Link, u32) = (Link::Globals, 6);
const UNIT_OPERANDS: usize = 7;

pub fn move_to_units(module: Module<'_>) {
    let mut moved = FxHashMap::<_, Vec<_>>::default();
    for function in module.debug_nodes().into_iter().filter(|node| node.kind() == Kind::Subprogram) {
        let Some(unit) = function.link_of_kind(Link::Unit, Kind::Unit) else { continue };
        let is_local = |node: &Node<'_>| node.kind() != Kind::GlobalVariableExpression && !node.kind().is_type();
        let (kept, others): (Vec<_>, Vec<_>) = function.list(Link::RetainedNodes).partition(is_local);
        if !others.is_empty() {
            function.replace_link(Link::RetainedNodes, Some(module.tuple(&kept)));
            moved.entry(unit).or_default().extend(others);
        }
    }
    for (unit, nodes) in moved.into_iter().filter(|(unit, _)| unit.operands().len() >= UNIT_OPERANDS) {
        let (types, globals): (Vec<_>, Vec<_>) = nodes.into_iter().partition(|node| node.kind().is_type());
        for ((link, index), nodes) in [(TYPES, types), (GLOBALS, globals)] {
            let list = module.tuple(&unit.list(link).chain(nodes).collect::<Vec<_>>());
            // SAFETY: the unit has that operand. It may be null, so `replace_link` would not find it.
            unsafe {
                let unit = core::LLVMMetadataAsValue(module.context(), unit.raw());
                core::LLVMReplaceMDNodeOperandWith(unit, index, list.raw());
            }
        }
    }
}
