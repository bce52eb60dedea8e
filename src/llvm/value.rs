//! Values in general, and constants.

use std::ffi::c_void;
use std::iter;

use inkwell::llvm_sys::{self, LLVMValueKind, core};

use super::{Function, Global, Instruction, Node, Type, TypeKind, ffi};

handle!(
    /// Anything that can be an operand.
    Value,
    llvm_sys::LLVMValue
);

/// The kind of an attachment, such as `tbaa`, within one module.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct AttachmentKind(pub(super) u32);

pub type Attachments<'m> = smallvec::SmallVec<[(AttachmentKind, Node<'m>); 4]>;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ValueKind<'m> {
    Argument,
    Instruction(Instruction<'m>),
    /// A constant expression, which reads like an instruction.
    Expression(Instruction<'m>),
    Function(Function<'m>),
    Variable(Global<'m>),
    /// An alias, with its target.
    Alias(Value<'m>),
    /// An integer or float constant.
    Scalar,
    /// A null pointer, or an aggregate of zeros.
    Zero,
    /// A vector, array or struct constant.
    Aggregate,
    /// `undef` or `poison`.
    Undefined,
    /// Inline assembly, a block or its address, a token or metadata.
    Other,
}

impl<'m> Value<'m> {
    #[inline]
    pub fn kind(self) -> ValueKind<'m> {
        use LLVMValueKind::*;
        match unsafe { core::LLVMGetValueKind(self.raw()) } {
            LLVMArgumentValueKind => ValueKind::Argument,
            LLVMInstructionValueKind => ValueKind::Instruction(Instruction(self)),
            LLVMConstantExprValueKind => ValueKind::Expression(Instruction(self)),
            LLVMFunctionValueKind => ValueKind::Function(Function(self)),
            LLVMGlobalVariableValueKind => ValueKind::Variable(Global(self)),
            LLVMGlobalAliasValueKind => {
                ValueKind::Alias(Self::present(unsafe { core::LLVMAliasGetAliasee(self.raw()) }))
            }
            LLVMConstantIntValueKind | LLVMConstantFPValueKind => match self.ty().kind() {
                TypeKind::Vector(..) => ValueKind::Aggregate,
                _ => ValueKind::Scalar,
            },
            LLVMConstantPointerNullValueKind | LLVMConstantAggregateZeroValueKind | LLVMConstantTargetNoneValueKind => {
                ValueKind::Zero
            }
            LLVMConstantArrayValueKind
            | LLVMConstantStructValueKind
            | LLVMConstantVectorValueKind
            | LLVMConstantDataArrayValueKind
            | LLVMConstantDataVectorValueKind => ValueKind::Aggregate,
            LLVMUndefValueValueKind | LLVMPoisonValueKind => ValueKind::Undefined,
            _ => ValueKind::Other,
        }
    }

    pub fn ty(self) -> Type<'m> {
        Type::present(unsafe { core::LLVMTypeOf(self.raw()) })
    }

    pub fn name(self) -> &'m [u8] {
        let mut length = 0;
        unsafe {
            let name = core::LLVMGetValueName2(self.raw(), &raw mut length);
            ffi::slice(name.cast(), length)
        }
    }

    pub fn as_instruction(self) -> Option<Instruction<'m>> {
        Self::from_raw(unsafe { core::LLVMIsAInstruction(self.raw()) }).map(Instruction)
    }

    /// A parameter's function, and its index there.
    pub fn as_parameter(self) -> Option<(Function<'m>, usize)> {
        let function = (self.kind() == ValueKind::Argument).then(|| unsafe { core::LLVMGetParamParent(self.raw()) })?;
        let function = Function(Self::from_raw(function)?);
        Some((function, function.parameters().position(|parameter| parameter == self)?))
    }

    pub fn is_alloca(self) -> bool {
        unsafe { !core::LLVMIsAAllocaInst(self.raw()).is_null() }
    }

    /// Bits `64 * index` and up of an integer or float constant.
    pub fn word(self, index: u32) -> Option<u64> {
        (self.kind() == ValueKind::Scalar).then(|| unsafe { ffi::disan_constant_word(self.raw(), index) })
    }

    /// An integer constant of up to 64 bits, zero-extended.
    pub fn integer(self) -> Option<u64> {
        self.word(0).filter(|_| matches!(self.ty().kind(), TypeKind::Int(..=64)))
    }

    /// An integer constant of up to 64 bits, sign-extended.
    pub fn signed_integer(self) -> Option<i64> {
        self.integer().map(|_| unsafe { core::LLVMConstIntGetSExtValue(self.raw()) })
    }

    /// The elements of a constant vector, array or struct.
    pub fn elements(self) -> impl Iterator<Item = Self> {
        let is_aggregate = matches!(self.kind(), ValueKind::Aggregate | ValueKind::Zero | ValueKind::Undefined)
            && matches!(self.ty().kind(), TypeKind::Vector(..) | TypeKind::Array(..) | TypeKind::Struct);
        let count = if is_aggregate { u32::MAX } else { 0 };
        (0..count).map_while(move |index| Self::from_raw(unsafe { core::LLVMGetAggregateElement(self.raw(), index) }))
    }

    pub fn users(self) -> impl Iterator<Item = Self> + use<'m> {
        let present = |usage: llvm_sys::prelude::LLVMUseRef| (!usage.is_null()).then_some(usage);
        let first = present(unsafe { core::LLVMGetFirstUse(self.raw()) });
        iter::successors(first, move |&usage| present(unsafe { core::LLVMGetNextUse(usage) }))
            .map(|usage| Self::present(unsafe { core::LLVMGetUser(usage) }))
    }

    /// The constants, variables and functions that name this constant.
    pub fn holders(self) -> impl Iterator<Item = Self> {
        self.users().map(|user| {
            user.as_instruction().and_then(Instruction::block).map_or(user, |block| block.function().value())
        })
    }

    /// The nodes of one kind that are attached to an instruction, function or global variable.
    pub fn attachments(self, name: &'static str) -> impl Iterator<Item = Node<'m>> {
        (0..).map_while(move |index| {
            Node::from_raw(unsafe { ffi::disan_attachment(self.raw(), name.as_ptr(), name.len(), index) })
        })
    }

    pub fn attachment(self, name: &'static str) -> Option<Node<'m>> {
        self.attachments(name).next()
    }

    /// All that is attached to it, but for an instruction's location.
    pub fn all_attachments(self) -> Attachments<'m> {
        unsafe extern "C" fn add(list: *mut c_void, kind: u32, node: llvm_sys::prelude::LLVMMetadataRef) {
            unsafe { &mut *list.cast::<Attachments<'_>>() }.push((AttachmentKind(kind), Node::present(node)));
        }
        let mut list = Attachments::new();
        unsafe { ffi::disan_each_attachment(self.raw(), (&raw mut list).cast(), add) };
        list
    }

    /// A number that is the same for all functions, calls and variables with the same attributes.
    pub fn attribute_key(self) -> usize {
        unsafe { ffi::disan_attribute_list(self.raw()) }.addr()
    }

    /// The names of the attributes of a function, a call or a variable, with those of its parameters and result.
    pub fn attribute_names(self) -> Vec<&'m [u8]> {
        unsafe extern "C" fn add(names: *mut c_void, name: ffi::Slice) {
            unsafe { (*names.cast::<Vec<&[u8]>>()).push(name.get()) };
        }
        let mut names = Vec::new();
        unsafe { ffi::disan_each_attribute(self.raw(), (&raw mut names).cast(), add) };
        names
    }

    /// The metadata that an argument of an intrinsic stands for.
    pub fn as_metadata(self) -> Option<Node<'m>> {
        Node::from_raw(unsafe { ffi::disan_as_metadata(self.raw()) })
    }

    /// What a chain of aliases ends in. The verifier rejects cycles of them.
    pub fn without_aliases(mut self) -> Self {
        while let ValueKind::Alias(target) = self.kind() {
            self = target;
        }
        self
    }

    pub fn remove_attachment(self, name: &str) {
        unsafe { ffi::disan_set_attachment(self.raw(), name.as_ptr(), name.len(), std::ptr::null_mut()) }
    }
}

impl std::fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&unsafe { super::load::take_message(core::LLVMPrintValueToString(self.raw())) })
    }
}
