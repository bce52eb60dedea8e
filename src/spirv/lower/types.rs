//! LLVM's types, as the builder's.

use rspirv::grammar::INSTRUCTION_TABLE;
use rspirv::spirv::{AccessQualifier, Capability, Dim, Op};

use super::Lowering;
use crate::llvm::{FloatKind, Type, TypeKind, Value};
use crate::spirv::build::types::{Float, Image, Kind, MAX_MEMBERS, Struct, Ty, storage_class};
use crate::spirv::{Refusal, Result, library};
use crate::survey::address_space;

/// The widest `_BitInt` of DPC++.
const MAX_INT_BITS: u32 = 4096;
/// The bits of the widest vector of OpenCL.
const MAX_LANES: u32 = 1024;
/// The bytes in the largest register file.
const MAX_ESIMD_LANES: u32 = 32768;

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn ty(&mut self, source: Type<'m>) -> Result<Ty> {
        if let Some(&ty) = self.symbols.types.get(&source) {
            return Ok(ty);
        }
        let ty = self.nested(|lowering| lowering.translate_type(source))?;
        self.symbols.types.insert(source, ty);
        Ok(ty)
    }

    /// The type of a value, which for a pointer of older bitcode may be an image, a sampler or an event.
    pub(super) fn type_of(&mut self, value: Value<'m>) -> Result<Ty> {
        match self.symbols.handles.get(&value) {
            Some(&handle) if !value.is_alloca() => Ok(self.build.handle_type(handle)),
            _ => self.ty(value.ty()),
        }
    }

    /// A type with the size of `source`, for a variable that holds one.
    pub(super) fn storage_type(&mut self, source: Type<'m>) -> Result<Ty> {
        let ty = if source.is_sized() { Some(self.ty(source)?) } else { None };
        Ok(ty
            .filter(|&ty| self.build.types.is_exact(ty))
            .unwrap_or_else(|| self.build.bytes_type(self.symbols.module.stride_of(source).max(1))))
    }

    fn translate_type(&mut self, source: Type<'m>) -> Result<Ty> {
        let kind = match source.kind() {
            TypeKind::Void => Kind::Void,
            TypeKind::Int(bits @ ..=MAX_INT_BITS) => Kind::Int(bits),
            TypeKind::Float(FloatKind::BFloat) => Kind::Float(Float::BFloat),
            TypeKind::Float(FloatKind::Half) => Kind::Float(Float::Half),
            TypeKind::Float(FloatKind::Single) => Kind::Float(Float::Single),
            TypeKind::Float(FloatKind::Double) => Kind::Float(Float::Double),
            TypeKind::Pointer(space) => {
                if space == address_space::CODE {
                    self.build.writer.require(Capability::FunctionPointersINTEL)?;
                }
                Kind::Pointer(storage_class(space)?, self.build.types.int(8))
            }
            TypeKind::Vector(element, lanes @ ..=MAX_ESIMD_LANES) if self.build.types.has_any_vector => {
                if element.is_pointer() {
                    self.build.writer.require(Capability::MaskedGatherScatterINTEL)?;
                }
                Kind::Vector(self.ty(element)?, lanes)
            }
            TypeKind::Vector(element, lanes @ ..=MAX_LANES) => Kind::Vector(self.ty(element)?, lanes),
            TypeKind::Array(element, length) => Kind::Array(self.ty(element)?, length),
            TypeKind::Struct => {
                let members: Vec<_> = source.fields().map(|field| self.ty(field)).collect::<Result<_>>()?;
                // One with more members than SPIR-V's can have is bytes in memory.
                let has_own_layout = members.len() <= MAX_MEMBERS && self.has_own_layout(source);
                let name = source.struct_name().unwrap_or_default().into();
                return Ok(self.build.types.structure(Struct {
                    members,
                    name,
                    is_packed: source.is_packed(),
                    has_own_layout,
                }));
            }
            TypeKind::Target(name) => self.target_kind(source, name)?,
            _ => return Err(Refusal::unsupported(format!("the type {source}"))),
        };
        let ty = self.build.types.get(kind);
        let bits = u64::from(self.build.types.bits(ty).max(8)) * u64::from(self.build.types.lanes(ty).unwrap_or(1));
        let is_number = self.build.types.bits(ty) > 0 && self.build.types.is_exact(ty);
        if is_number && 8 * self.symbols.module.stride_of(source) != bits.next_power_of_two() {
            return Err(Refusal::unsupported(format!("a data layout that pads the type {source}")));
        }
        Ok(ty)
    }

    /// Whether the module's data layout aligns a struct's members by their sizes, as OpenCL C does.
    fn has_own_layout(&self, structure: Type<'m>) -> bool {
        let module = self.symbols.module;
        let is_natural = |mut field: Type<'m>| {
            while let TypeKind::Array(element, _) = field.kind() {
                field = element;
            }
            matches!(field.kind(), TypeKind::Struct | TypeKind::Target(_))
                || u64::from(module.alignment_of(field)) == module.stride_of(field)
        };
        let strictest = structure.fields().map(|field| module.alignment_of(field)).max().unwrap_or(1);
        structure.is_packed() || structure.fields().all(is_natural) && module.alignment_of(structure) == strictest
    }

    fn target_kind(&mut self, source: Type<'m>, name: &[u8]) -> Result<Kind> {
        let unsupported = |feature: &str| Refusal::unsupported(format!("{feature} (the type {source})"));
        let mut image = || {
            let (types, numbers) = source.target_parameters();
            let (&[texel], &[dim, depth, arrayed, multisampled, sampled, format, access]) = (&types[..], &numbers[..])
            else {
                return Err(unsupported("this form of image"));
            };
            let (dim, access) = Dim::from_u32(dim)
                .zip(AccessQualifier::from_u32(access))
                .ok_or_else(|| unsupported("this form of image"))?;
            let (arrayed, multisampled) = (arrayed != 0, multisampled != 0);
            Ok(Kind::Image(Image {
                texel: self.ty(texel)?,
                dim,
                depth,
                arrayed,
                multisampled,
                sampled,
                format,
                access,
            }))
        };
        match name {
            b"spirv.Image" => image(),
            b"spirv.SampledImage" => image().map(|image| Kind::SampledImage(self.build.types.get(image))),
            b"spirv.Sampler" => Ok(Kind::Opaque(Op::TypeSampler)),
            b"spirv.Event" => Ok(Kind::Opaque(Op::TypeEvent)),
            _ => {
                let (types, numbers) = source.target_parameters();
                let access = numbers.first().and_then(|&access| AccessQualifier::from_u32(access));
                let (kind, op) = match (name.strip_prefix(b"spirv.").unwrap_or_default(), &types[..], access) {
                    (b"ReserveId", ..) => (None, Op::TypeReserveId),
                    (b"PipeStorage", ..) => (None, Op::TypePipeStorage),
                    (b"Queue", ..) => (None, Op::TypeQueue),
                    (b"DeviceEvent", ..) => (None, Op::TypeDeviceEvent),
                    (b"Pipe", _, Some(access)) => (Some(Kind::Accessed(Op::TypePipe, access)), Op::TypePipe),
                    (b"BufferSurfaceINTEL", ..) => {
                        let op = Op::TypeBufferSurfaceINTEL;
                        (Some(Kind::Accessed(op, access.unwrap_or(AccessQualifier::ReadWrite))), op)
                    }
                    (b"CooperativeMatrixKHR", &[element], _) => {
                        let (element, numbers) = (self.ty(element)?, numbers.try_into());
                        let (Some(element), Ok(numbers)) =
                            (library::matrices::element_type(&mut self.build, element)?, numbers)
                        else {
                            return Err(unsupported("this form of matrix"));
                        };
                        (Some(Kind::Matrix(element, numbers)), Op::TypeCooperativeMatrixKHR)
                    }
                    _ => return Err(unsupported("this extension")),
                };
                self.build.writer.require_any(INSTRUCTION_TABLE.get(op).capabilities)?;
                Ok(kind.unwrap_or(Kind::Opaque(op)))
            }
        }
    }
}
