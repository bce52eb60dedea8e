//! The rules on where a debug instruction stands.

use std::cell::LazyCell;

use rspirv::spirv::Op;
use rustc_hash::FxHashSet;

use super::Checker;
use super::dominance::Dominance;
use crate::conform::Rule;
use crate::conform::info::{Field, Kind, Node};
use crate::conform::module::{Id, Instruction};

/// A block's instructions, from its label on.
type Block<'a, 'm> = &'a [Instruction<'m>];

impl<'m> Checker<'m> {
    pub(super) fn placement(&mut self) {
        let info = self.info;
        let first_function = info.module.all(Op::Function).next().map_or(usize::MAX, |function| function.index);
        let (mut function, mut defined, mut in_block) = (Vec::new(), FxHashSet::default(), false);
        for instruction in info.module.instructions() {
            if instruction.opcode == Some(Op::Function) || !function.is_empty() {
                function.push(instruction);
            }
            match (instruction.opcode, info.decode(instruction)) {
                (_, Some(node)) if node.kind.belongs_in_block() && !in_block => {
                    self.report(node, Rule::InsideBlock, "it stands outside every block");
                }
                (_, Some(node)) if !node.kind.belongs_in_block() && instruction.index > first_function => {
                    self.report(node, Rule::OutsideFunctions, "it must come before the first function");
                }
                (Some(Op::FunctionEnd), _) => {
                    self.function(&std::mem::take(&mut function), first_function, &mut defined)
                }
                (opcode, _) => in_block = opcode == Some(Op::Label) || (in_block && !instruction.ends_block()),
            }
        }
        for entry in info.all(Kind::EntryPoint) {
            if entry.child(Field::Function).is_some_and(|function| !defined.contains(&function.id)) {
                self.report(entry, Rule::EntryPointDefined, "no DebugFunctionDefinition names its function");
            }
        }
    }

    fn nodes<'a>(&self, block: Block<'a, 'm>) -> impl Iterator<Item = Node<'m>> + use<'a, 'm> {
        let info = self.info;
        block.iter().filter_map(|&instruction| info.decode(instruction))
    }

    /// `defined` holds the DebugFunctions that have a definition so far.
    fn function(&mut self, function: &[Instruction<'m>], first_function: usize, defined: &mut FxHashSet<Id>) {
        let Some(header) = function.first() else { return };
        let blocks: Vec<_> = function.chunk_by(|_, next| next.opcode != Some(Op::Label)).skip(1).collect();
        let dominance = LazyCell::new({
            let successors: Vec<_> = blocks.iter().map(|block| self.successors(block, &blocks)).collect();
            move || Dominance::new(&successors)
        });
        let mut definitions = 0;
        for (number, block) in blocks.iter().enumerate() {
            self.block(block);
            for node in self.nodes(block) {
                if node.kind == Kind::FunctionDefinition {
                    definitions += 1;
                    let faults = [
                        (number != 0, "it is not in the entry block"),
                        (definitions > 1, "its OpFunction has one already"),
                        (node.word(Field::Definition) != header.result, "it names another OpFunction than its own"),
                        (
                            node.word(Field::Function).is_some_and(|id| !defined.insert(id)),
                            "its DebugFunction has one already",
                        ),
                    ];
                    if let Some((_, message)) = faults.into_iter().find(|&(is_fault, _)| is_fault) {
                        self.report(node, Rule::FunctionDefinition, message);
                    }
                }
                let operand = node.word(Field::Value).or(node.word(Field::Variable)).filter(|_| node.kind.is_record());
                let Some(value) = operand.and_then(|id| self.info.module.definition(id)) else { continue };
                // A later definition is reported as a forward reference.
                let is_local = (first_function..node.instruction.index).contains(&value.index);
                let dominates = || match block_of(value, &blocks) {
                    Some(home) => home == number || dominance.dominates(home, number),
                    None => value.index >= header.index || value.opcode == Some(Op::Function),
                };
                if is_local && !dominates() {
                    let message = format!("{} is not defined on every path to it", self.describe(value));
                    self.report(node, Rule::ValueDominates, message);
                }
            }
        }
    }

    fn block(&mut self, block: Block<'_, 'm>) {
        let last = |opcodes: &[Op]| block.iter().rfind(|other| other.opcode.is_some_and(|op| opcodes.contains(&op)));
        let opening = last(&[Op::Phi, Op::Variable, Op::UntypedVariableKHR]);
        let merge = last(&[Op::LoopMerge, Op::SelectionMerge]);
        for node in self.nodes(block) {
            let index = node.instruction.index;
            if let Some(&opening) = opening.filter(|opening| index < opening.index && node.set.is_non_semantic()) {
                self.report(node, Rule::AfterPhis, format!("it comes before {}", self.describe(opening)));
            }
            if let Some(merge) = merge.filter(|merge| index > merge.index) {
                self.report(node, Rule::BeforeMerge, format!("it comes between {} and its branch", merge.name()));
            }
        }
    }

    fn successors(&self, block: Block<'_, 'm>, blocks: &[Block<'_, 'm>]) -> Vec<usize> {
        let module = self.info.module;
        let Some(&exit) = block.iter().find(|instruction| instruction.ends_block()) else { return Vec::new() };
        let labels = match (exit.opcode, exit.operands) {
            (Some(Op::Branch), &[target]) => vec![target],
            (Some(Op::BranchConditional), &[_, yes, no, ..]) => vec![yes, no],
            (Some(Op::Switch), &[_, default, ..]) => {
                module.switch_cases(exit).map(|(_, label)| label).chain([default]).collect()
            }
            _ => Vec::new(),
        };
        labels.into_iter().filter_map(|label| block_of(module.definition(label)?, blocks)).collect()
    }
}

/// The number of the block that holds an instruction, or of the last one before it.
fn block_of(instruction: Instruction<'_>, blocks: &[Block<'_, '_>]) -> Option<usize> {
    blocks.partition_point(|block| block[0].index <= instruction.index).checked_sub(1)
}
