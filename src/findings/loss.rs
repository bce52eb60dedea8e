//! What was lost, where, and why.

use std::fmt;

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::expr::{Operation, Problem};
use crate::llvm::{Kind, Link, Module, Node};

/// A place in a source file.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Serialize)]
pub struct Position {
    /// The file's name as the compiler was given it.
    pub file: String,
    /// The folder that the compiler ran in.
    pub directory: String,
    /// From 1, or 0 if unknown.
    pub line: u32,
    /// From 1, or 0 if unknown.
    pub column: u32,
}

impl Position {
    /// The position of a location, or of a node that has a file and a line.
    pub(crate) fn of(node: Node<'_>) -> Option<Self> {
        let file = node.file().or_else(|| node.scope()?.file())?;
        let (directory, file) = (file.text(Link::Directory).into_owned(), file.name().into_owned());
        Some(Self { file, directory, line: node.line(), column: node.column() })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.file)?;
        [self.line, self.column]
            .iter()
            .take_while(|&&number| number != 0)
            .try_for_each(|number| write!(formatter, ":{number}"))
    }
}

/// How much a loss matters.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The debugger shows less than the input knew.
    Warning,
    /// A detail that nearly every program loses, such as the name of a typedef. Only a report lists it.
    Note,
}

/// One loss of debug info.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// A stable name for the kind of loss.
    pub code: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// Where in the source it happens.
    pub position: Option<Position>,
    /// What is lost, and why. It holds names from the input as they are.
    pub message: String,
    /// What would keep it.
    pub help: Option<&'static str>,
}

/// Why rung 3 cannot compute a value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Obstacle {
    SwitchedOff,
    Load,
    /// It would take this capability, which the code does not need.
    Capability(&'static str),
}

