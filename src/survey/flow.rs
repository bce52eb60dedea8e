//! Where values come from and go to, through calls and memory, as far as a driver's optimizer could follow them.
//!
//! Two things hang on that. SPIR-V has no `freeze`, so nothing that flows into one may be poison:
//!
//! ```text
//! %a = add nsw i32 %x, 1      ; loses its flag
//! store i32 %a, ptr %p
//! %b = load i32, ptr %p
//! %c = freeze i32 %b          ; is %b itself
//! ```
//!
//! And SPIR-V lets a driver fuse a product with any sum that it reaches, unless the whole kernel forbids that.

use rspirv::spirv::OpenclStd100Op as Std;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Callee, Callees, address_space};
use crate::builtins::Builtin;
use crate::llvm::{FastMath, Function, Instruction, Linkage, Module, Opcode, Place, TypeKind, Value, ValueKind};

/// A slot, a global or a kernel's buffer whose address only serves to access it, or `None` for all other memory.
type Cell<'m> = Option<Value<'m>>;

pub struct Memory<'m, 'a> {
    module: Module<'m>,
    callees: &'a Callees<'m>,
    cells: FxHashMap<Value<'m>, Cell<'m>>,
    accesses: FxHashMap<Cell<'m>, Vec<Instruction<'m>>>,
}

fn is_derivation(instruction: Instruction<'_>) -> bool {
    matches!(instruction.opcode(), Opcode::GetElementPtr | Opcode::AddrSpaceCast | Opcode::BitCast)
}

