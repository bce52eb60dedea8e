//! A SPIR-V module under construction: its sections, ids, capabilities and interned declarations.

use rspirv::spirv::{self, AddressingModel, Capability, Decoration, MemoryModel, Op};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::section::Section;
use super::{Refusal, Result, Words};
use crate::grammar::{Feature, Route};
pub use crate::sanitize::MAX_WORDS;
use crate::{Options, Version};

pub type Id = u32;

/// The largest id bound that every consumer must take.
pub const MAX_BOUND: Id = 0x3F_FFFF;
/// With pinned ids, each 32-bit constant from 1 to this has its own value as its id.
pub const MAX_PINNED: Id = 1023;

/// A literal string. It ends at a NUL, which SPIR-V's strings cannot hold.
pub fn string_words(text: &str) -> Vec<u32> {
    let bytes = &text.as_bytes()[..memchr::memchr(0, text.as_bytes()).unwrap_or(text.len())];
    let mut words = vec![0_u32; bytes.len() / 4 + 1];
    bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
    words.iter_mut().for_each(|word| *word = u32::from_le(*word));
    words
}

pub struct Writer<'o> {
    pub options: &'o Options,
    version: Version,
    next_id: Id,
    has_pinned_ids: bool,
    capabilities: Vec<u32>,
    extensions: Vec<&'static str>,
    features: Vec<Feature>,
    imports: Vec<(&'static str, Id)>,
    interned: FxHashMap<SmallVec<[u32; 6]>, Id>,
    words_by_value: FxHashMap<u32, Id>,
    /// What was found where no error could be returned.
    pub refusal: Option<Refusal>,
    pub entry_points: Section,
    pub execution_modes: Section,
    pub strings: Section,
    pub names: Section,
    pub processes: Section,
    pub aliasing: Section,
    /// Those of the id that was decorated last.
    latest_decorations: Vec<(Id, Decoration, Option<u32>)>,
    pub decorations: Section,
    /// Types, constants and global variables.
    pub globals: Section,
    pub debug_info: Section,
    pub declarations: Section,
    pub definitions: Section,
}

impl<'o> Writer<'o> {
    pub fn new(options: &'o Options, has_pinned_ids: bool) -> Self {
        Self {
            options,
            version: Version::V1_0,
            next_id: if has_pinned_ids { MAX_PINNED + 1 } else { 1 },
            has_pinned_ids,
            capabilities: vec![Capability::Addresses as u32, Capability::Kernel as u32],
            extensions: Vec::new(),
            features: Vec::new(),
            imports: Vec::new(),
            interned: FxHashMap::default(),
            words_by_value: FxHashMap::default(),
            refusal: None,
            entry_points: Section::default(),
            execution_modes: Section::default(),
            strings: Section::default(),
            names: Section::default(),
            processes: Section::default(),
            aliasing: Section::default(),
            latest_decorations: Vec::new(),
            decorations: Section::default(),
            globals: Section::default(),
            debug_info: Section::default(),
            declarations: Section::default(),
            definitions: Section::default(),
        }
    }

    pub fn id(&mut self) -> Id {
        self.next_id = self.next_id.saturating_add(1);
        self.next_id - 1
    }

    pub fn bound(&self) -> Id {
        self.next_id
    }

