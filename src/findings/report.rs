//! What happens to each variable of a module.

use std::iter::{self, Sum};
use std::ops::AddAssign;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::lost_before::Remains;
pub use super::lost_before::{Extent, LostBefore};
use super::own_source::OwnSource;
use super::{Compiler, Finding, Position};
use crate::DebugSet;
use crate::expr::Fragment;
use crate::llvm::{self, Kind, Link, Module, Node};

/// What becomes of one location.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The debug set can say it as it is.
    Kept,
    /// It is said exactly, in other operations or at another place.
    Rewritten,
    /// Added instructions compute it.
    Computed,
    /// disan marks it optimized out.
    GivenUp,
    /// The optimizer had marked it optimized out.
    AlreadyGone,
    /// No debugger can stop where it holds, so it is left out.
    Unseen,
}

/// How many locations have each [`Outcome`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize)]
#[allow(missing_docs, reason = "each field is the outcome of its name")]
pub struct Counts {
    pub kept: u64,
    pub rewritten: u64,
    pub computed: u64,
    pub given_up: u64,
    pub already_gone: u64,
    pub unseen: u64,
}

impl AddAssign<Outcome> for Counts {
    fn add_assign(&mut self, outcome: Outcome) {
        *match outcome {
            Outcome::Kept => &mut self.kept,
            Outcome::Rewritten => &mut self.rewritten,
            Outcome::Computed => &mut self.computed,
            Outcome::GivenUp => &mut self.given_up,
            Outcome::AlreadyGone => &mut self.already_gone,
            Outcome::Unseen => &mut self.unseen,
        } += 1;
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, counts| Self {
            kept: sum.kept + counts.kept,
            rewritten: sum.rewritten + counts.rewritten,
            computed: sum.computed + counts.computed,
            given_up: sum.given_up + counts.given_up,
            already_gone: sum.already_gone + counts.already_gone,
            unseen: sum.unseen + counts.unseen,
        })
    }
}

/// One location of a variable, before and after.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// Where its record is in the source.
    pub position: Option<Position>,
    /// What becomes of it.
    pub outcome: Outcome,
    /// The record in the input.
    pub before: String,
    /// What says the same afterwards.
    pub after: String,
}

/// A local variable or parameter, with all its inlined copies.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[non_exhaustive]
pub struct Variable {
    /// Its name, which is empty for an unnamed parameter.
    pub name: String,
    /// Where it is declared.
    pub position: Option<Position>,
    /// What becomes of its locations. All are 0 if the optimizer left none.
    pub counts: Counts,
    /// What the optimizer had lost of it, if anything.
    pub lost_before: Option<LostBefore>,
    /// Each location, if the [`Filter`] names this variable.
    pub locations: Vec<Location>,
}

/// A function of the source, which may exist only inlined.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[non_exhaustive]
pub struct Function {
    /// Its demangled name.
    pub name: String,
    /// Where it is defined.
    pub position: Option<Position>,
    /// Whether that is in the user's own source, and not in a library's header.
    pub own: bool,
    /// The sums over its variables.
    pub counts: Counts,
    /// Its variables, in the order of their lines.
    pub variables: Vec<Variable>,
}

/// The result of [`report`](crate::report()).
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The set that it is about.
    #[serde(skip)]
    pub debug_set: DebugSet,
    /// Whether the module has debug info at all.
    pub has_debug_info: bool,
    /// The sums over the functions.
    pub counts: Counts,
    /// The functions that have variables.
    pub functions: Vec<Function>,
    /// Every loss, in variables, types and scopes. With a filter, only those of the chosen variables.
    pub findings: Vec<Finding>,
    /// Why the code cannot be converted, if so.
    pub refusal: Option<String>,
}

/// Which variables a report is about.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// A part of the function's demangled name.
    pub function: Option<String>,
    /// The whole name of the variable.
    pub variable: Option<String>,
    /// Whether to leave out what is in libraries' headers.
    pub own: bool,
}

impl Filter {
    /// Whether it chooses variables by a name.
    pub fn has_names(&self) -> bool {
        self.function.is_some() || self.variable.is_some()
    }
}

/// What the sanitizer did with one record.
pub(crate) struct Trace<'m> {
    pub variable: Node<'m>,
    pub location: Node<'m>,
    pub fragment: Option<Fragment>,
    pub outcome: Outcome,
    /// The record before and after, for the variable that was asked for.
    pub texts: Option<Box<[String; 2]>>,
}

/// Gathers a report's functions and variables.
pub(crate) struct Builder<'m, 'f> {
    filter: &'f Filter,
    has_debug_info: bool,
    own: OwnSource<'m>,
    remains: Remains<'m>,
    /// The indices of the functions that have code in one of explicit SIMD.
    in_esimd: FxHashSet<usize>,
    counts: Counts,
    functions: Vec<Function>,
    /// The index of each scope's function, or `None` if the filter leaves that out.
    by_scope: FxHashMap<Node<'m>, Option<usize>>,
    by_variable: FxHashMap<Node<'m>, Option<(usize, usize)>>,
}

