//! Decorations and memory operands that come from flags and metadata.

use rspirv::dr::Operand;
use rspirv::spirv::{Capability, Decoration, FPFastMathMode, MemoryAccess, Op};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::types::Form;
use super::writer::{Id, string_words};
use super::{Generator, Refusal, Result, Val};
use crate::Version;
use crate::llvm::{FastMath, Instruction, Kind, Node};

/// SPV_INTEL_global_variable_decorations, which the grammar lacks: `HostAccess`, `InitMode` and
/// `ImplementInCSR`. It is the only form of them that icpx allows, and spirv-val does not know it.
const GLOBAL_VARIABLE_EXTENSION: &str = "SPV_INTEL_global_variable_decorations";
const GLOBAL_VARIABLE_CAPABILITY: u32 = 6146;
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
    (FastMath::ALL, FPFastMathMode::FAST),
];

/// The declared alias domains, scopes and lists of scopes.
#[derive(Default)]
pub struct Aliasing<'m>(FxHashMap<Node<'m>, Id>);

impl<'m> Generator<'m, '_> {
    /// Applies a list in the form of `!spirv.Decorations`.
    pub(super) fn copy_decorations(&mut self, id: Id, list: Option<Node<'m>>) -> Result<()> {
        for node in list.into_iter().flat_map(Node::operands).flatten() {
            let mut words = SmallVec::<[u32; 8]>::new();
            for operand in node.operands().flatten() {
                match operand.integer().map(u32::try_from) {
                    Some(Ok(word)) => words.push(word),
                    None if operand.kind() == Kind::String => {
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
            self.writer.declare_extension(GLOBAL_VARIABLE_EXTENSION);
            self.writer.declare_number(GLOBAL_VARIABLE_CAPABILITY);
            self.writer.decorations.push_parts(Op::Decorate, &[id, old], operands);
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
            self.writer.require_any(&Operand::Decoration(decoration).required_capabilities())?;
            self.writer.decorate(id, decoration, operands);
        }
        Ok(())
    }

    fn uses_older_global_decorations(&self) -> bool {
        let extensions = &self.writer.options.extensions;
        extensions.offers(GLOBAL_VARIABLE_EXTENSION) && !extensions.offers("SPV_INTEL_global_variable_host_access")
    }

    pub(super) fn decorate_fast_math(&mut self, instruction: Instruction<'m>, result: Val) {
        let flags = instruction.fast_math();
        let mut mode: FPFastMathMode =
            FAST_MATH.iter().filter(|(flag, _)| flags.has(*flag)).map(|&(_, mode)| mode).collect();
        let finer = [
            (FastMath::CONTRACT, FPFastMathMode::ALLOW_CONTRACT),
            (FastMath::REASSOCIATE, FPFastMathMode::ALLOW_REASSOC),
        ];
        for (flag, bit) in finer {
            let is_wanted = flags.has(flag) && !flags.has(FastMath::ALL);
            if is_wanted
                && self.writer.try_extension("SPV_INTEL_fp_fast_math_mode", Some(Capability::FPFastMathModeINTEL))
            {
                mode |= bit;
            }
        }
        if !mode.is_empty() && self.types.form(result.ty) == Form::Native {
            self.writer.decorate(result.id, Decoration::FPFastMathMode, &[mode.bits()]);
        }
    }

    pub(super) fn decorate_wrap(&mut self, instruction: Instruction<'m>, result: Val) {
        let (signed, unsigned) = instruction.wrap_flags();
        if (signed || unsigned)
            && self.types.form(result.ty) == Form::Native
            && (self.writer.try_extension("SPV_KHR_no_integer_wrap_decoration", None)
                || self.writer.try_version(Version::V1_4))
        {
            for (is_set, decoration) in [(signed, Decoration::NoSignedWrap), (unsigned, Decoration::NoUnsignedWrap)] {
                if is_set {
                    self.writer.decorate(result.id, decoration, &[]);
                }
            }
        }
    }

    /// The memory operands of a load or store.
    pub(super) fn memory_operands(&mut self, instruction: Instruction<'m>, alignment: u32) -> SmallVec<[u32; 4]> {
        const EXTENSION: &str = "SPV_INTEL_memory_access_aliasing";
        let mut access = MemoryAccess::ALIGNED;
        let mut operands = smallvec![0, alignment];
        access.set(MemoryAccess::VOLATILE, instruction.is_volatile());
        if instruction.has_attachments() {
            access.set(MemoryAccess::NONTEMPORAL, instruction.value().attachment("nontemporal").is_some());
            let lists =
                [("alias.scope", MemoryAccess::ALIAS_SCOPE_INTEL_MASK), ("noalias", MemoryAccess::NO_ALIAS_INTEL_MASK)];
            for (name, bit) in lists {
                let list = self
                    .writer
                    .options
                    .extensions
                    .offers(EXTENSION)
                    .then(|| instruction.value().attachment(name))
                    .flatten();
                if let Some(id) = list.and_then(|list| self.alias_list(list)) {
                    self.writer.try_extension(EXTENSION, Some(Capability::MemoryAccessAliasingINTEL));
                    access |= bit;
                    operands.push(id);
                }
            }
        }
        operands[0] = access.bits();
        operands
    }

    fn alias_list(&mut self, list: Node<'m>) -> Option<Id> {
        if let Some(&id) = self.aliasing.0.get(&list) {
            return Some(id);
        }
        let scope = |scope: Option<Node<'m>>| {
            let domain = self.alias_declaration(Op::AliasDomainDeclINTEL, scope?.operand(1)?, &[]);
            Some(self.alias_declaration(Op::AliasScopeDeclINTEL, scope?, &[domain]))
        };
        let scopes: Vec<_> = list.operands().map(scope).collect::<Option<_>>()?;
        (1..super::writer::MAX_WORDS - 2)
            .contains(&scopes.len())
            .then(|| self.alias_declaration(Op::AliasScopeListDeclINTEL, list, &scopes))
    }

    fn alias_declaration(&mut self, op: Op, node: Node<'m>, operands: &[Id]) -> Id {
        *self.aliasing.0.entry(node).or_insert_with(|| {
            let id = self.writer.id();
            self.writer.aliasing.push_parts(op, &[id], operands);
            id
        })
    }
}
