//! The body of a function: its blocks in order, its variables, and its debug records.

use rspirv::spirv::{Op, StorageClass};
use rustc_hash::{FxHashMap, FxHashSet};

use super::control::Flow;
use super::section::Section;
use super::types::Ty;
use super::writer::Id;
use super::{Generator, Result, Val};
use crate::llvm::{Block, Dominators, Function, Value};

/// The function that is being written.
#[derive(Default)]
pub struct Body<'m> {
    variables: Section,
    /// What runs before the function's own code.
    pub prologue: Section,
    /// Everything after the first label.
    pub code: Section,
    pub locals: FxHashMap<Value<'m>, Val>,
}

impl<'m> Generator<'m, '_> {
    pub(super) fn define_function(&mut self, function: Function<'m>) -> Result<()> {
        let Some(dominators) = Dominators::new(function) else { return Ok(()) };
        let declared = self.declared(function)?;
        let (head, parameters) = self.function_head(function, &declared)?;
        self.body.locals.extend(function.parameters().zip(parameters));
        let blocks = block_order(function, &dominators);
        let mut flow = Flow::new(&blocks, &dominators, declared.result, &mut self.writer);
        if let Some(debug) = &mut self.debug {
            debug.begin_function(&mut self.writer, &mut self.body.prologue, function, declared.id);
        }
        for (index, &block) in blocks.iter().enumerate() {
            if index > 0 {
                self.body.code.push(Op::Label, &[flow.label(block)]);
            }
            if let Some(debug) = &mut self.debug {
                debug.begin_block();
            }
            for instruction in block.instructions() {
                if self.debug.as_ref().is_some_and(|debug| debug.skips(instruction)) {
                    continue;
                }
                self.describe(instruction)
                    .and_then(|()| self.translate(instruction, block, &mut flow))
                    .map_err(|refusal| refusal.at(function.value(), Some(instruction)))?;
                self.writer.check_bound()?;
            }
        }
        let entry = flow.label(blocks[0]);
        flow.finish(&mut self.body.code);
        self.end_function(head, entry)
    }

    pub(super) fn end_function(&mut self, mut head: Section, entry: Id) -> Result<()> {
        head.push(Op::Label, &[entry]);
        self.body.code.push(Op::FunctionEnd, &[]);
        for section in [&mut head, &mut self.body.variables, &mut self.body.prologue, &mut self.body.code] {
            section.check()?;
            self.writer.definitions.append(section);
        }
        // Clearing costs the map's capacity, which one huge function must not leave to all the others.
        let used = self.body.locals.len();
        self.body.locals.clear();
        self.body.locals.shrink_to(4 * used + 256);
        Ok(())
    }

    pub(super) fn local_variable(&mut self, ty: Ty, initializer: Option<Val>) -> Val {
        let pointer = self.types.pointer(StorageClass::Function, ty);
        let (type_id, id) = (self.type_id(pointer), self.writer.id());
        let initializer = initializer.map(|initializer| initializer.id);
        self.body.variables.push_parts(
            Op::Variable,
            &[type_id, id, StorageClass::Function as u32],
            initializer.as_slice(),
        );
        Val { id, ty: pointer }
    }
}

/// The reachable blocks in their own order, except that each must come after its dominators.
fn block_order<'m>(function: Function<'m>, dominators: &Dominators<'m>) -> Vec<Block<'m>> {
    let (mut order, mut placed) = (Vec::new(), FxHashSet::default());
    let mut waiting: FxHashMap<Block<'m>, Vec<Block<'m>>> = FxHashMap::default();
    for block in function.blocks().filter(|&block| dominators.is_reachable(block)) {
        if let Some(dominator) = dominators.immediate_dominator(block).filter(|dominator| !placed.contains(dominator)) {
            waiting.entry(dominator).or_default().push(block);
            continue;
        }
        let mut next = order.len();
        order.push(block);
        while let Some(&block) = order.get(next) {
            placed.insert(block);
            order.extend(waiting.remove(&block).unwrap_or_default());
            next += 1;
        }
    }
    order
}
