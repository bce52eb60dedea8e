//! Runs one work-item of a kernel, an instruction at a time. It knows nothing of debug info.

mod arithmetic;
mod compute;
mod launch;
mod memory;
mod scalar;
mod types;

use rspirv::spirv::{BuiltIn, Decoration, Op};
use rustc_hash::{FxHashMap, FxHashSet};

pub use launch::{Argument, Launch, Number};
pub use memory::Memory;
pub use scalar::Scalar;
use types::Types;

use super::Module;
use super::module::{Id, Instruction};

/// The work that one run may do. An instruction costs 1, and 1 more for each 16 bytes that it moves.
const FUEL: usize = 2_000_000;
const DEEPEST_CALL: usize = 256;
const BUFFER_WORDS: usize = 60;

/// Why a kernel was not run to its end.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The module may be right, but it uses this.
    #[error("the suite cannot evaluate {0}")]
    Unsupported(String),
    /// The code makes no sense.
    #[error("the code cannot run: {0}")]
    Malformed(String),
    /// The code reads or writes at this address.
    #[error("the code uses the address {0:#x}, where there is no memory")]
    Fault(u64),
    /// It takes too many steps or too much memory.
    #[error("the kernel does not end within the suite's limits")]
    Limit,
}

pub struct Machine<'m> {
    module: &'m Module,
    launch: &'m Launch,
    types: Types,
    built_ins: FxHashMap<Id, BuiltIn>,
    /// The conversions that saturate or have a rounding mode.
    modified: FxHashSet<Id>,
    /// The imports whose instructions do nothing.
    inert_sets: FxHashSet<Id>,
    /// Constants and global variables, or why one has no value. Only a use makes that an error.
    globals: FxHashMap<Id, Result<Vec<u8>, RunError>>,
    frames: Vec<Frame<'m>>,
    fuel: usize,
    pub memory: Memory,
}

struct Frame<'m> {
    /// The index of the next instruction.
    next: usize,
    block: Id,
    values: FxHashMap<Id, Vec<u8>>,
    call: Option<Instruction<'m>>,
    memory_before: usize,
}

