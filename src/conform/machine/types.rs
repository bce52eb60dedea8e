//! The types of the code, laid out as OpenCL C lays them out.

use rspirv::spirv::{Decoration, Op};
use rustc_hash::{FxHashMap, FxHashSet};

use super::RunError;
use super::scalar::Scalar;
use crate::conform::Module;
use crate::conform::module::{Id, Instruction};

const LARGEST_TYPE: usize = 1 << 20;
const MOST_LANES: usize = 16;

pub struct Type {
    pub size: usize,
    alignment: usize,
    pub shape: Shape,
}

pub enum Shape {
    Scalar { width: u32, is_float: bool },
    Pointer { width: u32, pointee: Option<Id> },
    Sequence { element: Id, count: usize },
    Structure(Vec<(usize, Id)>),
}

pub struct Types(FxHashMap<Id, Type>);

impl Types {
    /// Leaves out the types that it has no layout for. That is an error only if the kernel uses one.
    pub fn new(module: &Module, pointer_width: u32) -> Self {
        let is_packing =
            |decoration: &Instruction<'_>| decoration.operands.get(1) == Some(&(Decoration::CPacked as u32));
        let packed: FxHashSet<_> = module.all(Op::Decorate).filter(is_packing).map(|found| found.operands[0]).collect();
        let mut types = Self(FxHashMap::default());
        for instruction in module.instructions() {
            let Some(id) = instruction.result.or(instruction.operands.first().copied()) else { continue };
            let ty = types.lay_out(module, instruction, pointer_width, packed.contains(&id));
            types.0.extend(ty.filter(|ty| ty.size <= LARGEST_TYPE).map(|ty| (id, ty)));
        }
        types
    }

    fn lay_out(&self, module: &Module, ty: Instruction<'_>, pointer_width: u32, is_packed: bool) -> Option<Type> {
        let simple = |width: u32, shape| {
            let size = width.div_ceil(8).next_power_of_two() as usize;
            Some(Type { size, alignment: size, shape })
        };
        let scalar = |width, is_float| simple(width, Shape::Scalar { width, is_float });
        let pointer = |pointee| simple(pointer_width, Shape::Pointer { width: pointer_width, pointee });
        match (ty.opcode?, ty.operands) {
            (Op::TypeBool, _) => scalar(1, false),
            (Op::TypeInt, &[width @ 1..=128, ..]) => scalar(width, false),
            (Op::TypeFloat, &[width @ (16 | 32 | 64)]) => scalar(width, true),
            (Op::TypePointer, &[_, pointee]) => pointer(Some(pointee)),
            (Op::TypeForwardPointer | Op::TypeUntypedPointerKHR | Op::TypeSampler | Op::TypeEvent, _) => pointer(None),
            (Op::TypeVector, &[element, count @ 1..=1024]) => {
                let size = self.0.get(&element)?.size * count.next_power_of_two() as usize;
                Some(Type { size, alignment: size.max(1), shape: Shape::Sequence { element, count: count as usize } })
            }
            (Op::TypeArray, &[element, count]) => {
                let count = usize::try_from(module.constant(count)?).ok().filter(|&count| count <= LARGEST_TYPE)?;
                let &Type { size, alignment, .. } = self.0.get(&element)?;
                Some(Type { size: size.checked_mul(count)?, alignment, shape: Shape::Sequence { element, count } })
            }
            (Op::TypeStruct, members) => {
                let (mut end, mut alignment, mut offsets) = (0_usize, 1, Vec::new());
                for id in members {
                    let member = self.0.get(id)?;
                    let needed = if is_packed { 1 } else { member.alignment };
                    let offset = end.next_multiple_of(needed);
                    (end, alignment) = (offset + member.size, alignment.max(needed));
                    offsets.push((offset, *id));
                }
                Some(Type { size: end.next_multiple_of(alignment), alignment, shape: Shape::Structure(offsets) })
            }
            _ => None,
        }
    }

    pub fn get(&self, id: Id) -> Result<&Type, RunError> {
        self.0.get(&id).ok_or_else(|| RunError::Unsupported(format!("the type %{id}")))
    }

    pub fn pointee(&self, pointer: Id) -> Result<Id, RunError> {
        match self.get(pointer)?.shape {
            Shape::Pointer { pointee: Some(pointee), .. } => Ok(pointee),
            _ => Err(RunError::Malformed(format!("%{pointer} is not the type of a pointer to something"))),
        }
    }

    /// The offset and type of a member or an element, which may lie outside its array.
    pub fn part(&self, whole: Id, index: u64) -> Result<(u64, Id), RunError> {
        let part = match &self.get(whole)?.shape {
            Shape::Sequence { element, .. } => Some((index.wrapping_mul(self.get(*element)?.size as u64), *element)),
            Shape::Structure(members) => usize::try_from(index)
                .ok()
                .and_then(|index| members.get(index))
                .map(|&(offset, id)| (offset as u64, id)),
            _ => None,
        };
        part.ok_or_else(|| RunError::Malformed(format!("the type %{whole} has no part {index}")))
    }

    /// How a scalar or a vector divides into lanes.
    pub fn lanes(&self, id: Id) -> Result<Lanes, RunError> {
        let whole = self.get(id)?;
        let (lane, count) = match whole.shape {
            Shape::Sequence { element, count: count @ ..=MOST_LANES } => (self.get(element)?, count),
            _ => (whole, 1),
        };
        let (width, is_float) = match lane.shape {
            Shape::Scalar { width, is_float } => (width, is_float),
            Shape::Pointer { width, .. } => (width, false),
            _ => return Err(RunError::Malformed(format!("the type %{id} is neither a scalar nor a vector"))),
        };
        Ok(Lanes { count, width, is_float, stride: lane.size, size: whole.size })
    }
}

#[derive(Clone, Copy)]
pub struct Lanes {
    pub count: usize,
    pub width: u32,
    pub is_float: bool,
    stride: usize,
    size: usize,
}

impl Lanes {
    pub fn split(self, bytes: &[u8]) -> Vec<Scalar> {
        bytes.chunks(self.stride).take(self.count).map(|lane| Scalar::from_bytes(lane, self.width)).collect()
    }

    pub fn join(self, lanes: impl IntoIterator<Item = u128>) -> Vec<u8> {
        let bytes = |bits| Scalar::new(bits, self.width).bits.to_le_bytes().into_iter().take(self.stride);
        lanes.into_iter().take(self.count).flat_map(bytes).chain(std::iter::repeat(0)).take(self.size).collect()
    }
}
