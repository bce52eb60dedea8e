//! The optional types that the code itself uses. Debug info may use no others, or it would add a capability.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::findings::Obstacle;
use crate::llvm::{Block, FloatKind, Instruction, Module, Opcode, Type, TypeKind};
use crate::survey::address_space;

pub struct CodeTypes<'m> {
    module: Module<'m>,
    /// Whether the target has no optional types.
    has_all: bool,
    /// Found on first use: many modules never ask.
    capabilities: OnceCell<FxHashSet<&'static str>>,
}

impl<'m> CodeTypes<'m> {
    pub fn new(module: Module<'m>, has_all: bool) -> Self {
        Self { module, has_all, capabilities: OnceCell::new() }
    }

    /// A capability that a value of this scalar or vector type needs and the code does not.
    pub fn missing_capability(&self, ty: Type<'m>) -> Option<&'static str> {
        capabilities_of(ty).find(|name| !self.has_all && !self.capabilities.get_or_init(|| self.scan()).contains(name))
    }

    pub fn require_int(&self, bits: u32) -> Result<(), Obstacle> {
        self.missing_capability(self.module.int_type(bits)).map_or(Ok(()), |name| Err(Obstacle::Capability(name)))
    }

    pub fn has_int64(&self) -> bool {
        self.require_int(64).is_ok()
    }

    pub fn has_float64(&self) -> bool {
        self.capabilities.get_or_init(|| self.scan()).contains("Float64")
    }

    /// Whether a size, an offset or a length can be a constant in this module.
    pub fn can_hold(&self, number: u64) -> bool {
        u32::try_from(number).is_ok() || self.has_int64()
    }

    fn scan(&self) -> FxHashSet<&'static str> {
        let mut types = FxHashSet::default();
        for function in self.module.definitions() {
            types.extend(function.parameters().map(|parameter| parameter.ty()));
            for instruction in function.reachable_blocks().into_iter().flat_map(Block::instructions) {
                types.insert(type_in(instruction));
            }
        }
        types.into_iter().flat_map(capabilities_of).collect()
    }
}

/// A type that is certain to appear in the SPIR-V for this instruction.
fn type_in(instruction: Instruction<'_>) -> Type<'_> {
    let own = instruction.value().ty();
    match instruction.opcode() {
        Opcode::Store => instruction.operand(0).ty(),
        Opcode::GetElementPtr if instruction.operand_count() > 1 => instruction.operand(1).ty(),
        Opcode::Alloca => instruction.element_type().filter(|ty| !ty.is_pointer()).unwrap_or(own),
        _ => own,
    }
}

fn capabilities_of(ty: Type<'_>) -> impl Iterator<Item = &'static str> {
    let (scalar, lanes) = match ty.kind() {
        TypeKind::Vector(element, lanes) => (element.kind(), lanes),
        scalar => (scalar, 1),
    };
    let for_scalar = match scalar {
        TypeKind::Int(2..=8) => Some("Int8"),
        TypeKind::Int(9..=16) => Some("Int16"),
        TypeKind::Int(33..) => Some("Int64"),
        TypeKind::Float(FloatKind::Half) => Some("Float16"),
        TypeKind::Float(FloatKind::BFloat) => Some("BFloat16TypeKHR"),
        TypeKind::Float(FloatKind::Double) => Some("Float64"),
        TypeKind::Pointer(address_space::GENERIC) => Some("GenericPointer"),
        _ => None,
    };
    for_scalar.into_iter().chain(matches!(lanes, 8 | 16).then_some("Vector16"))
}
