//! Decorations and memory operands that come from flags and metadata.

use rspirv::dr::Operand;
use rspirv::spirv::{Capability, Decoration, FPFastMathMode, MemoryAccess, Op};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Lowering;
use crate::grammar::Feature;
use crate::llvm::{FastMath, Instruction, Node};
use crate::spirv::build::Val;
use crate::spirv::build::types::Form;
use crate::spirv::writer::{Id, MAX_WORDS, string_words};
use crate::spirv::{Refusal, Result};
use crate::{grammar, llvm};

/// The numbers in [`grammar::OLDER_GLOBAL_DECORATIONS`], and their successors.
const GLOBAL_VARIABLE_DECORATIONS: [(u32, Decoration); 3] = [
    (6147, Decoration::HostAccessINTEL),
    (6148, Decoration::InitModeALTERA),
    (6149, Decoration::ImplementInRegisterMapALTERA),
];

const FAST_MATH: [(FastMath, FPFastMathMode); 5] = [
    (FastMath::NO_NANS, FPFastMathMode::NOT_NAN),
    (FastMath::NO_INFINITIES, FPFastMathMode::NOT_INF),
    (FastMath::NO_SIGNED_ZEROS, FPFastMathMode::NSZ),
    (FastMath::RECIPROCAL, FPFastMathMode::ALLOW_RECIP),
    (FastMath::all(), FPFastMathMode::FAST),
];

/// The declared alias domains, scopes and lists of scopes.
#[derive(Default)]
pub struct Aliasing<'m>(FxHashMap<Node<'m>, Id>);

impl<'m> Lowering<'m, '_, '_> {
    /// Applies a list in the form of `!spirv.Decorations`.
    pub(super) fn copy_decorations(&mut self, id: Id, list: Option<Node<'m>>) -> Result<()> {
        for node in list.into_iter().flat_map(Node::operands).flatten() {
            let mut words = SmallVec::<[u32; 8]>::new();
            for operand in node.operands().flatten() {
                match operand.integer().map(u32::try_from) {
                    Some(Ok(word)) => words.push(word),
                    None if operand.kind() == llvm::Kind::String => {
                        words.extend(string_words(&String::from_utf8_lossy(operand.bytes())))
                    }
                    _ => return Err(Refusal::unsupported("this operand of a decoration")),
                }
            }
            if let Some((&number, operands)) = words.split_first() {
                self.decorate_by_number(id, number, operands)?;
            }
        }
        Ok(())
    }

    pub(super) fn decorate_by_number(&mut self, id: Id, number: u32, operands: &[u32]) -> Result<()> {
        let older = GLOBAL_VARIABLE_DECORATIONS.iter().find(|(old, new)| [*old, *new as u32].contains(&number));
        if let Some(&(old, _)) = older.filter(|_| self.uses_older_global_decorations()) {
            self.build.writer.require(grammar::OLDER_GLOBAL_DECORATIONS)?;
            self.build.writer.decorations.push_parts(Op::Decorate, &[id, old], operands);
            return Ok(());
        }
        let decoration = older.map(|&(_, new)| new).or_else(|| Decoration::from_u32(number));
        let decoration = decoration.ok_or_else(|| Refusal::unsupported(format!("the decoration {number}")))?;
        // The function or variable has these from its own attributes.
        if !matches!(
            decoration,
            Decoration::LinkageAttributes
                | Decoration::Alignment
                | Decoration::Constant
                | Decoration::FuncParamAttr
                | Decoration::MaxByteOffset
        ) {
            self.build.writer.require_any(&Operand::Decoration(decoration).required_capabilities())?;
            self.build.writer.decorate(id, decoration, operands);
        }
        Ok(())
    }

    fn uses_older_global_decorations(&self) -> bool {
        let is_offered = |feature: Feature| feature.offered(self.build.writer.options).is_some();
        is_offered(grammar::OLDER_GLOBAL_DECORATIONS) && !is_offered(Capability::GlobalVariableHostAccessINTEL.into())
    }

