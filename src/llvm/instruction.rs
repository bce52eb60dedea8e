//! Instructions and constant expressions.
//!
//! A getter that belongs to some opcodes only gives `None`, or nothing, for the others.

use inkwell::llvm_sys::{self, LLVMAtomicRMWBinOp, core, debuginfo};

use super::{AtomicOrdering, Block, FloatPredicate, Function, IntPredicate, Node, Opcode, Type, Value, ValueKind, ffi};

/// An instruction or a constant expression.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Instruction<'m>(pub(super) Value<'m>);

bitflags::bitflags! {
    /// The fast-math flags of an instruction.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct FastMath: u32 {
        const REASSOCIATE = llvm_sys::LLVMFastMathAllowReassoc;
        const NO_NANS = llvm_sys::LLVMFastMathNoNaNs;
        const NO_INFINITIES = llvm_sys::LLVMFastMathNoInfs;
        const NO_SIGNED_ZEROS = llvm_sys::LLVMFastMathNoSignedZeros;
        const RECIPROCAL = llvm_sys::LLVMFastMathAllowReciprocal;
        const CONTRACT = llvm_sys::LLVMFastMathAllowContract;
        const APPROXIMATE = llvm_sys::LLVMFastMathApproxFunc;
    }
}

/// The operations of `atomicrmw`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(not(llvm_from_21), allow(dead_code, reason = "the last ones are new"))]
pub enum AtomicOp {
    Exchange,
    Add,
    Sub,
    And,
    Or,
    Xor,
    Max,
    Min,
    UMax,
    UMin,
    FAdd,
    FSub,
    FMax,
    FMin,
    Nand,
    UIncWrap,
    UDecWrap,
    USubCond,
    USubSat,
    FMaximum,
    FMinimum,
}

pub struct Assembly<'m> {
    pub text: &'m [u8],
    pub constraints: &'m [u8],
    pub has_side_effects: bool,
}

