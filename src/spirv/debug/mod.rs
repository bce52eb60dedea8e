//! The debug emitter, for all three debug sets.
//!
//! It sees only sanitized records, and takes every other decision from the [`Catalog`]. This file writes what
//! goes inside functions. `graph` puts the module-level nodes in order, and `types` and `scopes` draft them.

mod draft;
mod expressions;
mod graph;
mod scopes;
mod types;

use rspirv::spirv::{NonsemanticShaderDebuginfo100Op as Debug, Op};
use rustc_hash::FxHashMap;

use super::section::Section;
use super::writer::{Id, Writer, string_words};
use crate::Version;
use crate::llvm::{Function, Global, Instruction, Kind, Link, Module, Node, Opcode, Spot};
use crate::sanitize::{Catalog, Dialect, Stated};

pub fn has_debug_info(module: Module<'_>) -> bool {
    module.units().next().is_some() || module.definitions().any(|function| function.subprogram().is_some())
}

/// What is in force at the end of the code so far. Both end with the block.
#[derive(Default)]
struct Position<'m> {
    location: Option<Node<'m>>,
    /// The scope, and the call that it was inlined at.
    scope: Option<(Node<'m>, Option<Node<'m>>)>,
    file: Id,
    line: Option<[u32; 3]>,
}

pub struct Emitter<'m, 'a> {
    module: Module<'m>,
    dialect: &'static Dialect,
    catalog: &'a Catalog<'m>,
    import: Id,
    void: Id,
    graph: graph::Graph<'m>,
    texts: draft::Texts<'m>,
    expressions: expressions::Expressions<'m>,
    /// The unit for nodes that name none.
    unit: Option<Node<'m>>,
    /// The `OpFunction` of each subprogram that has code.
    functions: FxHashMap<Node<'m>, Id>,
    entered: FxHashMap<Node<'m>, (Id, Id)>,
    is_in_described_function: bool,
    position: Position<'m>,
}

impl<'m, 'a> Emitter<'m, 'a> {
    pub fn new(dialect: &'static Dialect, catalog: &'a Catalog<'m>, writer: &mut Writer<'_>) -> Self {
        let module = catalog.sound.module;
        let of_function =
            || module.definitions().find_map(|function| function.subprogram()?.link_of_kind(Link::Unit, Kind::Unit));
        let mut graph = graph::Graph::default();
        graph.ids.reserve(catalog.sound.nodes.len());
        Self {
            module,
            dialect,
            catalog,
            import: writer.import(dialect.import),
            void: writer.void_type(),
            graph,
            texts: draft::Texts::default(),
            expressions: expressions::Expressions::default(),
            unit: module.units().next().or_else(of_function),
            functions: FxHashMap::default(),
            entered: FxHashMap::default(),
            is_in_described_function: false,
            position: Position::default(),
        }
    }

