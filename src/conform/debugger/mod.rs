//! Works out what a debugger shows, by running a kernel and following its debug instructions.

mod location;
mod lower;
mod part;
mod query;
mod stop;

use rspirv::spirv::Op;
use rustc_hash::FxHashMap;

use location::{Operand, Piece, WHOLE};
use part::Part;
pub use query::{Query, Shown};
pub use stop::Stop;

use super::info::{Field, Info, Kind, Marks, Node, Operation};
use super::machine::Machine;
use super::module::Id;
use super::{Launch, Module, RunError};

/// Runs the module's first kernel, and calls `visit` each time that it reaches a line from another one.
pub fn debug(
    module: &Module,
    launch: &Launch,
    mut visit: impl FnMut(&Stop<'_>) -> Result<(), RunError>,
) -> Result<(), RunError> {
    let info = Info::new(module);
    let mut variables = FxHashMap::<_, Vec<_>>::default();
    for variable in info.all(Kind::LocalVariable).chain(info.all(Kind::GlobalVariable)) {
        variables.entry(variable.text(Field::Name).unwrap_or_default()).or_default().push(variable);
    }
    let machine = Machine::start(module, launch, info.pointer_width())?;
    let mut debugger = Debugger { info: &info, machine, variables, frames: Vec::new() };
    while let Some(instruction) = debugger.machine.upcoming() {
        debugger.frames.resize_with(debugger.machine.depth(), Frame::default);
        if let Some(record) = info.decode(instruction).filter(|node| node.kind.is_record()) {
            let kept = debugger.pass_record(record);
            debugger.machine.spend(kept.unwrap_or(0))?;
        }
        if !debugger.machine.is_silent(instruction)
            && let Some(line) = debugger.frames.last_mut().and_then(Frame::reach_line)
            && let Some(frame) = debugger.frames.last()
        {
            visit(&Stop { debugger: &debugger, frame, line })?;
        }
        if let Some(frame) = debugger.frames.last_mut() {
            frame.marks.pass(&info, instruction);
        }
        debugger.machine.step()?;
    }
    Ok(())
}

struct Debugger<'m> {
    info: &'m Info<'m>,
    machine: Machine<'m>,
    variables: FxHashMap<String, Vec<Node<'m>>>,
    frames: Vec<Frame<'m>>,
}

/// A variable or a line, and the DebugInlinedAt that tells its copies apart.
type Inlined<T> = (T, Option<Id>);

#[derive(Default)]
struct Frame<'m> {
    marks: Marks<'m>,
    last_line: Option<Inlined<u64>>,
    /// Each variable's pieces, oldest first.
    locations: FxHashMap<Inlined<Id>, Vec<Piece>>,
}

impl Frame<'_> {
    /// The line of the next instruction, if that is a new one.
    fn reach_line(&mut self) -> Option<u64> {
        let line = (self.marks.position()?.line, self.marks.inlined_at().map(|call| call.id));
        (self.last_line.replace(line) != Some(line)).then_some(line.0)
    }

    fn instance_of(&self, variable: Node<'_>) -> Inlined<Id> {
        (variable.id, self.marks.inlined_at().map(|call| call.id))
    }
}

impl<'m> Debugger<'m> {
    /// `None` if the value is undefined, or has not been computed.
    fn operand(&self, id: Id) -> Option<Operand> {
        let bytes = self.machine.value(id).ok().filter(|_| self.info.module.opcode_of(id) != Some(Op::Undef))?;
        let width = self.machine.scalar(id).map_or(u32::try_from(bytes.len() * 8).ok()?, |scalar| scalar.width);
        Some(Operand { bytes: bytes.to_vec(), width })
    }

    /// Gives about how many bytes it has handled, if the record has a variable.
    fn pass_record(&mut self, record: Node<'m>) -> Option<usize> {
        let variable = record.child(Field::LocalVariable)?;
        let is_address = record.kind == Kind::Declare;
        let operand = record.word(if is_address { Field::Variable } else { Field::Value });
        let described = || {
            let operations = record.child(Field::Expression)?.operations()?;
            let bits = self.bits_of(record, variable, &operations)?;
            Some(Piece { bits, operand: self.operand(operand?), operations, is_address })
        };
        // A record that cannot be read still says that the old value is gone.
        let piece = described().unwrap_or(Piece { operand: None, ..Piece::whole(0, false) });
        let frame = self.frames.last_mut()?;
        let pieces = frame.locations.entry(frame.instance_of(variable)).or_default();
        pieces.retain(|old| old.bits.start < piece.bits.start || old.bits.end > piece.bits.end);
        let value = piece.operand.as_ref().map_or(0, |operand| operand.bytes.len());
        let handled = value + size_of_val(piece.operations.as_slice()) + pieces.len();
        pieces.push(piece);
        Some(handled)
    }

    /// The bits of its variable that a record is about, by its indexes and its fragment.
    fn bits_of(&self, record: Node<'m>, variable: Node<'m>, operations: &[Operation]) -> Option<std::ops::Range<u64>> {
        let mut bits = WHOLE;
        if record.word(Field::Indexes).is_some() {
            let element = |part: Part<'m>, index| part.element(self.machine.scalar(index).ok()?.low());
            let part = record.words(Field::Indexes).try_fold(Part::whole(variable.child(Field::Type)?)?, element)?;
            bits = part.offset..part.offset.checked_add(part.size()?)?;
        }
        if let Some((offset, size)) = operations.iter().find_map(Operation::fragment) {
            let start = bits.start.checked_add(offset)?;
            bits = start..start.checked_add(size)?;
        }
        Some(bits)
    }
}
