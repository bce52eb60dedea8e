//! Finds the records that would lie if they were moved up to the definition of their value.
//!
//! When Intel's CPU driver optimizes, it moves every value record there. For `x = y`, where `y` was computed long
//! before, `x` then shows `y` too early and its previous value afterwards. Such a value is only put in the
//! variable's home: that driver then shows nothing, and one that does not optimize shows the truth.

use rustc_hash::FxHashMap;

use super::plan::{Location, Plan};
use super::site::Site;
use crate::expr::Fragment;
use crate::llvm::{Dominators, Instruction, Node, Opcode, Value, ValueKind};

/// The last record so far of one fragment of a variable.
#[derive(Clone, Copy)]
struct Previous<'m> {
    before: Instruction<'m>,
    point: usize,
    /// Its operand and expression, if repeating them is harmless.
    content: Option<(Value<'m>, Node<'m>)>,
}

/// Follows a walk through one function.
#[derive(Default)]
pub struct Displacement<'m> {
    /// By the numbers of the instances.
    of_wholes: Vec<Option<Previous<'m>>>,
    of_fragments: FxHashMap<(usize, Fragment), Option<Previous<'m>>>,
    /// The first instruction of the current run on one source line, with its point. No breakpoint falls inside a run.
    run: Option<(Instruction<'m>, usize)>,
    /// The instruction that was passed last.
    passed: Option<Instruction<'m>>,
    line: u32,
    has_passed_a_line: bool,
}

impl<'m> Displacement<'m> {
    pub fn begin_block(&mut self) {
        (self.run, self.passed, self.line) = (None, None, 0);
    }

    pub fn pass(&mut self, instruction: Instruction<'m>, point: usize) {
        let line = instruction.location().map_or(0, |location| location.spot().line);
        let is_new_line = line != 0 && line != self.line && instruction.opcode() != Opcode::Phi;
        if self.run.is_none() || is_new_line {
            self.run = Some((instruction, point));
        }
        self.passed = Some(instruction);
        if is_new_line {
            (self.line, self.has_passed_a_line) = (line, true);
        }
    }

    /// Takes note of a site. Gives whether a record of its value may be moved.
    pub fn visit(&mut self, site: &Site<'m>, dominators: &Dominators<'m>) -> bool {
        let last = match site.fragment {
            Some(fragment) => self.of_fragments.entry((site.number, fragment)).or_default(),
            None => {
                self.of_wholes.resize(self.of_wholes.len().max(site.number + 1), None);
                &mut self.of_wholes[site.number]
            }
        };
        let location = match &site.plan {
            Plan::End if last.is_none() => return true,
            Plan::Keep(location) => Some(*location),
            Plan::Rewrite(locations) => locations.first().copied(),
            _ => None,
        };
        let content = location.map(|location| (location.operand, location.expression));
        let Some(previous) = *last else {
            *last = Some(Previous { before: site.before, point: site.point, content });
            return true;
        };
        let is_displaced = |location: &Location<'m>| match location.operand.kind() {
            _ if location.is_declare || content == previous.content => false,
            ValueKind::Argument => self.has_passed_a_line,
            // Most records follow their value at once, which spares asking for dominance.
            ValueKind::Instruction(definition) if self.passed == Some(definition) && previous.point < site.point => {
                false
            }
            ValueKind::Instruction(definition) => {
                let (start, point) = self.run.unwrap_or((site.before, site.point));
                dominators.is_available(definition, if previous.point > point { previous.before } else { start })
            }
            _ => false,
        };
        let displaced = location.filter(is_displaced);
        *last =
            Some(Previous { before: site.before, point: site.point, content: content.filter(|_| displaced.is_none()) });
        location.is_some() && displaced.is_none()
    }
}
