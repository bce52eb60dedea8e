//! Mends the types, scopes and globals that llvm-spirv aborts on or misreports, and leaves all others as they are.
//!
//! What a type must become comes from [`Shape`], as for our own emitter. This file only builds the nodes.

use gimli::constants::*;
use rustc_hash::FxHashMap;

use super::limits::{MAX_LIST, shortened};
use super::{Member, Sanitizer, Shape};
use crate::expr::{Expression, Operation};
use crate::findings::Cause;
use crate::llvm::{Flags, Kind, Language, Link, NewType, Node, TypeKind};

/// For each node, the one to name in its place, if any.
type Replacements<'m> = FxHashMap<Node<'m>, Option<Node<'m>>>;

impl<'m> Sanitizer<'m> {
    pub fn mend_for_translator(&mut self) {
        let module = self.module;
        if module.units().next().is_none() {
            return;
        }
        module.add_debug_info_version();
        self.mend_global_locations();
        let language = module.units().next().map_or(Language::C, Node::language);
        let nodes = std::mem::take(&mut self.nodes);
        let mut replacements = FxHashMap::default();
        for &node in &nodes {
            if !self.is_verified() {
                clear_misfits(node);
            }
            self.shorten_names(node);
            self.mend_lists(node);
            if let Some(replacement) = self.replacement(node, language) {
                replacements.insert(node, replacement);
            }
        }
        if !replacements.is_empty() {
            self.has_recast_nodes = replacements.iter().any(|(old, new)| new.is_none_or(|new| new.tag() != old.tag()));
            nodes.iter().for_each(|&node| self.forget_where_no_other_fits(node, &replacements));
            // A replacement may itself name a node that has one.
            let mut pending = nodes;
            pending.extend(replacements.values().flatten());
            substitute(&pending, &replacements);
        }
    }

    /// Some fields take only one sort of type, which its replacement is not.
    fn forget_where_no_other_fits(&mut self, node: Node<'m>, replacements: &Replacements<'m>) {
        let is_replaced = |ty: &Node<'m>| replacements.contains_key(ty);
        for link in [Link::Declaration, Link::Discriminator] {
            if node.link(link).as_ref().is_some_and(is_replaced) {
                node.replace_link(link, None);
            }
        }
        if node.list(Link::Enums).any(|ty| is_replaced(&ty)) {
            self.retain(node, Link::Enums, |_, _, ty| !is_replaced(&ty));
        }
    }

    /// llvm-spirv ignores a global's expression, and would show the memory as it is.
    fn mend_global_locations(&mut self) {
        for global in self.module.variables() {
            let pairs: Vec<_> = global.value().attachments("dbg").collect();
            let is_plain = |pair: &Node<'m>| expression_of(*pair) == Expression::default();
            if !pairs.iter().all(is_plain) {
                global.value().remove_attachment("dbg");
                pairs.into_iter().filter(is_plain).for_each(|pair| global.add_debug_node(pair));
            }
        }
    }

    fn shorten_names(&mut self, node: Node<'m>) {
        for link in [Link::Name, Link::LinkageName, Link::Producer] {
            let is_long = node.link(link).is_some_and(|string| string.bytes().len() > MAX_LIST);
            if let Some(short) = is_long.then(|| shortened(&node.text(link))).flatten() {
                self.losses.add(node, Cause::LongName);
                node.replace_link(link, Some(self.module.string(&short)));
            }
        }
    }

    /// Takes out of a node's lists what llvm-spirv cannot write.
    fn mend_lists(&mut self, node: Node<'m>) {
        match node.kind() {
            Kind::Unit => self.retain(node, Link::Imports, Self::can_keep),
            Kind::Subprogram => {
                self.retain(node, Link::RetainedNodes, Self::can_keep);
                self.retain(node, Link::TemplateParameters, Self::can_keep);
            }
            Kind::CompositeType => {
                self.retain(node, Link::TemplateParameters, Self::can_keep);
                if node.tag() == DW_TAG_enumeration_type {
                    self.retain(node, Link::Elements, Self::can_keep);
                }
            }
            Kind::TemplateValueParameter if node.tag() == DW_TAG_GNU_template_parameter_pack => {
                self.retain(node, Link::Extra, Self::can_keep)
            }
            Kind::DerivedType if node.flags().has(Flags::STATIC_MEMBER) && !self.mend_constant(node) => {
                node.replace_link(Link::Extra, None)
            }
            Kind::GlobalVariableExpression => {
                let mut expression = expression_of(node);
                let is_word = matches!(
                    expression.operations[..],
                    [] | [Operation::Unsigned(..=0xFFFF_FFFF), Operation::StackValue]
                );
                if !is_word || expression.fragment.is_some() {
                    self.losses.add_at(node.link(Link::Variable), None, Cause::GlobalExpression);
                    expression = Expression::default();
                }
                node.replace_link(Link::Expression, Some(self.module.expression(&expression.elements())));
            }
            _ => {}
        }
    }

