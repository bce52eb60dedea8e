//! Visits all that the consumer will write, decides on each node, and records what is lost.

use gimli::constants::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::decided::{Catalog, Content, DescribedGlobal, unpacked_parameters};
use super::limits::{self, Constant, MAX_LIST};
use super::shapes::{Member, Shape, Shaper};
use super::sources::{self, language_code};
use crate::expr::{Expression, Operation};
use crate::findings::{Cause, Losses};
use crate::llvm::{Global, Kind, Language, Link, Module, Node, TypeKind, ValueKind};
use crate::sanitize::consumer::{Consumer, Dialect};
use crate::sanitize::repair::Sound;
use crate::sanitize::types::Types;
use crate::survey::{CodeTypes, Storage};

/// How far to look up a chain of scopes for its unit.
const MAX_SCOPES: usize = 1024;

impl<'m> Catalog<'m> {
    pub fn decide(sound: Sound<'m>, consumer: Consumer, code_types: &CodeTypes<'m>, losses: &mut Losses<'m>) -> Self {
        let mut catalog = Self::empty(sound);
        let Some(dialect) = consumer.dialect() else { return catalog };
        let nodes = std::mem::take(&mut catalog.sound.nodes);
        catalog.shapes.reserve(nodes.iter().filter(|node| node.kind().is_type()).count());
        let types = Types::new(catalog.sound.module);
        let shaper = Shaper { consumer, dialect, code_types, types, losses, language: Language::C };
        let (seen, parameters) = Default::default();
        let mut walk = Walk { catalog, shaper, dialect, pending: Vec::new(), seen, parameters };
        walk.run(&nodes);
        walk.shaper.losses.holder = None;
        walk.shaper.losses.find_own_holders(walk.catalog.sound.module, &nodes);
        if !consumer.is_translator() {
            walk.catalog.sources = sources::decide(&nodes, dialect, walk.shaper.losses);
        }
        walk.catalog.sound.nodes = nodes;
        walk.catalog
    }
}

