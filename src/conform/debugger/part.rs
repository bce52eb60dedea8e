//! Finds a member or an element by a variable's debug type.

use crate::conform::info::{Dimension, Field, Kind, LONGEST_CHAIN, Node};

const FLAG_STATIC_MEMBER: u64 = 1 << 9;

/// A variable, or a part of one.
#[derive(Clone, Copy)]
pub struct Part<'m> {
    /// It has no typedefs or qualifiers.
    pub ty: Node<'m>,
    /// How many of an array's dimensions have been indexed.
    indexed: usize,
    /// In bits, from the start of the variable.
    pub offset: u64,
    /// A bit field is narrower than its type.
    member_size: Option<u64>,
    /// The value of a static member, which is not in the variable.
    pub constant: Option<u64>,
}

impl<'m> Part<'m> {
    pub fn whole(ty: Node<'m>) -> Option<Self> {
        Some(Self { ty: ty.complete()?, indexed: 0, offset: 0, member_size: None, constant: None })
    }

    pub fn size(self) -> Option<u64> {
        self.member_size.or_else(|| self.ty.size())
    }

    fn at(self, member: Node<'m>) -> Option<Self> {
        let ty = member.child(if member.kind == Kind::TypeInheritance { Field::Parent } else { Field::Type })?;
        let is_static = member.number(Field::Flags).is_some_and(|flags| flags & FLAG_STATIC_MEMBER != 0);
        Some(Self {
            offset: if is_static { 0 } else { self.offset.checked_add(member.number(Field::Offset)?)? },
            member_size: member.number(Field::Size).filter(|&size| size != 0),
            constant: if is_static { Some(member.number(Field::Value)?) } else { None },
            ..Self::whole(ty)?
        })
    }

    fn members(self) -> impl Iterator<Item = Node<'m>> {
        self.ty
            .children(Field::Members)
            .filter(|member| matches!(member.kind, Kind::TypeMember | Kind::TypeInheritance))
    }

    /// Its own members hide those of its bases and of its unnamed members.
    pub fn member(self, name: &str) -> Option<Self> {
        let mut pending = std::collections::VecDeque::from([self]);
        for _ in 0..LONGEST_CHAIN {
            let outer = pending.pop_front()?;
            if let Some(member) = outer.members().find(|member| member.is_named(name)) {
                return outer.at(member);
            }
            let unnamed = outer.members().filter(|member| member.text(Field::Name).is_none_or(|name| name.is_empty()));
            pending.extend(unnamed.filter_map(|member| outer.at(member)));
            pending.truncate(LONGEST_CHAIN);
        }
        None
    }

    fn dimensions(self) -> Option<Vec<Dimension>> {
        self.ty.kind.is_sequence().then(|| self.ty.dimensions().split_off(self.indexed))
    }

    pub fn length(self) -> Option<u64> {
        self.dimensions()?.first()?.count
    }

    /// An element, or a composite's member by its number. Arrays count from 0, whatever their lower bound.
    pub fn element(self, index: u64) -> Option<Self> {
        let Some(dimensions) = self.dimensions() else {
            return self.at(self.members().nth(index.try_into().ok()?)?);
        };
        let (element, inner) = (Self::whole(self.ty.child(Field::BaseType)?)?, dimensions.get(1..)?);
        let stride = inner.iter().try_fold(element.size()?, |size, dimension| size.checked_mul(dimension.count?))?;
        let offset = self.offset.checked_add(index.checked_mul(stride)?)?;
        Some(match inner {
            [] => Self { offset, ..element },
            _ => Self { offset, indexed: self.indexed + 1, member_size: Some(stride), ..self },
        })
    }
}
