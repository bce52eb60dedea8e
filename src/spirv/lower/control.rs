//! Control flow: branches, phis and loop hints.

use std::ops::Range;

use rspirv::spirv::{LoopControl, Op};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::Lowering;
use crate::grammar;
use crate::llvm::{Block, Dominators, Instruction, Node, Opcode, Value};
use crate::spirv::build::Val;
use crate::spirv::build::types::Form;
use crate::spirv::section::Section;
use crate::spirv::writer::{Id, Writer, literal};
use crate::spirv::{Refusal, Result};

/// SPIR-V's limit.
const MAX_CASES: usize = 16383;

/// One incoming value of a phi. It may need a cast, and so is made at the end of its block and patched in later.
struct Edge<'m> {
    phi: Instruction<'m>,
    value: Value<'m>,
    /// The block that it comes from.
    from: Option<Id>,
    id: Id,
    position: usize,
}

struct BlockInfo {
    label: Id,
    /// The edges that leave it.
    edges: SmallVec<[usize; 4]>,
    /// The operands of `OpLoopMerge`, if it heads a loop with a hint.
    merge: SmallVec<[u32; 4]>,
}

/// The control flow of one function.
pub struct Flow<'m> {
    blocks: FxHashMap<Block<'m>, BlockInfo>,
    edges: Vec<Edge<'m>>,
    phis: FxHashMap<Instruction<'m>, Range<usize>>,
    /// Merge blocks that exist only because `OpLoopMerge` must name one.
    spare_labels: Vec<Id>,
    /// Blocks that join a switch's several edges to one block with phis. Older readers do not repeat a phi's entry for
    /// each edge, and Intel's GPU compiler then crashes.
    junctions: FxHashMap<(Block<'m>, Block<'m>), Id>,
}