impl<'m> Machine<'m> {
    /// Stops at the start of the module's first kernel.
    pub fn start(module: &'m Module, launch: &'m Launch, pointer_width: u32) -> Result<Self, RunError> {
        let built_in = |decoration: Instruction<'_>| match *decoration.operands {
            [id, kind, which] if kind == Decoration::BuiltIn as u32 => Some((id, BuiltIn::from_u32(which)?)),
            _ => None,
        };
        let modified = |decoration: Instruction<'_>| match Decoration::from_u32(*decoration.operands.get(1)?)? {
            Decoration::SaturatedConversion | Decoration::FPRoundingMode => decoration.operands.first().copied(),
            _ => None,
        };
        let is_inert = |name: String| name.starts_with("NonSemantic.") || name.to_lowercase().contains("debug");
        let inert_sets = module.all(Op::ExtInstImport).filter(|import| is_inert(import.text(0)));
        let mut machine = Self {
            module,
            launch,
            types: Types::new(module, pointer_width),
            built_ins: module.all(Op::Decorate).filter_map(built_in).collect(),
            modified: module.all(Op::Decorate).filter_map(modified).collect(),
            inert_sets: inert_sets.filter_map(|import| import.result).collect(),
            globals: FxHashMap::default(),
            frames: Vec::new(),
            fuel: FUEL,
            memory: Memory::default(),
        };
        let kernel = module.all(Op::EntryPoint).next().and_then(|entry| entry.operands.get(1).copied());
        let kernel = kernel.ok_or_else(|| RunError::Malformed("the module has no kernel".into()))?;
        let arguments = machine.parameters(kernel)?.zip(&launch.arguments);
        let arguments = arguments.map(|((_, ty), argument)| machine.pass(argument, ty)).collect::<Result<_, _>>()?;
        for instruction in module.instructions().take_while(|instruction| instruction.opcode != Some(Op::Function)) {
            if let Some((id, ty)) = instruction.result.zip(instruction.result_type) {
                let value = machine.compute(instruction, ty);
                machine.globals.insert(id, value);
            }
        }
        machine.call(kernel, arguments, None)?;
        Ok(machine)
    }

    fn pass(&mut self, argument: &Argument, ty: Id) -> Result<Vec<u8>, RunError> {
        let lanes = self.types.lanes(ty)?;
        Ok(match argument {
            Argument::Value(numbers) => {
                lanes.join(numbers.iter().map(|number| number.bits(lanes.width, lanes.is_float)))
            }
            Argument::Buffer(numbers) => {
                let bytes = numbers.iter().flat_map(|number| number.bits(32, false).to_le_bytes().into_iter().take(4));
                let content: Vec<_> = bytes.chain(std::iter::repeat(0)).take(4 * BUFFER_WORDS).collect();
                lanes.join([self.memory.allocate(&content)?.into()])
            }
        })
    }

    /// The instruction that runs next, until the kernel has ended.
    pub fn upcoming(&self) -> Option<Instruction<'m>> {
        self.module.at(self.frames.last()?.next)
    }

    /// How many calls are under way, the kernel's included.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// Whether an instruction leaves no code, so that a debugger cannot stop at it.
    pub fn is_silent(&self, instruction: Instruction<'_>) -> bool {
        instruction.opcode == Some(Op::Variable)
            || instruction.opcode == Some(Op::Undef)
            || self.is_skipped(instruction)
    }

    fn is_skipped(&self, instruction: Instruction<'_>) -> bool {
        use Op::*;
        // Phis get their values from the branch.
        matches!(instruction.opcode, Some(Nop | Line | NoLine | Label | Phi | LoopMerge | SelectionMerge))
            || matches!(instruction.opcode, Some(FunctionParameter | LoopControlINTEL))
            || instruction.extended().is_some_and(|(set, ..)| self.inert_sets.contains(&set))
    }

    /// Runs the [`upcoming`](Self::upcoming) instruction.
    pub fn step(&mut self) -> Result<(), RunError> {
        let Some(instruction) = self.upcoming() else { return Ok(()) };
        self.spend(0)?;
        let frame = self.frame()?;
        frame.next += 1;
        if let (Some(Op::Label), Some(label)) = (instruction.opcode, instruction.result) {
            frame.block = label;
        }
        match (instruction.opcode, instruction.operands) {
            _ if self.is_skipped(instruction) => Ok(()),
            (Some(Op::Branch), &[target]) => self.branch(target),
            (Some(Op::BranchConditional), &[condition, yes, no, ..]) => {
                self.branch(if self.scalar(condition)?.bits != 0 { yes } else { no })
            }
            (Some(Op::Switch), &[selector, default, ..]) => {
                let Scalar { bits, width } = self.scalar(selector)?;
                let mut cases = self.module.switch_cases(instruction);
                let taken = cases.find(|(words, _)| Scalar::new(compute::literal(words), width).bits == bits);
                self.branch(taken.map_or(default, |(_, label)| label))
            }
            (Some(Op::FunctionCall), [function, arguments @ ..]) => {
                let arguments = arguments.iter().map(|&id| self.copy(id)).collect::<Result<_, _>>()?;
                self.call(*function, arguments, Some(instruction))
            }
            (Some(Op::Return), _) => self.leave(None),
            (Some(Op::ReturnValue), &[value]) => self.leave(Some(value)),
            (Some(Op::Unreachable | Op::FunctionEnd), _) => {
                Err(RunError::Malformed(format!("it reaches {}", instruction.name())))
            }
            _ => match instruction.result.zip(instruction.result_type) {
                Some((id, ty)) => self.compute(instruction, ty).and_then(|value| self.define(id, value)),
                None => self.perform(instruction),
            },
        }
    }

    fn branch(&mut self, target: Id) -> Result<(), RunError> {
        let (module, from) = (self.module, self.frame()?.block);
        let label = module.definition(target).filter(|label| label.opcode == Some(Op::Label));
        let label = label.ok_or_else(|| RunError::Malformed(format!("%{target} is not a label")))?;
        let mut arrivals = Vec::new();
        for instruction in module.starting_at(label.index).take_while(|instruction| !instruction.ends_block()) {
            self.spend(0)?;
            if let (Some(Op::Phi), Some(id)) = (instruction.opcode, instruction.result) {
                let edge = instruction.operands.as_chunks().0.iter().find(|&&[_, parent]| parent == from);
                let &[value, _] =
                    edge.ok_or_else(|| RunError::Malformed(format!("%{id} has no value from %{from}")))?;
                arrivals.push((id, self.copy(value)?));
            }
        }
        self.frame()?.next = label.index;
        arrivals.into_iter().try_for_each(|(id, value)| self.define(id, value))
    }

    /// The id and type of each parameter of a function that has a body.
    fn parameters(&self, function: Id) -> Result<impl Iterator<Item = (Id, Id)> + use<'m>, RunError> {
        let is_header = |part: &Instruction<'_>| !matches!(part.opcode, Some(Op::Label | Op::FunctionEnd));
        let (module, start) = (self.module, self.function_start(function)?);
        if module.starting_at(start).find(|part| !is_header(part)).is_none_or(|end| end.opcode != Some(Op::Label)) {
            let name = module.all(Op::Name).find(|name| name.operands.first() == Some(&function));
            let name = name.map_or_else(|| format!("%{function}"), |name| name.text(1));
            return Err(RunError::Unsupported(format!("a call of the imported function {name}")));
        }
        let header = module.starting_at(start).take_while(is_header);
        Ok(header
            .filter(|part| part.opcode == Some(Op::FunctionParameter))
            .filter_map(|part| part.result.zip(part.result_type)))
    }

    fn function_start(&self, function: Id) -> Result<usize, RunError> {
        let header = self.module.definition(function).filter(|header| header.opcode == Some(Op::Function));
        Ok(header.ok_or_else(|| RunError::Malformed(format!("%{function} is not a function")))?.index + 1)
    }

    fn call(&mut self, function: Id, arguments: Vec<Vec<u8>>, call: Option<Instruction<'m>>) -> Result<(), RunError> {
        let parameters: Vec<_> = self.parameters(function)?.collect();
        if parameters.len() != arguments.len() {
            return Err(RunError::Malformed(format!("%{function} takes {} arguments", parameters.len())));
        }
        if self.depth() == DEEPEST_CALL {
            return Err(RunError::Limit);
        }
        let (next, memory_before) = (self.function_start(function)?, self.memory.used());
        self.frames.push(Frame { next, block: 0, values: FxHashMap::default(), call, memory_before });
        parameters.into_iter().zip(arguments).try_for_each(|((id, _), value)| self.define(id, value))
    }

    fn leave(&mut self, result: Option<Id>) -> Result<(), RunError> {
        let value = result.map(|id| self.copy(id)).transpose()?;
        let Some(frame) = self.frames.pop() else { return Ok(()) };
        self.memory.free_from(frame.memory_before);
        frame.call.and_then(|call| call.result).zip(value).map_or(Ok(()), |(id, value)| self.define(id, value))
    }

    /// Charges the run for one step that moves this many bytes.
    pub fn spend(&mut self, bytes: usize) -> Result<(), RunError> {
        self.fuel = self.fuel.checked_sub(1 + bytes / 16).ok_or(RunError::Limit)?;
        Ok(())
    }

    fn frame(&mut self) -> Result<&mut Frame<'m>, RunError> {
        self.frames.last_mut().ok_or_else(|| RunError::Malformed("code runs outside a function".into()))
    }

    /// Every value has the size of its type, which lets other code slice it by the type's layout.
    fn define(&mut self, id: Id, value: Vec<u8>) -> Result<(), RunError> {
        if value.len() != self.types.get(self.type_of(id)?)?.size {
            return Err(RunError::Malformed(format!("%{id} is given a value of another type")));
        }
        self.frame()?.values.insert(id, value);
        Ok(())
    }

    fn type_of(&self, id: Id) -> Result<Id, RunError> {
        let ty = self.module.definition(id).and_then(|definition| definition.result_type);
        ty.ok_or_else(|| RunError::Malformed(format!("%{id} is not a value")))
    }

    pub fn value(&self, id: Id) -> Result<&[u8], RunError> {
        match (self.frames.last().and_then(|frame| frame.values.get(&id)), self.globals.get(&id)) {
            (Some(value), _) | (_, Some(Ok(value))) => Ok(value),
            (_, Some(Err(error))) => Err(error.clone()),
            (None, None) => Err(RunError::Malformed(format!("%{id} is used before it has a value"))),
        }
    }

    fn copy(&mut self, id: Id) -> Result<Vec<u8>, RunError> {
        let value = self.value(id)?.to_vec();
        self.spend(value.len())?;
        Ok(value)
    }

    fn lanes(&self, id: Id) -> Result<Vec<Scalar>, RunError> {
        Ok(self.types.lanes(self.type_of(id)?)?.split(self.value(id)?))
    }

    pub fn scalar(&self, id: Id) -> Result<Scalar, RunError> {
        match *self.lanes(id)? {
            [scalar] => Ok(scalar),
            _ => Err(RunError::Malformed(format!("%{id} is not a scalar"))),
        }
    }
}
