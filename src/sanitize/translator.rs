//! Mends the types, scopes and globals that llvm-spirv aborts on or misreports, and leaves all others as they are.
//!
//! What each must become comes from the [`Catalog`], as for our own emitter. This file only builds the nodes.

use gimli::constants::*;
use rustc_hash::FxHashMap;

use super::catalog::{Catalog, Constant, Content, MAX_LIST, Member, Shape, shortened};
use super::constants::is_native;
use super::substitute::{Replacements, substitute};
use super::types::Types;
use crate::expr::{Expression, Operation};
use crate::llvm::{Flags, Kind, Link, Module, NewType, Node, TypeKind, Value};
use crate::survey::CodeTypes;

/// Gives whether it put a node in the place of one of another sort, which a field may not allow.
pub fn mend_for_translator<'m>(catalog: &Catalog<'m>, code_types: &CodeTypes<'m>) -> bool {
    let (module, nodes) = (catalog.sound.module, &catalog.sound.nodes);
    if module.units().next().is_none() {
        return false;
    }
    module.add_debug_info_version();
    let mut mender = Mender { module, catalog, code_types, types: Types::new(module) };
    mender.mend_globals();
    let mut replacements = FxHashMap::default();
    for &node in nodes {
        if !catalog.sound.is_verified() {
            clear_misfits(node);
        }
        mender.shorten_names(node);
        mender.mend_lists(node);
        replacements.extend(mender.replacement(node).map(|replacement| (node, replacement)));
    }
    if !replacements.is_empty() {
        nodes.iter().for_each(|&node| mender.forget_where_no_other_fits(node, &replacements));
        // A replacement may itself name a node that has one.
        let holders: Vec<_> = nodes.iter().chain(replacements.values().flatten()).copied().collect();
        substitute(&holders, &replacements);
    }
    replacements.iter().any(|(old, new)| new.is_none_or(|new| new.tag() != old.tag()))
}

struct Mender<'a, 'm> {
    module: Module<'m>,
    catalog: &'a Catalog<'m>,
    code_types: &'a CodeTypes<'m>,
    types: Types<'m>,
}

