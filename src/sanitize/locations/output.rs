//! Where the new records go: back into the module, or into a list for the emitter, which spares making them.

use rustc_hash::FxHashMap;

use super::flow::Flow;
use super::plan::Location;
use super::site::Site;
use crate::llvm::{Block, Function, Instruction, Node, Record, Value};

/// A record that the consumer can say.
#[derive(Clone, Copy)]
pub struct Stated<'m> {
    /// The instruction that follows.
    pub before: Instruction<'m>,
    point: usize,
    pub variable: Node<'m>,
    /// Its line, scope and inlined call.
    pub place: Node<'m>,
    pub location: Location<'m>,
}

/// The records of one function.
#[derive(Default)]
pub struct Located<'m> {
    records: Vec<Stated<'m>>,
    starts: FxHashMap<Block<'m>, usize>,
    /// The global variables that the stores to its homes use.
    pub globals: Vec<Value<'m>>,
}

impl<'m> Located<'m> {
    /// In order, from the first of this block on.
    pub fn from(&self, block: Block<'m>) -> &[Stated<'m>] {
        self.starts.get(&block).map_or(&[], |&start| &self.records[start..])
    }
}

pub enum Output<'m> {
    /// With the records of the input, by the index of their origin.
    Module(Vec<Option<Record<'m>>>),
    List(Vec<Stated<'m>>),
}

impl<'m> Output<'m> {
    pub fn in_module(function: Function<'m>) -> Self {
        Self::Module(function.instructions().flat_map(Instruction::take_records).map(Some).collect())
    }

    pub fn as_list() -> Self {
        Self::List(Vec::new())
    }

    /// The record of the input that a site stands for, if it can be used again.
    pub fn original(&mut self, site: &Site<'m>) -> Option<Record<'m>> {
        let Self::Module(records) = self else { return None };
        records[site.origin?.index].take()
    }

    /// Adds a record of the site's variable, as the last one before `point`.
    pub fn add(&mut self, site: &Site<'m>, flow: &Flow<'m>, point: usize, location: Location<'m>) {
        let (before, Location { is_declare, operand, expression }) = (flow.instructions[point], location);
        match self {
            Self::Module(_) => before.add_record(is_declare, operand, site.variable, expression, site.location),
            Self::List(list) => {
                list.push(Stated { before, point, variable: site.variable, place: site.location, location })
            }
        }
    }

    pub fn finish(self, flow: &Flow<'m>, globals: Vec<Value<'m>>) -> Located<'m> {
        let Self::List(mut records) = self else { return Located::default() };
        records.sort_by_key(|record| record.point);
        let start_of = |points: &std::ops::Range<usize>| {
            let start = records.partition_point(|record| record.point < points.start);
            Some((records.get(start).filter(|first| first.point < points.end)?.before.block()?, start))
        };
        Located { starts: flow.blocks.iter().filter_map(|block| start_of(&block.points)).collect(), records, globals }
    }
}
