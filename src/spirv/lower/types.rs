//! LLVM's types, as the builder's.

use rspirv::spirv::{AccessQualifier, Dim, Op};

use super::Lowering;
use crate::llvm::{FloatKind, Type, TypeKind, Value};
use crate::spirv::build::types::{Float, Image, Kind, Struct, Ty, storage_class};
use crate::spirv::{Refusal, Result};

/// The widest integer, which is the size of the widest OpenCL vector.
const MAX_INT_BITS: u32 = 1024;
/// SPIR-V's limit.
pub const MAX_MEMBERS: usize = 16383;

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
            TypeKind::Pointer(space) => Kind::Pointer(storage_class(space)?, self.build.types.int(8)),
            TypeKind::Vector(element, lanes @ ..=MAX_INT_BITS) => Kind::Vector(self.ty(element)?, lanes),
            TypeKind::Array(element, length) => Kind::Array(self.ty(element)?, length),
            TypeKind::Struct => {
                let members: Vec<_> = source.fields().map(|field| self.ty(field)).collect::<Result<_>>()?;
                if members.len() > MAX_MEMBERS {
                    return Err(Refusal::limit(format!("a struct has more than {MAX_MEMBERS} members")));
                }
                let has_own_layout = self.has_own_layout(source);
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
            b"spirv.Pipe" | b"spirv.ReserveId" | b"spirv.PipeStorage" => Err(unsupported("pipes")),
            b"spirv.Queue" | b"spirv.DeviceEvent" => Err(unsupported("device-side enqueue")),
            _ => Err(unsupported("this extension")),
        }
    }
}
