//! Types of values, and how SPIR-V holds those that it lacks.
//!
//! LLVM's pointers have no pointee. Here each pointer value has the pointee that its producer suggests, and is cast
//! where a user needs another. Pointers in memory point to bytes.

use rspirv::spirv::{AccessQualifier, Capability, Decoration, Dim, FPEncoding, ImageFormat, Op, StorageClass};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Builder;
use crate::builtins::Handle;
use crate::spirv::writer::Id;
use crate::spirv::{Refusal, Result};
use crate::survey::address_space;

/// An interned [`Kind`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Ty(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Float {
    Half,
    BFloat,
    Single,
    Double,
}

impl Float {
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Single => 32,
            Self::Double => 64,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Image {
    pub texel: Ty,
    pub dim: Dim,
    pub depth: u32,
    pub arrayed: bool,
    pub multisampled: bool,
    pub sampled: u32,
    pub format: u32,
    pub access: AccessQualifier,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Kind {
    Void,
    /// Of any width. Width 1 is a bool.
    Int(u32),
    Float(Float),
    /// Of any length.
    Vector(Ty, u32),
    Array(Ty, u64),
    /// An index into the table's structs.
    Struct(usize),
    Pointer(StorageClass, Ty),
    Image(Image),
    SampledImage(Ty),
    /// A type without operands, such as `OpTypeSampler`.
    Opaque(Op),
}

/// How a scalar or a vector is held.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Form {
    Native,
    Bool,
    /// An integer of an odd width, zero-extended to the next width that SPIR-V has.
    Narrow,
    /// An integer of more than 64 bits, as an array of 64-bit limbs from the lowest.
    Wide,
    /// A vector of an odd length or element, as an array.
    Lanes,
}

struct Entry {
    kind: Kind,
    form: Form,
    /// Whether SPIR-V lays it out in memory as LLVM does.
    is_exact: bool,
    has_half: bool,
    /// 0 until it is declared.
    id: Id,
}

#[derive(Clone)]
pub struct Struct {
    pub members: Vec<Ty>,
    pub name: Box<[u8]>,
    pub is_packed: bool,
}

impl Struct {
    pub fn of(members: impl IntoIterator<Item = Ty>) -> Self {
        Self { members: members.into_iter().collect(), name: Box::default(), is_packed: false }
    }
}

#[derive(Default)]
pub struct Table {
    entries: Vec<Entry>,
    by_kind: FxHashMap<Kind, Ty>,
    structs: Vec<Struct>,
}

impl Table {
    fn entry(&self, ty: Ty) -> &Entry {
        &self.entries[ty.0 as usize]
    }

    pub fn get(&mut self, kind: Kind) -> Ty {
        if let Some(&ty) = self.by_kind.get(&kind) {
            return ty;
        }
        let form = match kind {
            Kind::Int(1) => Form::Bool,
            Kind::Int(8 | 16 | 32 | 64) => Form::Native,
            Kind::Int(..64) => Form::Narrow,
            Kind::Int(_) => Form::Wide,
            Kind::Vector(element, 2 | 3 | 4 | 8 | 16)
                if matches!(self.kind(element), Kind::Int(..=64) | Kind::Float(_)) =>
            {
                self.form(element)
            }
            Kind::Vector(..) => Form::Lanes,
            _ => Form::Native,
        };
        let (is_exact, has_half) = match kind {
            Kind::Vector(element, _) => (form == Form::Native, self.entry(element).has_half),
            Kind::Array(element, length) => (length > 0 && self.is_exact(element), self.entry(element).has_half),
            Kind::Struct(index) => {
                let members = || self.structs[index].members.iter().map(|&member| self.entry(member));
                (members().all(|member| member.is_exact), members().any(|member| member.has_half))
            }
            _ => (form != Form::Wide, kind == Kind::Float(Float::Half)),
        };
        // Memory runs out long before 2^32 types exist.
        let ty = Ty(self.entries.len().try_into().unwrap_or(u32::MAX));
        self.entries.push(Entry { kind, form, is_exact, has_half, id: 0 });
        self.by_kind.insert(kind, ty);
        ty
    }

    pub fn structure(&mut self, structure: Struct) -> Ty {
        self.structs.push(structure);
        self.get(Kind::Struct(self.structs.len() - 1))
    }

