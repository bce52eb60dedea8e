//! The instructions that make a value, or change memory.

use std::ops::Range;

use rspirv::spirv::{Op, OpenclStd100Op};

use super::memory::GARBAGE;
use super::scalar::Scalar;
use super::{Machine, RunError, arithmetic};
use crate::conform::module::{Id, Instruction};

type Bytes = Vec<u8>;

impl Machine<'_> {
    /// The result of an instruction, of type `ty`.
    pub(super) fn compute(&mut self, instruction: Instruction<'_>, ty: Id) -> Result<Bytes, RunError> {
        let (opcode, operands) = match (instruction.opcode, instruction.operands) {
            (Some(Op::SpecConstantOp), [opcode, operands @ ..]) => (Op::from_u32(*opcode), operands),
            other => other,
        };
        let unsupported = || RunError::Unsupported(Instruction { opcode, ..instruction }.name());
        let opcode = opcode.ok_or_else(unsupported)?;
        if instruction.result.is_some_and(|id| self.modified.contains(&id)) {
            return Err(RunError::Unsupported(format!("{} with saturation or a rounding mode", instruction.name())));
        }
        let size = self.types.get(ty)?.size;
        self.spend(size)?;
        let mut bytes = match (opcode, operands) {
            (Op::Undef, _) => vec![GARBAGE; size],
            (Op::ConstantNull | Op::ConstantFalse | Op::SpecConstantFalse | Op::ConstantSampler, _) => Vec::new(),
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => vec![1],
            (Op::Constant | Op::SpecConstant, words) => self.types.lanes(ty)?.join([literal(words)]),
            (Op::ConstantComposite | Op::SpecConstantComposite | Op::CompositeConstruct, parts) => {
                self.construct(ty, parts)?
            }
            (Op::CopyObject | Op::Bitcast | Op::GenericCastToPtrExplicit | Op::ExpectKHR, &[value, ..]) => {
                self.value(value)?.to_vec()
            }
            (Op::Variable, [_, initializer @ ..]) => self.variable(instruction, ty, initializer.first().copied())?,
            (Op::Load | Op::AtomicLoad, &[pointer, ..]) => {
                self.memory.read(self.scalar(pointer)?.low(), size)?.to_vec()
            }
            (Op::AccessChain | Op::InBoundsAccessChain, [base, path @ ..]) => self.address(*base, 0, path)?,
            (Op::PtrAccessChain | Op::InBoundsPtrAccessChain, [base, step, path @ ..]) => {
                self.address(*base, self.index(*step)?, path)?
            }
            (Op::CompositeExtract, [whole, path @ ..]) => {
                self.extract(*whole, path.iter().map(|&index| index.into()))?
            }
            (Op::VectorExtractDynamic, &[whole, index]) => self.extract(whole, [self.index(index)?])?,
            (Op::CompositeInsert, [part, whole, path @ ..]) => {
                self.insert(*whole, *part, path.iter().map(|&index| index.into()))?
            }
            (Op::VectorInsertDynamic, &[whole, part, index]) => self.insert(whole, part, [self.index(index)?])?,
            (Op::VectorShuffle, [first, second, picks @ ..]) => {
                let lanes = [self.lanes(*first)?, self.lanes(*second)?].concat();
                let pick = |&index: &u32| lanes.get(index as usize).map_or(GARBAGE.into(), |lane| lane.bits);
                self.types.lanes(ty)?.join(picks.iter().map(pick))
            }
            (Op::Any, &[vector]) => vec![self.lanes(vector)?.iter().any(|lane| lane.bits != 0).into()],
            (Op::All, &[vector]) => vec![self.lanes(vector)?.iter().all(|lane| lane.bits != 0).into()],
            (Op::Select, &[condition, yes, no]) if self.value(condition)?.len() == 1 => {
                self.value(if self.scalar(condition)?.bits != 0 { yes } else { no })?.to_vec()
            }
            (Op::AtomicIIncrement, &[pointer, ..]) => self.update(Op::IAdd, pointer, ty, 1)?,
            (Op::AtomicIDecrement, &[pointer, ..]) => self.update(Op::ISub, pointer, ty, 1)?,
            (
                Op::AtomicIAdd | Op::AtomicISub | Op::AtomicAnd | Op::AtomicOr | Op::AtomicXor | Op::AtomicExchange,
                &[pointer, _, _, operand],
            ) => self.update(opcode, pointer, ty, self.scalar(operand)?.bits)?,
            (Op::ExtInst, [set, number, arguments @ ..]) => {
                let set = self.module.definition(*set).map(|import| import.text(0)).unwrap_or_default();
                let function = OpenclStd100Op::from_u32(*number).filter(|_| set == "OpenCL.std");
                let name = function.map_or_else(|| format!("instruction {number}"), |function| format!("{function:?}"));
                self.by_lane(ty, arguments, |lanes, width| arithmetic::library(function?, lanes, width))
                    .ok_or(RunError::Unsupported(format!("{name} of {set}")))?
            }
            _ => self
                .by_lane(ty, operands, |lanes, width| arithmetic::core(opcode, lanes, width))
                .ok_or_else(unsupported)?,
        };
        bytes.resize(size, 0);
        Ok(bytes)
    }

    /// Carries out an instruction that has no result and does not branch.
    pub(super) fn perform(&mut self, instruction: Instruction<'_>) -> Result<(), RunError> {
        let (target, bytes) = match (instruction.opcode, instruction.operands) {
            (Some(Op::Store), &[target, value, ..]) | (Some(Op::AtomicStore), &[target, _, _, value]) => {
                (target, self.value(value)?)
            }
            (Some(Op::CopyMemory), &[target, source, ..]) => {
                let size = self.types.get(self.types.pointee(self.type_of(target)?)?)?.size;
                (target, self.memory.read(self.scalar(source)?.low(), size)?)
            }
            (Some(Op::CopyMemorySized), &[target, source, size, ..]) => {
                let size = usize::try_from(self.scalar(size)?.bits).map_err(|_| RunError::Limit)?;
                (target, self.memory.read(self.scalar(source)?.low(), size)?)
            }
            // One work-item runs alone, so it has nothing to wait for.
            (Some(Op::ControlBarrier | Op::MemoryBarrier), _) => return Ok(()),
            (Some(Op::LifetimeStart | Op::LifetimeStop | Op::AssumeTrueKHR), _) => return Ok(()),
            _ => return Err(RunError::Unsupported(instruction.name())),
        };
        let bytes = bytes.to_vec();
        self.spend(bytes.len())?;
        self.memory.write(self.scalar(target)?.low(), &bytes)
    }

    /// An operand with one lane serves for every lane.
    fn by_lane(&self, ty: Id, operands: &[Id], compute: impl Fn(&[Scalar], u32) -> Option<u128>) -> Option<Bytes> {
        let result = self.types.lanes(ty).ok()?;
        let operands: Vec<_> = operands.iter().map(|&id| self.lanes(id).ok()).collect::<Option<_>>()?;
        let lane = |index| {
            let lanes = operands.iter().map(|lanes| lanes.get(index).or(lanes.first()).copied());
            compute(&lanes.collect::<Option<Vec<_>>>()?, result.width)
        };
        Some(result.join((0..result.count).map(lane).collect::<Option<Vec<_>>>()?))
    }

    fn variable(&mut self, variable: Instruction<'_>, ty: Id, initializer: Option<Id>) -> Result<Bytes, RunError> {
        let pointee = self.types.pointee(ty)?;
        let content = match (variable.result.and_then(|id| self.built_ins.get(&id)), initializer) {
            (Some(&built_in), _) => {
                let value = self.launch.built_in(built_in).ok_or(RunError::Unsupported(format!("{built_in:?}")))?;
                self.types.lanes(pointee)?.join(value.map(u128::from))
            }
            (None, Some(initializer)) => self.value(initializer)?.to_vec(),
            (None, None) => vec![GARBAGE; self.types.get(pointee)?.size],
        };
        self.spend(content.len())?;
        Ok(self.memory.allocate(&content)?.to_le_bytes().to_vec())
    }

    /// Changes a value in memory, and gives the old one.
    fn update(&mut self, opcode: Op, pointer: Id, ty: Id, operand: u128) -> Result<Bytes, RunError> {
        let (address, lanes) = (self.scalar(pointer)?.low(), self.types.lanes(ty)?);
        let old = self.memory.read(address, self.types.get(ty)?.size)?.to_vec();
        let new = arithmetic::binary(opcode, Scalar::from_bytes(&old, lanes.width), Scalar::new(operand, lanes.width));
        self.memory.write(address, &lanes.join(new))?;
        Ok(old)
    }

    /// Indexes are signed, and addresses wrap.
    fn index(&self, id: Id) -> Result<u64, RunError> {
        Ok(Scalar::new(self.scalar(id)?.signed().cast_unsigned(), 64).low())
    }

    fn offset(&self, whole: Id, path: impl IntoIterator<Item = u64>) -> Result<(u64, Id), RunError> {
        path.into_iter().try_fold((0_u64, whole), |(total, ty), index| {
            self.types.part(ty, index).map(|(offset, part)| (total.wrapping_add(offset), part))
        })
    }

    fn address(&self, base: Id, step: u64, path: &[Id]) -> Result<Bytes, RunError> {
        let pointee = self.types.pointee(self.type_of(base)?)?;
        let path: Vec<_> = path.iter().map(|&id| self.index(id)).collect::<Result<_, _>>()?;
        let start = self.scalar(base)?.low().wrapping_add(step.wrapping_mul(self.types.get(pointee)?.size as u64));
        Ok(start.wrapping_add(self.offset(pointee, path)?.0).to_le_bytes().to_vec())
    }

    /// Where `size` bytes lie, at the part that the path leads to.
    fn span(
        &self,
        whole: Id,
        path: impl IntoIterator<Item = u64>,
        size: Option<usize>,
    ) -> Result<Range<usize>, RunError> {
        let (offset, part) = self.offset(whole, path)?;
        let (size, limit) = (size.unwrap_or(self.types.get(part)?.size), self.types.get(whole)?.size);
        let span = usize::try_from(offset).ok().and_then(|start| Some(start..start.checked_add(size)?));
        span.filter(|span| span.end <= limit)
            .ok_or_else(|| RunError::Malformed(format!("a part lies outside %{whole}")))
    }

    fn extract(&self, whole: Id, path: impl IntoIterator<Item = u64>) -> Result<Bytes, RunError> {
        Ok(self.value(whole)?[self.span(self.type_of(whole)?, path, None)?].to_vec())
    }

    fn insert(&self, whole: Id, part: Id, path: impl IntoIterator<Item = u64>) -> Result<Bytes, RunError> {
        let (mut bytes, part) = (self.value(whole)?.to_vec(), self.value(part)?);
        bytes[self.span(self.type_of(whole)?, path, Some(part.len()))?].copy_from_slice(part);
        Ok(bytes)
    }

    fn construct(&self, ty: Id, parts: &[Id]) -> Result<Bytes, RunError> {
        // A vector may be made of shorter vectors.
        if let Ok(lanes) = self.types.lanes(ty) {
            let parts: Vec<_> = parts.iter().map(|&part| self.lanes(part)).collect::<Result<_, _>>()?;
            return Ok(lanes.join(parts.iter().flatten().map(|lane| lane.bits)));
        }
        let mut bytes = vec![0; self.types.get(ty)?.size];
        for (index, &part) in (0..).zip(parts) {
            let part = self.value(part)?;
            bytes[self.span(ty, [index], Some(part.len()))?].copy_from_slice(part);
        }
        Ok(bytes)
    }
}

/// A literal number, low word first.
pub fn literal(words: &[u32]) -> u128 {
    words.iter().rev().fold(0, |bits, &word| bits << 32 | u128::from(word))
}