impl<'m> Flow<'m> {
    pub fn new(order: &[Block<'m>], dominators: &Dominators<'m>, writer: &mut Writer<'_>) -> Self {
        let info = |&block| (block, BlockInfo { label: writer.id(), edges: SmallVec::new(), merge: SmallVec::new() });
        let blocks = order.iter().map(info).collect();
        let (phis, junctions) = Default::default();
        let mut flow = Self { blocks, edges: Vec::new(), phis, spare_labels: Vec::new(), junctions };
        order.iter().for_each(|&block| flow.add_junctions(block, writer));
        let mut merges = FxHashSet::default();
        for &block in order {
            block.phis().for_each(|phi| flow.add_edges(phi, block));
            if let Some(hints) = block.loop_hints() {
                flow.add_loop(block, hints, dominators, &mut merges, writer);
            }
        }
        flow
    }

    pub fn label(&self, block: Block<'m>) -> Id {
        self.blocks[&block].label
    }

    fn add_junctions(&mut self, block: Block<'m>, writer: &mut Writer<'_>) {
        if block.terminator().is_some_and(|end| end.opcode() == Opcode::Switch) {
            let mut seen = FxHashSet::default();
            for target in block.successors().filter(|&target| target.phis().next().is_some() && !seen.insert(target)) {
                self.junctions.entry((block, target)).or_insert_with(|| writer.id());
            }
        }
    }

    fn add_edges(&mut self, phi: Instruction<'m>, block: Block<'m>) {
        let start = self.edges.len();
        for (value, from) in phi.incoming() {
            // LLVM lists a predecessor once for each of its edges, and SPIR-V only once.
            let Some(info) =
                self.blocks.get_mut(&from).filter(|info| info.edges.last().is_none_or(|&last| last < start))
            else {
                continue;
            };
            info.edges.push(self.edges.len());
            let from = self.junctions.get(&(from, block)).copied();
            self.edges.push(Edge { phi, value, from, id: 0, position: 0 });
        }
        self.phis.insert(phi, start..self.edges.len());
    }

    fn add_loop(
        &mut self,
        latch: Block<'m>,
        hints: Node<'m>,
        dominators: &Dominators<'m>,
        merges: &mut FxHashSet<Block<'m>>,
        writer: &mut Writer<'_>,
    ) {
        let ends_in_branch = |block: &Block<'m>| block.terminator().is_some_and(|end| end.opcode() == Opcode::Br);
        let Some(header) =
            latch.successors().find(|&header| dominators.dominates(header, latch)).filter(ends_in_branch)
        else {
            return;
        };
        if !self.blocks[&header].merge.is_empty() {
            return;
        }
        let Some(control) = loop_control(hints, writer) else { return };
        let mut exits =
            latch.successors().chain(header.successors()).filter(|&exit| !dominators.dominates(exit, latch));
        let merge = exits.find(|&exit| merges.insert(exit)).map(|exit| self.label(exit)).unwrap_or_else(|| {
            self.spare_labels.push(writer.id());
            writer.bound() - 1
        });
        let operands = [merge, self.label(latch)].into_iter().chain(control).collect();
        self.blocks.entry(header).and_modify(|info| info.merge = operands);
    }

    pub fn finish(self, code: &mut Section) {
        for edge in self.edges {
            code.patch(edge.position, edge.id);
            code.patch(edge.position + 1, edge.from.unwrap_or(0));
        }
        for label in self.spare_labels {
            code.push(Op::Label, &[label]);
            code.push(Op::Unreachable, &[]);
        }
    }
}

fn loop_control(hints: Node<'_>, writer: &mut Writer<'_>) -> Option<SmallVec<[u32; 3]>> {
    let number = |name: &[u8]| {
        let hint = hints.children().find(|hint| hint.operand(0).is_some_and(|own| own.bytes() == name))?;
        Some(hint.operand(1).and_then(Node::integer).and_then(|count| u32::try_from(count).ok()))
    };
    let dependency: Option<SmallVec<[u32; 3]>> =
        match (number(b"llvm.loop.ivdep.enable"), number(b"llvm.loop.ivdep.safelen")) {
            (_, Some(Some(length))) => Some(smallvec![LoopControl::DEPENDENCY_LENGTH.bits(), length]),
            (Some(_), _) => Some(smallvec![LoopControl::DEPENDENCY_INFINITE.bits()]),
            _ => None,
        };
    // The operands follow the mask in the order of their bits.
    let controls = [dependency.filter(|_| writer.try_hint(grammar::LOOP_DEPENDENCY)), unroll_control(hints, writer)];
    controls.into_iter().flatten().reduce(|mut all, next| {
        all[0] |= next[0];
        all.extend_from_slice(&next[1..]);
        all
    })
}

fn unroll_control(hints: Node<'_>, writer: &mut Writer<'_>) -> Option<SmallVec<[u32; 3]>> {
    hints.operands().flatten().find_map(|hint| {
        let count = hint.operand(1).and_then(Node::integer).and_then(|count| u32::try_from(count).ok());
        match (hint.operand(0)?.bytes(), count) {
            (b"llvm.loop.unroll.disable", _) | (b"llvm.loop.unroll.count", Some(1)) => {
                Some(smallvec![LoopControl::DONT_UNROLL.bits()])
            }
            (b"llvm.loop.unroll.enable" | b"llvm.loop.unroll.full", _) => Some(smallvec![LoopControl::UNROLL.bits()]),
            (b"llvm.loop.unroll.count", Some(count)) if writer.try_hint(grammar::UNROLL_COUNT) => {
                Some(smallvec![LoopControl::PARTIAL_COUNT.bits(), count])
            }
            (b"llvm.loop.unroll.count", Some(_)) => Some(smallvec![LoopControl::UNROLL.bits()]),
            _ => None,
        }
    })
}

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn phi(&mut self, phi: Instruction<'m>, flow: &mut Flow<'m>) -> Result<()> {
        let result = self.phi_value(phi, None)?;
        let edges = &mut flow.edges[flow.phis[&phi].clone()];
        let first = self.build.sink.code.len() + 3;
        let mut operands = SmallVec::<[u32; 8]>::new();
        for edge in edges {
            edge.position = first + operands.len();
            operands.extend([0, 0]);
        }
        let type_id = self.build.value_type_id(result.ty);
        self.build.sink.code.push_parts(Op::Phi, &[type_id, result.id], &operands);
        Ok(())
    }

