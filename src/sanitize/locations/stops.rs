//! Where a debugger can look at each scope.
//!
//! A *stop* is an instruction that has a line, or a call, during which its frame can be looked at. It sees the
//! variables of its scope, of the scopes around that, and of the callers that it was inlined into.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::flow::{Budget, Flow};
use super::site::Site;
use crate::llvm::{Function, Instruction, Kind, Node, Opcode, Place, Spot};

/// A scope in one inlined copy of its function.
type Scope<'m> = (Node<'m>, Option<Node<'m>>);

/// Stands for a line that cannot be compared with a declaration's.
const SOME_LINE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Stop {
    pub point: usize,
    /// Its line in the scope's own frame. It is 0 for a barrier that only leads to a stop.
    pub line: u32,
}

/// The stops that see one scope.
#[derive(Default)]
pub struct View {
    /// In order.
    pub stops: Vec<Stop>,
    /// The points of the barriers that may be the last before one of its stops.
    pub barriers: Vec<usize>,
    /// Whether a stop is a call that a driver will not inline. In the caller's frame, gdb reads a variable from the
    /// register that held it at the call, even if the callee has overwritten that.
    pub has_frames_above: bool,
    /// Each block that has stops, with their range in `stops`.
    pub blocks: Vec<(usize, Range<usize>)>,
}

/// The way from a scope up to the nearest one that has variables.
#[derive(Clone, Copy)]
struct Ascent {
    view: usize,
    /// The line of the call, if the way leaves an inlined function.
    line: Option<u32>,
}

#[derive(Default)]
pub struct Stops<'m> {
    views: Vec<View>,
    /// The view of each instance.
    view_numbers: Vec<Option<usize>>,
    outer: Vec<Option<Ascent>>,
    ascents: FxHashMap<Scope<'m>, Option<Ascent>>,
}

pub fn is_stop(instruction: Instruction<'_>) -> bool {
    instruction
        .location()
        .and_then(|location| line_of_stop(instruction, instruction.opcode(), location.spot().line))
        .is_some()
}

fn line_of_stop(instruction: Instruction<'_>, opcode: Opcode, line: u32) -> Option<u32> {
    const WITHOUT_CODE: [&[u8]; 4] = [b"lifetime.", b"fake.use", b"assume", b"experimental.noalias"];
    let line = Some(line).filter(|&line| line != 0);
    match opcode {
        Opcode::Phi | Opcode::Alloca => None,
        Opcode::Call => {
            let name = instruction.callee().and_then(|callee| callee.name().strip_prefix(b"llvm.")).unwrap_or_default();
            (!WITHOUT_CODE.iter().any(|prefix| name.starts_with(prefix))).then_some(line.unwrap_or(SOME_LINE))
        }
        _ => line,
    }
}

fn is_never_inlined(callee: Function<'_>) -> bool {
    !callee.global().is_declaration() && callee.has_attribute(Place::Function, "noinline")
}

fn scope_of<'m>(site: &Site<'m>) -> Option<Scope<'m>> {
    let mut scope = site.variable.scope()?;
    while scope.kind() == Kind::BlockFile {
        scope = scope.scope()?;
    }
    Some((scope, site.instance().1))
}

