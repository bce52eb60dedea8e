//! Conversions between types.

use rspirv::spirv::{Op, StorageClass};

use super::types::{Float, Form, Kind, Ty};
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
            (
                Function | Workgroup | CrossWorkgroup | StorageClass::Private | StorageClass::CodeSectionINTEL,
                Generic,
            ) => self.emit(Op::PtrCastToGeneric, ty, &[pointer.id]),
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
            // LLVM has one address space for the two, so readers make nothing of this cast.
            (Some(StorageClass::Private), Some(StorageClass::Function))
            | (Some(StorageClass::Function), Some(StorageClass::Private)) => {
                Ok(self.emit(Op::Bitcast, ty, &[value.id]))
            }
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

    /// The same bits as another type.
    pub fn reinterpret(&mut self, value: Val, to: Ty) -> Val {
        let is_single = |ty| self.types.lanes(ty).is_none_or(|lanes| lanes == 1);
        let is_pointer = self.types.storage_class(self.types.scalar(to)).is_some();
        // `OpBitcast` needs one number of lanes to divide the other, which holds for the lengths that SPIR-V has.
        match (self.types.form(value.ty), self.types.form(to)) {
            _ if value.ty == to => value,
            _ if is_pointer && is_single(to) && is_single(value.ty) => {
                let (from, to_id) = (self.type_id(value.ty), self.type_id(to));
                if from == to_id { Val { id: value.id, ty: to } } else { self.emit(Op::Bitcast, to, &[value.id]) }
            }
            (Form::Native, Form::Native) if self.type_id(value.ty) == self.type_id(to) => Val { id: value.id, ty: to },
            (Form::Native, Form::Native) => self.emit(Op::Bitcast, to, &[value.id]),
            _ => {
                let fields = self.fields(value);
                self.assemble(to, &fields)
            }
        }
    }

    /// The bits of a number or a vector, as integers of at most 64 bits, from the lowest.
    pub fn fields(&mut self, value: Val) -> Vec<Val> {
        let widths = field_widths(self.types.bits(value.ty));
        let mut fields = Vec::new();
        for lane in self.split(value) {
            if self.types.form(lane.ty) == Form::Wide {
                let limbs = self.limbs(lane, false);
                fields.extend(self.recut(&limbs, widths.clone()));
            } else {
                let ty = self.types.int(self.types.bits(lane.ty));
                fields.push(self.reinterpret(lane, ty));
            }
        }
        fields
    }

    /// The number or vector whose bits are those of `fields`.
    pub fn assemble(&mut self, ty: Ty, fields: &[Val]) -> Val {
        let (element, lanes) = (self.types.scalar(ty), self.types.lanes(ty));
        let widths = field_widths(self.types.bits(ty));
        let fields = self.recut(fields, (0..lanes.unwrap_or(1)).flat_map(|_| widths.clone()));
        let lane = |fields: &[Val]| match fields {
            &[field] => self.reinterpret(field, element),
            _ => {
                let limbs = fields.iter().flat_map(|&field| self.limbs(field, false)).collect();
                self.join_limbs(element, limbs, false)
            }
        };
        let parts: Vec<_> = fields.chunks(widths.count()).map(lane).collect();
        if lanes.is_some() { self.compose(ty, &parts) } else { parts[0] }
    }

    /// Cuts a run of integers into others, of these widths. Bits past the run's end are 0.
    ///
    /// Each result is made only of the fields that it overlaps, so poison in one lane spoils no other. For two `i24`s
    /// `a` and `b`, the widths 32 and 16 give `a | b << 24` and `b >> 8`.
    pub fn recut(&mut self, fields: &[Val], widths: impl IntoIterator<Item = u32>) -> Vec<Val> {
        let (mut fields, mut used) = (fields.iter().peekable(), 0);
        let cut = |width| {
            let (ty, mut filled, mut result) = (self.types.int(width), 0, None);
            while let Some(&&field) = fields.peek().filter(|_| filled < width) {
                let part = self.bits_at(field, ty, used);
                let part = if filled == 0 { part } else { self.binary_with(Op::ShiftLeftLogical, part, filled) };
                result = Some(result.map_or(part, |lower| self.binary(Op::BitwiseOr, lower, part)));
                let taken = (self.types.bits(field.ty) - used).min(width - filled);
                (filled, used) = (filled + taken, (used + taken) % self.types.bits(field.ty));
                fields.next_if(|_| used == 0);
            }
            result.unwrap_or_else(|| self.int(ty, 0))
        };
        widths.into_iter().map(cut).collect()
    }

    /// The integer of type `ty` that starts at bit `offset` of `number`.
    pub fn bits_at(&mut self, number: Val, ty: Ty, offset: u32) -> Val {
        let lowered = if offset == 0 { number } else { self.binary_with(Op::ShiftRightLogical, number, offset) };
        self.resize(lowered, ty, false)
    }

    /// A float's bits as an integer.
    pub fn float_bits(&mut self, value: Val) -> Val {
        let ty = self.types.int_like(value.ty, self.types.bits(value.ty));
        self.reinterpret(value, ty)
    }

    /// A bfloat as the float that it is the upper half of. Any other value stays as it is.
    pub fn widen_bfloat(&mut self, value: Val) -> Val {
        if self.types.float(value.ty) != Some(Float::BFloat) {
            return value;
        }
        let (word, float) = (self.types.int_like(value.ty, 32), self.types.float_like(value.ty, Float::Single));
        let bits = self.float_bits(value);
        let bits = self.resize(bits, word, false);
        let bits = self.binary_with(Op::ShiftLeftLogical, bits, 16);
        self.reinterpret(bits, float)
    }

    /// The bfloat nearest to a float, and on a tie the even one.
    pub fn round_to_bfloat(&mut self, value: Val) -> Val {
        let (bits, is_nan) = (self.float_bits(value), self.compare(Op::Unordered, value, value));
        let upper = self.binary_with(Op::ShiftRightLogical, bits, 16);
        let (is_odd, near_tie) = (self.binary_with(Op::BitwiseAnd, upper, 1), self.binary_with(Op::IAdd, bits, 0x7FFF));
        let carried = self.binary(Op::IAdd, near_tie, is_odd);
        let rounded = self.binary_with(Op::ShiftRightLogical, carried, 16);
        // A NaN whose payload is all in the lower half must not become an infinity.
        let (payload, quiet) =
            (self.binary_with(Op::BitwiseAnd, upper, 0x7F), self.binary_with(Op::BitwiseOr, upper, 0x40));
        let is_emptied = self.compare_with(Op::IEqual, payload, 0);
        let nan = self.select(is_emptied, quiet, upper);
        let (chosen, half) = (self.select(is_nan, nan, rounded), self.types.int_like(value.ty, 16));
        let (chosen, ty) = (self.resize(chosen, half, false), self.types.float_like(value.ty, Float::BFloat));
        self.reinterpret(chosen, ty)
    }
}

/// The widths of the fields of one lane.
fn field_widths(bits: u32) -> impl Iterator<Item = u32> + Clone {
    (0..bits).step_by(64).map(move |start| (bits - start).min(64))
}