    fn retain(&mut self, owner: Node<'m>, link: Link, keep: impl Fn(&mut Self, Node<'m>, Node<'m>) -> bool) {
        let Some(list) = owner.link(link) else { return };
        let mut kept: Vec<_> = owner.list(link).filter(|&item| keep(self, owner, item)).collect();
        if link == Link::Elements || link == Link::TemplateParameters {
            kept = self.fit_list(owner, kept, 2);
        }
        if kept.len() != list.operands().len() {
            owner.replace_link(link, Some(self.module.tuple(&kept)));
        }
    }

    fn can_keep(&mut self, owner: Node<'m>, item: Node<'m>) -> bool {
        let cause = match item.kind() {
            Kind::Label => Cause::Label,
            Kind::Enumerator
                if !item
                    .enumerator_value()
                    .is_some_and(|value| i32::try_from(value).is_ok() || self.code_types.has_int64()) =>
            {
                Cause::WideEnumerator
            }
            Kind::TemplateValueParameter
                if item.tag() == DW_TAG_template_value_parameter && !self.mend_constant(item) =>
            {
                Cause::TemplateParameter
            }
            Kind::ImportedEntity if !item.link(Link::Entity).is_some_and(|entity| is_importable(item, entity)) => {
                Cause::Import
            }
            _ => return true,
        };
        self.losses.add_at(Some(item), Some(owner).filter(|_| item.line() == 0), cause);
        false
    }

    /// Gives a node's constant a type that the code has. Fails if it has no constant that can have one.
    fn mend_constant(&mut self, node: Node<'m>) -> bool {
        let Some(value) = node.link(Link::Extra).and_then(Node::value) else { return false };
        let Some(bits) = value.word(0) else { return false };
        let is_bool = value.ty().kind() == TypeKind::Int(1);
        if (is_bool || super::constants::is_native(value)) && self.code_types.missing_capability(value.ty()).is_none() {
            return true;
        }
        let word =
            self.constant(node.link(Link::Type), bits).filter(|constant| constant.bits == 32 && !constant.is_float);
        word.map(|word| node.replace_link(Link::Extra, Some(self.module.wrap(self.module.int(32, word.value)))))
            .is_some()
    }

