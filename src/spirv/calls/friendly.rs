//! Calls in SPIR-V friendly IR. The grammar says what each argument is, so most instructions need no code here.

use rspirv::grammar::{Instruction as Grammar, OperandKind};
use rspirv::spirv::{Decoration, GroupOperation, ImageOperands, Op};

use super::super::arithmetic::Ids;
use super::super::types::Form;
use super::{Call, Generator, Result, Val, mismatch};
use crate::builtins::{Postfix, Signature};
use crate::llvm::Place;

fn is_between(op: Op, first: Op, last: Op) -> bool {
    (first as u32..=last as u32).contains(&(op as u32))
}

impl<'m> Generator<'m, '_> {
    pub(super) fn friendly(
        &mut self,
        call: &Call<'m>,
        grammar: &Grammar<'_>,
        postfix: Postfix,
        signature: &Signature,
    ) -> Result<Option<Val>> {
        // A struct comes back through a pointer in the first place.
        let returned = call.instruction.callee().and_then(|callee| callee.attribute_type(Place::Parameter(0), "sret"));
        let Some(returned) = returned else { return self.instruction(call, grammar, postfix, signature) };
        let (result, slot) = (self.ty(returned)?, self.operand(call.instruction.operand(0))?);
        let inner = Call { instruction: call.instruction, arguments: call.arguments[1..].into(), result };
        let value = self.instruction(&inner, grammar, postfix, signature)?.ok_or_else(mismatch)?;
        let slot = self.point_to(slot, result)?;
        self.body.code.push(Op::Store, &[slot.id, value.id]);
        Ok(None)
    }

    fn instruction(
        &mut self,
        call: &Call<'m>,
        grammar: &Grammar<'_>,
        postfix: Postfix,
        signature: &Signature,
    ) -> Result<Option<Val>> {
        let op = grammar.opcode;
        let (mut arguments, mut ty) = (call.arguments.clone(), call.result);
        match op {
            Op::SpecConstant => return self.specialization_constant(call).map(Some),
            Op::SpecConstantComposite => return self.specialization_composite(call).map(Some),
            Op::GroupWaitEvents => return self.wait(call.first()?).map(|()| None),
            Op::GenericCastToPtrExplicit => return self.cast_generic(call).map(Some),
            _ if grammar.opname.starts_with("Atomic") => return self.friendly_atomic(call, op),
            // SYCL has no vectors of bool, and passes bytes.
            Op::Any | Op::All | Op::Select => arguments[0] = self.as_truth(call.first::<1>()?[0]),
            _ if is_between(op, Op::IsNan, Op::FUnordGreaterThanEqual) => ty = self.types.int_like(ty, 1),
            Op::GroupAsyncCopy => arguments[2] = self.coerce_pointee(call.first::<3>()?[2], call.arguments[1])?,
            _ => {}
        }
        let mut operands = self.operands_by_grammar(grammar, &arguments)?;
        if let Some(position) = grammar
            .operands
            .iter()
            .filter(|operand| !is_result(operand.kind))
            .position(|operand| operand.kind == OperandKind::ImageOperands)
        {
            let class = if op == Op::ImageWrite { signature.parameter(2).class } else { postfix.result };
            match (self.texel_sign(class)?, operands.get_mut(position)) {
                (ImageOperands::NONE, _) => {}
                (sign, Some(mask)) => *mask |= sign.bits(),
                (sign, None) => operands.push(sign.bits()),
            }
        }
        let has_operation = grammar.operands.iter().any(|operand| operand.kind == OperandKind::GroupOperation);
        let operation =
            operands.get(1).filter(|_| has_operation).and_then(|&operation| GroupOperation::from_u32(operation));
        self.require_for_group(op, operation, arguments.last())?;
        self.writer.require_any(grammar.capabilities)?;

        if !grammar.operands.iter().any(|operand| operand.kind == OperandKind::IdResultType) {
            self.body.code.push(op, &operands);
            return Ok(None);
        }
        let result =
            if op == Op::ImageSampleExplicitLod { self.sample(ty, &operands) } else { self.emit(op, ty, &operands) };
        self.decorate_conversion(op, result, postfix);
        Ok(Some(if ty == call.result { result } else { self.truth_as(result, call.result) }))
    }

    fn coerce_pointee(&mut self, pointer: Val, model: Val) -> Result<Val> {
        let pointee = self.types.pointee(model.ty).ok_or_else(mismatch)?;
        self.point_to(pointer, pointee)
    }

    /// Each argument as an id or as a literal, whichever the grammar has in its place.
    fn operands_by_grammar(&mut self, grammar: &Grammar<'_>, arguments: &[Val]) -> Result<Ids> {
        use OperandKind::{IdMemorySemantics, IdRef, IdScope};
        use rspirv::grammar::OperandQuantifier::{One, ZeroOrMore};
        let expected: Vec<_> = grammar.operands.iter().filter(|operand| !is_result(operand.kind)).collect();
        // After the last operand come its repeats, or the parameters of a mask.
        let surplus = expected.last().and_then(|last| match last.kind {
            OperandKind::ImageOperands => Some(IdRef),
            kind => (last.quantifier == ZeroOrMore || kind == OperandKind::MemoryAccess).then_some(kind),
        });
        if arguments.len() < expected.iter().filter(|operand| operand.quantifier == One).count() {
            return Err(mismatch());
        }
        let operand =
            |(index, &argument): (usize, &Val)| match expected.get(index).map(|operand| operand.kind).or(surplus) {
                Some(IdRef | IdScope | IdMemorySemantics) => Ok(argument.id),
                Some(_) => self.literal(argument),
                None => Err(mismatch()),
            };
        arguments.iter().enumerate().map(operand).collect()
    }

    fn friendly_atomic(&mut self, call: &Call<'m>, op: Op) -> Result<Option<Val>> {
        let [pointer, ref operands @ ..] = call.arguments[..] else { return Err(mismatch()) };
        let ty = match op {
            Op::AtomicStore => operands.last().ok_or_else(mismatch)?.ty,
            Op::AtomicFlagTestAndSet | Op::AtomicFlagClear => self.types.int(32),
            _ => call.result,
        };
        let op = if op == Op::AtomicCompareExchangeWeak { Op::AtomicCompareExchange } else { op };
        self.atomic(op, ty, pointer, operands)
    }

    fn specialization_constant(&mut self, call: &Call<'m>) -> Result<Val> {
        let [number, default] = call.first()?;
        let (number, value) = (self.literal(number)?, self.known(default).ok_or_else(mismatch)?);
        let (type_id, id) = (self.value_type_id(call.result), self.writer.id());
        let words = super::super::writer::literal(value);
        let (op, words) = match (self.types.form(call.result), self.types.bits(call.result)) {
            (Form::Bool, _) => (if value == 0 { Op::SpecConstantFalse } else { Op::SpecConstantTrue }, &words[..0]),
            (_, ..=32) => (Op::SpecConstant, &words[..1]),
            _ => (Op::SpecConstant, &words[..]),
        };
        self.writer.globals.push_parts(op, &[type_id, id], words);
        self.writer.decorate(id, Decoration::SpecId, &[number]);
        self.globals.specialized.insert(id);
        Ok(Val { id, ty: call.result })
    }

    fn specialization_composite(&mut self, call: &Call<'m>) -> Result<Val> {
        let is_constant = |(source, argument): (crate::llvm::Value<'m>, &Val)| {
            self.constants.contains_key(&source) || self.globals.specialized.contains(&argument.id)
        };
        let is_constant = call.instruction.arguments().zip(&call.arguments).all(is_constant);
        Ok(if is_constant {
            self.composite(call.result, &call.arguments)
        } else {
            self.compose(call.result, &call.arguments)
        })
    }
}

fn is_result(kind: OperandKind) -> bool {
    matches!(kind, OperandKind::IdResult | OperandKind::IdResultType)
}