impl<'m> Stops<'m> {
    /// `barriers` are points, in order. Gives `None` if the budget runs out.
    pub fn new(flow: &Flow<'m>, sites: &[Site<'m>], barriers: &[usize], budget: &mut Budget) -> Option<Self> {
        let (mut stops, mut scopes) = (Self::default(), Vec::new());
        for site in sites {
            if stops.view_numbers.len() <= site.number {
                stops.view_numbers.resize(site.number + 1, None);
            }
            let Some(scope) = stops.view_numbers[site.number].is_none().then(|| scope_of(site)).flatten() else {
                continue;
            };
            let ascent = stops.ascents.entry(scope).or_insert_with(|| {
                scopes.push(scope);
                Some(Ascent { view: scopes.len() - 1, line: None })
            });
            stops.view_numbers[site.number] = ascent.map(|ascent| ascent.view);
        }
        stops.views.resize_with(scopes.len(), View::default);
        stops.outer = scopes.into_iter().map(|scope| stops.ascend_from_outside(scope)).collect();
        stops.find(flow, sites, budget)?;
        for view in &mut stops.views {
            view.add_barriers(flow, barriers, budget)?;
            view.group_by_block(flow);
        }
        Some(stops)
    }

    pub fn has_frames_above(&self) -> bool {
        self.views.iter().any(|view| view.has_frames_above)
    }

    pub fn view(&self, site: &Site<'m>) -> Option<&View> {
        Some(&self.views[(*self.view_numbers.get(site.number)?)?])
    }

    fn find(&mut self, flow: &Flow<'m>, sites: &[Site<'m>], budget: &mut Budget) -> Option<()> {
        let (mut site_points, mut latest) = (sites.iter().map(|site| site.point).peekable(), None);
        for block in flow.blocks.iter().filter(|block| block.rank.is_some()) {
            let mut previous = None;
            for point in block.points.clone() {
                // Neighbours in one scope and line are one stop, unless a record or a call may lie between.
                while site_points.next_if(|&site| site <= point).is_some() {
                    previous = None;
                }
                let instruction = flow.instructions[point];
                let (opcode, spot) = (instruction.opcode(), instruction.location().map(Node::spot));
                let is_call = opcode == Opcode::Call;
                let stop = spot
                    .and_then(|spot| Some((line_of_stop(instruction, opcode, spot.line)?, (spot.scope?, spot.call))));
                let Some((mut line, scope)) = stop else {
                    previous = previous.filter(|_| !is_call);
                    continue;
                };
                let is_repeated = previous == Some((scope, line)) && !is_call;
                previous = (!is_call).then_some((scope, line));
                if is_repeated {
                    continue;
                }
                let known = latest.filter(|&(own, _)| own == scope).unwrap_or_else(|| (scope, self.ascend(scope)));
                let mut next = latest.insert(known).1;
                let is_call = is_call && instruction.callee().is_some_and(is_never_inlined);
                while let Some(ascent) = next {
                    self.views[ascent.view].has_frames_above |= is_call;
                    budget.spend(1)?;
                    line = ascent.line.unwrap_or(line);
                    self.views[ascent.view].stops.push(Stop { point, line });
                    next = self.outer[ascent.view];
                }
            }
        }
        Some(())
    }

    fn ascend(&mut self, scope: Scope<'m>) -> Option<Ascent> {
        let (mut path, mut next) = (SmallVec::<[_; 8]>::new(), Some(scope));
        let mut ascent = loop {
            let Some(scope) = next else { break None };
            if let Some(&known) = self.ascents.get(&scope) {
                break known;
            }
            let step = step_out(scope);
            path.push((scope, step.and_then(|(_, line)| line)));
            next = step.map(|(outer, _)| outer);
        };
        for (scope, line) in path.into_iter().rev() {
            ascent = ascent.map(|ascent| Ascent { line: ascent.line.or(line), ..ascent });
            self.ascents.insert(scope, ascent);
        }
        ascent
    }

    fn ascend_from_outside(&mut self, scope: Scope<'m>) -> Option<Ascent> {
        let (outer, line) = step_out(scope)?;
        self.ascend(outer).map(|ascent| Ascent { line: ascent.line.or(line), ..ascent })
    }
}

/// The scope around this one, and the line that all of this one has there, if it has only one.
fn step_out<'m>((scope, call): Scope<'m>) -> Option<(Scope<'m>, Option<u32>)> {
    if scope.kind() == Kind::Subprogram {
        let Spot { scope, call, line, .. } = call?.spot();
        return Some(((scope?, call), Some(if line == 0 { SOME_LINE } else { line })));
    }
    let outer = scope.scope()?;
    Some(((outer, call), (outer.file() != scope.file()).then_some(SOME_LINE)))
}

impl View {
    /// Searches backward from the stops, as far as the first barrier on each path.
    fn add_barriers(&mut self, flow: &Flow<'_>, barriers: &[usize], budget: &mut Budget) -> Option<()> {
        if barriers.is_empty() {
            return Some(());
        }
        let mut pending: Vec<_> = self.stops.iter().map(|stop| (flow.block_at(stop.point), stop.point)).collect();
        let mut entered = FxHashSet::default();
        while let Some((block, end)) = pending.pop() {
            budget.spend(1)?;
            let block = &flow.blocks[block];
            match barriers[..barriers.partition_point(|&barrier| barrier < end)].last() {
                Some(&barrier) if barrier >= block.points.start => self.barriers.push(barrier),
                _ => {
                    let fresh = block.predecessors.iter().filter(|&&predecessor| entered.insert(predecessor));
                    pending.extend(fresh.map(|&predecessor| (predecessor, flow.blocks[predecessor].points.end)));
                }
            }
        }
        self.barriers.sort_unstable();
        self.barriers.dedup();
        self.stops.extend(self.barriers.iter().map(|&point| Stop { point, line: 0 }));
        self.stops.sort_by_key(|stop| stop.point);
        Some(())
    }

    fn group_by_block(&mut self, flow: &Flow<'_>) {
        let mut start = 0;
        while let Some(stop) = self.stops.get(start) {
            let block = flow.block_at(stop.point);
            let end = start + self.stops[start..].partition_point(|stop| stop.point < flow.blocks[block].points.end);
            self.blocks.push((block, start..end));
            start = end;
        }
    }
}