    pub fn check_bound(&self) -> Result<()> {
        if self.next_id > MAX_BOUND { Err(Refusal::TooManyIds) } else { Ok(()) }
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn declare_extension(&mut self, name: &'static str) {
        if !self.extensions.contains(&name) {
            self.extensions.push(name);
        }
    }

    pub fn has(&self, capability: Capability) -> bool {
        self.capabilities.contains(&(capability as u32))
    }

    /// Declares a capability that needs no version and no extension.
    pub fn declare(&mut self, capability: Capability) {
        self.declare_number(capability as u32);
    }

    fn declare_number(&mut self, capability: u32) {
        if !self.capabilities.contains(&capability) {
            self.capabilities.push(capability);
        }
    }

    /// Takes a feature that the code cannot do without.
    pub fn require(&mut self, feature: impl Into<Feature>) -> Result<()> {
        let feature = feature.into();
        if self.try_need(feature) {
            return Ok(());
        }
        let lacking = feature.implied().filter(|_| feature.allowed(self.options).is_some()).unwrap_or(feature);
        Err(Refusal::forbidden(format!("{lacking} needs {}", lacking.needs())))
    }

    /// Takes a feature unless the options rule it out.
    pub fn try_need(&mut self, feature: impl Into<Feature>) -> bool {
        self.take(feature.into(), Feature::allowed)
    }

    /// Takes a feature for a hint, if the consumer is known to have it.
    pub fn try_hint(&mut self, feature: impl Into<Feature>) -> bool {
        self.take(feature.into(), Feature::offered)
    }

    pub fn is_offered(&self, feature: Feature) -> bool {
        self.features.contains(&feature) || feature.offered(self.options).is_some()
    }

    fn take(&mut self, feature: Feature, find: fn(Feature, &Options) -> Option<Route>) -> bool {
        if self.features.contains(&feature) {
            return true;
        }
        let route = find(feature, self.options);
        match route.filter(|_| feature.implied().is_none_or(|implied| self.take(implied, find))) {
            Some(Route::Core(version)) => self.version = self.version.max(version),
            Some(Route::Extension(name)) => self.declare_extension(name),
            None => return false,
        }
        feature.capability().into_iter().for_each(|capability| self.declare_number(capability));
        self.features.push(feature);
        true
    }

    /// Makes sure of one of the capabilities that the grammar lists for something.
    pub fn require_any(&mut self, capabilities: &[Capability]) -> Result<()> {
        match capabilities {
            _ if capabilities.iter().any(|&capability| self.has(capability)) => Ok(()),
            [Capability::Shader, second, ..] => self.require(*second),
            [first, ..] => self.require(*first),
            [] => Ok(()),
        }
    }

    pub fn import(&mut self, name: &'static str) -> Id {
        self.imports.iter().find(|(known, _)| *known == name).map(|&(_, id)| id).unwrap_or_else(|| {
            let id = self.id();
            self.imports.push((name, id));
            id
        })
    }

    /// Declares a type, or with `ty` a constant, unless an equal one is declared already.
    pub fn intern(&mut self, op: Op, ty: Option<Id>, operands: &[u32]) -> Id {
        let mut key = SmallVec::from_slice(&[op as u32, ty.unwrap_or(0)]);
        key.extend_from_slice(operands);
        if let Some(&id) = self.interned.get(&key) {
            return id;
        }
        let id = match (op, operands) {
            (Op::Constant, &[value @ 1..=MAX_PINNED]) if self.has_pinned_ids && ty == Some(self.int_type(32)) => value,
            _ => self.id(),
        };
        match ty {
            Some(ty) => self.globals.push_parts(op, &[ty, id], operands),
            None => self.globals.push_parts(op, &[id], operands),
        }
        self.interned.insert(key, id);
        id
    }

    pub fn void_type(&mut self) -> Id {
        self.intern(Op::TypeVoid, None, &[])
    }

    /// An integer type of 8, 16, 32 or 64 bits.
    pub fn int_type(&mut self, bits: u32) -> Id {
        match bits {
            8 => self.declare(Capability::Int8),
            16 => self.declare(Capability::Int16),
            64 => self.declare(Capability::Int64),
            _ => {}
        }
        self.intern(Op::TypeInt, None, &[bits, 0])
    }

    /// An integer or float constant of the type `ty`, which is `bits` wide.
    pub fn number(&mut self, ty: Id, bits: u32, value: u64) -> Id {
        self.intern(Op::Constant, Some(ty), &literal(value)[..if bits > 32 { 2 } else { 1 }])
    }

    /// A 32-bit integer constant.
    #[inline]
    pub fn word(&mut self, value: u32) -> Id {
        if let Some(&id) = self.words_by_value.get(&value) {
            return id;
        }
        let ty = self.int_type(32);
        let id = self.number(ty, 32, value.into());
        self.words_by_value.insert(value, id);
        id
    }

    /// An integer constant of 32 bits, or of 64 if it needs them.
    pub fn size(&mut self, value: u64) -> Id {
        u32::try_from(value).map(|value| self.word(value)).unwrap_or_else(|_| self.long(value))
    }

    pub fn long(&mut self, value: u64) -> Id {
        let ty = self.int_type(64);
        self.number(ty, 64, value)
    }

    pub fn string(&mut self, text: &str) -> Id {
        let id = self.id();
        self.strings.push_parts(Op::String, &[id], &string_words(text));
        id
    }

    /// Names an id. A name that does not fit is left out: it has no effect.
    pub fn name(&mut self, id: Id, name: &[u8]) {
        if !name.is_empty() && name.len() < MAX_WORDS {
            self.names.push_parts(Op::Name, &[id], &string_words(&String::from_utf8_lossy(name)));
        }
    }

    pub fn decorate(&mut self, id: Id, decoration: Decoration, operands: &[u32]) {
        // A module that llvm-spirv has read back states a decoration twice: in LLVM's own way, and as metadata.
        self.latest_decorations.retain(|&(target, ..)| target == id);
        use Decoration::*;
        // These come once for each level of the cache, or for each width.
        let is_keyed = matches!(decoration, CacheControlLoadINTEL | CacheControlStoreINTEL)
            || matches!(
                decoration,
                FunctionRoundingModeINTEL | FunctionDenormModeINTEL | FunctionFloatingPointModeINTEL
            );
        if !matches!(decoration, FuncParamAttr | UserSemantic) {
            let key = (id, decoration, operands.first().copied().filter(|_| is_keyed));
            if self.latest_decorations.contains(&key) {
                return;
            }
            self.latest_decorations.push(key);
        }
        self.decorations.push_parts(Op::Decorate, &[id, decoration as u32], operands);
    }

    pub fn finish(mut self, addressing: AddressingModel) -> Result<Words> {
        self.check_bound()?;
        self.refusal.take().map_or(Ok(()), Err)?;
        if self.entry_points.len() == 0 {
            self.declare(Capability::Linkage);
        }
        let mut head = Section::default();
        head.extend(&[spirv::MAGIC_NUMBER, self.version.word(), 0, self.next_id, 0]);
        self.capabilities.sort_unstable();
        for capability in self.capabilities {
            head.push(Op::Capability, &[capability]);
        }
        for name in self.extensions {
            head.push(Op::Extension, &string_words(name));
        }
        for (name, id) in self.imports {
            head.push_parts(Op::ExtInstImport, &[id], &string_words(name));
        }
        head.push(Op::MemoryModel, &[addressing as u32, MemoryModel::OpenCL as u32]);
        let sections = [
            head,
            self.entry_points,
            self.execution_modes,
            self.strings,
            self.names,
            self.processes,
            self.aliasing,
            self.decorations,
            self.globals,
            self.debug_info,
            self.declarations,
            self.definitions,
        ];
        sections.iter().try_for_each(Section::check)?;
        Ok(sections.into_iter().flat_map(Section::into_chunks).collect())
    }
}

/// A 64-bit literal, low word first.
pub fn literal(value: u64) -> [u32; 2] {
    let bytes = value.to_le_bytes();
    let words = bytes.as_chunks().0;
    [u32::from_le_bytes(words[0]), u32::from_le_bytes(words[1])]
}
