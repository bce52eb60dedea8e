//! Who uses what in the device code of several translation units, joined by symbol name as a linker would.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::llvm::{Function, Linkage, Module, Value, ValueKind};

/// A function, variable or alias of the whole program.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(usize);

#[derive(Default)]
pub struct DeviceProgram {
    /// By target and name: each target is linked by itself.
    exported: FxHashMap<(String, Vec<u8>), Symbol>,
    defined: FxHashSet<Symbol>,
    users: Vec<Vec<Symbol>>,
}

impl DeviceProgram {
    /// Links a module in, and gives the definitions that the program takes from it. The first one of a name wins.
    pub fn link<'m>(&mut self, module: Module<'m>) -> Vec<(Value<'m>, Symbol)> {
        let target = module.triple();
        let globals = module.variables().chain(module.functions().map(Function::global));
        let (mut symbols, mut definitions) = (FxHashMap::default(), Vec::new());
        for global in globals {
            let name = (global.linkage() != Linkage::Local).then(|| (target.clone(), global.value().name().to_vec()));
            let symbol = self.symbol(name);
            symbols.insert(global.value(), symbol);
            if !global.is_declaration() && self.defined.insert(symbol) {
                definitions.push((global.value(), symbol));
            }
        }
        let taken: FxHashMap<_, _> = definitions.iter().copied().collect();
        for (&value, &symbol) in &symbols {
            for user in users_of(value) {
                let user = match user.kind() {
                    ValueKind::Alias(_) => Some(self.symbol(Some((target.clone(), user.name().to_vec())))),
                    _ => taken.get(&user).copied(),
                };
                self.users[symbol.0].extend(user);
            }
        }
        definitions
    }

    fn symbol(&mut self, name: Option<(String, Vec<u8>)>) -> Symbol {
        let mut fresh = || {
            self.users.push(Vec::new());
            Symbol(self.users.len() - 1)
        };
        match name {
            Some(name) => *self.exported.entry(name).or_insert_with(fresh),
            None => fresh(),
        }
    }

    /// Everything that uses the symbol, however indirectly.
    pub fn reaching(&self, symbol: Symbol) -> FxHashSet<Symbol> {
        closure(symbol, |symbol| self.users[symbol.0].clone())
    }
}

/// The functions, variables and aliases that name a value, directly or through constants and aliases.
fn users_of(value: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    let is_holder = |user: Value<'_>| matches!(user.kind(), ValueKind::Function(_) | ValueKind::Variable(_));
    let found = closure(value, |used| match used.as_instruction() {
        Some(instruction) => instruction.block().map(|block| block.function().value()).into_iter().collect(),
        None if used != value && is_holder(used) => Vec::new(),
        None => used.users().collect(),
    });
    found.into_iter().filter(move |&user| is_holder(user) || matches!(user.kind(), ValueKind::Alias(_)))
}

/// All that one or more steps lead to.
fn closure<T: Copy + Eq + std::hash::Hash>(start: T, step: impl Fn(T) -> Vec<T>) -> FxHashSet<T> {
    let (mut found, mut pending) = (FxHashSet::default(), vec![start]);
    while let Some(next) = pending.pop() {
        pending.extend(step(next).into_iter().filter(|&item| found.insert(item)));
    }
    found
}
