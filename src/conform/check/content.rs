//! The rules that belong to one kind of instruction.

use super::Checker;
use crate::conform::Rule;
use crate::conform::info::{Code, Field, Kind, Node, Operation};

const SHORTEST_BUILD_IDENTIFIER: usize = 32;

impl<'m> Checker<'m> {
    pub(super) fn content(&mut self, node: Node<'m>) {
        let fault = match node.kind {
            Kind::Operation => operation(node),
            Kind::Expression => stack_underflow(node).map(|message| (Rule::ExpressionStack, message)),
            Kind::Declare | Kind::Value => stray_fragment(node).map(|message| (Rule::FragmentBounds, message)),
            Kind::Line => ends_before_start(node).then(|| (Rule::LineRange, "it ends before it starts".into())),
            Kind::SourceContinued => (!self.follows_text(node))
                .then(|| (Rule::SourceContinued, "the instruction before it holds no source text of its set".into())),
            Kind::BuildIdentifier => node.text(Field::Identifier).filter(|text| !is_build_identifier(text)).map(|_| {
                let message = format!("its Identifier is not {SHORTEST_BUILD_IDENTIFIER} or more lowercase hex digits");
                (Rule::BuildIdentifier, message)
            }),
            _ => None,
        };
        if let Some((rule, message)) = fault {
            self.report(node, rule, message);
        }
    }

    fn follows_text(&self, node: Node<'m>) -> bool {
        let previous = node.instruction.index.checked_sub(1).and_then(|index| self.info.module.at(index));
        previous.and_then(|previous| self.info.decode(previous)).is_some_and(|previous| {
            previous.instruction.operands.first() == node.instruction.operands.first()
                && previous.word(Field::Text).is_some()
        })
    }
}

fn operation(node: Node<'_>) -> Option<(Rule, String)> {
    let number = node.number(Field::OpCode)?;
    let Some(code) = Code::numbered(number) else {
        return Some((Rule::KnownOperation, format!("no debug set has an operation {number}")));
    };
    let (operation, name) = (node.operation()?, code.name());
    let (found, counts) = (operation.operands.len(), operation.operand_counts());
    if !operation.is_in(node.set) {
        Some((Rule::KnownOperation, format!("{} has no operation {number} ({name})", node.set.name())))
    } else if !counts.contains(&found) {
        Some((Rule::OperationOperands, format!("{name} has {found} operands, and takes {}", counts.last()?)))
    } else {
        None
    }
}

fn stack_underflow(expression: Node<'_>) -> Option<String> {
    let mut depth = 1_u64;
    for operation in expression.operations()? {
        let (needs, leaves) = operation.stack_effect()?;
        let Some(rest) = depth.checked_sub(needs) else {
            return Some(format!("{} needs {needs} stack entries, and finds {depth}", operation.code.name()));
        };
        depth = rest.saturating_add(leaves);
    }
    None
}

fn stray_fragment(record: Node<'_>) -> Option<String> {
    let (offset, size) = record.child(Field::Expression)?.operations()?.iter().find_map(Operation::fragment)?;
    let whole = record.child(Field::LocalVariable)?.child(Field::Type)?.size()?;
    (offset.saturating_add(size) > whole)
        .then(|| format!("its fragment of {size} bits at bit {offset} is not inside the variable's {whole} bits"))
}

fn ends_before_start(line: Node<'_>) -> bool {
    let place = |row, column| line.number(row).zip(line.number(column));
    place(Field::LineEnd, Field::ColumnEnd)
        .zip(place(Field::Line, Field::Column))
        .is_some_and(|(end, start)| end < start)
}

fn is_build_identifier(text: &str) -> bool {
    text.len() >= SHORTEST_BUILD_IDENTIFIER && text.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
}
