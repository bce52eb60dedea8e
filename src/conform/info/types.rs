//! What debug types say about the layout of a variable.

use rspirv::spirv::{AddressingModel, Op};

use super::{Field, Info, Kind, LONGEST_CHAIN, Node};

const FLAG_FORWARD_DECLARATION: u64 = 1 << 4;

/// One dimension of an array or a vector.
#[derive(Clone, Copy)]
pub struct Dimension {
    /// `None` if only the running program knows it.
    pub count: Option<u64>,
}

impl Info<'_> {
    pub fn pointer_width(&self) -> u32 {
        let model = self.module.all(Op::MemoryModel).next().and_then(|model| model.operands.first().copied());
        if model == Some(AddressingModel::Physical32 as u32) { 32 } else { 64 }
    }
}

impl<'m> Node<'m> {
    /// The type without its typedefs, qualifiers and template parameters.
    pub fn bare(self) -> Option<Self> {
        let mut ty = self;
        for _ in 0..LONGEST_CHAIN {
            ty = match ty.kind {
                Kind::Typedef | Kind::TypeQualifier => ty.child(Field::BaseType)?,
                Kind::TypeTemplate => ty.child(Field::Target)?,
                Kind::TypeTemplateParameter => ty.child(Field::Type)?,
                _ => return Some(ty),
            };
        }
        None
    }

    fn is_only_declared(self) -> bool {
        self.kind == Kind::TypeComposite
            && self.number(Field::Flags).is_some_and(|flags| flags & FLAG_FORWARD_DECLARATION != 0)
    }

    /// The bare type, or for a declaration the definition of the same name, as a debugger finds it.
    pub fn complete(self) -> Option<Self> {
        let bare = self.bare()?;
        if !bare.is_only_declared() {
            return Some(bare);
        }
        let name = bare.text(Field::Name)?;
        self.info.all(Kind::TypeComposite).find(|other| !other.is_only_declared() && other.is_named(&name))
    }

    /// The dimensions of a sequence, outermost first.
    pub fn dimensions(self) -> Vec<Dimension> {
        // Producers write an unknown length as 0 or as a 64-bit -1.
        let known = |count: Option<u64>| Dimension { count: count.filter(|&count| count != 0 && count != u64::MAX) };
        let of_subrange = |subrange: Self| {
            let from_bounds = || {
                let lower = subrange.number(Field::LowerBound).unwrap_or(0);
                Some(subrange.number(Field::UpperBound)?.wrapping_sub(lower).wrapping_add(1))
            };
            subrange.number(Field::Count).or_else(from_bounds)
        };
        let dimension = |(field, operand, word)| match field {
            Field::Count => Some(known(self.number_in(operand, word))),
            Field::Subranges => Some(known(self.info.node(word).and_then(of_subrange))),
            _ => None,
        };
        let dimensions: Vec<_> = self.operands().filter_map(dimension).collect();
        if dimensions.is_empty() { vec![known(None)] } else { dimensions }
    }

    /// The size of a type in bits, if it is known.
    pub fn size(self) -> Option<u64> {
        let (mut ty, mut elements) = (self.bare()?, 1_u64);
        for _ in 0..LONGEST_CHAIN {
            if !ty.kind.is_sequence() {
                let size = match ty.kind {
                    Kind::TypePointer | Kind::TypePtrToMember => self.info.pointer_width().into(),
                    _ => ty.number(Field::Size).filter(|&size| size != 0)?,
                };
                return size.checked_mul(elements);
            }
            for Dimension { count } in ty.dimensions() {
                // A vector of three takes the room of four.
                elements = elements.checked_mul(if ty.kind == Kind::TypeVector && count? == 3 { 4 } else { count? })?;
            }
            ty = ty.child(Field::BaseType)?.bare()?;
        }
        None
    }
}
