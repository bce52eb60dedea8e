//! Drafts of types.

use gimli::constants::*;
use rspirv::spirv::{Capability, NonsemanticShaderDebuginfo100Op as Debug, Op, StorageClass};

use super::Emitter;
use super::draft::{Draft, Operand, flag, flags_of};
use crate::DebugSet;
use crate::expr::mask;
use crate::findings::Cause;
use crate::llvm::{Flags, Kind, Language, Link, Node};
use crate::sanitize::{CompositeKind, Constant, Member, Shape, composite_kind};
use crate::spirv::types::storage_class;
use crate::spirv::writer::{Id, Writer};

/// By their code in the debug sets, from 1. Code 0 is "unspecified".
const ENCODINGS: [DwAte; 7] = [
    DW_ATE_address,
    DW_ATE_boolean,
    DW_ATE_float,
    DW_ATE_signed,
    DW_ATE_signed_char,
    DW_ATE_unsigned,
    DW_ATE_unsigned_char,
];

impl<'m> Emitter<'m, '_> {
    fn shape(&mut self, ty: Node<'m>) -> Shape<'m> {
        self.sanitizer.shape(ty, self.unit.map_or(Language::C, Node::language))
    }

    pub(super) fn type_operand(&mut self, writer: &mut Writer<'_>, ty: Option<Node<'m>>) -> Operand<'m> {
        ty.filter(|ty| ty.kind().is_type()).map_or_else(|| Operand::Word(self.none(writer)), Operand::Node)
    }

    fn weak_type_operand(&mut self, writer: &mut Writer<'_>, ty: Option<Node<'m>>) -> Operand<'m> {
        match self.type_operand(writer, ty) {
            Operand::Node(ty) => Operand::Weak(ty),
            operand => operand,
        }
    }

    /// A size or an offset. The sanitizer's shapes hold none that the module cannot.
    fn size(&self, writer: &mut Writer<'_>, bits: u64) -> Operand<'m> {
        Operand::Word(writer.size(if self.sanitizer.code_types.can_hold(bits) { bits } else { 0 }))
    }

    pub(super) fn draft_type(&mut self, writer: &mut Writer<'_>, ty: Node<'m>) -> Draft<'m> {
        match self.shape(ty) {
            Shape::Same(base) => Draft::alias(self.type_operand(writer, base)),
            Shape::Basic(encoding) => {
                let name = self.string(writer, ty, Link::Name);
                self.draft_basic(writer, name, ty.size(), encoding)
            }
            Shape::Repeated { name, encoding, bits, count } => {
                let name = Operand::Word(self.text(writer, name));
                let element = self.draft_basic(writer, name, bits, Some(encoding)).nested();
                self.draft_array(writer, element, Some(count))
            }
            Shape::Pointer(pointee) => self.draft_pointer(writer, ty, pointee),
            Shape::MemberPointer { member, class } => {
                Draft::new(Debug::DebugTypePtrToMember, [Operand::Weak(member), Operand::Weak(class)])
            }
            Shape::Qualified(base, qualifier) => Draft::new(
                Debug::DebugTypeQualifier,
                [self.type_operand(writer, base), self.number(writer, qualifier as u32)],
            ),
            Shape::Typedef(base) => self.draft_typedef(writer, ty, base),
            // Readers take half of several counts for lower bounds, so each dimension is an array of its own.
            Shape::Array { element, lengths } => Draft::alias(
                lengths
                    .into_iter()
                    .fold(Operand::Node(element), |element, length| self.draft_array(writer, element, length).nested()),
            ),
            Shape::Vector { element, lanes } => {
                Draft::new(Debug::DebugTypeVector, [Operand::Node(element), self.number(writer, lanes)])
            }
            Shape::Enum => self.draft_enum(writer, ty),
            Shape::Function => self.draft_function_type(writer, ty),
            Shape::Composite(kind) => self.draft_composite(writer, ty, kind),
            Shape::Opaque => self.composite_head(writer, ty, CompositeKind::Structure, ty.size(), ty.size() == 0),
        }
    }

    fn draft_basic(
        &mut self,
        writer: &mut Writer<'_>,
        name: Operand<'m>,
        bits: u64,
        encoding: Option<DwAte>,
    ) -> Draft<'m> {
        let code =
            ENCODINGS.into_iter().zip(1..).find(|&(known, _)| Some(known) == encoding).map_or(0, |(_, code)| code);
        let mut draft = Draft::new(Debug::DebugTypeBasic, [name, self.size(writer, bits), self.number(writer, code)]);
        draft.operands.extend(self.set.is_non_semantic().then(|| self.number(writer, 0)));
        draft
    }

    #[allow(non_upper_case_globals)]
    fn draft_pointer(&mut self, writer: &mut Writer<'_>, pointer: Node<'m>, pointee: Option<Node<'m>>) -> Draft<'m> {
        let class = storage_class(pointer.address_space())
            .ok()
            .filter(|&class| class != StorageClass::Input)
            .unwrap_or(StorageClass::Function);
        // As a literal, the class needs its capability. A source with such pointers asks that of the device anyway.
        if class == StorageClass::Generic && !self.set.is_non_semantic() {
            writer.declare(Capability::GenericPointer);
        }
        let reference = match pointer.tag() {
            DW_TAG_reference_type => flag::LVALUE_REFERENCE,
            DW_TAG_rvalue_reference_type => flag::RVALUE_REFERENCE,
            _ => 0,
        };
        let flags = flags_of(pointer) & (flag::ARTIFICIAL | flag::OBJECT_POINTER) | reference;
        Draft::new(
            Debug::DebugTypePointer,
            [self.weak_type_operand(writer, pointee), self.number(writer, class as u32), self.number(writer, flags)],
        )
    }

    /// The basic type that a typedef can name. The validator accepts no other kind there.
    fn basic_base(&mut self, typedef: Node<'m>) -> Option<Node<'m>> {
        let base = typedef
            .link(Link::Type)
            .filter(|base| base.kind() == Kind::BasicType || matches!(self.shape(*base), Shape::Typedef(_)))?;
        self.sanitizer
            .types
            .underlying(base)
            .filter(|&base| base.kind() == Kind::BasicType && matches!(self.shape(base), Shape::Basic(_)))
    }

    /// Whether a type's instruction has the type's own name.
    pub(super) fn keeps_name(&mut self, ty: Node<'m>) -> bool {
        match ty.kind() {
            Kind::DerivedType => ty.tag() == DW_TAG_typedef && self.basic_base(ty).is_some(),
            _ => !ty.name().is_empty(),
        }
    }

    fn draft_typedef(&mut self, writer: &mut Writer<'_>, typedef: Node<'m>, base: Option<Node<'m>>) -> Draft<'m> {
        if let Some(basic) = self.basic_base(typedef) {
            let mut draft =
                Draft::new(Debug::DebugTypedef, [self.string(writer, typedef, Link::Name), Operand::Node(basic)]);
            draft.operands.extend(self.place(writer, typedef));
            draft.operands.push(self.parent(writer, typedef));
            return draft;
        }
        let is_nameless = |base: &Node<'m>| {
            base.kind() == Kind::CompositeType && base.tag() != DW_TAG_array_type && base.link(Link::Name).is_none()
        };
        let adopter =
            base.filter(is_nameless).filter(|base| !self.graph.ids.contains_key(base) && !self.graph.is_open(*base));
        if adopter.map(|base| *self.adopted_names.entry(base).or_insert(typedef)) != Some(typedef) {
            self.sanitizer.losses.add(typedef, Cause::TypedefName);
        }
        Draft::alias(self.type_operand(writer, base))
    }

    fn type_name(&mut self, writer: &mut Writer<'_>, ty: Node<'m>) -> Operand<'m> {
        self.string(writer, self.adopted_names.get(&ty).copied().unwrap_or(ty), Link::Name)
    }

    fn draft_array(&mut self, writer: &mut Writer<'_>, element: Operand<'m>, length: Option<u64>) -> Draft<'m> {
        // The validator looks only at the low word when it rejects a count of 0.
        let length = length.filter(|&length| length & mask(32) != 0 && self.sanitizer.code_types.can_hold(length));
        let count = match length {
            Some(length) => Some(writer.size(length)),
            // Only in 64 bits does -1 come back as "unknown".
            None if self.sanitizer.code_types.has_int64() => Some(writer.long(u64::MAX)),
            // To the non-semantic sets 0 means "unknown", and OpenCL.DebugInfo.100's grammar allows no count at all.
            None => self.set.is_non_semantic().then(|| writer.word(0)),
        };
        Draft::new(Debug::DebugTypeArray, [element].into_iter().chain(count.map(Operand::Word)))
    }

    fn draft_function_type(&mut self, writer: &mut Writer<'_>, ty: Node<'m>) -> Draft<'m> {
        let types =
            self.sanitizer.fit_list(ty, ty.link(Link::Elements).into_iter().flat_map(Node::operands).collect(), 1);
        let result = types.first().copied().flatten().filter(|result| result.kind().is_type());
        let flags = flags_of(ty) & (flag::LVALUE_REFERENCE | flag::RVALUE_REFERENCE);
        let mut draft = Draft::new(
            Debug::DebugTypeFunction,
            [self.number(writer, flags), result.map_or(Operand::Word(self.void), Operand::Weak)],
        );
        draft.operands.extend(types.into_iter().skip(1).map(|parameter| self.weak_type_operand(writer, parameter)));
        draft
    }

    fn draft_enum(&mut self, writer: &mut Writer<'_>, ty: Node<'m>) -> Draft<'m> {
        let base = ty.link(Link::Type).filter(|&base| {
            base.kind().is_type()
                && self.sanitizer.types.underlying(base).is_some_and(|base| base.kind() == Kind::BasicType)
        });
        let sizes = [ty.size(), self.sanitizer.types.bits(base)].map(|bits| u32::try_from(bits).unwrap_or(0));
        let bits = sizes.into_iter().find(|&bits| bits != 0).unwrap_or(32);
        // Readers zero-extend a value, and the non-semantic sets have only 32 bits for it.
        let can_widen = |emitter: &Self| !emitter.set.is_non_semantic() && emitter.sanitizer.code_types.has_int64();
        let (mut enumerators, mut is_signed) = (Vec::new(), true);
        for enumerator in self.sanitizer.fit_list(ty, ty.list(Link::Elements).collect(), 2) {
            let value = enumerator.enumerator_value().and_then(|value| match u32::try_from(value) {
                Ok(value) => Some(writer.word(value)),
                Err(_) if can_widen(self) => Some(writer.long(crate::expr::wrap(value, 64))),
                // A debugger matches the bits of a negative value if the enum has no signed type.
                Err(_) if bits <= 32 && value < 0 => {
                    is_signed = false;
                    Some(writer.size(crate::expr::wrap(value, bits)))
                }
                Err(_) => None,
            });
            match value {
                Some(value) => enumerators.extend([Operand::Word(value), self.string(writer, enumerator, Link::Name)]),
                None => self.sanitizer.losses.add_at(Some(enumerator), Some(ty), Cause::WideEnumerator),
            }
        }
        let mut draft = Draft::new(
            Debug::DebugTypeEnum,
            [self.type_name(writer, ty), self.type_operand(writer, base.filter(|_| is_signed))],
        );
        draft.operands.extend(self.place(writer, ty));
        let flags = flags_of(ty) & (flag::ENUM_CLASS | flag::FORWARD_DECLARATION);
        draft.operands.extend([self.parent(writer, ty), Operand::Word(writer.word(bits)), self.number(writer, flags)]);
        draft.operands.extend(enumerators);
        draft
    }

    fn composite_head(
        &mut self,
        writer: &mut Writer<'_>,
        ty: Node<'m>,
        kind: CompositeKind,
        bits: u64,
        is_declaration: bool,
    ) -> Draft<'m> {
        let mut draft =
            Draft::new(Debug::DebugTypeComposite, [self.type_name(writer, ty), self.number(writer, kind as u32)]);
        draft.operands.extend(self.place(writer, ty));
        let flags = if is_declaration {
            flag::FORWARD_DECLARATION
        } else {
            flags_of(ty) & (flag::PASS_BY_VALUE | flag::PASS_BY_REFERENCE)
        };
        draft.operands.extend([
            self.parent(writer, ty),
            self.string(writer, ty, Link::LinkageName),
            self.size(writer, bits),
            self.number(writer, flags),
        ]);
        draft
    }

    pub(super) fn draft_twin(&mut self, writer: &mut Writer<'_>, ty: Node<'m>) -> Draft<'m> {
        self.composite_head(writer, ty, composite_kind(ty).unwrap_or(CompositeKind::Structure), 0, true)
    }

    fn draft_composite(&mut self, writer: &mut Writer<'_>, ty: Node<'m>, kind: CompositeKind) -> Draft<'m> {
        let mut draft = self.composite_head(
            writer,
            ty,
            kind,
            self.bits_of_composite(ty),
            ty.flags().has(Flags::FORWARD_DECLARATION),
        );
        let id = draft.reserve(writer);
        let members = self.sanitizer.members(ty);
        for member in self.sanitizer.fit_list(ty, members, 1) {
            let mut written = self.draft_member(writer, member, ty, id);
            if let Member::Static(node) = member {
                self.graph.members.insert(node, written.reserve(writer));
            }
            if self.set.is_non_semantic() {
                draft.operands.push(written.nested());
            } else {
                draft.operands.push(Operand::Word(written.reserve(writer)));
                draft.followers.push(written);
            }
        }
        self.add_template(writer, ty, &mut draft);
        draft
    }

    /// A variant part may leave its size to the type that it is part of.
    fn bits_of_composite(&self, ty: Node<'m>) -> u64 {
        if ty.size() == 0 && ty.tag() == DW_TAG_variant_part { ty.scope().map_or(0, Node::size) } else { ty.size() }
    }

    fn draft_member(
        &mut self,
        writer: &mut Writer<'_>,
        member: Member<'m>,
        composite: Node<'m>,
        composite_id: Id,
    ) -> Draft<'m> {
        let is_non_semantic = self.set.is_non_semantic();
        let (node, ty, offset, bits) = match member {
            Member::Method(method) => {
                let mut draft = self.draft_function(writer, method);
                // Its own scope may be another copy of the class, from another unit.
                draft.operands[5] = Operand::Weak(composite);
                return draft;
            }
            Member::Base { inheritance, class } if !is_non_semantic => {
                let [offset, bits] = [inheritance.offset(), class.size()].map(|bits| self.size(writer, bits));
                let access = self.number(writer, flags_of(inheritance) & (flag::PRIVATE | flag::PROTECTED));
                return Draft::new(
                    Debug::DebugTypeInheritance,
                    [Operand::Word(composite_id), Operand::Node(class), offset, bits, access],
                );
            }
            // The validator rejects every `DebugTypeInheritance` of these sets, so a base is an unnamed member.
            Member::Base { inheritance, class } => (inheritance, Some(class), inheritance.offset(), class.size()),
            Member::Variants(part) => (part, Some(part), 0, self.bits_of_composite(part)),
            Member::Field(field) | Member::Static(field) => {
                (field, field.link(Link::Type), field.offset(), field.size())
            }
        };
        let is_static = matches!(member, Member::Static(_));
        let type_operand = if is_static { self.weak_type_operand(writer, ty) } else { self.type_operand(writer, ty) };
        let mut draft = Draft::new(Debug::DebugTypeMember, [self.string(writer, node, Link::Name), type_operand]);
        draft.member = Some(node);
        draft.operands.extend(self.place(writer, node));
        draft.operands.extend((!is_non_semantic).then_some(Operand::Word(composite_id)));
        let mut flags = flags_of(node) & (flag::PRIVATE | flag::PROTECTED | flag::ARTIFICIAL | flag::STATIC_MEMBER);
        if self.set == DebugSet::NonSemantic200 && node.flags().has(Flags::BIT_FIELD) {
            flags |= flag::BIT_FIELD;
        }
        draft.operands.extend([self.size(writer, offset), self.size(writer, bits), self.number(writer, flags)]);
        let value = node.link(Link::Extra).filter(|_| is_static).and_then(|value| value.value()?.word(0));
        draft.operands.extend(value.and_then(|bits| self.constant(writer, ty, bits)).map(Operand::Word));
        draft
    }

    /// An `OpConstant` with these bits, for something of the type `ty`, if the module can hold one.
    pub(super) fn constant(&mut self, writer: &mut Writer<'_>, ty: Option<Node<'m>>, value: u64) -> Option<Id> {
        let Constant { value, bits, is_float } = self.sanitizer.constant(ty, value)?;
        let ty = if is_float { writer.intern(Op::TypeFloat, None, &[bits]) } else { writer.int_type(bits) };
        Some(writer.number(ty, bits, value))
    }

    /// Makes a `DebugTypeTemplate` follow the draft. Nothing names it, and readers still attach its parameters.
    pub(super) fn add_template(&mut self, writer: &mut Writer<'_>, target: Node<'m>, draft: &mut Draft<'m>) {
        // The validator rejects a pack, so its elements are parameters like the others.
        let unpacked = |parameter: Node<'m>| match parameter.link(Link::Extra) {
            Some(pack) if parameter.tag() == DW_TAG_GNU_template_parameter_pack => pack.operands().flatten().collect(),
            _ => vec![parameter],
        };
        let parameters =
            self.sanitizer.fit_list(target, target.list(Link::TemplateParameters).flat_map(unpacked).collect(), 1);
        let parameters: Vec<_> =
            parameters.into_iter().filter_map(|parameter| self.template_parameter(writer, target, parameter)).collect();
        if !parameters.is_empty() {
            let target = Operand::Word(draft.reserve(writer));
            draft.followers.push(Draft::new(Debug::DebugTypeTemplate, [target].into_iter().chain(parameters)));
        }
    }

    #[allow(non_upper_case_globals)]
    fn template_parameter(
        &mut self,
        writer: &mut Writer<'_>,
        target: Node<'m>,
        parameter: Node<'m>,
    ) -> Option<Operand<'m>> {
        if let Some(&id) = self.graph.ids.get(&parameter) {
            return Some(Operand::Word(id));
        }
        let ty = parameter.link(Link::Type);
        let value = match (parameter.kind(), parameter.tag()) {
            (Kind::TemplateTypeParameter, _) => Some(self.none(writer)),
            (Kind::TemplateValueParameter, DW_TAG_template_value_parameter) => parameter
                .link(Link::Extra)
                .and_then(|value| value.value()?.word(0))
                .and_then(|bits| self.constant(writer, ty, bits)),
            _ => None,
        };
        let Some(value) = value else {
            self.sanitizer.losses.add_at(Some(parameter), Some(target), Cause::TemplateParameter);
            return None;
        };
        let mut draft = Draft::new(
            Debug::DebugTypeTemplateParameter,
            [self.string(writer, parameter, Link::Name), self.type_operand(writer, ty)],
        );
        draft.operands.push(Operand::Word(value));
        draft.operands.extend(self.place(writer, parameter));
        Some(Draft { node: Some(parameter), ..draft }.nested())
    }
}