impl<'m, 'f> Builder<'m, 'f> {
    /// Lists the functions of the source that have left code or records. The module must not be sanitized yet.
    pub fn new(module: Module<'m>, filter: &'f Filter) -> Self {
        let mut builder = Self {
            filter,
            has_debug_info: module.units().next().is_some(),
            own: OwnSource::of(module),
            remains: Remains::new(Compiler::of(module)),
            in_esimd: FxHashSet::default(),
            counts: Counts::default(),
            functions: Vec::new(),
            by_scope: FxHashMap::default(),
            by_variable: FxHashMap::default(),
        };
        for subprogram in module.definitions().filter_map(llvm::Function::subprogram) {
            builder.function_of(subprogram);
        }
        let mut passed = FxHashSet::default();
        for function in module.definitions() {
            let is_esimd = function.value().attachment("sycl_explicit_simd").is_some();
            for instruction in function.instructions() {
                instruction.records().for_each(|record| builder.remains.add_record(&record));
                // An inlined function may have lost every record, and is then known only by its lines.
                let calls = iter::successors(instruction.location(), |call| call.link(Link::InlinedAt));
                for scope in calls.take_while(|&call| passed.insert(call)).filter_map(Node::scope) {
                    let index = builder.function_of(scope);
                    builder.in_esimd.extend(index.filter(|_| is_esimd));
                }
            }
        }
        builder
    }

    pub fn add(&mut self, traces: Vec<Trace<'m>>) {
        for Trace { variable, location, fragment, outcome, texts } in traces {
            let Some((function, index)) = self.variable(variable) else { continue };
            self.remains.add_location(variable, fragment, outcome);
            let function = &mut self.functions[function];
            let variable = &mut function.variables[index];
            for counts in [&mut self.counts, &mut function.counts, &mut variable.counts] {
                *counts += outcome;
            }
            variable.locations.extend(texts.map(|texts| {
                let [before, after] = *texts;
                Location { position: Position::of(location), outcome, before, after }
            }));
        }
    }

    pub fn is_about(&self, subject: Option<Node<'m>>, is_own: bool) -> bool {
        match self.filter.has_names() {
            true => subject.is_some_and(|subject| self.by_variable.get(&subject).is_some_and(Option::is_some)),
            false => is_own || !self.filter.own,
        }
    }

    pub fn finish(mut self, debug_set: DebugSet, findings: Vec<Finding>, refusal: Option<String>) -> Report {
        for (node, (function, index)) in self.by_variable.into_iter().filter_map(|(node, at)| Some((node, at?))) {
            let variable = &mut self.functions[function].variables[index];
            variable.lost_before = self.remains.judge(node, variable.counts, self.in_esimd.contains(&function));
        }
        self.functions.retain(|function| !function.variables.is_empty());
        for function in &mut self.functions {
            function.variables.sort_by_key(|variable| variable.position.as_ref().map(|position| position.line));
        }
        Report {
            debug_set,
            has_debug_info: self.has_debug_info,
            counts: self.counts,
            functions: self.functions,
            findings,
            refusal,
        }
    }

    fn function_of(&mut self, scope: Node<'m>) -> Option<usize> {
        let (mut path, mut node) = (Vec::new(), Some(scope));
        let mut subprogram = None;
        let known = loop {
            let Some(current) = node else { break None };
            if let Some(&known) = self.by_scope.get(&current) {
                break known;
            }
            self.by_scope.insert(current, None);
            path.push(current);
            if current.kind() == Kind::Subprogram {
                subprogram = Some(current);
                break self.add_function(current);
            }
            node = current.scope();
        };
        self.by_scope.extend(path.into_iter().map(|node| (node, known)));
        // Variables without any record are listed only here.
        let retained = subprogram
            .zip(known)
            .into_iter()
            .flat_map(|(subprogram, index)| subprogram.list(Link::RetainedNodes).map(move |node| (node, index)));
        for (variable, function) in retained.filter(|(node, _)| node.kind() == Kind::LocalVariable) {
            self.add_variable(variable, Some(function));
        }
        known
    }

    fn add_function(&mut self, subprogram: Node<'m>) -> Option<usize> {
        let own = Some(self.own.declares(subprogram)).filter(|&own| own || !self.filter.own)?;
        let symbol = subprogram.link(Link::LinkageName).map(Node::bytes);
        let name = symbol.and_then(llvm::demangle).unwrap_or_else(|| subprogram.name().into_owned());
        self.filter.function.as_ref().is_none_or(|part| name.contains(part)).then(|| {
            self.functions.push(Function {
                name,
                position: Position::of(subprogram),
                own,
                counts: Counts::default(),
                variables: Vec::new(),
            });
            self.functions.len() - 1
        })
    }

    fn variable(&mut self, variable: Node<'m>) -> Option<(usize, usize)> {
        self.by_variable.get(&variable).copied().unwrap_or_else(|| {
            let function = variable.scope().and_then(|scope| self.function_of(scope));
            self.add_variable(variable, function)
        })
    }

    fn add_variable(&mut self, variable: Node<'m>, function: Option<usize>) -> Option<(usize, usize)> {
        *self.by_variable.entry(variable).or_insert_with(|| {
            let name = variable.name().into_owned();
            let function = function.filter(|_| self.filter.variable.as_ref().is_none_or(|wanted| *wanted == name))?;
            let variables = &mut self.functions[function].variables;
            variables.push(Variable {
                name,
                position: Position::of(variable),
                counts: Counts::default(),
                lost_before: None,
                locations: Vec::new(),
            });
            Some((function, variables.len() - 1))
        })
    }
}