    pub(super) fn decorate_fast_math(&mut self, instruction: Instruction<'m>, result: Val) {
        let flags = instruction.fast_math();
        let mut mode: FPFastMathMode =
            FAST_MATH.iter().filter(|(flag, _)| flags.contains(*flag)).map(|&(_, mode)| mode).collect();
        let finer = [
            (FastMath::CONTRACT, FPFastMathMode::ALLOW_CONTRACT),
            (FastMath::REASSOCIATE, FPFastMathMode::ALLOW_REASSOC),
        ];
        for (flag, bit) in finer {
            let is_wanted = flags.contains(flag) && !flags.contains(FastMath::all());
            if is_wanted && self.build.writer.try_hint(grammar::FINE_FAST_MATH) {
                mode |= bit;
            }
        }
        if !mode.is_empty() && self.build.types.form(result.ty) == Form::Native {
            self.build.writer.decorate(result.id, Decoration::FPFastMathMode, &[mode.bits()]);
        }
    }

    pub(super) fn decorate_wrap(&mut self, instruction: Instruction<'m>, result: Val) {
        let (signed, unsigned) = instruction.wrap_flags();
        if (signed || unsigned)
            && self.build.types.form(result.ty) == Form::Native
            && self.build.writer.try_hint(grammar::WRAP_FLAGS)
        {
            for (is_set, decoration) in [(signed, Decoration::NoSignedWrap), (unsigned, Decoration::NoUnsignedWrap)] {
                if is_set {
                    self.build.writer.decorate(result.id, decoration, &[]);
                }
            }
        }
    }

    /// The memory operands of a load or store.
    pub(super) fn memory_operands(&mut self, instruction: Instruction<'m>, alignment: u32) -> SmallVec<[u32; 4]> {
        let mut access = MemoryAccess::ALIGNED;
        let mut operands = smallvec![0, alignment];
        access.set(MemoryAccess::VOLATILE, instruction.is_volatile());
        if instruction.has_attachments() {
            access.set(MemoryAccess::NONTEMPORAL, instruction.value().attachment("nontemporal").is_some());
            let lists =
                [("alias.scope", MemoryAccess::ALIAS_SCOPE_INTEL_MASK), ("noalias", MemoryAccess::NO_ALIAS_INTEL_MASK)];
            for (name, bit) in lists {
                let feature = Feature::from(Capability::MemoryAccessAliasingINTEL);
                let list = instruction
                    .value()
                    .attachment(name)
                    .filter(|_| feature.offered(self.build.writer.options).is_some());
                if let Some(id) =
                    list.and_then(|list| self.alias_list(list)).filter(|_| self.build.writer.try_hint(feature))
                {
                    access |= bit;
                    operands.push(id);
                }
            }
        }
        operands[0] = access.bits();
        operands
    }

    fn alias_list(&mut self, list: Node<'m>) -> Option<Id> {
        if let Some(&id) = self.symbols.aliasing.0.get(&list) {
            return Some(id);
        }
        let scope = |scope: Option<Node<'m>>| {
            let domain = self.alias_declaration(Op::AliasDomainDeclINTEL, scope?.operand(1)?, &[]);
            Some(self.alias_declaration(Op::AliasScopeDeclINTEL, scope?, &[domain]))
        };
        let scopes: Vec<_> = list.operands().map(scope).collect::<Option<_>>()?;
        (1..MAX_WORDS - 2)
            .contains(&scopes.len())
            .then(|| self.alias_declaration(Op::AliasScopeListDeclINTEL, list, &scopes))
    }

    fn alias_declaration(&mut self, op: Op, node: Node<'m>, operands: &[Id]) -> Id {
        *self.symbols.aliasing.0.entry(node).or_insert_with(|| {
            let id = self.build.writer.id();
            self.build.writer.aliasing.push_parts(op, &[id], operands);
            id
        })
    }
}