impl<'m> Mender<'_, 'm> {
    /// Some fields take only one sort of type, which its replacement is not.
    fn forget_where_no_other_fits(&self, node: Node<'m>, replacements: &Replacements<'m>) {
        let is_replaced = |ty: &Node<'m>| replacements.contains_key(ty);
        for link in [Link::Declaration, Link::Discriminator] {
            if node.link(link).as_ref().is_some_and(is_replaced) {
                node.replace_link(link, None);
            }
        }
        self.set_list(node, Link::Enums, node.list(Link::Enums).filter(|ty| !is_replaced(ty)));
    }

    /// llvm-spirv ignores the expression of a global that has memory, and would show the memory as it is.
    fn mend_globals(&self) {
        let contents: FxHashMap<_, _> =
            self.catalog.globals.iter().map(|global| (global.variable, global.content)).collect();
        let content = |pair: Node<'m>| contents.get(&pair.link(Link::Variable)?).copied();
        for global in self.module.variables() {
            let pairs: Vec<_> = global.value().attachments("dbg").collect();
            let is_here = |pair: &Node<'m>| content(*pair) == Some(Content::Memory(global));
            if !pairs.iter().all(is_here) {
                global.value().remove_attachment("dbg");
                pairs.into_iter().filter(is_here).for_each(|pair| global.add_debug_node(pair));
            }
        }
        for &pair in self.catalog.sound.nodes.iter().filter(|node| node.kind() == Kind::GlobalVariableExpression) {
            let operations = match content(pair) {
                Some(Content::Constant(constant)) => &[Operation::Unsigned(constant.value), Operation::StackValue][..],
                _ => &[],
            };
            let expression = self.module.expression(&Expression::new(operations, None).elements());
            pair.replace_link(Link::Expression, Some(expression));
        }
    }

    fn shorten_names(&self, node: Node<'m>) {
        for link in [Link::Name, Link::LinkageName, Link::Producer] {
            if let Some(short) = shortened(&node.text(link)) {
                node.replace_link(link, Some(self.module.string(&short)));
            }
        }
    }

    /// Takes out of a node's lists and values what llvm-spirv cannot write.
    fn mend_lists(&self, node: Node<'m>) {
        let is_pack = node.tag() == DW_TAG_GNU_template_parameter_pack;
        for list in [Link::Imports, Link::RetainedNodes].into_iter().chain(is_pack.then_some(Link::Extra)) {
            self.set_list(node, list, self.catalog.kept(node, list));
        }
        let parameters = self.catalog.kept(node, Link::TemplateParameters);
        self.set_list(node, Link::TemplateParameters, parameters.take(MAX_LIST));
        let is_static = node.kind() == Kind::DerivedType && node.flags().contains(Flags::STATIC_MEMBER);
        if is_static || node.tag() == DW_TAG_template_value_parameter {
            let own = node.link(Link::Extra).filter(|own| own.value().is_some_and(|value| self.can_write(value)));
            let constant = self.catalog.constant(node);
            let value = constant.map(|constant| own.unwrap_or_else(|| self.module.wrap(self.integer(constant))));
            node.replace_link(Link::Extra, value);
        }
    }

    fn set_list(&self, owner: Node<'m>, link: Link, items: impl Iterator<Item = Node<'m>>) {
        let Some(list) = owner.link(link) else { return };
        let items: Vec<_> = items.collect();
        if !list.operands().eq(items.iter().copied().map(Some)) {
            owner.replace_link(link, Some(self.module.tuple(&items)));
        }
    }

    /// llvm-spirv writes a constant in the type that it has.
    fn can_write(&self, constant: Value<'m>) -> bool {
        let is_bool = constant.ty().kind() == TypeKind::Int(1);
        (is_bool || is_native(constant)) && self.code_types.missing_capability(constant.ty()).is_none()
    }

    fn integer(&self, constant: Constant) -> Value<'m> {
        self.module.int(constant.bits, constant.value)
    }

    /// The node to name in place of this one, where `Some(None)` is no node.
    #[allow(non_upper_case_globals)]
    fn replacement(&mut self, node: Node<'m>) -> Option<Option<Node<'m>>> {
        match (node.kind(), node.tag()) {
            (Kind::Module, _) => Some(Some(self.module.namespace(node))),
            (Kind::CommonBlock, _) => Some(node.scope()),
            (Kind::DerivedType, DW_TAG_member | DW_TAG_variable | DW_TAG_inheritance | DW_TAG_friend) => None,
            (Kind::CompositeType, DW_TAG_variant | DW_TAG_variant_part) => None,
            (kind, _) if kind.is_type() => self.mend_type(node).map(Some),
            _ => None,
        }
    }

    /// Mends a type in place, or gives the one to name instead.
    fn mend_type(&mut self, node: Node<'m>) -> Option<Node<'m>> {
        let module = self.module;
        let like = |tag, base, bits, elements: Option<&[Node<'m>]>| {
            module.new_type(NewType {
                model: Some(node),
                tag,
                base,
                bits,
                elements: elements.map(|elements| module.tuple(elements)),
            })
        };
        let typedef =
            |base| module.new_type(NewType { model: Some(node), tag: DW_TAG_typedef, base, bits: 0, elements: None });
        Some(match *self.catalog.shape(node) {
            Shape::Same(_) => match self.types.underlying(node) {
                Some(ty) if ty.kind() != Kind::SubroutineType => ty,
                // Not every field may name these directly.
                void_or_function => typedef(void_or_function),
            },
            Shape::Basic { encoding: Some(encoding), bits } if (encoding, bits) != (node.encoding(), node.size()) => {
                module.basic_type(&node.name(), bits, encoding)
            }
            Shape::Typedef { base, .. } if node.tag() != DW_TAG_typedef => typedef(base),
            Shape::Repeated { name, encoding, bits, count } => {
                let element = module.basic_type(name, bits, encoding);
                like(DW_TAG_array_type, Some(element), node.size(), Some(&[self.range(count, None)]))
            }
            Shape::Opaque { bits } => like(DW_TAG_structure_type, None, bits, Some(&[])),
            Shape::Array { ref counts, is_fortran, .. } => {
                let mut counts = counts.clone();
                if !is_fortran {
                    counts.reverse();
                }
                self.mend_bounds(node, &counts);
                return None;
            }
            Shape::Enum(ref enumeration) => {
                self.set_list(node, Link::Elements, enumeration.enumerators.iter().map(|&(enumerator, _)| enumerator));
                return None;
            }
            Shape::Composite { ref members, .. } => {
                self.set_list(node, Link::Elements, members.iter().map(|&member| self.member(member)));
                return None;
            }
            _ => return None,
        })
    }

    /// llvm-spirv takes only a constant count.
    fn mend_bounds(&self, array: Node<'m>, counts: &[Constant]) {
        let constant = |range: Node<'m>, link| range.link(link).and_then(Node::value);
        let is_writable = |range: Node<'m>| {
            let can_write = |link| constant(range, link).is_some_and(|bound| self.can_write(bound));
            can_write(Link::Count) && (range.link(Link::LowerBound).is_none() || can_write(Link::LowerBound))
        };
        let mut ranges = array.list(Link::Elements).peekable();
        // A vector's count becomes a literal.
        if array.flags().contains(Flags::VECTOR) || ranges.peek().is_some() && ranges.all(is_writable) {
            return;
        }
        let mut lower_bounds =
            array.list(Link::Elements).map(|range| constant(range, Link::LowerBound)?.signed_integer());
        let ranges: Vec<_> = counts.iter().map(|&count| self.range(count, lower_bounds.next().flatten())).collect();
        array.replace_link(Link::Elements, Some(self.module.tuple(&ranges)));
    }

    fn range(&self, count: Constant, lower_bound: Option<i64>) -> Node<'m> {
        let bits = if self.code_types.has_int64() { 64 } else { 32 };
        // Readers zero-extend a word, so there a negative bound cannot be said.
        let lower_bound = lower_bound.filter(|&bound| bits == 64 || (0..=i32::MAX.into()).contains(&bound));
        let number = |value| self.module.int(bits, value);
        self.module.subrange(number(count.value), lower_bound.map(|bound| number(bound.cast_unsigned())))
    }

    fn member(&self, member: Member<'m>) -> Node<'m> {
        match member {
            Member::Field(node) | Member::Static(node) | Member::Method(node) => node,
            Member::Base { inheritance, .. } => inheritance,
            Member::Variants { part, bits } => self.union_member(part, bits),
        }
    }

    /// A variant part as an unnamed member of a union type. Its own variant parts are left out.
    fn union_member(&self, part: Node<'m>, bits: u64) -> Node<'m> {
        let module = self.module;
        let members = if let Shape::Composite { members, .. } = self.catalog.shape(part) { &members[..] } else { &[] };
        let field = |member: &Member<'m>| if let Member::Field(field) = *member { Some(field) } else { None };
        let fields: Vec<_> = members.iter().filter_map(field).collect();
        let union = module.new_type(NewType {
            model: Some(part),
            tag: DW_TAG_union_type,
            base: None,
            bits,
            elements: Some(module.tuple(&fields)),
        });
        for field in fields {
            field.replace_link(Link::Scope, Some(union));
            field.replace_link(Link::Extra, None);
        }
        module.new_type(NewType { model: Some(part), tag: DW_TAG_member, base: Some(union), bits, elements: None })
    }
}

/// Empties the optional fields that name a node of the wrong kind.
fn clear_misfits(node: Node<'_>) {
    let is_list = |kind| kind == Kind::Tuple;
    let fields: [(Link, &dyn Fn(Kind) -> bool); 5] = [
        (Link::Type, &Kind::is_type),
        (Link::File, &|kind| kind == Kind::File),
        (Link::Elements, &is_list),
        (Link::TemplateParameters, &is_list),
        (Link::RetainedNodes, &is_list),
    ];
    for (link, fits) in fields {
        if node.kind() != Kind::File && node.link(link).is_some_and(|target| !fits(target.kind())) {
            node.replace_link(link, None);
        }
    }
}