impl<'m> Instruction<'m> {
    pub fn value(self) -> Value<'m> {
        self.0
    }

    fn is_constant(self) -> bool {
        self.0.as_instruction().is_none()
    }

    fn is(self, opcodes: &[Opcode]) -> bool {
        opcodes.contains(&self.opcode()) && !self.is_constant()
    }

    pub fn opcode(self) -> Opcode {
        unsafe { ffi::disan_opcode(self.0.raw()) }.into()
    }

    pub fn operand_count(self) -> u32 {
        unsafe { core::LLVMGetNumOperands(self.0.raw()) }.cast_unsigned()
    }

    /// # Panics
    /// If there is no such operand. LLVM fixes their number for each opcode, so input cannot cause that.
    pub fn operand(self, index: u32) -> Value<'m> {
        Value::present(unsafe { ffi::disan_operand(self.0.raw(), index) })
    }

    pub fn operands(self) -> impl Iterator<Item = Value<'m>> {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    pub fn block(self) -> Option<Block<'m>> {
        Block::from_raw(unsafe { core::LLVMGetInstructionParent(self.0.as_instruction()?.0.raw()) })
    }

    pub fn next(self) -> Option<Self> {
        Value::from_raw(unsafe { ffi::disan_next(self.0.raw()) }).map(Self)
    }

    pub(super) fn previous(self) -> Option<Self> {
        Value::from_raw(unsafe { core::LLVMGetPreviousInstruction(self.0.as_instruction()?.0.raw()) }).map(Self)
    }

    /// The `!dbg` attachment, which in broken debug info can be any node.
    pub fn location(self) -> Option<Node<'m>> {
        Node::from_raw(unsafe { ffi::disan_location(self.0.raw()) })
    }

    /// Whether it has metadata besides its location. Asking for an attachment by name costs far more.
    pub fn has_attachments(self) -> bool {
        unsafe { ffi::disan_has_attachments(self.0.raw()) }
    }

    pub fn set_location(self, location: Option<Node<'m>>) {
        if !self.is_constant() {
            unsafe {
                debuginfo::LLVMInstructionSetDebugLoc(self.0.raw(), location.map_or(std::ptr::null_mut(), Node::raw))
            }
        }
    }

    /// What a call calls.
    pub fn called(self) -> Option<Value<'m>> {
        self.is(&[Opcode::Call]).then(|| self.operand(self.operand_count() - 1).without_aliases())
    }

    /// The function that a direct call calls.
    pub fn callee(self) -> Option<Function<'m>> {
        if let ValueKind::Function(function) = self.called()?.kind() { Some(function) } else { None }
    }

    pub(super) fn convention(self) -> Option<u32> {
        self.is(&[Opcode::Call]).then(|| unsafe { core::LLVMGetInstructionCallConv(self.0.raw()) })
    }

    /// The inline assembly that a call runs.
    pub fn assembly(self) -> Option<Assembly<'m>> {
        let called = self.called().filter(|called| unsafe { !core::LLVMIsAInlineAsm(called.raw()).is_null() })?.raw();
        let (mut text, mut constraints) = (0, 0);
        unsafe {
            Some(Assembly {
                text: ffi::slice(core::LLVMGetInlineAsmAsmString(called, &raw mut text).cast(), text),
                constraints: ffi::slice(
                    core::LLVMGetInlineAsmConstraintString(called, &raw mut constraints).cast(),
                    constraints,
                ),
                has_side_effects: core::LLVMGetInlineAsmHasSideEffects(called) != 0,
            })
        }
    }

    /// Whether it calls `function` with the types that this has.
    pub fn calls_as_declared(self, function: Function<'m>) -> bool {
        self.callee() == Some(function)
            && Type::present(unsafe { core::LLVMGetCalledFunctionType(self.0.raw()) }) == function.global().value_type()
    }

    /// The tags of a call's operand bundles.
    pub fn bundles(self) -> impl Iterator<Item = &'m [u8]> {
        let count = if self.is(&[Opcode::Call]) { unsafe { core::LLVMGetNumOperandBundles(self.0.raw()) } } else { 0 };
        (0..count).map(move |index| unsafe { ffi::disan_bundle_tag(self.0.raw(), index).get() })
    }

    pub fn arguments(self) -> impl Iterator<Item = Value<'m>> {
        let count = if self.is(&[Opcode::Call]) { unsafe { core::LLVMGetNumArgOperands(self.0.raw()) } } else { 0 };
        (0..count).map(move |index| self.operand(index))
    }

    /// A phi's values, each with the block that it comes from.
    pub fn incoming(self) -> impl Iterator<Item = (Value<'m>, Block<'m>)> {
        let count = if self.is(&[Opcode::Phi]) { self.operand_count() } else { 0 };
        (0..count).map(move |index| {
            (self.operand(index), Block::present(unsafe { core::LLVMGetIncomingBlock(self.0.raw(), index) }))
        })
    }

    /// A switch's values, in the order of its successors after the default.
    pub fn cases(self) -> impl Iterator<Item = Value<'m>> {
        let raw = self.0.raw();
        let count = if self.is(&[Opcode::Switch]) { unsafe { core::LLVMGetNumSuccessors(raw) } } else { 0 };
        (1..count).map(move |index| Value::present(unsafe { ffi::disan_switch_case(raw, index - 1) }))
    }

    /// The condition of a conditional branch.
    pub fn condition(self) -> Option<Value<'m>> {
        let raw = self.0.raw();
        let is_conditional = self.is(&[Opcode::Br]) && unsafe { core::LLVMIsConditional(raw) != 0 };
        is_conditional.then(|| Value::present(unsafe { core::LLVMGetCondition(raw) }))
    }

    pub fn int_predicate(self) -> Option<IntPredicate> {
        self.is(&[Opcode::ICmp]).then(|| unsafe { core::LLVMGetICmpPredicate(self.0.raw()) }.into())
    }

    pub fn float_predicate(self) -> Option<FloatPredicate> {
        self.is(&[Opcode::FCmp]).then(|| unsafe { core::LLVMGetFCmpPredicate(self.0.raw()) }.into())
    }

    /// The type that an alloca holds, or that a `getelementptr` steps through.
    pub fn element_type(self) -> Option<Type<'m>> {
        match self.opcode() {
            Opcode::Alloca => Type::from_raw(unsafe { core::LLVMGetAllocatedType(self.0.raw()) }),
            Opcode::GetElementPtr => Type::from_raw(unsafe { core::LLVMGetGEPSourceElementType(self.0.raw()) }),
            _ => None,
        }
    }

    pub fn is_in_bounds(self) -> bool {
        self.opcode() == Opcode::GetElementPtr && unsafe { core::LLVMIsInBounds(self.0.raw()) != 0 }
    }

    /// The alignment of an alloca, load or store.
    pub fn alignment(self) -> Option<u32> {
        self.is(&[Opcode::Alloca, Opcode::Load, Opcode::Store]).then(|| unsafe { core::LLVMGetAlignment(self.0.raw()) })
    }

    pub fn is_volatile(self) -> bool {
        self.is(&[Opcode::Load, Opcode::Store]) && unsafe { core::LLVMGetVolatile(self.0.raw()) != 0 }
    }

    /// The ordering of an atomic instruction; of a `cmpxchg`, on success.
    pub fn ordering(self) -> Option<AtomicOrdering> {
        let raw = self.0.raw();
        let ordering = match self.0.as_instruction()?.opcode() {
            Opcode::AtomicCmpXchg => unsafe { core::LLVMGetCmpXchgSuccessOrdering(raw) },
            Opcode::Load | Opcode::Store | Opcode::Fence | Opcode::AtomicRMW => unsafe { core::LLVMGetOrdering(raw) },
            _ => return None,
        };
        Some(ordering.into()).filter(|&ordering| ordering != AtomicOrdering::NotAtomic)
    }

    pub fn failure_ordering(self) -> Option<AtomicOrdering> {
        self.is(&[Opcode::AtomicCmpXchg]).then(|| unsafe { core::LLVMGetCmpXchgFailureOrdering(self.0.raw()) }.into())
    }

    /// The name of an atomic instruction's `syncscope`, which is empty for the whole system.
    pub fn sync_scope(self) -> &'m [u8] {
        if self.is_constant() { b"" } else { unsafe { ffi::disan_sync_scope(self.0.raw()).get() } }
    }

    pub fn atomic_op(self) -> Option<AtomicOp> {
        use LLVMAtomicRMWBinOp::*;
        Some(match self.is(&[Opcode::AtomicRMW]).then(|| unsafe { core::LLVMGetAtomicRMWBinOp(self.0.raw()) })? {
            LLVMAtomicRMWBinOpXchg => AtomicOp::Exchange,
            LLVMAtomicRMWBinOpAdd => AtomicOp::Add,
            LLVMAtomicRMWBinOpSub => AtomicOp::Sub,
            LLVMAtomicRMWBinOpAnd => AtomicOp::And,
            LLVMAtomicRMWBinOpOr => AtomicOp::Or,
            LLVMAtomicRMWBinOpXor => AtomicOp::Xor,
            LLVMAtomicRMWBinOpMax => AtomicOp::Max,
            LLVMAtomicRMWBinOpMin => AtomicOp::Min,
            LLVMAtomicRMWBinOpUMax => AtomicOp::UMax,
            LLVMAtomicRMWBinOpUMin => AtomicOp::UMin,
            LLVMAtomicRMWBinOpFAdd => AtomicOp::FAdd,
            LLVMAtomicRMWBinOpFSub => AtomicOp::FSub,
            LLVMAtomicRMWBinOpFMax => AtomicOp::FMax,
            LLVMAtomicRMWBinOpFMin => AtomicOp::FMin,
            LLVMAtomicRMWBinOpNand => AtomicOp::Nand,
            LLVMAtomicRMWBinOpUIncWrap => AtomicOp::UIncWrap,
            LLVMAtomicRMWBinOpUDecWrap => AtomicOp::UDecWrap,
            #[cfg(llvm_from_20)]
            LLVMAtomicRMWBinOpUSubCond => AtomicOp::USubCond,
            #[cfg(llvm_from_20)]
            LLVMAtomicRMWBinOpUSubSat => AtomicOp::USubSat,
            #[cfg(llvm_from_21)]
            LLVMAtomicRMWBinOpFMaximum => AtomicOp::FMaximum,
            #[cfg(llvm_from_21)]
            LLVMAtomicRMWBinOpFMinimum => AtomicOp::FMinimum,
        })
    }

    /// The indices of `extractvalue` or `insertvalue`.
    pub fn indices(self) -> &'m [u32] {
        let raw = self.0.raw();
        if !self.is(&[Opcode::ExtractValue, Opcode::InsertValue]) {
            return &[];
        }
        unsafe { ffi::slice(core::LLVMGetIndices(raw), core::LLVMGetNumIndices(raw) as usize) }
    }

    /// The lanes that a `shufflevector` picks, with `None` for an undefined one.
    pub fn shuffle_mask(self) -> impl Iterator<Item = Option<u32>> {
        let raw = self.0.raw();
        let count = if self.is(&[Opcode::ShuffleVector]) { unsafe { core::LLVMGetNumMaskElements(raw) } } else { 0 };
        (0..count).map(move |index| u32::try_from(unsafe { core::LLVMGetMaskValue(raw, index) }).ok())
    }

    pub fn fast_math(self) -> FastMath {
        let raw = self.0.raw();
        let has_flags = !self.is_constant() && unsafe { core::LLVMCanValueUseFastMathFlags(raw) != 0 };
        FastMath::from_bits_truncate(if has_flags { unsafe { core::LLVMGetFastMathFlags(raw) } } else { 0 })
    }

    /// The flags `nsw` and `nuw`.
    pub fn wrap_flags(self) -> (bool, bool) {
        let raw = self.0.raw();
        let has_flags = self.is(&[Opcode::Add, Opcode::Sub, Opcode::Mul, Opcode::Shl]);
        unsafe { (has_flags && core::LLVMGetNSW(raw) != 0, has_flags && core::LLVMGetNUW(raw) != 0) }
    }
}
