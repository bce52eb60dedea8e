//! Finds the images, samplers and events of bitcode from before LLVM 17, where they are plain pointers.
//!
//! Kernel metadata and the names of built-ins say which values are handles, and the rest follows from how values
//! flow. An alloca counts as a handle if it holds one.

use rspirv::spirv::AccessQualifier;
use rustc_hash::FxHashMap;

use crate::builtins;
use crate::builtins::{Builtin, Handle, Signature};
use crate::llvm::{Function, Module, Node, Opcode, TypeKind, Value, ValueKind};

pub fn infer(module: Module<'_>) -> FxHashMap<Value<'_>, Handle> {
    let mut pending = Vec::new();
    for function in module.functions() {
        if function.is_kernel() {
            pending.extend(kernel_handles(function));
        } else if function.global().is_declaration() {
            built_in_handles(function, &mut pending);
        }
    }
    let mut handles = FxHashMap::default();
    while let Some((value, handle)) = pending.pop() {
        let is_carrier =
            matches!(value.kind(), ValueKind::Argument | ValueKind::Instruction(_) | ValueKind::Function(_));
        // In SPIR 1.2 a sampler is an integer.
        let is_number =
            handle == Handle::Sampler && value.kind() == ValueKind::Argument && value.ty().kind() == TypeKind::Int(32);
        if is_carrier && (value.ty().is_pointer() || is_number) && handles.insert(value, handle).is_none() {
            pending.extend(neighbours(value).into_iter().map(|neighbour| (neighbour, handle)));
        }
    }
    handles
}

fn kernel_handles(kernel: Function<'_>) -> impl Iterator<Item = (Value<'_>, Handle)> {
    let [types, accesses] =
        ["kernel_arg_base_type", "kernel_arg_access_qual"].map(|name| kernel.value().attachment(name));
    kernel.parameters().enumerate().filter_map(move |(index, parameter)| {
        let access = match accesses?.operand(index).map(Node::bytes)? {
            b"write_only" => AccessQualifier::WriteOnly,
            b"read_write" => AccessQualifier::ReadWrite,
            _ => AccessQualifier::ReadOnly,
        };
        let handle = match str::from_utf8(types?.operand(index)?.bytes()).ok()?.strip_suffix("_t")? {
            "sampler" => Handle::Sampler,
            name => builtins::image_named(name, access)?,
        };
        Some((parameter, handle))
    })
}

fn built_in_handles<'m>(function: Function<'m>, found: &mut Vec<(Value<'m>, Handle)>) {
    let has_pointer =
        function.result_type().is_pointer() || function.parameters().any(|parameter| parameter.ty().is_pointer());
    let name = function.name();
    if !has_pointer || !(name.windows(4).any(|part| part == b"ocl_") || name.starts_with(b"__translate")) {
        return;
    }
    let signature = Signature::of(name);
    for (parameter, source) in signature.parameters().iter().zip(function.parameters()) {
        found.extend(parameter.handle.filter(|_| !parameter.is_pointer).map(|handle| (source, handle)));
    }
    match builtins::lookup(&signature) {
        Some(Builtin::Sampler) if function.result_type().is_pointer() => {
            found.push((function.value(), Handle::Sampler))
        }
        Some(Builtin::AsyncCopy) if function.result_type().is_pointer() => {
            found.push((function.value(), Handle::Event))
        }
        _ => {}
    }
}

/// The values that must have the same type as `value`. A function stands for its result.
fn neighbours(value: Value<'_>) -> Vec<Value<'_>> {
    let mut found = Vec::new();
    match value.kind() {
        ValueKind::Function(function) => {
            found.extend(function.calls().map(|call| call.value()));
            let returns =
                function.blocks().filter_map(|block| block.terminator()).filter(|end| end.opcode() == Opcode::Return);
            return found.into_iter().chain(returns.flat_map(|end| end.operands())).collect();
        }
        ValueKind::Argument => {
            if let Some((function, index)) = value.as_parameter() {
                found.extend(function.calls().filter_map(|call| call.arguments().nth(index)));
            }
        }
        ValueKind::Instruction(instruction) => match instruction.opcode() {
            Opcode::Load => found.extend(Some(instruction.operand(0)).filter(|slot| slot.is_alloca())),
            Opcode::Phi | Opcode::Select | Opcode::BitCast | Opcode::Freeze => found.extend(instruction.operands()),
            Opcode::Call => found.extend(instruction.callee().map(Function::value)),
            _ => {}
        },
        _ => {}
    }
    for user in value.users().filter_map(Value::as_instruction) {
        match (user.opcode(), value.is_alloca()) {
            (Opcode::Load, true) | (Opcode::Phi | Opcode::Select | Opcode::BitCast | Opcode::Freeze, false) => {
                found.push(user.value())
            }
            (Opcode::Store, true) => found.extend(Some(user.operand(0)).filter(|&stored| stored != value)),
            (Opcode::Store, false) => found.extend(Some(user.operand(1)).filter(|slot| slot.is_alloca())),
            (Opcode::Return, false) => found.extend(user.block().map(|block| block.function().value())),
            (Opcode::Call, false) => {
                let parameters = user.callee().into_iter().flat_map(Function::parameters);
                found.extend(
                    user.arguments()
                        .zip(parameters)
                        .filter(|&(argument, _)| argument == value)
                        .map(|(_, parameter)| parameter),
                );
            }
            _ => {}
        }
    }
    found
}
