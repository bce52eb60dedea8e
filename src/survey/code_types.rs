//! The optional types that the code itself uses. Debug info may use no others, or it would add a capability.

use std::cell::OnceCell;

use rspirv::spirv::Capability;
use rustc_hash::FxHashSet;

use crate::findings::Obstacle;
use crate::llvm::{Block, FloatKind, Instruction, Module, Opcode, Type, TypeKind};
use crate::survey::address_space;

pub struct CodeTypes<'m> {
    module: Module<'m>,
    /// Whether the target has no optional types.
    has_all: bool,
    /// Found on first use: many modules never ask.
    capabilities: OnceCell<FxHashSet<Capability>>,
}

impl<'m> CodeTypes<'m> {
    pub fn new(module: Module<'m>, has_all: bool) -> Self {
        Self { module, has_all, capabilities: OnceCell::new() }
    }

    /// For a module whose code has been walked, and has these types.
    pub(super) fn of(module: Module<'m>, types: FxHashSet<Type<'m>>) -> Self {
        let capabilities = types.into_iter().flat_map(capabilities_of).map(|(capability, _)| capability);
        Self { module, has_all: false, capabilities: OnceCell::from(capabilities.collect::<FxHashSet<_>>()) }
    }

    /// A capability that a value of this scalar or vector type needs and the code does not.
    pub fn missing_capability(&self, ty: Type<'m>) -> Option<&'static str> {
        capabilities_of(ty)
            .find(|(capability, _)| !self.has_all && !self.used().contains(capability))
            .map(|(_, name)| name)
    }

    pub fn require_int(&self, bits: u32) -> Result<(), Obstacle> {
        self.missing_capability(self.module.int_type(bits)).map_or(Ok(()), |name| Err(Obstacle::Capability(name)))
    }

    pub fn has_int8(&self) -> bool {
        self.has_all || self.used().contains(&Capability::Int8)
    }

    pub fn has_int64(&self) -> bool {
        self.has_all || self.used().contains(&Capability::Int64)
    }

    pub fn has_float64(&self) -> bool {
        self.used().contains(&Capability::Float64)
    }

    /// Whether a size, an offset or a length can be a constant in this module.
    pub fn can_hold(&self, number: u64) -> bool {
        u32::try_from(number).is_ok() || self.has_int64()
    }

    fn used(&self) -> &FxHashSet<Capability> {
        self.capabilities.get_or_init(|| {
            let mut types = FxHashSet::default();
            for function in self.module.definitions() {
                types.extend(function.parameters().map(|parameter| parameter.ty()));
                for instruction in function.reachable_blocks().into_iter().flat_map(Block::instructions) {
                    types.insert(type_in(instruction, instruction.opcode()));
                }
            }
            Self::of(self.module, types).capabilities().collect()
        })
    }

    /// The capabilities of the code's types. The generator declares these, so debug info can count on them.
    pub fn capabilities(&self) -> impl Iterator<Item = Capability> {
        self.used().iter().copied()
    }
}

/// The type of the value that an instruction is about.
pub(super) fn type_in(instruction: Instruction<'_>, opcode: Opcode) -> Type<'_> {
    let own = instruction.value().ty();
    match opcode {
        Opcode::Store => instruction.operand(0).ty(),
        Opcode::GetElementPtr if instruction.operand_count() > 1 => instruction.operand(1).ty(),
        // Memory for a `half` takes a weaker capability than a value does.
        Opcode::Alloca => instruction
            .element_type()
            .filter(|ty| {
                !ty.is_pointer() && !capabilities_of(*ty).any(|(capability, _)| capability == Capability::Float16)
            })
            .unwrap_or(own),
        _ => own,
    }
}

/// Each comes with its name.
fn capabilities_of(ty: Type<'_>) -> impl Iterator<Item = (Capability, &'static str)> {
    let (scalar, lanes) = match ty.kind() {
        TypeKind::Vector(element, lanes) => (element.kind(), lanes),
        scalar => (scalar, 1),
    };
    let for_scalar = match scalar {
        TypeKind::Int(2..=8) => Some((Capability::Int8, "Int8")),
        TypeKind::Int(9..=16) | TypeKind::Float(FloatKind::BFloat) => Some((Capability::Int16, "Int16")),
        TypeKind::Int(33..) => Some((Capability::Int64, "Int64")),
        TypeKind::Float(FloatKind::Half) => Some((Capability::Float16, "Float16")),
        TypeKind::Float(FloatKind::Double) => Some((Capability::Float64, "Float64")),
        TypeKind::Pointer(address_space::GENERIC) => Some((Capability::GenericPointer, "GenericPointer")),
        _ => None,
    };
    for_scalar.into_iter().chain(matches!(lanes, 8 | 16).then_some((Capability::Vector16, "Vector16")))
}