struct Walk<'a, 'm> {
    catalog: Catalog<'m>,
    shaper: Shaper<'a, 'm>,
    dialect: &'static Dialect,
    /// Each with the variable, member or function that leads to it.
    pending: Vec<(Node<'m>, Option<Node<'m>>)>,
    /// All that is decided, but for the types, which have their shapes.
    seen: FxHashSet<Node<'m>>,
    /// The parameter numbers that are taken, in debug info that may have one twice.
    parameters: FxHashSet<(Option<Node<'m>>, u32)>,
}

impl<'m> Walk<'_, 'm> {
    fn run(&mut self, nodes: &[Node<'m>]) {
        let module = self.catalog.sound.module;
        let units: Vec<_> = module.units().collect();
        self.decide_globals(&units);
        for &unit in &units {
            self.visit(unit, Some(unit));
        }
        // The language decides the order of an array's dimensions. Only a mix of them makes a node's unit matter.
        let is_mixed = units.iter().any(|unit| unit.language() != units[0].language());
        let unit_of = |node: Node<'m>| {
            let scopes = std::iter::successors(Some(node), |scope| scope.scope()).take(MAX_SCOPES);
            scopes.take_while(|_| is_mixed).find_map(|scope| scope.link_of_kind(Link::Unit, Kind::Unit))
        };
        let is_in_code = |node: &Node<'m>| match node.kind() {
            Kind::Subprogram => node.is_definition(),
            kind => kind == Kind::LocalVariable,
        };
        // llvm-spirv writes more than the emitter: the entities of `using` declarations, for instance.
        let others = if self.shaper.consumer.is_translator() { nodes } else { &[] };
        let others = others.iter().copied().filter(|&node| !is_part_of_type(node));
        for node in nodes.iter().copied().filter(is_in_code).chain(others) {
            self.visit(node, unit_of(node).or(units.first().copied()));
        }
    }

    /// Decides on a node, and on all that it leads to.
    fn visit(&mut self, root: Node<'m>, unit: Option<Node<'m>>) {
        self.shaper.language = unit.map_or(Language::C, Node::language);
        self.pending.push((root, None));
        while let Some((node, holder)) = self.pending.pop() {
            let (kind, first) = (node.kind(), self.pending.len());
            if kind.is_type() && !self.catalog.shapes.contains_key(&node) {
                self.shaper.losses.holder = holder;
                self.decide_type(node);
            } else if !kind.is_type() && self.seen.insert(node) {
                self.shaper.losses.holder = Some(node);
                self.decide_other(node);
            } else {
                continue;
            }
            self.check_names(node);
            self.follow(node.scope().filter(|scope| scope.kind() != Kind::Unit));
            // What a node names first is decided first.
            self.pending[first..].reverse();
        }
    }

    fn follow(&mut self, nodes: impl IntoIterator<Item = Node<'m>>) {
        let holder = self.shaper.losses.holder;
        self.pending.extend(nodes.into_iter().map(|node| (node, holder)));
    }

    fn lose(&mut self, node: Node<'m>, cause: Cause) {
        self.shaper.losses.add(node, cause);
    }

    fn drop_item(&mut self, owner: Node<'m>, item: Node<'m>, cause: Cause) {
        self.catalog.dropped.insert(item);
        self.shaper.losses.add_at(Some(item), Some(owner).filter(|_| item.line() == 0), cause);
    }

    fn check_names(&mut self, node: Node<'m>) {
        if [Link::Name, Link::LinkageName, Link::Producer].into_iter().any(|link| limits::is_too_long(node, link)) {
            self.lose(node, Cause::LongName);
        }
    }

    fn decide_other(&mut self, node: Node<'m>) {
        match node.kind() {
            Kind::Unit => {
                self.follow(node.list(Link::Enums).chain(node.list(Link::RetainedTypes)));
                node.list(Link::Imports).for_each(|import| self.decide_import(node, import));
                if language_code(node.language(), self.dialect).is_none() {
                    self.lose(node, Cause::Language);
                }
                if node.list(Link::Macros).next().is_some() {
                    self.lose(node, Cause::Macros);
                }
            }
            Kind::Subprogram => {
                self.follow(node.link(Link::Type).into_iter().chain(node.link(Link::Declaration)));
                if node.is_definition() || self.shaper.consumer.is_translator() {
                    self.decide_template(node);
                    node.list(Link::RetainedNodes).for_each(|item| self.decide_retained(node, item));
                }
            }
            Kind::LocalVariable | Kind::GlobalVariable => self.decide_variable(node),
            Kind::TemplateTypeParameter | Kind::TemplateValueParameter => self.follow(node.link(Link::Type)),
            _ => {}
        }
    }

    fn decide_variable(&mut self, variable: Node<'m>) {
        let ty = variable.link(Link::Type);
        // Readers refuse a variable that has a function's type.
        if ty.and_then(|ty| self.shaper.types.underlying(ty)).is_some_and(|ty| ty.kind() == Kind::SubroutineType) {
            self.lose(variable, Cause::OpaqueType("its type is that of a function"));
            self.catalog.untyped.insert(variable);
        } else {
            self.follow(ty);
        }
        self.follow(variable.link(Link::Declaration).and_then(Node::scope));
        if !self.catalog.sound.is_verified() && !self.parameters.insert((variable.scope(), variable.argument())) {
            self.catalog.unnumbered.insert(variable);
        }
    }

    fn decide_retained(&mut self, function: Node<'m>, item: Node<'m>) {
        match item.kind() {
            Kind::Label => self.drop_item(function, item, Cause::Label),
            Kind::ImportedEntity => self.decide_import(function, item),
            Kind::LocalVariable if !item.scope().is_some_and(|scope| self.catalog.sound.is_sound_scope(scope)) => {
                self.drop_item(function, item, Cause::Broken("its scope is no function or block"));
            }
            _ => self.follow([item]),
        }
    }

    fn decide_import(&mut self, owner: Node<'m>, import: Node<'m>) {
        let is_translator = self.shaper.consumer.is_translator();
        let entity = import.link(Link::Entity).filter(|&entity| match entity.kind() {
            Kind::Namespace | Kind::Module => true,
            _ if import.tag() != DW_TAG_imported_declaration => false,
            Kind::Subprogram => !entity.is_definition() || self.catalog.sound.is_sound_scope(entity),
            // The globals that are written have been visited.
            Kind::GlobalVariable => is_translator || self.seen.contains(&entity),
            kind => kind.is_type() && (is_translator || self.shaper.keeps_name(entity)),
        });
        match entity {
            Some(entity) if self.dialect.has_imports || is_translator => self.follow([entity, import]),
            _ => self.drop_item(owner, import, Cause::Import { fits_nonsemantic: entity.is_some() }),
        }
    }

    #[allow(non_upper_case_globals)]
    fn decide_template(&mut self, owner: Node<'m>) {
        let mut count = 0;
        for parameter in unpacked_parameters(owner) {
            let is_kept = match (parameter.kind(), parameter.tag()) {
                (Kind::TemplateTypeParameter, _) => true,
                (Kind::TemplateValueParameter, DW_TAG_template_value_parameter) => self.decide_constant(parameter),
                // llvm-spirv reads its own form of a template template parameter, and crashes on the specified one.
                (kind, _) => kind == Kind::TemplateValueParameter && self.shaper.consumer.is_translator(),
            };
            if is_kept {
                self.follow([parameter]);
                count += 1;
            } else {
                self.drop_item(owner, parameter, Cause::TemplateParameter);
            }
        }
        if count > MAX_LIST {
            self.lose(owner, Cause::LongList);
        }
    }

    /// Gives whether the template parameter or static member has a value that the module can hold.
    fn decide_constant(&mut self, node: Node<'m>) -> bool {
        let bits = node.link(Link::Extra).and_then(|value| value.value()?.word(0));
        let constant = bits.and_then(|bits| self.constant(node, bits));
        self.catalog.constants.extend(constant.map(|constant| (node, constant)));
        constant.is_some()
    }

    fn constant(&mut self, typed: Node<'m>, bits: u64) -> Option<Constant> {
        Constant::of(typed.link(Link::Type)?, bits, &mut self.shaper.types, self.shaper.code_types)
    }

    fn decide_type(&mut self, ty: Node<'m>) {
        let shape = self.shaper.shape(ty);
        match &shape {
            Shape::Same(base) | Shape::Pointer(base) | Shape::Qualified(base, _) => self.follow(*base),
            Shape::Typedef { base, basic } => {
                if basic.is_none() && !self.shaper.consumer.is_translator() {
                    self.pass_name_on(ty, *base);
                }
                self.follow(basic.or(*base));
            }
            Shape::MemberPointer { member, class } => self.follow([*member, *class]),
            Shape::Array { element, .. } | Shape::Vector { element, .. } => self.follow([*element]),
            Shape::Enum(enumeration) => {
                self.follow(enumeration.base);
                enumeration.enumerators.iter().for_each(|&(enumerator, _)| self.check_names(enumerator));
            }
            Shape::Function(types) => self.follow(types.iter().flatten().copied()),
            Shape::Composite { members, .. } => {
                members.iter().for_each(|&member| self.decide_member(member));
                self.decide_template(ty);
            }
            Shape::Basic { .. } | Shape::Repeated { .. } | Shape::BuiltIn | Shape::Opaque { .. } => {}
        }
        self.catalog.shapes.insert(ty, shape);
    }

    /// The validator accepts a typedef only of a basic type. An unnamed struct or enum can take the name instead.
    fn pass_name_on(&mut self, typedef: Node<'m>, base: Option<Node<'m>>) {
        let is_nameless = |base: &Node<'m>| {
            base.kind() == Kind::CompositeType && base.tag() != DW_TAG_array_type && base.link(Link::Name).is_none()
        };
        let adopter = base.filter(is_nameless);
        if adopter.map(|base| *self.catalog.adopted_names.entry(base).or_insert(typedef)) != Some(typedef) {
            self.lose(typedef, Cause::TypedefName);
        }
    }

    fn decide_member(&mut self, member: Member<'m>) {
        let (node, next) = match member {
            Member::Field(field) | Member::Static(field) => (field, field.link(Link::Type)),
            Member::Base { inheritance, class } => (inheritance, Some(class)),
            Member::Method(node) | Member::Variants { part: node, .. } => (node, Some(node)),
        };
        if matches!(member, Member::Static(_)) && node.link(Link::Extra).is_some() && !self.decide_constant(node) {
            self.lose(node, Cause::StaticValue);
        }
        if matches!(member, Member::Base { .. })
            && !self.dialect.has_base_classes
            && !self.shaper.consumer.is_translator()
        {
            self.lose(node, Cause::BaseAsMember);
        }
        self.check_names(node);
        self.pending.extend(next.map(|next| (next, Some(node))));
    }

    fn decide_globals(&mut self, units: &[Node<'m>]) {
        let module = self.catalog.sound.module;
        let attached =
            || module.variables().flat_map(|global| global.value().attachments("dbg").map(move |pair| (pair, global)));
        let storage: FxHashMap<_, _> =
            attached().filter_map(|(pair, global)| Some((pair.link(Link::Variable)?, (pair, global)))).collect();
        let listed = units.iter().flat_map(|&unit| unit.list(Link::Globals).map(move |pair| (pair, Some(unit))));
        let mut seen = FxHashSet::default();
        for (pair, unit) in listed.chain(attached().map(|(pair, _)| (pair, units.first().copied()))) {
            let variable = pair.link_of_kind(Link::Variable, Kind::GlobalVariable);
            let Some(variable) = variable.filter(|&variable| seen.insert(variable)) else { continue };
            let (pair, global) = storage.get(&variable).map_or((pair, None), |&(pair, global)| (pair, Some(global)));
            let content = self.content(variable, pair, global).unwrap_or_else(|cause| {
                self.lose(variable, cause);
                Content::OptimizedOut
            });
            self.catalog.globals.push(DescribedGlobal { variable, unit, content });
            self.visit(variable, unit);
        }
    }

    fn content(
        &mut self,
        variable: Node<'m>,
        pair: Node<'m>,
        global: Option<Global<'m>>,
    ) -> Result<Content<'m>, Cause> {
        let expression = Expression::parse(pair.link(Link::Expression).map_or(&[], Node::elements));
        let (module, is_translator) = (self.catalog.sound.module, self.shaper.consumer.is_translator());
        let (bits, cause) = match (&expression.operations[..], global) {
            _ if expression.fragment.is_some() => (None, Cause::GlobalExpression),
            ([], None) => return Ok(Content::OptimizedOut),
            ([], Some(global)) if is_translator || Storage::of(global) == Storage::Variable => {
                return Ok(Content::Memory(global));
            }
            // Its own module describes it.
            ([], Some(global)) if Storage::of(global) == Storage::Imported => return Ok(Content::OptimizedOut),
            ([], Some(global)) => (constant_at(module, global, 0), Cause::GlobalStorage),
            (&[Operation::PlusUnsigned(offset)], Some(global)) => {
                (constant_at(module, global, offset), Cause::GlobalExpression)
            }
            (&[Operation::Unsigned(bits), Operation::StackValue], _) => (Some(bits), Cause::GlobalExpression),
            (&[Operation::Signed(value), Operation::StackValue], _) => {
                (Some(value.cast_unsigned()), Cause::GlobalExpression)
            }
            _ => (None, Cause::GlobalExpression),
        };
        let constant = bits.and_then(|bits| self.constant(variable, bits));
        // llvm-spirv writes the value as an operand of one word.
        let constant = constant.filter(|constant| !is_translator || u32::try_from(constant.value).is_ok());
        constant.map(Content::Constant).ok_or(cause)
    }
}

