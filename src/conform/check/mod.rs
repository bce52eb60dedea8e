//! Checks a module against the rules of form.

mod content;
mod dominance;
mod operands;
mod placement;

use rspirv::spirv::Op;
use rustc_hash::FxHashMap;

use super::info::{Info, Kind, Marks, Node, Position};
use super::module::{Id, Instruction};
use super::{Module, Rule};

/// From this version on, non-semantic sets need no extension.
const VERSION_1_6: u32 = 0x0001_0600;

/// One place where a module breaks a rule.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Violation {
    /// The rule that is broken.
    pub rule: Rule,
    /// The instruction's name and result, such as `DebugValue %41`.
    pub instruction: String,
    /// The source file and line that the instruction describes, or else that of an instruction that uses it.
    /// The file's name is as the module has it.
    pub source: Option<(String, u64)>,
    /// What is wrong.
    pub message: String,
}

/// Finds every violation in a module's debug info, in the order of its instructions.
pub fn check(module: &Module) -> Vec<Violation> {
    let info = Info::new(module);
    let mut checker = Checker { info: &info, faults: Vec::new() };
    checker.imports();
    for instruction in module.instructions() {
        checker.instruction(instruction);
    }
    checker.placement();
    checker.violations()
}

struct Checker<'m> {
    info: &'m Info<'m>,
    faults: Vec<(Instruction<'m>, Rule, String)>,
}

impl<'m> Checker<'m> {
    fn report(&mut self, node: Node<'m>, rule: Rule, message: impl Into<String>) {
        self.faults.push((node.instruction, rule, message.into()));
    }

    fn imports(&mut self) {
        let module = self.info.module;
        let extension = "SPV_KHR_non_semantic_info";
        if module.version() >= VERSION_1_6 || module.all(Op::Extension).any(|declared| declared.text(0) == extension) {
            return;
        }
        for import in module.all(Op::ExtInstImport) {
            let set = import.result.and_then(|id| self.info.set_imported_by(id));
            if let Some(set) = set.filter(|set| set.is_non_semantic()) {
                let message = format!("before SPIR-V 1.6, {} needs the extension {extension}", set.name());
                self.faults.push((import, Rule::ExtensionDeclared, message));
            }
        }
    }

    fn instruction(&mut self, instruction: Instruction<'m>) {
        let Some((import, number, _)) = instruction.extended() else { return };
        let Some(set) = self.info.set_imported_by(import) else { return };
        let Some(node) = self.info.decode(instruction) else {
            let message = format!("{} has no instruction {number}", set.name());
            return self.faults.push((instruction, Rule::KnownInstruction, message));
        };
        if instruction.result_type.and_then(|ty| self.info.module.opcode_of(ty)) != Some(Op::TypeVoid) {
            self.report(node, Rule::VoidResult, "its result type is not OpTypeVoid");
        }
        self.operands(node);
        self.content(node);
    }

    /// The name and result of an instruction.
    fn describe(&self, instruction: Instruction<'m>) -> String {
        let name = self.info.decode(instruction).map_or_else(|| instruction.name(), |node| node.kind.to_string());
        format!("{name} %{}", instruction.result.unwrap_or(0))
    }

    fn violations(mut self) -> Vec<Violation> {
        let mut faults = std::mem::take(&mut self.faults);
        faults.sort_by_key(|(instruction, ..)| instruction.index);
        let positions = if faults.is_empty() { FxHashMap::default() } else { self.positions() };
        let violation = |(instruction, rule, message): (Instruction<'m>, _, _)| {
            let position = instruction.result.and_then(|id| positions.get(&id));
            let source = position.and_then(|position| Some((position.file(self.info)?, position.line)));
            Violation { rule, instruction: self.describe(instruction), source, message }
        };
        faults.into_iter().map(violation).collect()
    }

    /// A source position for each debug instruction: its own, or else that of a user.
    fn positions(&self) -> FxHashMap<Id, Position> {
        let (mut positions, mut marks) = (FxHashMap::default(), Marks::default());
        for instruction in self.info.module.instructions() {
            marks.pass(self.info, instruction);
            if let Some(node) = self.info.decode(instruction) {
                let in_force = marks.position().filter(|_| node.kind.belongs_in_block());
                let own = Position::of(node).filter(|position| position.line != 0);
                let subject = || node.words.first().and_then(|&id| Position::of(self.info.node(id)?));
                let borrowed = || (node.kind.is_record() || node.kind == Kind::Scope).then(subject)?;
                positions.extend(own.or(in_force).or_else(borrowed).map(|position| (node.id, position)));
            }
        }
        for node in self.info.module.instructions().rev().filter_map(|instruction| self.info.decode(instruction)) {
            let Some(&position) = positions.get(&node.id) else { continue };
            for (.., id) in node.operands().filter(|&(_, operand, _)| !node.is_literal(operand)) {
                positions.entry(id).or_insert(position);
            }
        }
        positions
    }
}
