//! The body of a function: its blocks in order, its variables, and its debug records.

use rspirv::spirv::Op;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use super::control::Flow;
use crate::llvm::{Block, Dominators, Function};
use crate::spirv::Result;
use crate::spirv::debug::Emitter;

impl<'m> Lowering<'m, '_, '_> {
    pub fn define_function(&mut self, function: Function<'m>, debug: &mut Option<Emitter<'m, '_>>) -> Result<()> {
        let Some(dominators) = Dominators::new(function) else { return Ok(()) };
        let declared = self.declared(function)?;
        let (head, parameters) = self.function_head(function, &declared)?;
        self.frame.locals.extend(function.parameters().zip(parameters));
        let blocks = block_order(function, &dominators);
        let mut flow = Flow::new(&blocks, &dominators, declared.result, self.build.writer);
        if let Some(debug) = debug {
            debug.begin_function(self.build.writer, &mut self.frame.prologue.code, function, declared.id);
        }
        for (index, &block) in blocks.iter().enumerate() {
            if index > 0 {
                self.build.push(Op::Label, &[flow.label(block)]);
            }
            if let Some(debug) = debug {
                debug.begin_block();
            }
            for instruction in block.instructions() {
                if debug.as_ref().is_some_and(|debug| debug.skips(instruction)) {
                    continue;
                }
                debug
                    .as_mut()
                    .map_or(Ok(()), |debug| debug.describe(self, instruction))
                    .and_then(|()| self.translate(instruction, block, &mut flow))
                    .map_err(|refusal| refusal.at(function.value(), Some(instruction)))?;
                self.build.writer.check_bound()?;
            }
        }
        let entry = flow.label(blocks[0]);
        flow.finish(&mut self.build.sink.code);
        self.build.end_function(head, entry, &mut self.frame.prologue.code)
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