    /// A phi's id and type. A pointer takes the pointee of the first value that reaches it.
    fn phi_value(&mut self, phi: Instruction<'m>, first: Option<Value<'m>>) -> Result<Val> {
        if let Some(&known) = self.frame.locals.get(&phi.value()) {
            return Ok(known);
        }
        let suggested = first.and_then(|value| self.frame.locals.get(&value)).map(|value| value.ty);
        let ty = suggested.map_or_else(|| self.type_of(phi.value()), Ok)?;
        let result = Val { id: self.build.writer.id(), ty };
        self.frame.locals.insert(phi.value(), result);
        Ok(result)
    }

    pub(super) fn terminator(&mut self, end: Instruction<'m>, block: Block<'m>, flow: &mut Flow<'m>) -> Result<()> {
        let info = &flow.blocks[&block];
        for &index in &info.edges {
            let edge = &mut flow.edges[index];
            let ty = self.phi_value(edge.phi, Some(edge.value))?.ty;
            edge.id = self.operand_as(edge.value, ty)?.id;
            edge.from = edge.from.or(Some(self.build.sink.label));
        }
        let targets: SmallVec<[Id; 2]> = block.successors().map(|successor| flow.label(successor)).collect();
        match end.opcode() {
            Opcode::Return => {
                let ty = self
                    .frame
                    .head
                    .as_ref()
                    .map(|head| head.body().stored_result.unwrap_or(head.body().declared.result));
                let result =
                    end.operands().next().zip(ty).map(|(result, ty)| self.operand_as(result, ty)).transpose()?;
                self.leave(result);
            }
            Opcode::Br => {
                let condition = end
                    .condition()
                    .filter(|_| targets[0] != targets[1])
                    .map(|value| self.operand(value))
                    .transpose()?;
                if !info.merge.is_empty() && info.label == self.build.sink.label {
                    self.build.push(Op::LoopMerge, &info.merge);
                }
                match condition {
                    Some(condition) => {
                        self.build.sink.code.push_parts(Op::BranchConditional, &[condition.id], &targets)
                    }
                    None => self.build.push(Op::Branch, &targets[..1]),
                }
            }
            Opcode::Switch => {
                let junction = |(next, &label)| flow.junctions.get(&(block, next)).copied().unwrap_or(label);
                self.switch(end, &block.successors().zip(&targets).map(junction).collect::<Vec<_>>())?;
                for (next, label) in block.successors().zip(targets) {
                    if let Some(junction) = flow.junctions.remove(&(block, next)) {
                        self.build.push(Op::Label, &[junction]);
                        self.build.push(Op::Branch, &[label]);
                    }
                }
            }
            _ => self.build.push(Op::Unreachable, &[]),
        }
        Ok(())
    }

    fn switch(&mut self, switch: Instruction<'m>, targets: &[Id]) -> Result<()> {
        if switch.cases().count() > MAX_CASES {
            return Err(Refusal::limit(format!("a switch has more than {MAX_CASES} cases")));
        }
        let mut selector = self.operand(switch.operand(0))?;
        let mut values: Vec<_> = switch.cases().map(|case| case.word(0).unwrap_or(0)).collect();
        // `OpSwitch` takes neither form, so it switches on the number of the case.
        if matches!(self.build.types.form(selector.ty), Form::Bool | Form::Wide) {
            let mut number = self.build.word(0);
            for ((case, value), index) in switch.cases().zip(&mut values).zip(1..) {
                let (case, candidate) = (self.operand(case)?, self.build.word(index));
                let matches = self.build.compare(Op::IEqual, selector, case);
                number = self.build.select(matches, candidate, number);
                *value = index.into();
            }
            selector = number;
        }
        let words = if self.build.types.bits(selector.ty) > 32 { 2 } else { 1 };
        let case = |(value, &target): (u64, &Id)| literal(value).into_iter().take(words).chain([target]);
        let cases: Vec<_> = values.into_iter().zip(&targets[1..]).flat_map(case).collect();
        self.build.sink.code.push_parts(Op::Switch, &[selector.id, targets[0]], &cases);
        Ok(())
    }
}
