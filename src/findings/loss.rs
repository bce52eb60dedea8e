//! What was lost and where, and which losses are worth a warning.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::cause::{Cause, Weight};
use super::own_source::{OwnSource, plain};
use super::variables::{is_declared_by_name, way_into_memory, wrapped_types};
use crate::Notes;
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
    /// The debugger shows less of the user's own source than the input knew, and there is a remedy.
    Warning,
    /// Any other loss: one in a library's header, one without a remedy, or a detail such as the name of a typedef.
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

/// Files that were compiled in different folders name one header in different ways, and lose the same thing there.
impl Hash for Finding {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let place = |at: &Position| (plain(Path::new(&at.directory).join(&at.file)), at.line, at.column);
        (self.position.as_ref().map(place), &self.message).hash(state);
    }
}

impl Finding {
    /// Stands for the notes that are not given.
    fn mention() -> Self {
        Self {
            code: "report-only",
            severity: Severity::Note,
            position: None,
            message: "some debug info is lost in libraries' headers, or has no remedy; `disan report` lists it, and \
                      so does `--all-losses` (for a build, in DISAN_FLAGS)"
                .into(),
            help: None,
        }
    }
}

struct Loss<'m> {
    subject: Option<Node<'m>>,
    holder: Option<Node<'m>>,
    place: Option<Node<'m>>,
    cause: Cause,
    is_in_esimd: bool,
}

/// Who hears of a loss.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Notice {
    Warning,
    /// It is in the report, and a conversion says that there is something to see there.
    Mention,
    Report,
}

impl<'m> Loss<'m> {
    fn remedy(&self) -> Option<&'static str> {
        self.cause.remedy(self.subject.and_then(|subject| way_into_memory(subject, self.is_in_esimd)))
    }

    /// The thing in the user's source that the loss is about, if it is about one.
    fn own_thing(&self, own: &mut OwnSource<'m>) -> Option<Node<'m>> {
        // An enumerator or a template parameter has no place but that of its owner.
        let owner = self.place.filter(|_| self.subject.is_some_and(|subject| subject.line() == 0));
        let mut things = [self.holder, self.subject, owner].into_iter().flatten();
        things.find(|&thing| thing.line() != 0 && thing.kind() != Kind::Location && own.declares(thing))
    }

    fn notice(&self, own: &mut OwnSource<'m>) -> Notice {
        let is_named = || [self.holder, self.subject].into_iter().flatten().any(is_named);
        match self.cause.weight() {
            Weight::Module => Notice::Warning,
            Weight::Detail => Notice::Report,
            Weight::Declaration if self.own_thing(own).is_none() => Notice::Report,
            _ if self.remedy().is_some() && is_named() && self.own_thing(own).is_some() => Notice::Warning,
            _ => Notice::Mention,
        }
    }

    /// The user's own things are shown in the user's source, even if the loss happens in a library's inlined function.
    fn position(&self, own: &mut OwnSource<'m>) -> Option<Position> {
        let calls = self.place.into_iter().flat_map(Node::inlined_calls);
        let place = match self.own_thing(own) {
            Some(thing) => {
                calls.take_while(|place| place.line() != 0).find(|&place| own.declares(place)).or(Some(thing))
            }
            None => self.place.filter(|place| place.line() != 0).or(self.subject),
        };
        place.and_then(Position::of)
    }

    fn finding(&self, notice: Notice, own: &mut OwnSource<'m>) -> Finding {
        let subject = match self.holder {
            Some(_) => format!("{} in {}", describe(self.subject), describe(self.holder)),
            None => describe(self.subject),
        };
        Finding {
            code: self.cause.code(),
            severity: if notice == Notice::Warning { Severity::Warning } else { Severity::Note },
            position: self.position(own),
            message: self.cause.message(&subject),
            help: self.remedy(),
        }
    }
}

/// The losses so far: one for each subject and kind of cause.
#[derive(Default)]
pub(crate) struct Losses<'m> {
    seen: FxHashSet<(Option<Node<'m>>, &'static str)>,
    losses: Vec<Loss<'m>>,
    /// The variable or member whose type is being read. A loss in a nameless type is reported as its.
    pub holder: Option<Node<'m>>,
    /// Whether the function whose locations are being read is one of explicit SIMD.
    pub is_in_esimd: bool,
}

impl<'m> Losses<'m> {
    pub fn add(&mut self, subject: Node<'m>, cause: Cause) {
        self.add_at(Some(subject), None, cause);
    }