    /// Writes the units, with all that they list.
    pub fn begin_module(
        &mut self,
        writer: &mut Writer<'_>,
        functions: &[(Function<'m>, Id)],
        variables: &[(Global<'m>, Id)],
    ) {
        self.functions.extend(functions.iter().filter_map(|&(function, id)| Some((function.subprogram()?, id))));
        let units: Vec<_> = self.module.units().collect();
        for &unit in &units {
            self.id_of(writer, unit);
        }
        self.write_globals(writer, variables);
        for unit in units {
            self.write_unit_lists(writer, unit);
        }
    }

    /// `prologue` is the code that follows the function's variables.
    pub fn begin_function(&mut self, writer: &mut Writer<'_>, prologue: &mut Section, function: Function<'m>, id: Id) {
        self.is_in_described_function = function.subprogram().is_some();
        let Some(subprogram) = function.subprogram() else { return };
        self.unit = subprogram.link_of_kind(Link::Unit, Kind::Unit).or(self.unit);
        // Broken debug info may not list it.
        if let Some(unit) = self.unit {
            self.id_of(writer, unit);
        }
        let described = self.id_of(writer, subprogram);
        if self.dialect.is_non_semantic {
            self.put(writer, prologue, Debug::DebugFunctionDefinition, &[described, id]);
            if function.is_kernel() {
                self.write_entry_point(writer, described);
            }
        }
    }

    pub fn describes_function(&self) -> bool {
        self.is_in_described_function
    }

    pub fn begin_block(&mut self) {
        self.position = Position::default();
    }

    pub fn locate_instruction(&mut self, writer: &mut Writer<'_>, code: &mut Section, instruction: Instruction<'m>) {
        let location = instruction.location();
        // Nothing from a non-semantic set may come before a phi, and variables move to the head of the function.
        let has_place = |opcode| opcode != Opcode::Alloca && (opcode != Opcode::Phi || !self.dialect.is_non_semantic);
        let is_in_force = location == self.position.location && (location.is_some() || self.position.scope.is_none());
        if !is_in_force && has_place(instruction.opcode()) {
            self.locate(writer, code, location);
        }
    }

    pub fn record(&mut self, writer: &mut Writer<'_>, code: &mut Section, record: &Stated<'m>, operand: Id) {
        let Stated { variable, place, location, .. } = *record;
        // A record needs its scope, and some line, but no debugger asks which.
        if let Spot { scope: Some(scope), call, .. } = place.spot()
            && self.position.line.is_some()
        {
            self.enter(writer, code, (scope, call));
        } else if Some(place) != self.position.location {
            self.locate(writer, code, Some(place));
        }
        let operands = [self.id_of(writer, variable), operand, self.expression(writer, location.expression)];
        self.put(writer, code, if location.is_declare { Debug::DebugDeclare } else { Debug::DebugValue }, &operands);
    }

    fn locate(&mut self, writer: &mut Writer<'_>, code: &mut Section, location: Option<Node<'m>>) {
        let Some(Spot { scope: Some(scope), call, line, column }) = location.map(Node::spot) else {
            self.put(writer, code, Debug::DebugNoScope, &[]);
            code.push(Op::NoLine, &[]);
            self.position = Position::default();
            return;
        };
        self.enter(writer, code, (scope, call));
        self.position.location = location;
        // `OpLine` serves every set. It is shorter than `DebugLine`, takes no id, and can say line 0.
        let line = [self.position.file, line, column];
        if self.position.line.replace(line) != Some(line) {
            code.push(Op::Line, &line);
        }
    }

    fn enter(&mut self, writer: &mut Writer<'_>, code: &mut Section, (scope, call): (Node<'m>, Option<Node<'m>>)) {
        if self.position.scope != Some((scope, call)) {
            (self.position.scope, self.position.location) = (Some((scope, call)), None);
            let (scope, file) = self.scope_and_file(writer, scope);
            self.position.file = file;
            match call.map(|call| self.id_of(writer, call)) {
                Some(call) => self.put(writer, code, Debug::DebugScope, &[scope, call]),
                None => self.put(writer, code, Debug::DebugScope, &[scope]),
            }
        }
    }

    /// The ids of a scope and of its file's path.
    fn scope_and_file(&mut self, writer: &mut Writer<'_>, scope: Node<'m>) -> (Id, Id) {
        if let Some(&known) = self.entered.get(&scope) {
            return known;
        }
        let file = self.source(writer, scope.file()).path;
        let ids = (self.id_of(writer, scope), file);
        self.entered.insert(scope, ids);
        ids
    }

    fn put(&self, writer: &mut Writer<'_>, code: &mut Section, op: Debug, operands: &[Id]) {
        code.push_parts(Op::ExtInst, &[self.void, writer.id(), self.import, op as u32], operands);
    }

    /// Adds what depends on the module's version, which debug info never raises.
    pub fn finish(self, writer: &mut Writer<'_>) {
        if self.dialect.is_non_semantic {
            if writer.version() < Version::V1_6 {
                writer.declare_extension("SPV_KHR_non_semantic_info");
            }
        } else if let Some(unit) = self.module.units().next().filter(|_| writer.version() >= Version::V1_1) {
            let text = format!("Debug info producer: {}", unit.text(Link::Producer));
            writer
                .processes
                .push(Op::ModuleProcessed, &string_words(&crate::sanitize::shortened(&text).unwrap_or(text)));
        }
    }
}
