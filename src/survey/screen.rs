//! One walk over the code, which holds all that it meets against the vocabulary.

use rspirv::spirv::Op;
use rustc_hash::{FxHashMap, FxHashSet};

use super::vocabulary::{self, Sort, Treatment};
use super::{Annotation, Callee, Callees, Storage, Structors, code_types, escapes};
use crate::builtins::{Builtin, Intrinsic};
use crate::findings::{Error, Finding, Place, Severity};
use crate::llvm::{
    AtomicOp, AttachmentKind, Block, Cycles, Dominators, Function, Global, Instruction, Linkage, Module, Opcode, Type,
    TypeKind, Value, ValueKind,
};
use crate::options::Options;

pub struct Screening {
    /// Why the code cannot be converted.
    pub refusal: Option<Error>,
    /// The hints that the output will lack.
    pub dropped: Vec<Finding>,
}

/// Screens a valid module for a report.
pub fn screen(module: Module<'_>, options: &Options) -> Screening {
    let (mut notes, mut dropped) = walk(module, options, &Callees::new(module, options), true);
    dropped.extend(notes.iter_mut().flat_map(|notes| notes.warnings.drain(..)));
    Screening { refusal: notes.and_then(|_| Structors::new(module)).err(), dropped }
}

/// What the rest of the survey starts from.
#[derive(Default)]
pub struct Notes<'m> {
    pub types: FxHashSet<Type<'m>>,
    pub warnings: Vec<Finding>,
    pub frozen: Vec<Value<'m>>,
    pub indirect_callers: FxHashSet<Function<'m>>,
    pub attached: FxHashSet<AttachmentKind>,
    pub products: Vec<Instruction<'m>>,
    pub sums: Vec<Instruction<'m>>,
}

/// Gives the dropped hints too, if they are asked for.
pub fn walk<'m>(
    module: Module<'m>,
    options: &Options,
    callees: &Callees<'m>,
    lists_hints: bool,
) -> (Result<Notes<'m>, Error>, Vec<Finding>) {
    let mut walk = Walk {
        module,
        options,
        callees,
        notes: Notes::default(),
        dropped: lists_hints.then(Vec::new),
        said: FxHashSet::default(),
        treatments: FxHashMap::default(),
        plain_attributes: FxHashSet::default(),
        plain_kinds: FxHashSet::default(),
    };
    let outcome = walk.module();
    (outcome.map(|()| walk.notes), walk.dropped.unwrap_or_default())
}

/// The symbol and the instruction that carry a name, or neither for the module.
#[derive(Clone, Copy, Default)]
struct Site<'m> {
    symbol: Option<Value<'m>>,
    instruction: Option<Instruction<'m>>,
}

impl Site<'_> {
    fn place(self) -> Place {
        self.symbol.map(|symbol| Place::of(symbol, self.instruction)).unwrap_or_default()
    }

    fn refuse<T>(self, construct: impl Into<String>) -> Result<T, Error> {
        Err(Error::Unsupported { construct: construct.into(), place: Box::new(self.place()) })
    }
}

struct Walk<'m, 'a> {
    module: Module<'m>,
    options: &'a Options,
    callees: &'a Callees<'m>,
    notes: Notes<'m>,
    dropped: Option<Vec<Finding>>,
    said: FxHashSet<(Option<Value<'m>>, String)>,
    treatments: FxHashMap<(Sort, String), Option<Treatment>>,
    /// The lists of attributes, and the kinds of metadata, that need no second look.
    plain_attributes: FxHashSet<usize>,
    plain_kinds: FxHashSet<AttachmentKind>,
}

impl<'m> Walk<'m, '_> {
    fn module(&mut self) -> Result<(), Error> {
        let module = self.module;
        if module.has_assembly() {
            return Site::default().refuse("assembly outside functions");
        }
        if module.is_big_endian() {
            return Site::default().refuse("a big-endian data layout");
        }
        // A function says best where a construct comes from, so those go first.
        module.definitions().try_for_each(|function| self.function(function))?;
        for function in module.functions().filter(|&function| is_used_import(function, self.callees)) {
            self.symbol(function.global())?;
        }
        module.variables().try_for_each(|global| self.variable(global))?;
        for alias in module.aliases().filter(|alias| alias.linkage() != Linkage::Local) {
            if !matches!(alias.value().without_aliases().kind(), ValueKind::Function(_)) {
                let site = Site { symbol: Some(alias.value()), instruction: None };
                self.drop_hint(site, "an alias is not exported: a variable has only one name".into(), None);
            }
        }
        for name in module.metadata_names() {
            // Readers of SPIR-V write this list too, with nothing in it that the kernels do not say themselves.
            let is_redundant = name == b"opencl.kernels"
                && module.definitions().all(|function| {
                    !function.is_kernel()
                        || function.parameters().next().is_none()
                        || function.value().attachment("kernel_arg_type").is_some()
                });
            if !is_redundant {
                self.name(Site::default(), Sort::ModuleMetadata, name)?;
            }
        }
        Ok(())
    }