    /// `place` gives the position, if it has one with a line; otherwise the subject does.
    pub fn add_at(&mut self, subject: Option<Node<'m>>, place: Option<Node<'m>>, cause: Cause) {
        if self.seen.insert((subject, cause.code())) {
            let is_placeless = |node: Node<'m>| node.kind() == Kind::CompositeType && node.line() == 0;
            let needs_holder =
                |node: Node<'m>| node.kind().is_type() && node.link(Link::Name).is_none() || is_placeless(node);
            let holder = self.holder.filter(|_| subject.is_some_and(needs_holder));
            // A base class belongs to its class, which has the name and the file.
            let holder =
                subject.filter(|node| node.tag() == gimli::DW_TAG_inheritance).and_then(Node::scope).or(holder);
            let is_in_esimd = self.is_in_esimd && subject.is_some_and(|it| it.kind() == Kind::LocalVariable);
            self.losses.push(Loss { subject, holder, place: place.or(holder), cause, is_in_esimd });
        }
    }

    /// A type without a name is shared by all that use it, and a library or the unit's list of types may come first.
    /// This hands its loss to one of the user's variables or members among `nodes`.
    pub fn find_own_holders(&mut self, module: Module<'m>, nodes: &[Node<'m>]) {
        let is_shared = |loss: &Loss<'m>| {
            loss.subject.is_some_and(|ty| ty.tag() == gimli::DW_TAG_array_type) && loss.cause.weight() != Weight::Detail
        };
        let mut losses = self.losses.iter_mut().filter(|loss| is_shared(loss)).peekable();
        if losses.peek().is_none() {
            return;
        }
        let (mut own, mut unclaimed) = (OwnSource::of(module), FxHashMap::<_, Vec<_>>::default());
        for loss in losses {
            if loss.own_thing(&mut own).is_none() {
                unclaimed.entry(loss.subject).or_default().push(loss);
            }
        }
        let has_type = |node: &Node<'m>| match node.kind() {
            Kind::LocalVariable | Kind::GlobalVariable => true,
            kind => kind == Kind::DerivedType && node.tag() == gimli::DW_TAG_member,
        };
        for holder in nodes.iter().copied().filter(has_type).filter(|&node| own.declares(node) && is_named(node)) {
            for loss in wrapped_types(holder).filter_map(|ty| unclaimed.remove(&Some(ty))).flatten() {
                (loss.holder, loss.place) = (Some(holder), Some(holder));
            }
        }
    }

    /// Records a loss that covers all earlier ones.
    pub fn supersede(&mut self, cause: Cause) {
        *self = Self::default();
        self.add_at(None, None, cause);
    }

    /// The warnings, and then what `notes` asks for.
    pub fn warnings(&self, module: Module<'m>, notes: Notes) -> Vec<Finding> {
        let mut has_more = false;
        let mut findings = self.select(module, |notice, _, _| {
            has_more |= notice == Notice::Mention;
            notice == Notice::Warning || notes == Notes::All
        });
        findings.extend((has_more && notes == Notes::Mention).then(Finding::mention));
        findings
    }

    /// Warnings and notes. `is_wanted` gets each one's subject, and whether it is about the user's own source.
    pub fn findings(&self, module: Module<'m>, is_wanted: impl Fn(Option<Node<'m>>, bool) -> bool) -> Vec<Finding> {
        self.select(module, |notice, loss, own| {
            is_wanted(loss.subject, notice == Notice::Warning || loss.own_thing(own).is_some())
        })
    }

    fn select(
        &self,
        module: Module<'m>,
        mut is_wanted: impl FnMut(Notice, &Loss<'m>, &mut OwnSource<'m>) -> bool,
    ) -> Vec<Finding> {
        let mut own = OwnSource::of(module);
        let finding = |loss: &Loss<'m>| {
            let notice = loss.notice(&mut own);
            let mut finding = is_wanted(notice, loss, &mut own).then(|| loss.finding(notice, &mut own))?;
            // In a link, the module's own name is that of a temporary file.
            if loss.subject.is_none() && finding.position.is_none() {
                let unit = module.definitions().find_map(|function| function.subprogram()?.link(Link::Unit));
                finding.position = unit.or_else(|| module.units().next()).and_then(Position::of);
            }
            Some(finding)
        };
        // Each instance of a template has its own nodes, and would repeat the same words.
        let mut said = FxHashSet::default();
        let is_new = |finding: &Finding| said.insert((finding.position.clone(), finding.message.clone()));
        self.losses.iter().filter_map(finding).filter(is_new).collect()
    }
}

/// The name by which the source knows it, which may be empty.
fn name_of(node: Node<'_>) -> Cow<'_, str> {
    match node.kind() {
        Kind::Unit => node.file(),
        Kind::ImportedEntity if node.link(Link::Name).is_none() => node.link(Link::Entity),
        _ => Some(node),
    }
    .map_or(Cow::Borrowed(""), Node::name)
}

fn is_named(node: Node<'_>) -> bool {
    if node.kind() == Kind::LocalVariable { is_declared_by_name(node) } else { !name_of(node).is_empty() }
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
    let name = name_of(node);
    match name.char_indices().nth(SHOWN_NAME) {
        _ if name.is_empty() => format!("{} {noun}", if noun.starts_with(['a', 'e']) { "an" } else { "a" }),
        Some((end, _)) => format!("{noun} '{}...'", &name[..end]),
        None => format!("{noun} '{name}'"),
    }
}
