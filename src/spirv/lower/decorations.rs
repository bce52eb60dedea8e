//! Decorations and memory operands that come from flags and metadata.

use rspirv::dr::Operand;
use rspirv::grammar::{OperandKind, OperandQuantifier};
use rspirv::spirv::{Capability, Decoration, FPFastMathMode, Op};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Lowering;
use crate::grammar::Feature;
use crate::llvm::{AttachmentKind, FastMath, Function, Instruction, Module, Node};
use crate::spirv::build::Val;
use crate::spirv::build::arithmetic::Ids;
use crate::spirv::build::memory::Access;
use crate::spirv::build::types::{Float, Form};
use crate::spirv::writer::{Id, MAX_WORDS, string_words};
use crate::spirv::{Refusal, Result};
use crate::survey::Survey;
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

/// The errors in units of the last place that OpenCL allows anyway. icpx states them without allowing the extension.
const USUAL_ERRORS: [(&str, f32); 2] = [("llvm.fpbuiltin.fdiv.", 2.5), ("llvm.fpbuiltin.sqrt.", 3.0)];

/// The kinds of metadata that instructions are asked for, as far as some instruction has them. Asking is slow.
#[derive(Clone, Copy)]
pub struct Kinds {
    pub decorations: Option<AttachmentKind>,
    pub cache_controls: Option<AttachmentKind>,
    accuracy: Option<AttachmentKind>,
    nontemporal: Option<AttachmentKind>,
    scopes: [Option<AttachmentKind>; 2],
}

impl Kinds {
    pub fn of(module: Module<'_>, survey: &Survey<'_>) -> Self {
        let kind = |name| Some(module.attachment_kind(name)).filter(|kind| survey.attached.contains(kind));
        Self {
            decorations: kind("spirv.Decorations"),
            cache_controls: kind("spirv.DecorationCacheControlINTEL"),
            accuracy: kind("fpmath"),
            nontemporal: kind("nontemporal"),
            scopes: ["alias.scope", "noalias"].map(kind),
        }
    }
}

pub fn attached<const N: usize>(
    instruction: Instruction<'_>,
    kinds: [Option<AttachmentKind>; N],
) -> [Option<Node<'_>>; N] {
    if kinds == [None; N] || !instruction.has_attachments() {
        return [None; N];
    }
    let all = instruction.value().all_attachments();
    kinds.map(|kind| all.iter().find(|&&(own, _)| Some(own) == kind).map(|&(_, node)| node))
}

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
                | Decoration::Constant
                | Decoration::FuncParamAttr
                | Decoration::MaxByteOffset
        ) {
            if decoration == Decoration::UserSemantic && !self.build.writer.try_need(grammar::USER_SEMANTIC) {
                return Ok(());
            }
            self.build.writer.require_any(&Operand::Decoration(decoration).required_capabilities())?;
            let expected = Operand::Decoration(decoration).additional_operands();
            if expected.iter().filter(|operand| operand.quantifier == OperandQuantifier::One).count() > operands.len() {
                return Err(Refusal::unsupported(format!("the decoration {decoration:?} without its operands")));
            }
            match expected.first().map(|operand| operand.kind) {
                // Compilers give a switch the operand 1.
                None => self.build.writer.decorate(id, decoration, &[]),
                Some(OperandKind::IdRef | OperandKind::IdScope) => {
                    self.build.writer.require(grammar::DECORATION_BY_ID)?;
                    let operands: Ids = operands.iter().map(|&operand| self.build.word(operand).id).collect();
                    self.build.writer.decorations.push_parts(Op::DecorateId, &[id, decoration as u32], &operands);
                }
                Some(_) => self.build.writer.decorate(id, decoration, operands),
            }
        }
        Ok(())
    }

    fn uses_older_global_decorations(&self) -> bool {
        let is_offered = |feature| self.build.writer.is_offered(feature);
        is_offered(grammar::OLDER_GLOBAL_DECORATIONS) && !is_offered(Capability::GlobalVariableHostAccessINTEL.into())
    }

    pub(super) fn decorate_fast_math(&mut self, instruction: Instruction<'m>, result: Val) {
        let mut flags = instruction.fast_math();
        // A bfloat's result is the end of a rounding, and a frozen one must not be poison.
        if flags.is_empty()
            || !matches!(self.build.types.form(result.ty), Form::Native | Form::Bool)
            || self.build.types.float(result.ty) == Some(Float::BFloat)
        {
            return;
        }
        if self.survey.frozen.contains(instruction.value()) {
            flags -= FastMath::NO_NANS | FastMath::NO_INFINITIES;
        }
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
        if !mode.is_empty() {
            self.build.writer.decorate(result.id, Decoration::FPFastMathMode, &[mode.bits()]);
        }
    }

    /// The flags of a comparison, a negation or a call, which older versions have no place for.
    pub(super) fn decorate_loosely(&mut self, instruction: Instruction<'m>, result: Val) {
        let is_loose =
            instruction.fast_math().intersects(!(FastMath::APPROXIMATE | FastMath::CONTRACT | FastMath::REASSOCIATE));
        if is_loose && self.build.writer.try_hint(grammar::FAST_MATH_ANYWHERE) {
            self.decorate_fast_math(instruction, result);
        }
    }

    /// The accuracy that a call demands, or that `!fpmath` permits.
    pub(super) fn decorate_max_error(&mut self, instruction: Instruction<'m>, result: Val) -> Result<()> {
        let feature = Feature::from(Capability::FPMaxErrorINTEL);
        let demanded = instruction.attribute_text("fpbuiltin-max-error").and_then(|text| text.parse::<f32>().ok());
        let is_met = |error: &f32| {
            let name = instruction.callee().map_or(&[][..], Function::name);
            USUAL_ERRORS.iter().any(|(prefix, usual)| name.starts_with(prefix.as_bytes()) && error >= usual)
        };
        let demanded = demanded.filter(|error| !is_met(error) || self.build.writer.is_offered(feature));
        let permitted = || {
            let node = attached(instruction, [self.symbols.kinds.accuracy])[0]?;
            node.operand(0)?.value()?.word(0)?.try_into().ok().filter(|_| self.build.writer.is_offered(feature))
        };
        if let Some(error) = demanded.map(f32::to_bits).or_else(permitted) {
            self.build.writer.require(feature)?;
            self.build.writer.decorate(result.id, Decoration::FPMaxErrorDecorationINTEL, &[error]);
        }
        Ok(())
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

    /// How a load or a store accesses memory.
    pub(super) fn access_of(&mut self, instruction: Instruction<'m>) -> Access {
        let mut access =
            Access { is_volatile: instruction.is_volatile(), ..Access::aligned(instruction.alignment().unwrap_or(1)) };
        let Kinds { nontemporal, scopes: [inside, apart], .. } = self.symbols.kinds;
        let [nontemporal, lists @ ..] = attached(instruction, [nontemporal, inside, apart]);
        access.is_nontemporal = nontemporal.is_some();
        let feature = Feature::from(Capability::MemoryAccessAliasingINTEL);
        access.scopes = lists.map(|list| {
            let list = list.filter(|_| self.build.writer.is_offered(feature))?;
            self.alias_list(list).filter(|_| self.build.writer.try_hint(feature))
        });
        access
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