    /// Gives whether the name needs no look when it comes again.
    fn name(&mut self, site: Site<'m>, sort: Sort, name: &[u8]) -> Result<bool, Error> {
        let name = String::from_utf8_lossy(name).into_owned();
        let treatment =
            *self.treatments.entry((sort, name.clone())).or_insert_with(|| vocabulary::treatment(sort, &name));
        self.treat(site, sort, name, treatment)
    }

    fn treat(&mut self, site: Site<'m>, sort: Sort, name: String, treatment: Option<Treatment>) -> Result<bool, Error> {
        let what = || format!("the {} `{}`", sort.noun(), name.chars().take(200).collect::<String>());
        let is_kept_as_data = self.options.aux_data
            && site.symbol.is_some()
            && site.instruction.is_none()
            && matches!(sort, Sort::Attribute | Sort::Metadata);
        let feature = match treatment {
            Some(Treatment::Honoured | Treatment::Harmless) => return Ok(true),
            Some(Treatment::Wish(feature)) if feature.allowed(self.options).is_some() => return Ok(true),
            Some(Treatment::Wish(feature)) => Some(feature),
            Some(Treatment::Hint(feature)) => feature,
            Some(Treatment::ForFpga) => {
                let warning =
                    self.dropped_hint(site, format!("{} is dropped: it is for FPGAs", what()), Some(HAND_IT_ON));
                self.notes.warnings.extend(warning.map(|warning| Finding { severity: Severity::Warning, ..warning }));
                return Ok(false);
            }
            Some(Treatment::Refused(feature)) => return site.refuse(format!("{feature} ({})", what())),
            None if is_kept_as_data => return Ok(false),
            None if self.options.ignored.contains(&name) => None,
            None => return Err(Error::Unknown { construct: what(), name, place: Box::new(site.place()) }),
        };
        match feature {
            Some(feature) if feature.offered(self.options).is_some() => return Ok(true),
            Some(feature) => {
                self.drop_hint(site, format!("{} is dropped: it needs {}", what(), feature.needs()), Some(ALLOW_IT))
            }
            None => self.drop_hint(site, format!("{} is dropped: the output has no form for it", what()), None),
        }
        Ok(self.dropped.is_none())
    }

    fn drop_hint(&mut self, site: Site<'m>, message: String, help: Option<&'static str>) {
        if self.dropped.is_some() {
            let note = self.dropped_hint(site, message, help);
            self.dropped.iter_mut().zip(note).for_each(|(dropped, note)| dropped.push(note));
        }
    }

    /// A note, unless the symbol has had the same one.
    fn dropped_hint(&mut self, site: Site<'m>, message: String, help: Option<&'static str>) -> Option<Finding> {
        let place = self.said.insert((site.symbol, message.clone())).then(|| site.place())?;
        let message = format!("{message}{place}");
        Some(Finding { code: "dropped-hint", severity: Severity::Note, position: place.position, message, help })
    }

    fn attributes(&mut self, site: Site<'m>, value: Value<'m>) -> Result<(), Error> {
        let key = value.attribute_key();
        if !self.plain_attributes.contains(&key) {
            let names = value.attribute_names().into_iter();
            if names
                .map(|name| self.name(site, Sort::Attribute, name))
                .try_fold(true, |all, one| one.map(|one| all && one))?
            {
                self.plain_attributes.insert(key);
            }
        }
        Ok(())
    }

