//! A function's instructions and blocks, by number.
//!
//! A *point* is the number of an instruction in the function, and stands for the place just before it.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::llvm::{Function, Instruction, Opcode};

#[derive(Default)]
pub struct FlowBlock {
    pub points: Range<usize>,
    /// Only those that control can reach.
    pub predecessors: SmallVec<[usize; 2]>,
    pub successors: SmallVec<[usize; 2]>,
    /// Its place in reverse postorder: some path to it passes only lower ranks. `None` if control cannot reach it.
    pub rank: Option<usize>,
}

pub struct Flow<'m> {
    pub instructions: Vec<Instruction<'m>>,
    pub blocks: Vec<FlowBlock>,
    /// The block of each point.
    block_numbers: Vec<usize>,
    /// The first point that is not at a stack slot.
    pub first_code: usize,
}

impl<'m> Flow<'m> {
    pub fn new(function: Function<'m>) -> Self {
        let numbers: FxHashMap<_, _> = function.blocks().zip(0..).collect();
        let (mut instructions, mut blocks, mut block_numbers) = (Vec::new(), Vec::new(), Vec::new());
        for block in function.blocks() {
            let start = instructions.len();
            instructions.extend(block.instructions());
            block_numbers.resize(instructions.len(), blocks.len());
            let successors = block.successors().map(|successor| numbers[&successor]).collect();
            blocks.push(FlowBlock { points: start..instructions.len(), successors, ..FlowBlock::default() });
        }
        let first_code = instructions.iter().position(|first| first.opcode() != Opcode::Alloca).unwrap_or(0);
        let mut flow = Self { instructions, blocks, block_numbers, first_code };
        flow.rank_blocks();
        flow
    }

    fn rank_blocks(&mut self) {
        let mut is_entered = vec![false; self.blocks.len()];
        let (mut path, mut rank) = (vec![(0, 0)], self.blocks.len());
        while let Some((block, passed)) = path.pop() {
            is_entered[block] = true;
            let Some(&successor) = self.blocks[block].successors.get(passed) else {
                rank -= 1;
                self.blocks[block].rank = Some(rank);
                continue;
            };
            self.blocks[successor].predecessors.push(block);
            path.push((block, passed + 1));
            path.extend((!is_entered[successor]).then_some((successor, 0)));
        }
    }

    pub fn block_at(&self, point: usize) -> usize {
        self.block_numbers[point]
    }

    pub fn is_reachable(&self, point: usize) -> bool {
        self.blocks[self.block_at(point)].rank.is_some()
    }
}

/// How much more work the searches in one function may do. Their cost would otherwise be the product of its variables
/// and its blocks. Variables that come too late are still true, but get a plainer form.
pub struct Budget(usize);

impl Budget {
    pub fn for_size(instructions_and_records: usize) -> Self {
        Self(instructions_and_records.saturating_mul(32).saturating_add(1 << 18))
    }

    pub fn spend(&mut self, steps: usize) -> Option<()> {
        let left = self.0.checked_sub(steps);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }
}