/// Why something is lost.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum Cause {
    Expression(Problem),
    /// The set lacks this operation, or has no room for the operands, and rung 3 is no way out.
    Uncomputed {
        operation: Option<Operation>,
        obstacle: Obstacle,
        fits_200: bool,
    },
    /// The value has a type, or is a constant, that no record can name.
    UnusableValue,
    DefinedLater,
    Unreachable,
    Barrier,
    /// Only added instructions would keep a driver from showing a wrong value.
    Unguarded {
        is_barrier: bool,
    },
    UndefinedLanes,
    /// The memory that holds it changes, and no record says to what.
    UntrackedStore,
    /// The node is malformed, for this reason.
    Broken(&'static str),
    /// LLVM's verifier has this complaint.
    BrokenModule(String),
    GlobalExpression,
    /// SPIR-V holds the global in a form that debug info cannot name.
    GlobalStorage,
    StaticValue,
    BaseAsMember,
    Language,
    /// The embedded text of a file is dropped, for this reason.
    SourceText(&'static str),
    Label,
    WideEnumerator,
    ArrayLength,
    /// An unknown length can only be given as 1.
    ArrayOfOne,
    ArrayLowerBound,
    /// The type is shown without its content, for this reason.
    OpaqueType(&'static str),
    /// The member is left out, for this reason.
    Member(&'static str),
    Variants,
    TemplateParameter,
    LongName,
    LongList,
    TypedefName,
    Import,
    Macros,
    OnlyLines,
    PtxVersion,
    NonAsciiName,
    /// No repair mends this fault.
    Stripped(String),
    TooManyIds {
        keeps_lines: bool,
    },
}

const KEEP_IN_MEMORY: &str = "declaring it `volatile`, or building with -O0, would keep it";

impl Cause {
    fn code(&self) -> &'static str {
        match self {
            Self::Expression(problem) if problem.is_ambiguity() => "ambiguous-expression",
            Self::Expression(Problem::Malformed) | Self::Broken(_) | Self::BrokenModule(_) => "broken-debug-info",
            Self::Expression(_) | Self::UnusableValue | Self::GlobalExpression | Self::GlobalStorage => "inexpressible",
            Self::Uncomputed { obstacle: Obstacle::SwitchedOff, .. } | Self::Unguarded { .. } => "not-computed",
            Self::Uncomputed { obstacle: Obstacle::Load, .. } => "needs-load",
            Self::Uncomputed { obstacle: Obstacle::Capability(_), .. } => "needs-capability",
            Self::DefinedLater => "defined-later",
            Self::Unreachable => "unreachable",
            Self::Barrier => "barrier",
            Self::UntrackedStore => "untracked-store",
            Self::Label => "label",
            Self::WideEnumerator => "enumerator",
            Self::ArrayLength | Self::ArrayOfOne | Self::ArrayLowerBound => "array-bounds",
            Self::OpaqueType(_) | Self::Variants => "type",
            Self::Language | Self::SourceText(_) | Self::UndefinedLanes => "inexpressible",
            Self::Member(_) | Self::StaticValue | Self::BaseAsMember => "member",
            Self::TemplateParameter => "template-parameter",
            Self::LongName | Self::LongList => "too-long",
            Self::TypedefName => "typedef-name",
            Self::Import => "using-declaration",
            Self::Macros => "macros",
            Self::OnlyLines => "ptx-lines",
            Self::PtxVersion => "ptx-version",
            Self::NonAsciiName => "ptx-name",
            Self::Stripped(_) | Self::TooManyIds { .. } => "stripped",
        }
    }

    fn help(&self) -> Option<&'static str> {
        Some(match self {
            Self::Uncomputed { obstacle: Obstacle::SwitchedOff, fits_200: true, .. } => {
                "leaving out `--no-compute` would keep it, and so would the set nonsemantic-200"
            }
            Self::Uncomputed { obstacle: Obstacle::SwitchedOff, .. } | Self::Unguarded { .. } => {
                "leaving out `--no-compute` would keep it"
            }
            Self::Uncomputed { fits_200: true, .. } => "the set nonsemantic-200 would keep it",
            Self::Expression(Problem::Malformed) => return None,
            Self::Expression(_) | Self::Uncomputed { .. } | Self::UnusableValue | Self::DefinedLater => KEEP_IN_MEMORY,
            Self::UntrackedStore | Self::GlobalExpression => KEEP_IN_MEMORY,
            Self::TooManyIds { .. } => "splitting the module would keep it",
            Self::PtxVersion => "give llc `-mattr=+ptx70` or later",
            Self::NonAsciiName => "give llc `-asm-verbose=false`",
            Self::BaseAsMember => "the set opencl-100 would keep it",
            Self::Language => "the set nonsemantic-200 has Fortran, Julia, Python, Rust and D",
            Self::Import => "the two nonsemantic sets keep most `using` declarations",
            _ => return None,
        })
    }

    fn message(&self, subject: &str) -> String {
        let gone = |reason: &dyn fmt::Display| format!("{subject} is shown as optimized out here: {reason}");
        match self {
            Self::Expression(problem) => gone(problem),
            Self::Uncomputed { operation, obstacle, .. } => {
                let what = operation.map_or("its value".into(), Operation::name);
                let why = match obstacle {
                    Obstacle::SwitchedOff => "is switched off".into(),
                    Obstacle::Load => "would read memory".into(),
                    Obstacle::Capability(name) => format!("needs the {name} capability, which the code does not use"),
                };
                gone(&format_args!("{what} cannot be expressed, and computing it {why}"))
            }
            Self::UnusableValue => gone(&"SPIR-V has no such value"),
            Self::DefinedLater => gone(&"the optimizer left its value uncomputed until after its next assignment"),
            Self::Unreachable => format!("{subject} loses a location in code that never runs"),
            Self::Barrier => gone(&"its location does not outlast a barrier"),
            Self::Unguarded { is_barrier: true } => {
                gone(&"after a barrier, a driver may show another work-item's value")
            }
            Self::Unguarded { is_barrier: false } => {
                gone(&"a driver may show this value too early, or from a register that a callee has overwritten")
            }
            Self::UndefinedLanes => gone(&"in the lanes that the code does not use, the optimizer left no value"),
            Self::UntrackedStore => gone(&"its memory changes, and no record says to what"),
            Self::Broken(reason) => format!("debug info for {subject} is dropped here: {reason}"),
            Self::BrokenModule(complaint) => {
                format!("the debug info is invalid, and only its sound parts are kept: {complaint}")
            }
            Self::GlobalExpression => {
                format!("{subject} is shown as optimized out: the optimizer split or re-encoded it")
            }
            Self::GlobalStorage => {
                format!("{subject} is shown as optimized out: SPIR-V has no global variable in its address space")
            }
            Self::StaticValue => format!("{subject} is shown without its value: this module has no such constant"),
            Self::BaseAsMember => format!(
                "{subject} is shown as an unnamed member, and cannot be cast to: the validator refuses this set's base classes"
            ),
            Self::Language => format!("{subject} is shown as OpenCL C: this set has no code for its language"),
            Self::SourceText(reason) => format!("the embedded text of {subject} is dropped: {reason}"),
            Self::Label => format!("{subject} is dropped: no debug set has labels"),
            Self::WideEnumerator => format!("{subject} is left out: its value is too wide for this module's constants"),
            Self::ArrayLength => {
                format!("{subject} gets an unknown length: the debug set has only constant lengths above 0")
            }
            Self::ArrayOfOne => {
                format!(
                    "{subject} is shown with one element: without Int64, this set cannot say that a length is unknown"
                )
            }
            Self::ArrayLowerBound => format!("{subject} is indexed from 0: the debug set has no lower bounds"),
            Self::OpaqueType(reason) => format!("{subject} is shown without its content: {reason}"),
            Self::Member(reason) => format!("{subject} is left out: {reason}"),
            Self::Variants => format!("{subject} is shown as a union of its variants: no debug set has variant parts"),
            Self::TemplateParameter => format!("{subject} is left out: the debug set has only types and numbers there"),
            Self::LongName => format!("the name of {subject} is shortened to fit a SPIR-V string"),
            Self::LongList => format!("{subject} loses the elements that do not fit a SPIR-V instruction"),
            Self::TypedefName => {
                format!("{subject} is shown as its underlying type: only basic types can have a typedef")
            }
            Self::Import => format!("{subject} is dropped: this debug set's readers cannot take it"),
            Self::OnlyLines => {
                format!("the variables and types of {subject} are dropped: an optimizing ptxas takes only lines")
            }
            Self::PtxVersion => format!("{subject} has macros, which ptxas rejects below PTX 7.0"),
            Self::NonAsciiName => format!(
                "the name of {subject} is not ASCII, and some releases of ptxas reject the comment that llc puts it in"
            ),
            Self::Stripped(complaint) => {
                format!("all debug info is dropped, because it cannot be made valid: {complaint}")
            }
            Self::TooManyIds { keeps_lines } => {
                let what = if *keeps_lines {
                    "all local variables are shown as optimized out"
                } else {
                    "all debug info is dropped"
                };
                format!("{what}: the module would have more ids than SPIR-V allows")
            }
            Self::Macros => format!("the macros of {subject} are dropped: SPIR-V's readers cannot take them"),
        }
    }
}

struct Loss<'m> {
    subject: Option<Node<'m>>,
    holder: Option<Node<'m>>,
    place: Option<Node<'m>>,
    cause: Cause,
}

