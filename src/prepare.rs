//! Applies [`crate::declares`] to a module that LLVM holds.

use crate::declares::{Frame, lasting_scope};
use crate::llvm::{Function, Kind, Link, Module, Node, Opcode, RecordKind, Value};

/// Rewrites the debug info that a front end gives to SPIR code, so that the optimizer keeps structs and parameters.
///
/// Run it before the optimizer. It changes no code, and says whether it changed anything.
/// [`bitcode::prepare`](crate::bitcode::prepare) does the same for bitcode of any version of LLVM.
pub fn prepare(module: &inkwell::module::Module<'_>) -> bool {
    let module = Module::new(module);
    let is_spir = module.triple().starts_with("spir");
    is_spir && module.definitions().filter(|&function| prepare_function(module, function)).count() > 0
}

fn prepare_function<'m>(module: Module<'m>, function: Function<'m>) -> bool {
    let (frame, mut has_changed) = (frame_of(function), false);
    for instruction in function.instructions() {
        for record in instruction.take_records() {
            let fields = record.fields();
            let of_kind = |node: Option<Node<'m>>, kind| node.filter(|node| node.kind() == kind);
            if fields.kind == RecordKind::Declare
                && let Some(address) = fields.operand.and_then(Node::value)
                && let Some(variable) = of_kind(fields.subject, Kind::LocalVariable)
                && let Some(expression) = of_kind(fields.expression, Kind::Expression)
                && let Some(location) = of_kind(fields.location, Kind::Location)
                && let better = frame.improve(address, expression.elements())
                && let moved = lasting_location(module, location)
                && (better != (address, expression.elements()) || moved.is_some())
            {
                instruction.add_record(
                    true,
                    better.0,
                    variable,
                    module.expression(better.1),
                    moved.unwrap_or(location),
                );
                has_changed = true;
            } else {
                record.put_before(instruction);
            }
        }
    }
    has_changed
}

fn lasting_location<'m>(module: Module<'m>, location: Node<'m>) -> Option<Node<'m>> {
    let around = |scope: Node<'m>| {
        scope.scope().filter(|outer| scope.kind() == Kind::BlockFile && outer.kind().is_local_scope())
    };
    let scope = location.scope().filter(|_| location.link(Link::InlinedAt).is_none())?;
    lasting_scope(scope, around).map(|scope| module.line_zero(scope))
}

fn frame_of(function: Function<'_>) -> Frame<Value<'_>> {
    let mut frame = Frame::new(function.parameters());
    for instruction in function.instructions() {
        match instruction.opcode() {
            Opcode::Alloca => frame.add_slot(instruction.value()),
            Opcode::AddrSpaceCast => frame.add_cast(instruction.value(), instruction.operand(0)),
            Opcode::Store => frame.add_store(instruction.operand(1), instruction.operand(0)),
            Opcode::Call => instruction.arguments().for_each(|argument| frame.add_escape(argument)),
            _ => {}
        }
    }
    frame
}
