//! Puts nodes in the place of others.

use rustc_hash::FxHashMap;

use crate::llvm::Node;

/// For each node, the one to name in its place, if any.
pub type Replacements<'m> = FxHashMap<Node<'m>, Option<Node<'m>>>;

/// Makes each of `nodes` name the replacements of its operands.
pub fn substitute<'m>(nodes: &[Node<'m>], replacements: &Replacements<'m>) {
    for &node in nodes {
        let changes: Vec<_> = node.children().filter_map(|child| Some((child, *replacements.get(&child)?))).collect();
        for (old, new) in changes {
            node.replace_operand(old, new.and_then(|new| replacements.get(&new).copied().unwrap_or(Some(new))));
        }
    }
}