/// The losses so far: one for each subject and kind of cause.
#[derive(Default)]
pub(crate) struct Losses<'m> {
    seen: FxHashSet<(Option<Node<'m>>, &'static str)>,
    losses: Vec<Loss<'m>>,
    /// The variable or member whose type is being read. A loss in a nameless type is reported as its.
    pub holder: Option<Node<'m>>,
}

impl<'m> Losses<'m> {
    pub fn add(&mut self, subject: Node<'m>, cause: Cause) {
        self.add_at(Some(subject), None, cause);
    }

    /// `place` gives the position, if it has one with a line; otherwise the subject does.
    pub fn add_at(&mut self, subject: Option<Node<'m>>, place: Option<Node<'m>>, cause: Cause) {
        if self.seen.insert((subject, cause.code())) {
            let holder = self
                .holder
                .filter(|_| subject.is_some_and(|node| node.kind().is_type() && node.link(Link::Name).is_none()));
            // A base class belongs to its class, which has the name and the file.
            let holder =
                subject.filter(|node| node.tag() == gimli::DW_TAG_inheritance).and_then(Node::scope).or(holder);
            self.losses.push(Loss { subject, holder, place: place.or(holder), cause });
        }
    }

    /// Records a loss that covers all earlier ones.
    pub fn supersede(&mut self, cause: Cause) {
        *self = Self::default();
        self.add_at(None, None, cause);
    }

