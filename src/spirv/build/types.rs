//! Types of values, and how SPIR-V holds those that it lacks.
//!
//! LLVM's pointers have no pointee. Here each pointer value has the pointee that its producer suggests, and is cast
//! where a user needs another. Pointers in memory point to bytes.

use rspirv::spirv::{AccessQualifier, Capability, Decoration, Dim, FPEncoding, ImageFormat, Op, StorageClass};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Builder;
use crate::builtins::Handle;
use crate::spirv::writer::Id;
use crate::spirv::{Refusal, Result};
use crate::survey::address_space;

/// SPIR-V's limit for a struct.
pub const MAX_MEMBERS: usize = 16383;

/// An interned [`Kind`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Ty(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[allow(clippy::enum_variant_names, reason = "that is its name")]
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

    pub fn fraction_bits(self) -> u32 {
        match self {
            Self::Half => half::f16::MANTISSA_DIGITS - 1,
            Self::BFloat => half::bf16::MANTISSA_DIGITS - 1,
            Self::Single => f32::MANTISSA_DIGITS - 1,
            Self::Double => f64::MANTISSA_DIGITS - 1,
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
    /// An array whose length is this specialization constant.
    SpecializedArray(Ty, Id),
    /// A cooperative matrix: its element, and its scope, rows, columns and use.
    Matrix(Ty, [u32; 4]),
    /// A bfloat or an `i4` as SPIR-V's own type, which only a matrix holds.
    Element(Ty),
    /// An index into the table's functions.
    Function(usize),
    /// A pipe or a buffer surface.
    Accessed(Op, AccessQualifier),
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
    /// An integer of more than 64 bits, as a struct of 64-bit limbs from the lowest.
    Wide,
    /// A vector of an odd length or element, as a struct of its lanes, or as its only lane.
    Lanes,
}

struct Entry {
    kind: Kind,
    form: Form,
    /// Whether SPIR-V lays it out in memory as LLVM does.
    is_exact: bool,
    has_half: bool,
    /// Whether its value has bits that must be 0, and that SPIR-V knows nothing of.
    has_spare_bits: bool,
    /// The scalars in it, or the most that the type can count.
    scalars: u64,
    longest_array: u64,
    /// 0 until it is declared.
    id: Id,
}

#[derive(Clone)]
pub struct Struct {
    pub members: Vec<Ty>,
    pub name: Box<[u8]>,
    pub is_packed: bool,
    /// Whether its members lie where OpenCL C would put them.
    pub has_own_layout: bool,
}

impl Struct {
    pub fn of(members: impl IntoIterator<Item = Ty>) -> Self {
        Self { members: members.into_iter().collect(), name: Box::default(), is_packed: false, has_own_layout: true }
    }
}

#[derive(Default)]
pub struct Table {
    entries: Vec<Entry>,
    by_kind: FxHashMap<Kind, Ty>,
    structs: Vec<Struct>,
    /// The result and the parameters of each.
    functions: Vec<Vec<Ty>>,
    function_types: FxHashMap<Vec<Ty>, Ty>,
    /// Whether vectors have any length, and may hold pointers, as in ESIMD.
    pub has_any_vector: bool,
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
            Kind::Vector(element, 2..) if self.has_any_vector && self.form(element) != Form::Wide => self.form(element),
            Kind::Vector(..) => Form::Lanes,
            _ => Form::Native,
        };
        let mut entry = Entry {
            kind,
            form,
            is_exact: form != Form::Wide,
            has_half: kind == Kind::Float(Float::Half),
            has_spare_bits: matches!(kind, Kind::Int(bits) if form == Form::Narrow || form == Form::Wide && bits % 64 != 0),
            scalars: 1,
            longest_array: 0,
            id: 0,
        };
        let repeated = |element: Ty, count: u64, is_exact| {
            let element = self.entry(element);
            Entry {
                kind,
                form,
                is_exact,
                scalars: element.scalars.saturating_mul(count),
                longest_array: element.longest_array.max(count),
                id: 0,
                ..*element
            }
        };
        match kind {
            Kind::Vector(element, lanes) => entry = repeated(element, lanes.into(), form == Form::Native),
            Kind::Array(element, length) => entry = repeated(element, length, length > 0 && self.is_exact(element)),
            Kind::Matrix(element, _) => entry.has_half = self.entry(element).has_half,
            Kind::Struct(index) => {
                entry.is_exact = self.structs[index].has_own_layout;
                for member in self.structs[index].members.iter().map(|&member| self.entry(member)) {
                    entry.is_exact &= member.is_exact;
                    entry.longest_array = entry.longest_array.max(member.longest_array);
                    entry.has_half |= member.has_half;
                    entry.has_spare_bits |= member.has_spare_bits;
                    entry.scalars = entry.scalars.saturating_add(member.scalars);
                }
            }
            _ => {}
        }
        // Memory runs out long before 2^32 types exist.
        let ty = Ty(self.entries.len().try_into().unwrap_or(u32::MAX));
        self.entries.push(entry);
        self.by_kind.insert(kind, ty);
        ty
    }

    pub fn structure(&mut self, structure: Struct) -> Ty {
        self.structs.push(structure);
        self.get(Kind::Struct(self.structs.len() - 1))
    }

    pub fn function(&mut self, result: Ty, parameters: &[Ty]) -> Ty {
        let all = [&[result], parameters].concat();
        self.function_types.get(&all).copied().unwrap_or_else(|| {
            self.functions.push(all.clone());
            let ty = self.get(Kind::Function(self.functions.len() - 1));
            self.function_types.insert(all, ty);
            ty
        })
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

    pub fn longest_array(&self, ty: Ty) -> u64 {
        self.entry(ty).longest_array
    }

    pub fn has_spare_bits(&self, ty: Ty) -> bool {
        self.entry(ty).has_spare_bits
    }

    /// The members of an array or a struct, for work that takes them one by one.
    pub fn members(&self, ty: Ty) -> Result<Vec<Ty>> {
        const MAX_SCALARS: u64 = 1 << 16;
        match self.kind(ty) {
            _ if self.entry(ty).scalars > MAX_SCALARS => {
                Err(Refusal::unsupported(format!("a value with more than {MAX_SCALARS} members of odd sizes")))
            }
            Kind::Array(element, length) if self.entry(ty).scalars > 0 => Ok((0..length).map(|_| element).collect()),
            Kind::Struct(index) => Ok(self.structs[index].members.clone()),
            _ => Ok(Vec::new()),
        }
    }

    pub fn is_aggregate(&self, ty: Ty) -> bool {
        matches!(self.kind(ty), Kind::Array(..) | Kind::Struct(_))
    }

    /// Whether SPIR-V holds it as an array or a struct.
    pub fn is_composite(&self, ty: Ty) -> bool {
        self.is_aggregate(ty) || matches!(self.form(ty), Form::Wide | Form::Lanes)
    }

    pub fn float_like(&mut self, model: Ty, float: Float) -> Ty {
        let scalar = self.get(Kind::Float(float));
        self.like(model, scalar)
    }

    /// The kind of a float, or of a vector's lanes.
    pub fn float(&self, ty: Ty) -> Option<Float> {
        if let Kind::Float(float) = self.kind(self.scalar(ty)) { Some(float) } else { None }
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
        self.float(ty).is_some()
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
        address_space::CODE => StorageClass::CodeSectionINTEL,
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
            Handle::DeviceEvent => Kind::Opaque(Op::TypeDeviceEvent),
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
                (Op::TypeStruct, smallvec![self.type_id(limb); bits.div_ceil(64) as usize])
            }
            (Kind::Int(bits), _) => return self.writer.int_type(bits.next_power_of_two().max(8)),
            // Readers that do not know SPIR-V's own type take it for `half`.
            (Kind::Float(Float::BFloat), _) => return self.writer.int_type(16),
            (Kind::Float(kind), _) => {
                match kind {
                    Float::Half => self.writer.declare(Capability::Float16Buffer),
                    Float::Double => self.writer.declare(Capability::Float64),
                    _ => {}
                }
                (Op::TypeFloat, [kind.bits()][..].into())
            }
            (Kind::Vector(element, 1), _) => return self.type_id(element),
            (Kind::Vector(element, lanes), Form::Lanes) => {
                (Op::TypeStruct, smallvec![self.type_id(element); lanes as usize])
            }
            (Kind::Vector(element, lanes), _) => {
                if matches!(lanes, 8 | 16) {
                    self.writer.declare(Capability::Vector16);
                }
                (Op::TypeVector, [self.type_id(element), lanes][..].into())
            }
            (Kind::Array(_, 0), _) => (Op::TypeStruct, SmallVec::new()),
            (Kind::Array(element, length), _) => {
                (Op::TypeArray, smallvec![self.type_id(element), self.writer.size(length)])
            }
            (Kind::SpecializedArray(element, length), _) => (Op::TypeArray, smallvec![self.type_id(element), length]),
            (Kind::Matrix(element, numbers), _) => {
                let element = self.type_id(element);
                (
                    Op::TypeCooperativeMatrixKHR,
                    [element].into_iter().chain(numbers.map(|n| self.writer.word(n))).collect(),
                )
            }
            (Kind::Element(held), _) if self.types.is_float(held) => {
                (Op::TypeFloat, smallvec![16, FPEncoding::BFloat16KHR as u32])
            }
            (Kind::Element(held), _) => (Op::TypeInt, smallvec![self.types.bits(held), 0]),
            (Kind::Function(index), _) => (
                Op::TypeFunction,
                self.types.functions[index].clone().into_iter().map(|ty| self.value_type_id(ty)).collect(),
            ),
            (Kind::Accessed(op, access), _) => (op, smallvec![access as u32]),
            (Kind::Struct(index), _) => return self.declare_struct(index),
            (Kind::Pointer(class, pointee), _) => {
                if class == StorageClass::Generic {
                    self.writer.declare(Capability::GenericPointer);
                }
                (Op::TypePointer, [class as u32, self.type_id(pointee)][..].into())
            }
            (Kind::Image(image), _) => (Op::TypeImage, self.image_operands(image).into()),
            (Kind::SampledImage(image), _) => (Op::TypeSampledImage, [self.type_id(image)][..].into()),
            (Kind::Opaque(op), _) => {
                if op == Op::TypeDeviceEvent {
                    self.writer.declare(Capability::DeviceEnqueue);
                }
                (op, SmallVec::new())
            }
        };
        self.writer.intern(op, None, &operands)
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
        let Struct { members, name, is_packed, .. } = self.types.structs[index].clone();
        if members.len() > MAX_MEMBERS {
            self.writer.refusal = Some(Refusal::limit(format!("a struct has more than {MAX_MEMBERS} members")));
        }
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