    fn attachments(&mut self, site: Site<'m>, value: Value<'m>) -> Result<(), Error> {
        for (kind, node) in value.all_attachments() {
            self.notes.attached.extend(site.instruction.map(|_| kind));
            // Every kernel of SYCL has a list of buffer locations, in which -1 says nothing.
            let is_blank = || {
                self.module.name_of(kind) == b"kernel_arg_buffer_location"
                    && node.children().all(|item| item.integer() == Some(u32::MAX.into()))
            };
            if !self.plain_kinds.contains(&kind)
                && !is_blank()
                && self.name(site, Sort::Metadata, self.module.name_of(kind))?
            {
                self.plain_kinds.insert(kind);
            }
        }
        Ok(())
    }

    fn symbol(&mut self, global: Global<'m>) -> Result<Site<'m>, Error> {
        let site = Site { symbol: Some(global.value()), instruction: None };
        self.attachments(site, global.value())?;
        self.attributes(site, global.value())?;
        self.name(site, Sort::Linkage, global.linkage_name().as_bytes())?;
        Ok(site)
    }

    fn variable(&mut self, global: Global<'m>) -> Result<(), Error> {
        let (value, storage) = (global.value(), Storage::of(global));
        if value.name().starts_with(b"llvm.") {
            self.name(Site::default(), Sort::Variable, value.name())?;
            let entries = global.initializer().filter(|_| value.name() == b"llvm.global.annotations");
            for mut fields in entries.into_iter().flat_map(Value::elements).map(Value::elements) {
                let symbol = fields.next().map(|symbol| self.module.strip_offsets(symbol).0);
                self.annotation(Site { symbol, instruction: None }, fields.next())?;
            }
        }
        if storage == Storage::Absent {
            return Ok(());
        }
        let site = self.symbol(global)?;
        if global.is_thread_local() {
            return site.refuse("a thread-local variable");
        }
        match Some(global)
            .filter(|_| storage == Storage::Copied)
            .and_then(|global| escapes::reveals_copy(global, self.callees))
        {
            Some(user) => {
                let instruction = user.as_instruction();
                let symbol = instruction.and_then(Instruction::block).map(|block| block.function().value());
                Site { symbol: symbol.or(site.symbol), instruction }
                    .refuse("a private global whose address outlives its use in a function")
            }
            None => Ok(()),
        }
    }

    fn annotation(&mut self, site: Site<'m>, text: Option<Value<'m>>) -> Result<(), Error> {
        let Some(annotation) = text.and_then(|text| Annotation::at(self.module, text)) else { return Ok(()) };
        for listed in annotation.decorations {
            self.treat(site, Sort::Annotation, listed.text, Some(listed.treatment))?;
        }
        annotation.text.map_or(Ok(()), |text| self.name(site, Sort::Annotation, text.as_bytes()).map(drop))
    }

    fn function(&mut self, function: Function<'m>) -> Result<(), Error> {
        let site = self.symbol(function.global())?;
        self.name(site, Sort::Convention, function.convention().to_string().as_bytes())?;
        self.notes.types.extend(function.parameters().map(Value::ty));
        let (mut loops, mut last_type) = (None, None);
        for (index, block) in function.reachable_blocks().into_iter().enumerate() {
            for instruction in block.instructions() {
                let (site, opcode) = (Site { instruction: Some(instruction), ..site }, instruction.opcode());
                let ty = code_types::type_in(instruction, opcode);
                if last_type.replace(ty) != Some(ty) {
                    self.notes.types.insert(ty);
                }
                if instruction.has_attachments() {
                    self.attachments(site, instruction.value())?;
                }
                if opcode == Opcode::Alloca && index > 0 && !super::is_dynamic(instruction, self.callees) {
                    let (cycles, dominators) =
                        loops.get_or_insert_with(|| (Cycles::around(block), Dominators::new(function)));
                    let outlives = |dominators| escapes::outlives_turn(instruction, dominators, self.callees);
                    if cycles.contain(block) && dominators.as_ref().is_some_and(outlives) {
                        return site.refuse("an alloca in a loop, whose memory outlives the turn");
                    }
                }
                self.instruction(site, instruction, opcode, ty)?;
            }
            self.loop_properties(site, block)?;
        }
        Ok(())
    }

    fn loop_properties(&mut self, site: Site<'m>, block: Block<'m>) -> Result<(), Error> {
        let properties = block.loop_hints().into_iter().flat_map(|hints| hints.operands().flatten());
        for name in properties
            .filter_map(|property| property.operand(0))
            .map(|name| name.bytes())
            .filter(|name| !name.is_empty())
        {
            self.name(Site { instruction: block.terminator(), ..site }, Sort::LoopProperty, name)?;
        }
        Ok(())
    }

    fn instruction(
        &mut self,
        site: Site<'m>,
        instruction: Instruction<'m>,
        opcode: Opcode,
        ty: Type<'m>,
    ) -> Result<(), Error> {
        use Opcode::*;
        match opcode {
            Freeze => self.notes.frozen.push(instruction.operand(0)),
            // Lanes that share a byte are stored as one number, which a poison lane would spoil.
            Store
                if !matches!(ty.kind(), TypeKind::Int(_) | TypeKind::Float(_) | TypeKind::Pointer(_))
                    && shares_bytes(self.module, ty) =>
            {
                self.notes.frozen.push(instruction.operand(0))
            }
            FMul => self.notes.products.push(instruction),
            FAdd | FSub => self.notes.sums.push(instruction),
            AtomicRMW if matches!(instruction.atomic_op(), Some(AtomicOp::FAdd | AtomicOp::FSub)) => {
                self.notes.sums.push(instruction)
            }
            Call => return self.call(site, instruction),
            IndirectBr | Invoke | CallBr | VAArg | Resume | LandingPad | CleanupRet | CatchRet | CatchPad
            | CleanupPad | CatchSwitch | UserOp1 | UserOp2 => {
                return site.refuse(format!("the instruction `{}`", format!("{opcode:?}").to_lowercase()));
            }
            _ => {}
        }
        Ok(())
    }

    fn call(&mut self, site: Site<'m>, call: Instruction<'m>) -> Result<(), Error> {
        if call.callee().is_none() {
            self.notes.indirect_callers.extend(call.block().map(Block::function));
        }
        let arithmetic = match self.callees.of(call) {
            None => None,
            Some(Callee::Refused(construct)) => return site.refuse(construct),
            // Its bundles only say what may be assumed.
            Some(Callee::Intrinsic(Intrinsic::Assume)) => return Ok(()),
            Some(Callee::Intrinsic(Intrinsic::Annotation)) => return self.annotation(site, call.arguments().nth(1)),
            Some(Callee::Intrinsic(intrinsic)) => intrinsic.arithmetic(),
            Some(Callee::Builtin(Builtin::Instruction { grammar, .. }, _)) => Some(grammar.opcode),
            Some(Callee::Builtin(Builtin::Dot, _)) => {
                Some(Op::FMul).filter(|_| call.operand(0).ty() == call.value().ty())
            }
            Some(_) => None,
        };
        match arithmetic {
            Some(Op::FMul) => self.notes.products.push(call),
            Some(Op::FAdd | Op::FSub) => self.notes.sums.push(call),
            _ => {}
        }
        call.bundles().try_for_each(|tag| self.name(site, Sort::Bundle, tag).map(drop))?;
        self.attributes(site, call.value())
    }
}

const HAND_IT_ON: &str = "to keep it, translate this module with llvm-spirv";
const ALLOW_IT: &str = "if the driver has that, `--extensions` or `--max-version` keeps it";

fn is_used_import<'m>(function: Function<'m>, callees: &Callees<'m>) -> bool {
    function.global().is_declaration()
        && function.value().users().next().is_some()
        && matches!(callees.get(function), Callee::Function)
}

/// Whether the type has a vector whose lanes share bytes.
fn shares_bytes<'m>(module: Module<'m>, ty: Type<'m>) -> bool {
    let (mut pending, mut seen) = (vec![ty], FxHashSet::default());
    while let Some(ty) = pending.pop() {
        match ty.kind() {
            TypeKind::Vector(lane, _) if !module.bits_of(lane).is_multiple_of(8) => return true,
            TypeKind::Array(element, _) => pending.push(element),
            _ => pending.extend(ty.fields().filter(|&field| seen.insert(field))),
        }
    }
    false
}