/// Whether it has the class of a type, but only stands in another's list of members.
#[allow(non_upper_case_globals)]
fn is_part_of_type(node: Node<'_>) -> bool {
    node.kind().is_type() && matches!(node.tag(), DW_TAG_variable | DW_TAG_inheritance | DW_TAG_friend | DW_TAG_variant)
}

/// The number that starts at this offset in a global that never changes.
fn constant_at<'m>(module: Module<'m>, global: Global<'m>, mut offset: u64) -> Option<u64> {
    let mut value = global.initializer().filter(|_| global.is_constant())?;
    while value.kind() == ValueKind::Aggregate {
        let (index, start) = match value.ty().kind() {
            TypeKind::Array(element, _) | TypeKind::Vector(element, _) => {
                let index = offset.checked_div(module.stride_of(element))?;
                (usize::try_from(index).ok()?, index * module.stride_of(element))
            }
            _ => {
                let starts = (0..).zip(value.ty().fields()).map(|(field, _)| module.offset_of(value.ty(), field));
                starts.take_while(|&start| start <= offset).enumerate().last()?
            }
        };
        (value, offset) = (value.elements().nth(index)?, offset - start);
    }
    if value.kind() == ValueKind::Zero { Some(0) } else { value.word(0).filter(|_| offset == 0) }
}