    /// The node to name in place of this one, where `Some(None)` is no node.
    #[allow(non_upper_case_globals)]
    fn replacement(&mut self, node: Node<'m>, language: Language) -> Option<Option<Node<'m>>> {
        match (node.kind(), node.tag()) {
            (Kind::Module, _) => Some(Some(self.module.namespace(node))),
            (Kind::CommonBlock, _) => Some(node.scope()),
            (Kind::DerivedType, DW_TAG_member | DW_TAG_variable | DW_TAG_inheritance | DW_TAG_friend) => None,
            (Kind::CompositeType, DW_TAG_variant | DW_TAG_variant_part) => None,
            (kind, _) if kind.is_type() => self.mend_type(node, language).map(Some),
            _ => None,
        }
    }

    /// Mends a type in place, or gives the one to name instead.
    fn mend_type(&mut self, node: Node<'m>, language: Language) -> Option<Node<'m>> {
        let module = self.module;
        let like = |tag, base, elements: Option<&[Node<'m>]>| {
            module.new_type(NewType {
                model: Some(node),
                tag,
                base,
                bits: node.size(),
                elements: elements.map(|elements| module.tuple(elements)),
            })
        };
        let typedef =
            |base| module.new_type(NewType { model: Some(node), tag: DW_TAG_typedef, base, bits: 0, elements: None });
        Some(match self.shape(node, language) {
            Shape::Same(_) => match self.types.underlying(node) {
                Some(ty) if ty.kind() != Kind::SubroutineType => ty,
                // Not every field may name these directly.
                void_or_function => typedef(void_or_function),
            },
            Shape::Basic(Some(encoding)) if encoding != node.encoding() => {
                module.basic_type(&node.name(), node.size(), encoding)
            }
            Shape::Typedef(base) if node.tag() != DW_TAG_typedef => typedef(base),
            Shape::Repeated { name, encoding, bits, count } => like(
                DW_TAG_array_type,
                Some(module.basic_type(name, bits, encoding)),
                Some(&[self.range(Some(count), None)]),
            ),
            Shape::Opaque => like(DW_TAG_structure_type, None, Some(&[])),
            Shape::Array { mut lengths, .. } => {
                if language != Language::Fortran {
                    lengths.reverse();
                }
                self.mend_bounds(node, &lengths);
                return None;
            }
            Shape::Composite(_) => {
                let members = self.mended_members(node);
                if !node.link(Link::Elements).into_iter().flat_map(Node::operands).eq(members.iter().copied().map(Some))
                {
                    node.replace_link(Link::Elements, Some(module.tuple(&members)));
                }
                return None;
            }
            _ => return None,
        })
    }

    /// llvm-spirv takes only a constant count, which it writes in the type that it has.
    fn mend_bounds(&mut self, array: Node<'m>, lengths: &[Option<u64>]) {
        let constant = |range: Node<'m>, link| range.link(link).and_then(Node::value);
        let is_writable = |range: Node<'m>| {
            let has_type = |link| {
                range.link(link).is_none()
                    || constant(range, link)
                        .is_some_and(|bound| self.code_types.missing_capability(bound.ty()).is_none())
            };
            constant(range, Link::Count).is_some() && has_type(Link::Count) && has_type(Link::LowerBound)
        };
        let mut ranges = array.list(Link::Elements).peekable();
        // A vector's count becomes a literal.
        if array.flags().has(Flags::VECTOR) || ranges.peek().is_some() && ranges.all(is_writable) {
            return;
        }
        let mut lower_bounds =
            array.list(Link::Elements).map(|range| constant(range, Link::LowerBound)?.signed_integer());
        let ranges: Vec<_> = lengths.iter().map(|&length| self.range(length, lower_bounds.next().flatten())).collect();
        array.replace_link(Link::Elements, Some(self.module.tuple(&ranges)));
    }

    fn range(&self, length: Option<u64>, lower_bound: Option<i64>) -> Node<'m> {
        if self.code_types.has_int64() {
            let long = |value| self.module.int(64, value);
            return self
                .module
                .subrange(long(length.unwrap_or(u64::MAX)), lower_bound.map(|bound| long(bound.cast_unsigned())));
        }
        // Readers zero-extend a word, so here 0 must stand for "unknown", and a negative bound cannot be said.
        let word =
            |value: i64| (0..=i32::MAX.into()).contains(&value).then(|| self.module.int(32, value.cast_unsigned()));
        let count = length.and_then(|length| word(length.try_into().ok()?)).unwrap_or(self.module.int(32, 0));
        self.module.subrange(count, lower_bound.and_then(word))
    }

    fn mended_members(&mut self, composite: Node<'m>) -> Vec<Node<'m>> {
        let members = self.members(composite);
        let mut mended = Vec::new();
        for member in self.fit_list(composite, members, 1) {
            mended.push(match member {
                Member::Field(node)
                | Member::Static(node)
                | Member::Method(node)
                | Member::Base { inheritance: node, .. } => node,
                Member::Variants(part) => self.union_member(composite, part),
            });
        }
        mended
    }

    /// A variant part as an unnamed member of a union type. Its own variant parts are left out.
    fn union_member(&mut self, composite: Node<'m>, part: Node<'m>) -> Node<'m> {
        let module = self.module;
        let bits = if part.size() == 0 { composite.size() } else { part.size() };
        let fields: Vec<_> = self
            .members(part)
            .into_iter()
            .filter_map(|member| if let Member::Field(field) = member { Some(field) } else { None })
            .collect();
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

fn expression_of(pair: Node<'_>) -> Expression {
    Expression { address_space: None, ..Expression::parse(pair.link(Link::Expression).map_or(&[], Node::elements)) }
}

fn is_importable(import: Node<'_>, entity: Node<'_>) -> bool {
    match entity.kind() {
        Kind::Namespace | Kind::Module => true,
        _ if import.tag() != DW_TAG_imported_declaration => false,
        kind => matches!(kind, Kind::Subprogram | Kind::GlobalVariable) || kind.is_type(),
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

/// Makes each of `nodes` name the replacements of its operands.
pub(super) fn substitute<'m>(nodes: &[Node<'m>], replacements: &Replacements<'m>) {
    for &node in nodes {
        let changes: Vec<_> = node.children().filter_map(|child| Some((child, *replacements.get(&child)?))).collect();
        for (old, new) in changes {
            node.replace_operand(old, new.and_then(|new| replacements.get(&new).copied().unwrap_or(Some(new))));
        }
    }
}