    pub fn kind(&self, ty: Ty) -> Kind {
        self.entry(ty).kind
    }

    pub fn form(&self, ty: Ty) -> Form {
        self.entry(ty).form
    }

    pub fn is_exact(&self, ty: Ty) -> bool {
        self.entry(ty).is_exact
    }

    pub fn int(&mut self, bits: u32) -> Ty {
        self.get(Kind::Int(bits))
    }

    pub fn pointer(&mut self, class: StorageClass, pointee: Ty) -> Ty {
        self.get(Kind::Pointer(class, pointee))
    }

    /// A vector's element, or the type itself.
    pub fn scalar(&self, ty: Ty) -> Ty {
        if let Kind::Vector(element, _) = self.kind(ty) { element } else { ty }
    }

    pub fn lanes(&self, ty: Ty) -> Option<u32> {
        if let Kind::Vector(_, lanes) = self.kind(ty) { Some(lanes) } else { None }
    }

    /// `scalar`, as a vector if `model` is one.
    pub fn like(&mut self, model: Ty, scalar: Ty) -> Ty {
        self.lanes(model).map_or(scalar, |lanes| self.get(Kind::Vector(scalar, lanes)))
    }

    pub fn int_like(&mut self, model: Ty, bits: u32) -> Ty {
        let scalar = self.int(bits);
        self.like(model, scalar)
    }

    /// The width of a number or of a vector's lane, or 0.
    pub fn bits(&self, ty: Ty) -> u32 {
        match self.kind(self.scalar(ty)) {
            Kind::Int(bits) => bits,
            Kind::Float(kind) => kind.bits(),
            _ => 0,
        }
    }

    pub fn is_float(&self, ty: Ty) -> bool {
        matches!(self.kind(self.scalar(ty)), Kind::Float(_))
    }

    pub fn storage_class(&self, ty: Ty) -> Option<StorageClass> {
        if let Kind::Pointer(class, _) = self.kind(ty) { Some(class) } else { None }
    }

    pub fn pointee(&self, ty: Ty) -> Option<Ty> {
        if let Kind::Pointer(_, pointee) = self.kind(ty) { Some(pointee) } else { None }
    }

    /// The native type that holds a narrow integer or vector.
    pub fn container(&mut self, ty: Ty) -> Ty {
        self.int_like(ty, self.bits(ty).next_power_of_two().max(8))
    }

    pub fn member(&self, ty: Ty, index: u64) -> Option<Ty> {
        match self.kind(ty) {
            Kind::Vector(element, _) | Kind::Array(element, _) => Some(element),
            Kind::Struct(number) => self.structs[number].members.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }
}

pub fn storage_class(space: u32) -> Result<StorageClass> {
    Ok(match space {
        address_space::PRIVATE => StorageClass::Function,
        address_space::GLOBAL | address_space::GLOBAL_DEVICE | address_space::GLOBAL_HOST => {
            StorageClass::CrossWorkgroup
        }
        address_space::CONSTANT => StorageClass::UniformConstant,
        address_space::LOCAL => StorageClass::Workgroup,
        address_space::GENERIC => StorageClass::Generic,
        address_space::INPUT => StorageClass::Input,
        _ => return Err(Refusal::unsupported(format!("address space {space}"))),
    })
}

impl Builder<'_, '_> {
    pub fn bytes_type(&mut self, length: u64) -> Ty {
        let byte = self.types.int(8);
        self.types.get(Kind::Array(byte, length))
    }

    /// The integer type with the width of a pointer.
    pub fn size_type(&mut self) -> Ty {
        self.types.int(self.pool.pointer_bits)
    }

    pub fn handle_type(&mut self, handle: Handle) -> Ty {
        let kind = match handle {
            Handle::Image { dim, depth, arrayed, multisampled, access } => {
                let (texel, format) = (self.types.get(Kind::Void), ImageFormat::Unknown as u32);
                Kind::Image(Image {
                    texel,
                    dim,
                    depth: depth.into(),
                    arrayed,
                    multisampled,
                    sampled: 0,
                    format,
                    access,
                })
            }
            Handle::Sampler => Kind::Opaque(Op::TypeSampler),
            Handle::Event => Kind::Opaque(Op::TypeEvent),
        };
        self.types.get(kind)
    }

