//! The opcodes of instructions, the same in every version of LLVM.

use inkwell::llvm_sys::LLVMOpcode;

macro_rules! opcodes {
    ($($theirs:ident => $ours:ident),* $(,)?) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Opcode {
            $($ours),*
        }

        impl From<LLVMOpcode> for Opcode {
            fn from(opcode: LLVMOpcode) -> Self {
                match opcode {
                    $(LLVMOpcode::$theirs => Self::$ours,)*
                    // On SPIR's targets a pointer is nothing but its address.
                    #[cfg(llvm_from_22)]
                    LLVMOpcode::LLVMPtrToAddr => Self::PtrToInt,
                }
            }
        }

        impl From<Opcode> for LLVMOpcode {
            fn from(opcode: Opcode) -> Self {
                match opcode {
                    $(Opcode::$ours => Self::$theirs),*
                }
            }
        }
    };
}

opcodes! {
    LLVMRet => Return, LLVMBr => Br, LLVMSwitch => Switch, LLVMIndirectBr => IndirectBr, LLVMInvoke => Invoke,
    LLVMUnreachable => Unreachable, LLVMCallBr => CallBr, LLVMFNeg => FNeg, LLVMAdd => Add, LLVMFAdd => FAdd,
    LLVMSub => Sub, LLVMFSub => FSub, LLVMMul => Mul, LLVMFMul => FMul, LLVMUDiv => UDiv, LLVMSDiv => SDiv,
    LLVMFDiv => FDiv, LLVMURem => URem, LLVMSRem => SRem, LLVMFRem => FRem, LLVMShl => Shl, LLVMLShr => LShr,
    LLVMAShr => AShr, LLVMAnd => And, LLVMOr => Or, LLVMXor => Xor, LLVMAlloca => Alloca, LLVMLoad => Load,
    LLVMStore => Store, LLVMGetElementPtr => GetElementPtr, LLVMTrunc => Trunc, LLVMZExt => ZExt, LLVMSExt => SExt,
    LLVMFPToUI => FPToUI, LLVMFPToSI => FPToSI, LLVMUIToFP => UIToFP, LLVMSIToFP => SIToFP, LLVMFPTrunc => FPTrunc,
    LLVMFPExt => FPExt, LLVMPtrToInt => PtrToInt, LLVMIntToPtr => IntToPtr, LLVMBitCast => BitCast,
    LLVMAddrSpaceCast => AddrSpaceCast, LLVMICmp => ICmp, LLVMFCmp => FCmp, LLVMPHI => Phi, LLVMCall => Call,
    LLVMSelect => Select, LLVMVAArg => VAArg, LLVMExtractElement => ExtractElement,
    LLVMInsertElement => InsertElement, LLVMShuffleVector => ShuffleVector, LLVMExtractValue => ExtractValue,
    LLVMInsertValue => InsertValue, LLVMFreeze => Freeze, LLVMFence => Fence, LLVMAtomicCmpXchg => AtomicCmpXchg,
    LLVMAtomicRMW => AtomicRMW, LLVMResume => Resume, LLVMLandingPad => LandingPad, LLVMCleanupRet => CleanupRet,
    LLVMCatchRet => CatchRet, LLVMCatchPad => CatchPad, LLVMCleanupPad => CleanupPad, LLVMCatchSwitch => CatchSwitch,
    LLVMUserOp1 => UserOp1, LLVMUserOp2 => UserOp2,
}