    pub fn warnings(&self, module: Module<'m>) -> Vec<Finding> {
        self.findings(module, |severity, _| severity == Severity::Warning)
    }

    /// `is_wanted` gets each finding's severity and subject.
    pub fn findings(&self, module: Module<'m>, is_wanted: impl Fn(Severity, Option<Node<'m>>) -> bool) -> Vec<Finding> {
        // The files that were compiled, as opposed to included.
        let main_files: FxHashSet<_> = module.units().filter_map(Node::file).map(Node::path).collect();
        let finding = |Loss { subject, holder, place, cause }: &Loss<'m>| {
            let place = place.filter(|place| place.line() != 0).or(*subject);
            let is_own = || place.and_then(Node::file).is_some_and(|file| main_files.contains(&file.path()));
            let severity = match cause {
                Cause::TypedefName | Cause::Macros | Cause::Barrier | Cause::UndefinedLanes => Severity::Note,
                Cause::BaseAsMember | Cause::Language | Cause::SourceText(_) => Severity::Note,
                // Library headers are full of these, and users can do nothing about them.
                Cause::TemplateParameter | Cause::Import | Cause::Member(_) if !is_own() => Severity::Note,
                Cause::WideEnumerator | Cause::ArrayLength | Cause::StaticValue if !is_own() => Severity::Note,
                _ => Severity::Warning,
            };
            is_wanted(severity, *subject).then(|| Finding {
                code: cause.code(),
                severity,
                help: cause.help(),
                position: place.and_then(Position::of),
                message: match holder {
                    Some(_) => cause.message(&format!("{} in {}", describe(*subject), describe(*holder))),
                    None => cause.message(&describe(*subject)),
                },
            })
        };
        // Each instance of a template has its own nodes, and would repeat the same words.
        let mut said = FxHashSet::default();
        let is_new = |finding: &Finding| said.insert((finding.position.clone(), finding.message.clone()));
        self.losses.iter().filter_map(finding).filter(is_new).collect()
    }
}

/// The most characters of a name that a message shows.
const SHOWN_NAME: usize = 200;

fn describe(subject: Option<Node<'_>>) -> String {
    let Some(node) = subject else { return "a variable".into() };
    let noun = match node.kind() {
        Kind::LocalVariable | Kind::GlobalVariable => "variable",
        Kind::Subprogram => "function",
        Kind::Label => "label",
        Kind::Enumerator => "enumerator",
        Kind::TemplateTypeParameter | Kind::TemplateValueParameter => "template parameter",
        Kind::ImportedEntity => "`using` declaration",
        Kind::Unit => "compile unit",
        Kind::File => "file",
        Kind::Namespace | Kind::Module => "namespace",
        kind => match node.tag() {
            gimli::DW_TAG_member | gimli::DW_TAG_variable | gimli::DW_TAG_APPLE_property => "member",
            gimli::DW_TAG_inheritance => "base class",
            gimli::DW_TAG_typedef => "typedef",
            gimli::DW_TAG_array_type => "array type",
            _ if kind.is_type() => "type",
            _ => "node",
        },
    };
    let name = node.name();
    match name.char_indices().nth(SHOWN_NAME) {
        _ if name.is_empty() => format!("{} {noun}", if noun.starts_with(['a', 'e']) { "an" } else { "a" }),
        Some((end, _)) => format!("{noun} '{}...'", &name[..end]),
        None => format!("{noun} '{name}'"),
    }
}