    /// The id of a type that values have. Pointing to `half` takes a weaker capability than holding one.
    pub fn value_type_id(&mut self, ty: Ty) -> Id {
        if self.types.entry(ty).has_half {
            self.writer.declare(Capability::Float16);
        }
        self.type_id(ty)
    }

    pub fn type_id(&mut self, ty: Ty) -> Id {
        if self.types.entry(ty).id == 0 {
            self.types.entries[ty.0 as usize].id = self.declare_type(ty);
        }
        self.types.entry(ty).id
    }

    fn declare_type(&mut self, ty: Ty) -> Id {
        let (op, operands): (_, SmallVec<[u32; 8]>) = match (self.types.kind(ty), self.types.form(ty)) {
            (Kind::Void, _) => (Op::TypeVoid, SmallVec::new()),
            (Kind::Int(_), Form::Bool) => (Op::TypeBool, SmallVec::new()),
            (Kind::Int(bits), Form::Wide) => {
                let limb = self.types.int(64);
                self.array_operands(limb, bits.div_ceil(64).into())
            }
            (Kind::Int(bits), _) => return self.writer.int_type(bits.next_power_of_two().max(8)),
            (Kind::Float(Float::BFloat), _) => (Op::TypeFloat, [16, FPEncoding::BFloat16KHR as u32][..].into()),
            (Kind::Float(kind), _) => {
                match kind {
                    Float::Half => self.writer.declare(Capability::Float16Buffer),
                    Float::Double => self.writer.declare(Capability::Float64),
                    _ => {}
                }
                (Op::TypeFloat, [kind.bits()][..].into())
            }
            (Kind::Vector(element, lanes), Form::Lanes) => self.array_operands(element, lanes.into()),
            (Kind::Vector(element, lanes), _) => {
                if lanes > 4 {
                    self.writer.declare(Capability::Vector16);
                }
                (Op::TypeVector, [self.type_id(element), lanes][..].into())
            }
            (Kind::Array(_, 0), _) => (Op::TypeStruct, SmallVec::new()),
            (Kind::Array(element, length), _) => self.array_operands(element, length),
            (Kind::Struct(index), _) => return self.declare_struct(index),
            (Kind::Pointer(class, pointee), _) => {
                if class == StorageClass::Generic {
                    self.writer.declare(Capability::GenericPointer);
                }
                (Op::TypePointer, [class as u32, self.type_id(pointee)][..].into())
            }
            (Kind::Image(image), _) => (Op::TypeImage, self.image_operands(image).into()),
            (Kind::SampledImage(image), _) => (Op::TypeSampledImage, [self.type_id(image)][..].into()),
            (Kind::Opaque(op), _) => (op, SmallVec::new()),
        };
        self.writer.intern(op, None, &operands)
    }

    fn array_operands(&mut self, element: Ty, length: u64) -> (Op, SmallVec<[u32; 8]>) {
        (Op::TypeArray, [self.type_id(element), self.writer.size(length)][..].into())
    }

    fn image_operands(&mut self, image: Image) -> [u32; 8] {
        let Image { texel, dim, depth, arrayed, multisampled, sampled, format, access } = image;
        self.writer.declare(Capability::ImageBasic);
        match dim {
            Dim::Dim1D => self.writer.declare(Capability::Sampled1D),
            Dim::DimBuffer => self.writer.declare(Capability::SampledBuffer),
            _ => {}
        }
        if access == AccessQualifier::ReadWrite {
            self.writer.declare(Capability::ImageReadWrite);
        }
        [self.type_id(texel), dim as u32, depth, arrayed.into(), multisampled.into(), sampled, format, access as u32]
    }

    fn declare_struct(&mut self, index: usize) -> Id {
        let Struct { members, name, is_packed } = self.types.structs[index].clone();
        let members: Vec<_> = members.into_iter().map(|member| self.type_id(member)).collect();
        let id = self.writer.id();
        self.writer.globals.push_parts(Op::TypeStruct, &[id], &members);
        self.writer.name(id, &name);
        if is_packed {
            self.writer.decorate(id, Decoration::CPacked, &[]);
        }
        id
    }
}
