//! Drafts of units, functions, blocks, inlined calls and variables.

use rspirv::spirv::{NonsemanticShaderDebuginfo100Op as Debug, Op, SourceLanguage};
use rustc_hash::FxHashMap;

use super::Emitter;
use super::draft::{Draft, Operand, constant_id, flags_of};
use crate::llvm::{Flags, Global, Kind, Link, Node};
use crate::sanitize::{Content, composite_kind, language_code};
use crate::spirv::writer::{Id, MAX_PINNED, Writer};

/// The version operand of `DebugCompilationUnit`.
const DEBUG_INFO_VERSION: u32 = 0x1_0000;
/// How far to look up a chain of scopes that have no instruction yet.
const MAX_SKIPPED_SCOPES: usize = 1024;

impl<'m> Emitter<'m, '_> {
    pub(super) fn draft(&mut self, writer: &mut Writer<'_>, node: Node<'m>) -> Draft<'m> {
        match node.kind() {
            Kind::Unit => self.draft_unit(writer, node),
            Kind::Subprogram if node.is_definition() => self.draft_definition(writer, node),
            Kind::Subprogram => Draft::new(Debug::DebugFunctionDeclaration, self.function_operands(writer, node)),
            Kind::Block | Kind::BlockFile => self.draft_block(writer, node),
            Kind::Namespace | Kind::Module => self.draft_namespace(writer, node),
            Kind::Location => self.draft_inlined_at(writer, node),
            Kind::LocalVariable => self.draft_local(writer, node),
            kind if kind.is_type() => self.draft_type(writer, node),
            _ => Draft::alias(Operand::Word(self.none(writer))),
        }
    }

    fn draft_unit(&mut self, writer: &mut Writer<'_>, unit: Node<'m>) -> Draft<'m> {
        let is_200 = self.dialect.has_draft_operands;
        let language = language_code(unit.language(), self.dialect).unwrap_or(SourceLanguage::Unknown as u32);
        let dwarf = self.module.flag("Dwarf Version").and_then(|version| version.try_into().ok()).unwrap_or(4);
        let source = Operand::Word(self.source(writer, unit.file()).id);
        let operands = [
            self.number(writer, DEBUG_INFO_VERSION),
            self.number(writer, dwarf),
            source,
            self.number(writer, language),
        ];
        Draft::new(
            Debug::DebugCompilationUnit,
            operands.into_iter().chain(is_200.then(|| self.string(writer, unit, Link::Producer))),
        )
    }

    /// The nearest scope of a node that can be its parent.
    ///
    /// A function's type can name one of its own local types. No order can write that, so the type moves out.
    pub(super) fn parent(&mut self, writer: &mut Writer<'_>, node: Node<'m>) -> Operand<'m> {
        let scopes = || std::iter::successors(node.scope(), |scope| scope.scope()).take(MAX_SKIPPED_SCOPES);
        let mut unwritten = scopes().take_while(|scope| !self.graph.ids.contains_key(scope));
        let is_usable = !unwritten.any(|scope| scope.kind() == Kind::Subprogram && self.graph.is_open(scope));
        let nearest = scopes().find(|&scope| match scope.kind() {
            Kind::Unit | Kind::Namespace | Kind::Module => true,
            Kind::Subprogram | Kind::Block => is_usable && self.catalog.sound.is_sound_scope(scope),
            _ => is_usable && composite_kind(scope).is_some(),
        });
        let unit = || node.link_of_kind(Link::Unit, Kind::Unit).or(self.unit);
        nearest.or_else(unit).map_or_else(|| Operand::Word(self.none(writer)), Operand::Weak)
    }

    /// What `DebugFunction` and `DebugFunctionDeclaration` both begin with.
    fn function_operands(&mut self, writer: &mut Writer<'_>, function: Node<'m>) -> Vec<Operand<'m>> {
        let ty = match function.link_of_kind(Link::Type, Kind::SubroutineType).filter(|ty| !ty.has_dynamic_layout()) {
            Some(ty) => Operand::Node(ty),
            None => Draft::new(Debug::DebugTypeFunction, [self.number(writer, 0), Operand::Word(self.void)]).nested(),
        };
        let mut operands = Vec::with_capacity(11);
        operands.extend([self.string(writer, function, Link::Name), ty]);
        operands.extend(self.place(writer, function));
        operands.extend([self.parent(writer, function), self.string(writer, function, Link::LinkageName)]);
        operands.push(self.number(writer, flags_of(function)));
        operands
    }

    /// A `DebugFunction`, which is also how a class lists a method.
    pub(super) fn draft_function(&mut self, writer: &mut Writer<'_>, function: Node<'m>) -> Draft<'m> {
        let mut operands = self.function_operands(writer, function);
        operands.push(self.number(writer, function.scope_line()));
        if !self.dialect.is_non_semantic {
            operands.push(Operand::Word(self.functions.get(&function).copied().unwrap_or_else(|| self.none(writer))));
        }
        Draft::new(Debug::DebugFunction, operands)
    }

    fn draft_definition(&mut self, writer: &mut Writer<'_>, function: Node<'m>) -> Draft<'m> {
        let mut draft = self.draft_function(writer, function);
        let declaration = function
            .link_of_kind(Link::Declaration, Kind::Subprogram)
            .filter(|declaration| !declaration.is_definition());
        draft.operands.extend(declaration.map(Operand::Node));
        self.add_template(writer, function, &mut draft);
        for node in self.catalog.kept(function, Link::RetainedNodes) {
            draft.followers.push(match node.kind() {
                Kind::ImportedEntity => self.draft_import(writer, node),
                _ => Draft::alias(Operand::Node(node)),
            });
        }
        draft
    }

    /// Readers take a line's file from its scope, so a change of file needs a block. A discriminator is dropped.
    fn draft_block(&mut self, writer: &mut Writer<'_>, block: Node<'m>) -> Draft<'m> {
        let Some(outer) = block.scope() else { return Draft::alias(self.parent(writer, block)) };
        let source = self.source(writer, block.file()).id;
        if block.kind() == Kind::BlockFile && source == self.source(writer, outer.file()).id {
            return Draft::alias(Operand::Node(outer));
        }
        // Readers take the id of the column's constant for its value. No id is 0, and a column needs a line.
        let least = self.dialect.is_non_semantic.into();
        let column = if block.line() == 0 { 0 } else { block.column() };
        let [line, column] = [block.line(), column].map(|number| self.number(writer, number.max(least)));
        let operands = [Operand::Word(source), line, column, Operand::Node(outer)];
        Draft::new(Debug::DebugLexicalBlock, operands)
    }

    fn draft_namespace(&mut self, writer: &mut Writer<'_>, namespace: Node<'m>) -> Draft<'m> {
        let mut draft = Draft::new(Debug::DebugLexicalBlock, self.place(writer, namespace));
        draft.operands.extend([self.parent(writer, namespace), self.string(writer, namespace, Link::Name)]);
        if self.dialect.has_draft_operands {
            let (ty, op) = (
                writer.intern(Op::TypeBool, None, &[]),
                if namespace.is_inline() { Op::ConstantTrue } else { Op::ConstantFalse },
            );
            draft.operands.push(Operand::Word(writer.intern(op, Some(ty), &[])));
        }
        draft
    }

    fn draft_inlined_at(&mut self, writer: &mut Writer<'_>, call: Node<'m>) -> Draft<'m> {
        let links = [Link::Scope, Link::InlinedAt].into_iter().filter_map(|link| call.link(link)).map(Operand::Node);
        Draft::new(Debug::DebugInlinedAt, [self.number(writer, call.line())].into_iter().chain(links))
    }

    /// The name, type, place and parent that both kinds of variable begin with.
    fn variable_operands(&mut self, writer: &mut Writer<'_>, variable: Node<'m>) -> Vec<Operand<'m>> {
        let ty = self.catalog.type_of_variable(variable);
        let mut operands = Vec::with_capacity(10);
        operands.extend([self.string(writer, variable, Link::Name), self.type_operand(writer, ty)]);
        operands.extend(self.place(writer, variable));
        operands.push(self.parent(writer, variable));
        operands
    }

    fn draft_local(&mut self, writer: &mut Writer<'_>, variable: Node<'m>) -> Draft<'m> {
        let mut operands = self.variable_operands(writer, variable);
        operands.push(self.number(writer, flags_of(variable)));
        // Readers of the non-semantic sets take the id of this constant for its value.
        let most = if self.dialect.is_non_semantic { MAX_PINNED } else { u32::MAX };
        let argument = self.catalog.argument(variable).filter(|&argument| argument <= most);
        operands.extend(argument.map(|argument| self.number(writer, argument)));
        Draft::new(Debug::DebugLocalVariable, operands)
    }

    pub(super) fn write_globals(&mut self, writer: &mut Writer<'_>, variables: &[(Global<'m>, Id)]) {
        let (ids, first_unit): (FxHashMap<_, _>, _) = (variables.iter().copied().collect(), self.unit);
        for global in &self.catalog.globals {
            self.unit = global.unit.or(first_unit);
            let content = match global.content {
                Content::Memory(global) => ids.get(&global).copied(),
                Content::Constant(constant) => Some(constant_id(writer, constant)),
                Content::OptimizedOut => None,
            };
            let content = content.unwrap_or_else(|| self.none(writer));
            self.write_global(writer, global.variable, content);
        }
    }

    fn write_global(&mut self, writer: &mut Writer<'_>, variable: Node<'m>, content: Id) {
        let member = variable
            .link_of_kind(Link::Declaration, Kind::DerivedType)
            .filter(|member| member.flags().contains(Flags::STATIC_MEMBER));
        if let Some(class) = member.and_then(Node::scope).filter(|&class| composite_kind(class).is_some()) {
            self.id_of(writer, class);
        }
        let mut operands = self.variable_operands(writer, variable);
        operands.extend([
            self.string(writer, variable, Link::LinkageName),
            Operand::Word(content),
            self.number(writer, flags_of(variable)),
        ]);
        operands.extend(member.and_then(|member| self.graph.members.get(&member)).map(|&id| Operand::Word(id)));
        self.complete(writer, Draft { node: Some(variable), ..Draft::new(Debug::DebugGlobalVariable, operands) });
    }

    pub(super) fn write_unit_lists(&mut self, writer: &mut Writer<'_>, unit: Node<'m>) {
        self.unit = Some(unit);
        for ty in unit.list(Link::Enums).chain(unit.list(Link::RetainedTypes)).filter(|node| node.kind().is_type()) {
            self.id_of(writer, ty);
        }
        for import in self.catalog.kept(unit, Link::Imports) {
            let draft = self.draft_import(writer, import);
            self.complete(writer, draft);
        }
    }

    fn draft_import(&mut self, writer: &mut Writer<'_>, import: Node<'m>) -> Draft<'m> {
        let is_module = import.tag() == gimli::DW_TAG_imported_module;
        let entity = import.link(Link::Entity).map_or_else(|| Operand::Word(self.none(writer)), Operand::Node);
        let [source, line, column] = self.place(writer, import);
        let (name, tag) = (self.string(writer, import, Link::Name), self.number(writer, (!is_module).into()));
        Draft::new(Debug::DebugImportedEntity, [name, tag, source, entity, line, column, self.parent(writer, import)])
    }

    pub(super) fn write_entry_point(&mut self, writer: &mut Writer<'_>, function: Id) {
        let Some(unit) = self.unit else { return };
        let (producer, arguments) = (self.string(writer, unit, Link::Producer), Operand::Word(self.text(writer, "")));
        self.complete(
            writer,
            Draft::new(Debug::DebugEntryPoint, [Operand::Word(function), Operand::Node(unit), producer, arguments]),
        );
    }
}
