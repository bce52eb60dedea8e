//! Conversions between types.

use rspirv::spirv::{Op, StorageClass};

use super::types::{Form, Kind, Ty};
use super::{Builder, Val};
use crate::spirv::{Refusal, Result};

impl Builder<'_, '_> {
    /// A pointer, or a vector of them, as integers. Any other value stays as it is.
    pub fn address_of(&mut self, value: Val) -> Val {
        if self.types.storage_class(self.types.scalar(value.ty)).is_none() {
            return value;
        }
        let size = self.size_type();
        let ty = self.types.like(value.ty, size);
        self.lanewise(Op::ConvertPtrToU, ty, &[value])
    }

    /// Casts a pointer to another storage class, and keeps its pointee.
    pub fn move_to(&mut self, pointer: Val, to: StorageClass) -> Val {
        use StorageClass::{CrossWorkgroup, Function, Generic, Workgroup};
        let Kind::Pointer(from, pointee) = self.types.kind(pointer.ty) else { return pointer };
        let ty = self.types.pointer(to, pointee);
        match (from, to) {
            _ if from == to => pointer,
            (Function | Workgroup | CrossWorkgroup, Generic) => self.emit(Op::PtrCastToGeneric, ty, &[pointer.id]),
            (Generic, Function | Workgroup | CrossWorkgroup) => self.emit(Op::GenericCastToPtr, ty, &[pointer.id]),
            _ => {
                let address = self.address_of(pointer);
                self.emit(Op::ConvertUToPtr, ty, &[address.id])
            }
        }
    }

    /// Gives a value the type `ty`, from which its own may differ in the pointee.
    pub fn coerce(&mut self, value: Val, ty: Ty) -> Result<Val> {
        if value.ty == ty || self.type_id(value.ty) == self.type_id(ty) {
            return Ok(Val { id: value.id, ty });
        }
        match (self.types.storage_class(value.ty), self.types.storage_class(ty)) {
            (Some(from), Some(to)) if from == to => Ok(self.emit(Op::Bitcast, ty, &[value.id])),
            (Some(_), Some(_)) => Err(Refusal::unsupported("the address of a built-in variable as a value")),
            _ => Err(Refusal::unsupported("an argument or operand whose type differs from the declared one")),
        }
    }

    /// Casts a pointer so that it points to `pointee`.
    pub fn point_to(&mut self, pointer: Val, pointee: Ty) -> Result<Val> {
        match self.types.kind(pointer.ty) {
            Kind::Pointer(_, current) if current == pointee => Ok(pointer),
            Kind::Pointer(class, _) => {
                let ty = self.types.pointer(class, pointee);
                self.coerce(pointer, ty)
            }
            _ => Err(Refusal::unsupported("an access through a value that is no pointer")),
        }
    }

    /// Truncates or extends an integer, or a vector of them.
    pub fn resize(&mut self, value: Val, to: Ty, signed: bool) -> Val {
        if value.ty == to {
            return value;
        }
        match (self.types.form(value.ty), self.types.form(to)) {
            (Form::Lanes, _) | (_, Form::Lanes) => {
                self.per_lane(to, &[value], |build, to, row| build.resize(row[0], to, signed))
            }
            (Form::Bool, _) => self.select_int(value, to, if signed { -1 } else { 1 }, 0),
            (Form::Wide, _) | (_, Form::Wide) => {
                let limbs = self.limbs(value, signed);
                self.join_limbs(to, limbs, signed)
            }
            (_, Form::Bool) => {
                let lowest = self.binary_with(Op::BitwiseAnd, value, 1);
                self.compare_with(Op::INotEqual, lowest, 0)
            }
            _ => {
                let widens = self.types.bits(value.ty) < self.types.bits(to);
                let source = if signed && widens { self.fill_sign(value) } else { value };
                let result = if self.types.container(source.ty) == self.types.container(to) {
                    Val { id: source.id, ty: to }
                } else {
                    self.emit(if signed { Op::SConvert } else { Op::UConvert }, to, &[source.id])
                };
                if signed || !widens { self.clear_spare_bits(result) } else { result }
            }
        }
    }

    /// The native integer type that conversions with floats go through.
    pub fn convertible(&mut self, ty: Ty) -> Result<Ty> {
        match self.types.bits(ty) {
            1 => Ok(self.types.int_like(ty, 32)),
            ..=64 => Ok(self.types.container(ty)),
            bits => Err(Refusal::unsupported(format!("a conversion between a float and a {bits}-bit integer"))),
        }
    }

    pub fn float_to_int(&mut self, value: Val, to: Ty, signed: bool) -> Result<Val> {
        let native = self.convertible(to)?;
        let number = self.lanewise(if signed { Op::ConvertFToS } else { Op::ConvertFToU }, native, &[value]);
        Ok(self.resize(number, to, signed))
    }

    pub fn int_to_float(&mut self, value: Val, to: Ty, signed: bool) -> Result<Val> {
        let native = self.convertible(value.ty)?;
        let number = self.resize(value, native, signed);
        Ok(self.lanewise(if signed { Op::ConvertSToF } else { Op::ConvertUToF }, to, &[number]))
    }

    /// The same bits as another type. Where SPIR-V has no such cast, they go through one integer.
    pub fn reinterpret(&mut self, value: Val, to: Ty) -> Val {
        let (from_lanes, to_lanes) = (self.types.lanes(value.ty), self.types.lanes(to));
        // `OpBitcast` needs one number of lanes to divide the other, which holds for the lengths that SPIR-V has.
        match (self.types.form(value.ty), self.types.form(to)) {
            _ if value.ty == to => return value,
            (Form::Native, Form::Native) => return self.emit(Op::Bitcast, to, &[value.id]),
            _ if from_lanes.is_some() && from_lanes == to_lanes => {
                return self.per_lane(to, &[value], |build, to, row| build.reinterpret(row[0], to));
            }
            _ => {}
        }
        let (from_bits, to_bits) = (self.types.bits(value.ty), self.types.bits(to));
        let whole = self.types.int(from_bits * from_lanes.unwrap_or(1));
        let (from_lane, to_lane) = (self.types.int(from_bits), self.types.int(to_bits));
        let mut parts = Vec::new();
        for (lane, index) in self.split(value).into_iter().zip(0..) {
            parts.push((self.reinterpret(lane, from_lane), index * from_bits));
        }
        let number = self.concatenate(whole, &parts);
        let element = self.types.scalar(to);
        let lane = |index| {
            let bits = self.bits_at(number, to_lane, index * to_bits);
            self.reinterpret(bits, element)
        };
        let lanes: Vec<_> = (0..to_lanes.unwrap_or(1)).map(lane).collect();
        if to_lanes.is_some() { self.compose(to, &lanes) } else { lanes[0] }
    }

    /// One integer from smaller ones, each with its offset in bits. The first has offset 0.
    pub fn concatenate(&mut self, ty: Ty, parts: &[(Val, u32)]) -> Val {
        let lowest = self.resize(parts[0].0, ty, false);
        parts[1..].iter().fold(lowest, |whole, &(part, offset)| {
            let part = self.resize(part, ty, false);
            let part = self.binary_with(Op::ShiftLeftLogical, part, offset);
            self.binary(Op::BitwiseOr, whole, part)
        })
    }

    /// The integer of type `ty` that starts at bit `offset` of `number`.
    pub fn bits_at(&mut self, number: Val, ty: Ty, offset: u32) -> Val {
        let lowered = if offset == 0 { number } else { self.binary_with(Op::ShiftRightLogical, number, offset) };
        self.resize(lowered, ty, false)
    }
}
