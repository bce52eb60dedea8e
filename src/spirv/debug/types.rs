//! Drafts of types.

use gimli::constants::*;
use rspirv::spirv::{Capability, NonsemanticShaderDebuginfo100Op as Debug, StorageClass};

use super::Emitter;
use super::draft::{Draft, Operand, constant_id, flag, flags_of};
use crate::llvm::{Flags, Link, Node};
use crate::sanitize::{CompositeKind, Constant, Enumeration, Member, Shape, composite_kind};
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
        Operand::Word(writer.size(bits))
    }

    pub(super) fn draft_type(&mut self, writer: &mut Writer<'_>, ty: Node<'m>) -> Draft<'m> {
        match *self.catalog.shape(ty) {
            Shape::Same(base) | Shape::Typedef { base, basic: None } => Draft::alias(self.type_operand(writer, base)),
            Shape::Basic { encoding, bits } => {
                let name = self.string(writer, ty, Link::Name);
                self.draft_basic(writer, name, bits, encoding)
            }
            Shape::Repeated { name, encoding, bits, count } => {
                let name = Operand::Word(self.text(writer, name));
                let element = self.draft_basic(writer, name, bits, Some(encoding)).nested();
                draft_array(writer, element, count)
            }
            Shape::Pointer(pointee) => self.draft_pointer(writer, ty, pointee),
            Shape::MemberPointer { member, class } => {
                Draft::new(Debug::DebugTypePtrToMember, [Operand::Weak(member), Operand::Weak(class)])
            }
            Shape::Qualified(base, qualifier) => Draft::new(
                Debug::DebugTypeQualifier,
                [self.type_operand(writer, base), self.number(writer, qualifier as u32)],
            ),
            Shape::Typedef { basic: Some(basic), .. } => self.draft_typedef(writer, ty, basic),
            // Readers take half of several counts for lower bounds, so each dimension is an array of its own.
            Shape::Array { element, ref counts, .. } => Draft::alias(
                counts
                    .iter()
                    .fold(Operand::Node(element), |element, &count| draft_array(writer, element, count).nested()),
            ),
            Shape::Vector { element, lanes } => {
                Draft::new(Debug::DebugTypeVector, [Operand::Node(element), self.number(writer, lanes)])
            }
            Shape::Enum(ref enumeration) => self.draft_enum(writer, ty, enumeration),
            Shape::Function(ref types) => self.draft_function_type(writer, ty, types),
            Shape::Composite { kind, bits, ref members } => self.draft_composite(writer, ty, kind, bits, members),
            Shape::BuiltIn => self.draft_built_in(writer, ty),
            Shape::Opaque { bits } => self.composite_head(writer, ty, CompositeKind::Structure, bits, bits == 0),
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
        draft.operands.extend(self.dialect.is_non_semantic.then(|| self.number(writer, 0)));
        draft
    }

    #[allow(non_upper_case_globals)]
    fn draft_pointer(&mut self, writer: &mut Writer<'_>, pointer: Node<'m>, pointee: Option<Node<'m>>) -> Draft<'m> {
        let class = storage_class(pointer.address_space())
            .ok()
            .filter(|&class| class != StorageClass::Input)
            .unwrap_or(StorageClass::Function);
        // As a literal, the class needs its capability. A source with such pointers asks that of the device anyway.
        if class == StorageClass::Generic && !self.dialect.is_non_semantic {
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

    fn draft_typedef(&mut self, writer: &mut Writer<'_>, typedef: Node<'m>, basic: Node<'m>) -> Draft<'m> {
        let mut draft =
            Draft::new(Debug::DebugTypedef, [self.string(writer, typedef, Link::Name), Operand::Node(basic)]);
        draft.operands.extend(self.place(writer, typedef));
        draft.operands.push(self.parent(writer, typedef));
        draft
    }

    fn type_name(&mut self, writer: &mut Writer<'_>, ty: Node<'m>) -> Operand<'m> {
        self.string(writer, self.catalog.namesake(ty), Link::Name)
    }

    fn draft_function_type(&mut self, writer: &mut Writer<'_>, ty: Node<'m>, types: &[Option<Node<'m>>]) -> Draft<'m> {
        let result = types.first().copied().flatten();
        let flags = flags_of(ty) & (flag::LVALUE_REFERENCE | flag::RVALUE_REFERENCE);
        let mut draft = Draft::new(
            Debug::DebugTypeFunction,
            [self.number(writer, flags), result.map_or(Operand::Word(self.void), Operand::Weak)],
        );
        draft.operands.extend(types.iter().skip(1).map(|&parameter| self.weak_type_operand(writer, parameter)));
        draft
    }

    fn draft_enum(&mut self, writer: &mut Writer<'_>, ty: Node<'m>, enumeration: &Enumeration<'m>) -> Draft<'m> {
        let mut enumerators = Vec::new();
        for &(enumerator, value) in &enumeration.enumerators {
            enumerators
                .extend([Operand::Word(constant_id(writer, value)), self.string(writer, enumerator, Link::Name)]);
        }
        let mut draft =
            Draft::new(Debug::DebugTypeEnum, [self.type_name(writer, ty), self.type_operand(writer, enumeration.base)]);
        draft.operands.extend(self.place(writer, ty));
        let flags = flags_of(ty) & (flag::ENUM_CLASS | flag::FORWARD_DECLARATION);
        draft.operands.extend([
            self.parent(writer, ty),
            Operand::Word(writer.word(enumeration.bits)),
            self.number(writer, flags),
        ]);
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

    /// The sets ask for a name that starts with `@`, and for no size. Only one set's readers can do without the size.
    fn draft_built_in(&mut self, writer: &mut Writer<'_>, ty: Node<'m>) -> Draft<'m> {
        let mut draft = self.composite_head(writer, ty, CompositeKind::Structure, 0, true);
        draft.operands[0] = Operand::Word(self.text(writer, &format!("@{}", ty.name())));
        if !self.dialect.is_non_semantic {
            draft.operands[7] = Operand::Word(self.none(writer));
        }
        draft
    }

    pub(super) fn draft_twin(&mut self, writer: &mut Writer<'_>, ty: Node<'m>) -> Draft<'m> {
        self.composite_head(writer, ty, composite_kind(ty).unwrap_or(CompositeKind::Structure), 0, true)
    }

    fn draft_composite(
        &mut self,
        writer: &mut Writer<'_>,
        ty: Node<'m>,
        kind: CompositeKind,
        bits: u64,
        members: &[Member<'m>],
    ) -> Draft<'m> {
        let mut draft = self.composite_head(writer, ty, kind, bits, ty.flags().contains(Flags::FORWARD_DECLARATION));
        let id = draft.reserve(writer);
        for &member in members {
            let mut written = self.draft_member(writer, member, ty, id);
            if let Member::Static(node) = member {
                self.graph.members.insert(node, written.reserve(writer));
            }
            if self.dialect.is_non_semantic {
                draft.operands.push(written.nested());
            } else {
                draft.operands.push(Operand::Word(written.reserve(writer)));
                draft.followers.push(written);
            }
        }
        self.add_template(writer, ty, &mut draft);
        draft
    }

    fn draft_member(
        &mut self,
        writer: &mut Writer<'_>,
        member: Member<'m>,
        composite: Node<'m>,
        composite_id: Id,
    ) -> Draft<'m> {
        let is_non_semantic = self.dialect.is_non_semantic;
        let (node, ty, offset, bits) = match member {
            Member::Method(method) => {
                let mut draft = self.draft_function(writer, method);
                // Its own scope may be another copy of the class, from another unit.
                draft.operands[5] = Operand::Weak(composite);
                return draft;
            }
            Member::Base { inheritance, class } if self.dialect.has_base_classes => {
                let [offset, bits] = [inheritance.offset(), class.size()].map(|bits| self.size(writer, bits));
                let access = self.number(writer, flags_of(inheritance) & (flag::PRIVATE | flag::PROTECTED));
                return Draft::new(
                    Debug::DebugTypeInheritance,
                    [Operand::Word(composite_id), Operand::Node(class), offset, bits, access],
                );
            }
            Member::Base { inheritance, class } => (inheritance, Some(class), inheritance.offset(), class.size()),
            Member::Variants { part, bits } => (part, Some(part), 0, bits),
            Member::Field(field) | Member::Static(field) => {
                (field, field.link(Link::Type), field.offset(), field.size())
            }
        };
        let is_static = matches!(member, Member::Static(_));
        let type_operand = if is_static { self.weak_type_operand(writer, ty) } else { self.type_operand(writer, ty) };
        let mut draft = Draft::new(Debug::DebugTypeMember, [self.string(writer, node, Link::Name), type_operand]);
        draft.operands.extend(self.place(writer, node));
        draft.operands.extend((!is_non_semantic).then_some(Operand::Word(composite_id)));
        let mut flags = flags_of(node) & (flag::PRIVATE | flag::PROTECTED | flag::ARTIFICIAL | flag::STATIC_MEMBER);
        if self.dialect.has_bit_fields && node.flags().contains(Flags::BIT_FIELD) {
            flags |= flag::BIT_FIELD;
        }
        draft.operands.extend([self.size(writer, offset), self.size(writer, bits), self.number(writer, flags)]);
        draft.operands.extend(self.catalog.constant(node).map(|value| Operand::Word(constant_id(writer, value))));
        draft
    }

    /// Makes a `DebugTypeTemplate` follow the draft. Nothing names it, and readers still attach its parameters.
    pub(super) fn add_template(&mut self, writer: &mut Writer<'_>, target: Node<'m>, draft: &mut Draft<'m>) {
        let parameters = self.catalog.template_parameters(target);
        let parameters: Vec<_> = parameters.map(|parameter| self.template_parameter(writer, parameter)).collect();
        if !parameters.is_empty() {
            let target = Operand::Word(draft.reserve(writer));
            draft.followers.push(Draft::new(Debug::DebugTypeTemplate, [target].into_iter().chain(parameters)));
        }
    }

    fn template_parameter(&mut self, writer: &mut Writer<'_>, parameter: Node<'m>) -> Operand<'m> {
        if let Some(&id) = self.graph.ids.get(&parameter) {
            return Operand::Word(id);
        }
        let (ty, value) = (parameter.link(Link::Type), self.catalog.constant(parameter));
        let value = value.map(|value| constant_id(writer, value)).unwrap_or_else(|| self.none(writer));
        let mut draft = Draft::new(
            Debug::DebugTypeTemplateParameter,
            [self.string(writer, parameter, Link::Name), self.type_operand(writer, ty)],
        );
        draft.operands.push(Operand::Word(value));
        draft.operands.extend(self.place(writer, parameter));
        Draft { node: Some(parameter), ..draft }.nested()
    }
}

fn draft_array<'m>(writer: &mut Writer<'_>, element: Operand<'m>, count: Constant) -> Draft<'m> {
    Draft::new(Debug::DebugTypeArray, [element, Operand::Word(constant_id(writer, count))])
}
