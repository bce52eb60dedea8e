//! `DebugExpression` and `DebugOperation`.

use rspirv::spirv::NonsemanticShaderDebuginfo100Op as Debug;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Emitter;
use crate::expr::{BinaryOp, Expression, Operation, UnaryOp};
use crate::llvm::Node;
use crate::spirv::writer::{Id, Writer};

const FRAGMENT: u32 = 9;

#[derive(Default)]
pub struct Expressions<'m> {
    by_node: FxHashMap<Node<'m>, Id>,
    operations: FxHashMap<SmallVec<[u32; 3]>, Id>,
}

/// The code of each operation that the sanitizer writes. Those from 10 up belong to the .200 set.
fn code_of(operation: Operation) -> Option<u32> {
    Some(match operation {
        Operation::Deref => 0,
        Operation::Binary(BinaryOp::Add) => 1,
        Operation::Binary(BinaryOp::Subtract) => 2,
        Operation::PlusUnsigned(_) => 3,
        Operation::StackValue => 7,
        Operation::Unsigned(_) => 8,
        Operation::Convert { .. } => 10,
        Operation::Binary(BinaryOp::And) => 27,
        Operation::Binary(BinaryOp::Divide) => 28,
        Operation::Binary(BinaryOp::Multiply) => 30,
        Operation::Unary(UnaryOp::Not) => 32,
        Operation::Binary(BinaryOp::Or) => 33,
        Operation::Binary(BinaryOp::ShiftLeft) => 34,
        Operation::Binary(BinaryOp::ShiftRight) => 35,
        Operation::Binary(BinaryOp::ShiftRightSigned) => 36,
        Operation::Binary(BinaryOp::Xor) => 37,
        _ => return None,
    })
}

impl<'m> Emitter<'m, '_> {
    pub(super) fn expression(&mut self, writer: &mut Writer<'_>, node: Node<'m>) -> Id {
        if let Some(&id) = self.expressions.by_node.get(&node) {
            return id;
        }
        let expression = Expression::parse(node.elements());
        let operations = expression.operations.iter().map(|&operation| (code_of(operation), operation.encode().1));
        let fragment = expression.fragment.map(|fragment| (Some(FRAGMENT), [fragment.offset, fragment.bits].into()));
        let ids: Vec<_> =
            operations.chain(fragment).map(|(code, arguments)| self.operation(writer, code, &arguments)).collect();
        let id = self.write(writer, None, Debug::DebugExpression, &ids);
        self.expressions.by_node.insert(node, id);
        id
    }

    fn operation(&mut self, writer: &mut Writer<'_>, code: Option<u32>, arguments: &[u64]) -> Id {
        let words = [code].into_iter().chain(arguments.iter().map(|&argument| argument.try_into().ok()));
        let words: SmallVec<_> = words.collect::<Option<_>>().expect("the sanitizer leaves only what the set can say");
        if let Some(&id) = self.expressions.operations.get(&words) {
            return id;
        }
        let operands: SmallVec<[u32; 3]> = words.iter().map(|&word| self.number_word(writer, word)).collect();
        let id = self.write(writer, None, Debug::DebugOperation, &operands);
        self.expressions.operations.insert(words, id);
        id
    }
}