fn as_operation(value: Value<'_>) -> Option<Instruction<'_>> {
    match value.kind() {
        ValueKind::Instruction(instruction) | ValueKind::Expression(instruction) => Some(instruction),
        _ => None,
    }
}

impl<'m, 'a> Memory<'m, 'a> {
    pub fn new(module: Module<'m>, callees: &'a Callees<'m>) -> Self {
        Self { module, callees, cells: FxHashMap::default(), accesses: FxHashMap::default() }
    }

    /// The addresses that an instruction itself reads or writes through.
    fn addresses(&self, instruction: Instruction<'m>) -> impl Iterator<Item = Value<'m>> + use<'m> {
        let indices = match instruction.opcode() {
            Opcode::Load | Opcode::AtomicRMW | Opcode::AtomicCmpXchg => 0..1,
            Opcode::Store => 1..2,
            Opcode::Call if !matches!(self.callees.of(instruction), None | Some(Callee::Function)) => {
                0..instruction.operand_count() - 1
            }
            _ => 0..0,
        };
        indices.map(move |index| instruction.operand(index)).filter(|operand| operand.ty().is_pointer())
    }

    fn cell(&mut self, pointer: Value<'m>) -> Cell<'m> {
        let (mut root, mut path) = (pointer, FxHashSet::default());
        let cell = loop {
            if let Some(&known) = self.cells.get(&root) {
                break known;
            }
            // Code that never runs may derive an address from itself.
            match as_operation(root).filter(|&operation| path.insert(root) && is_derivation(operation)) {
                Some(derivation) => root = derivation.operand(0),
                None => break self.own_cell(root),
            }
        };
        self.cells.extend(path.into_iter().chain([root]).map(|pointer| (pointer, cell)));
        cell
    }

    fn own_cell(&mut self, root: Value<'m>) -> Cell<'m> {
        let is_buffer = || root.as_parameter().is_some_and(|(function, _)| is_called_by_host_only(function));
        (root.is_alloca() || matches!(root.kind(), ValueKind::Variable(_)) || is_buffer()).then_some(())?;
        let (mut pointers, mut accesses) = (vec![root], Vec::new());
        while let Some(pointer) = pointers.pop() {
            for user in pointer.users() {
                match as_operation(user)? {
                    user if is_derivation(user) => pointers.push(user.value()),
                    user if user.opcode() == Opcode::Store && user.operand(0) == pointer => return None,
                    user if self.addresses(user).any(|address| address == pointer) => accesses.push(user),
                    _ => return None,
                }
            }
        }
        self.accesses.insert(Some(root), accesses);
        Some(root)
    }

    /// The instructions that access a cell.
    fn accesses(&mut self, cell: Cell<'m>) -> &[Instruction<'m>] {
        if !self.accesses.contains_key(&cell) {
            let all = self.module.definitions().flat_map(Function::instructions);
            let shared =
                all.filter(|&access| self.addresses(access).any(|address| self.cell(address).is_none())).collect();
            self.accesses.insert(cell, shared);
        }
        &self.accesses[&cell]
    }
}

fn is_called_by_host_only(function: Function<'_>) -> bool {
    function.is_kernel() && function.calls().next().is_none()
}

fn returns(function: Function<'_>) -> impl Iterator<Item = Instruction<'_>> {
    function.blocks().filter_map(|block| block.terminator()).filter(|end| end.opcode() == Opcode::Return)
}

/// A search that visits each value and each cell once.
#[derive(Default)]
struct Search<'m> {
    values: FxHashSet<Value<'m>>,
    cells: FxHashSet<Cell<'m>>,
    pending: Vec<Value<'m>>,
}

impl<'m> Search<'m> {
    fn add(&mut self, values: impl IntoIterator<Item = Value<'m>>) {
        self.pending.extend(values.into_iter().filter(|&value| self.values.insert(value)));
    }

    /// Adds what else accesses the memory that `access` does, but for instructions with this opcode.
    fn add_accesses(&mut self, memory: &mut Memory<'m, '_>, access: Instruction<'m>, except: Opcode) {
        for address in memory.addresses(access) {
            let cell = memory.cell(address);
            if self.cells.insert(cell) {
                self.add(
                    memory.accesses(cell).iter().filter(|other| other.opcode() != except).map(|other| other.value()),
                );
            }
        }
    }
}

/// The values that flow into a `freeze`, and so must be neither poison nor undefined.
#[derive(Default)]
pub struct Frozen<'m> {
    values: FxHashSet<Value<'m>>,
    /// Those that come from where this module has no say: other modules, and private memory that may be unwritten.
    untrusted: FxHashSet<Value<'m>>,
}

impl<'m> Frozen<'m> {
    pub(super) fn new(memory: &mut Memory<'m, '_>, starts: Vec<Value<'m>>) -> Self {
        let (mut search, mut untrusted) = (Search::default(), FxHashSet::default());
        search.add(starts);
        while let Some(value) = search.pending.pop() {
            if !Self::add_sources(&mut search, memory, value) {
                untrusted.insert(value);
            }
        }
        Self { values: search.values, untrusted }
    }

    /// Gives whether those are all.
    fn add_sources(search: &mut Search<'m>, memory: &mut Memory<'m, '_>, value: Value<'m>) -> bool {
        if let Some((function, index)) = value.as_parameter() {
            if function.has_attribute(Place::Parameter(index.try_into().unwrap_or(0)), "noundef") {
                return true;
            }
            search.add(function.calls().filter_map(|call| call.arguments().nth(index)));
            return function.is_kernel()
                || function.global().linkage() == Linkage::Local && !super::is_address_taken(function);
        }
        let Some(instruction) = value.as_instruction() else {
            search.add(value.elements().take_while(|_| value.kind() == ValueKind::Aggregate));
            return true;
        };
        let callee = instruction.callee().filter(|&callee| matches!(memory.callees.get(callee), Callee::Function));
        match (instruction.opcode(), callee) {
            (_, Some(callee)) if callee.has_attribute(Place::Result, "noundef") => {}
            (_, Some(callee)) if callee.global().is_declaration() => return false,
            (Opcode::Call, _) if instruction.callee().is_none() => return false,
            (_, Some(callee)) => search.add(returns(callee).flat_map(Instruction::operands)),
            (Opcode::Load, _) if instruction.is_volatile() || value.attachment("noundef").is_some() => {}
            (Opcode::Load, _) if may_be_private(memory.module, instruction.operand(0)) => return false,
            (Opcode::Store, _) => search.add([instruction.operand(0)]),
            _ => {
                let addresses: Vec<_> = memory.addresses(instruction).collect();
                search.add(instruction.operands().filter(|operand| !addresses.contains(operand)));
                search.add_accesses(memory, instruction, Opcode::Load);
            }
        }
        true
    }

    pub fn contains(&self, value: Value<'m>) -> bool {
        !self.values.is_empty() && self.values.contains(&value)
    }

    /// Whether the value must be hidden from a driver's optimizer.
    pub fn distrusts(&self, value: Value<'m>) -> bool {
        !self.untrusted.is_empty() && self.untrusted.contains(&value)
    }
}

/// Whether a driver could come to see that an address is that of a stack slot.
fn may_be_private<'m>(module: Module<'m>, pointer: Value<'m>) -> bool {
    let base = module.strip_offsets(pointer).0;
    base.ty().kind() == TypeKind::Pointer(address_space::PRIVATE)
        || base.ty().kind() == TypeKind::Pointer(address_space::GENERIC) && base.kind() == ValueKind::Argument
}

/// The functions with a sum that a product reaches, where one of the two does not allow fusing.
pub fn fusable_sums<'m>(
    memory: &mut Memory<'m, '_>,
    products: &[Instruction<'m>],
    sums: &[Instruction<'m>],
) -> FxHashSet<Function<'m>> {
    let is_strict = |operation: &&Instruction<'m>| !operation.fast_math().contains(FastMath::CONTRACT);
    let (strict_products, loose_products): (Vec<&Instruction<'m>>, Vec<_>) = products.iter().partition(is_strict);
    let strict_sums: Vec<_> = sums.iter().filter(is_strict).collect();
    let mut functions = FxHashSet::default();
    for (products, sums) in [(strict_products, sums.iter().collect::<Vec<_>>()), (loose_products, strict_sums)] {
        if !sums.is_empty() {
            let carriers = carriers(memory, products.into_iter().map(|product| product.value()));
            let reached = sums.into_iter().filter(|sum| sum.operands().any(|operand| carriers.contains(&operand)));
            functions.extend(reached.filter_map(|sum| Some(sum.block()?.function())));
        }
    }
    functions
}

/// The values that may hold one of `starts`, but for its sign and precision.
fn carriers<'m>(memory: &mut Memory<'m, '_>, starts: impl Iterator<Item = Value<'m>>) -> FxHashSet<Value<'m>> {
    use Opcode::*;
    let mut search = Search::default();
    search.add(starts);
    while let Some(value) = search.pending.pop() {
        if let Some(access) = value.as_instruction().filter(|access| access.opcode() != Load) {
            search.add_accesses(memory, access, Store);
        }
        for user in value.users().filter_map(Value::as_instruction) {
            let is_copy = match (user.opcode(), memory.callees.of(user)) {
                (Store, _) => user.operand(0) == value,
                (ExtractElement | InsertElement | ShuffleVector | ExtractValue | InsertValue, _) => true,
                (Phi | Select | Freeze | BitCast | FNeg | FPExt | FPTrunc, _) => true,
                (Return, _) => {
                    search.add(
                        user.block().into_iter().flat_map(|block| block.function().calls()).map(Instruction::value),
                    );
                    false
                }
                (_, Some(Callee::Function)) => {
                    let parameters = user.callee().into_iter().flat_map(Function::parameters).zip(user.arguments());
                    search.add(parameters.filter(|&(_, argument)| argument == value).map(|(parameter, _)| parameter));
                    false
                }
                (_, Some(Callee::Builtin(Builtin::Library { op, .. }, _))) => {
                    matches!(op, Std::shuffle | Std::shuffle2 | Std::select | Std::vstoren)
                }
                (_, Some(Callee::Builtin(builtin, _))) => matches!(builtin, Builtin::Convert { .. }),
                (_, Some(Callee::Intrinsic(intrinsic))) => intrinsic.moves_values(),
                _ => false,
            };
            search.add(is_copy.then(|| user.value()));
        }
    }
    search.values
}
