//! The body of a function: its blocks in order, its variables, and its debug records.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use super::control::Flow;
use crate::llvm::{Block, Dominators, Function, Opcode};
use crate::sanitize::Located;
use crate::spirv::Result;
use crate::spirv::debug::Emitter;
use crate::survey;

impl<'m> Lowering<'m, '_, '_> {
    pub fn define_function(
        &mut self,
        function: Function<'m>,
        dominators: &Dominators<'m>,
        debug: &mut Option<Emitter<'m, '_>>,
        located: &Located<'m>,
    ) -> Result<()> {
        self.symbols.globals.in_records.extend(&located.globals);
        let head = self.declared(function)?;
        self.build.pool.in_vector_compute = self.survey.is_vector_compute && survey::is_vector_compute(function);
        let declared = &head.body().declared;
        // Readers merge functions by their names.
        let name = [function.name(), if head.inner.is_some() { b".inner" } else { b"" }].concat();
        let (section, parameters) = self.function_head(function, declared, &name)?;
        let blocks = block_order(function, dominators);
        // Without optimization, Intel's CPU driver runs only one work-item of a kernel that returns in two places.
        let mut returns =
            blocks.iter().filter(|block| block.terminator().is_some_and(|end| end.opcode() == Opcode::Return));
        let shares_end = function.is_kernel() && (returns.nth(1).is_some() || self.survey.trapping.contains(&function));
        self.frame.end = shares_end.then(|| self.build.writer.id());
        self.frame.exit = parameters.last().copied().filter(|_| head.body().takes_exit);
        (self.frame.head, self.frame.parameters) = (Some(head.clone()), parameters.clone());
        let mut flow = Flow::new(&blocks, dominators, self.build.writer);
        self.build.sink.label = flow.label(blocks[0]);
        for (source, passed) in function.parameters().zip(parameters) {
            let value = self.receive(function, source, passed)?;
            self.frame.locals.insert(source, value);
        }
        if let Some(debug) = debug {
            debug.begin_function(self.build.writer, &mut self.frame.prologue.code, function, declared.id);
        }
        for (index, &block) in blocks.iter().enumerate() {
            if index > 0 {
                self.build.begin_block(flow.label(block));
            }
            let (mut label, mut records) = (None, located.from(block));
            for instruction in block.instructions() {
                // An instruction may begin a block of its own.
                if let Some(debug) =
                    debug.as_mut().filter(|_| label.replace(self.build.sink.label) != Some(self.build.sink.label))
                {
                    debug.begin_block();
                }
                debug
                    .as_mut()
                    .map_or(Ok(()), |debug| self.describe(debug, instruction, &mut records))
                    .and_then(|()| self.translate(instruction, block, &mut flow))
                    .map_err(|refusal| refusal.at(function.value(), Some(instruction)))?;
                self.build.writer.check_bound()?;
            }
        }
        if let Some(end) = self.frame.end {
            self.build.begin_block(end);
            self.build.return_with(None);
        }
        let entry = flow.label(blocks[0]);
        flow.finish(&mut self.build.sink.code);
        self.build.end_function(section, entry, &mut self.frame.prologue.code);
        if head.inner.is_some() && (head.is_open || function.is_kernel()) {
            self.define_wrapper(function, (head.outer.declared.id, function.name()), head.body())?;
        }
        Ok(())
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
