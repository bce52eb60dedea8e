//! The rules on how many operands an instruction has, and on what each names.

use rspirv::spirv::{Op, SourceLanguage, StorageClass};

use super::Checker;
use crate::conform::Rule;
use crate::conform::info::{Expects, Field, Kind, Node, Operand, Quantity, Set, Table, Target};
use crate::conform::module::Instruction;

impl<'m> Checker<'m> {
    pub(super) fn operands(&mut self, node: Node<'m>) {
        // With an operand too many or too few, the others are not where they are looked for.
        if let Some(expected) = miscount(node) {
            let message = format!("it has {} operands, and takes {expected}", node.words.len());
            return self.report(node, Rule::OperandCount, message);
        }
        for (field, operand, word) in node.operands() {
            if !node.is_literal(operand) {
                self.reference(node, field, operand, word);
            }
            if let (Expects::Number(table), Some(number)) = (operand.expects, node.number_in(operand, word))
                && !is_listed(table, number, node.set)
            {
                let (rule, shown) = match table {
                    Table::Flags => (Rule::KnownFlags, format!("{number:#x}")),
                    _ => (Rule::KnownEnumerant, number.to_string()),
                };
                self.report(node, rule, format!("its {field:?} is {shown}, which {} does not define", node.set.name()));
            }
        }
    }

    fn reference(&mut self, node: Node<'m>, field: Field, operand: Operand, id: u32) {
        let Some(named) = self.info.module.definition(id) else {
            return self.report(node, Rule::DefinedId, format!("its {field:?} is %{id}, which nothing defines"));
        };
        if named.index >= node.instruction.index && !may_refer_forward(node, field) {
            let message = format!("its {field:?} is {}, which is defined later", self.describe(named));
            self.report(node, Rule::ForwardReference, message);
        }
        let is_none = self.info.decode(named).is_some_and(|named| named.kind == Kind::InfoNone);
        // An instruction of an unknown extension may be anything.
        if named.opcode.is_none() || (is_none && may_be_unknown(node.kind)) {
            return;
        }
        let (rule, wanted) = match operand.expects {
            Expects::Number(_) if self.is_number(node, field, named) => return,
            Expects::Number(_) => (Rule::NumberOperand, "a 32-bit integer constant".into()),
            Expects::Id(targets, _) if targets.iter().any(|&target| self.is(named, target)) => return,
            Expects::Id(targets, rule) => (rule, targets.iter().map(wording).collect::<Vec<_>>().join(" or ")),
        };
        self.report(node, rule, format!("its {field:?} is {}, and must be {wanted}", self.describe(named)));
    }

    fn constant_width(&self, named: Instruction<'m>) -> Option<u32> {
        self.info.module.integer_width(named.result?).filter(|_| self.is(named, Target::Constant))
    }

    fn is_number(&self, node: Node<'m>, field: Field, named: Instruction<'m>) -> bool {
        // The draft gives some of its operations operands of 8, 16 and 64 bits.
        let is_sized = || matches!(node.number(Field::OpCode), Some(11..=19 | 24 | 38 | 45 | 146..=163));
        self.constant_width(named).is_some_and(|width| width == 32 || (field == Field::Operands && is_sized()))
    }

    fn is(&self, named: Instruction<'m>, target: Target) -> bool {
        let kind = self.info.decode(named).map(|node| node.kind);
        let Some(opcode) = named.opcode else { return false };
        match target {
            Target::Debug(wanted) => kind == Some(wanted),
            Target::AnyDebug => kind.is_some(),
            Target::Type => kind.is_some_and(Kind::is_type),
            Target::Scope => kind.is_some_and(Kind::is_scope),
            Target::String => opcode == Op::String,
            Target::Void => opcode == Op::TypeVoid,
            Target::Function => opcode == Op::Function,
            Target::Variable => matches!(opcode, Op::Variable | Op::UntypedVariableKHR),
            Target::Parameter => opcode == Op::FunctionParameter,
            Target::Constant => opcode.is_constant(),
            Target::Integer => matches!(self.constant_width(named), Some(32 | 64)),
            Target::Value => kind.is_none() && named.result_type.is_some(),
        }
    }
}

/// How many operands the instruction takes, if it has another number.
fn miscount(node: Node<'_>) -> Option<String> {
    let count = |quantity| node.layout().filter(|(_, operand)| operand.quantity == quantity).count();
    let (required, optional, group) = (count(Quantity::One), count(Quantity::Optional), count(Quantity::Repeated));
    // An array has one dimension at least.
    let required = required + usize::from(node.kind == Kind::TypeArray);
    let extra = node.words.len().checked_sub(required);
    match (optional, group) {
        _ if extra.is_some_and(|extra| extra <= optional || extra.is_multiple_of(group)) => None,
        (0, 0) => Some(required.to_string()),
        (_, 0) => Some(format!("{required} to {}", required + optional)),
        (_, 1) => Some(format!("at least {required}")),
        _ => Some(format!("{required} and then pairs")),
    }
}

fn may_refer_forward(node: Node<'_>, field: Field) -> bool {
    node.instruction.opcode == Some(Op::ExtInstWithForwardRefsKHR)
        || (node.set == Set::OpenCl100 && matches!(field, Field::Members | Field::Function))
}

/// Whether DebugInfoNone may stand for its operands.
fn may_be_unknown(kind: Kind) -> bool {
    !kind.is_record() && !matches!(kind, Kind::Operation | Kind::Expression | Kind::FunctionDefinition)
}

fn is_listed(table: Table, number: u64, set: Set) -> bool {
    let is_draft = set == Set::NonSemantic200;
    let word = u32::try_from(number).ok();
    match table {
        Table::Any => true,
        Table::UpTo(last) => number <= last,
        Table::Encoding => number <= 7 + u64::from(is_draft),
        Table::Flags => number >> (17 + u32::from(set.is_non_semantic()) + u32::from(is_draft)) == 0,
        Table::Language => {
            word.and_then(SourceLanguage::from_u32).is_some() || (is_draft && (200..=219).contains(&number))
        }
        Table::StorageClass => word.and_then(StorageClass::from_u32).is_some(),
    }
}

fn wording(target: &Target) -> String {
    match target {
        Target::Debug(kind) => return format!("a {kind}"),
        Target::AnyDebug => "a debug instruction",
        Target::Type => "a debug type",
        Target::Scope => "a lexical scope",
        Target::String => "an OpString",
        Target::Void => "OpTypeVoid",
        Target::Function => "an OpFunction",
        Target::Variable => "an OpVariable",
        Target::Parameter => "an OpFunctionParameter",
        Target::Constant => "a constant",
        Target::Integer => "an integer constant of 32 or 64 bits",
        Target::Value => "a value of the program",
    }
    .into()
}
