//! Annotations, which attach a text to an address or a symbol, and the cache controls of single accesses.

use rspirv::spirv::{Capability, Decoration, Op};

use super::Lowering;
use super::signatures::accessed_type;
use crate::llvm::{Function, Global, Instruction, Node, Type, Value, ValueKind};
use crate::spirv::build::Val;
use crate::spirv::build::arithmetic::Ids;
use crate::spirv::library::mismatch;
use crate::spirv::writer::{Id, string_words};
use crate::spirv::{Refusal, Result};
use crate::{grammar, survey};

impl<'m> Lowering<'m, '_, '_> {
    /// A call of `llvm.var.annotation` or its like. Gives its result.
    pub(super) fn annotate(&mut self, call: Instruction<'m>) -> Result<Val> {
        let arguments: Vec<_> = call.arguments().collect();
        let [target, text, ..] = arguments[..] else { return Err(mismatch()) };
        let (module, mut value) = (self.symbols.module, self.operand(target)?);
        if call.value().ty().is_pointer() {
            value = self.own_address(value, accessed_type(call.value()))?;
        } else if let Some(&slot) =
            self.frame.locals.get(&module.strip_offsets(target).0).filter(|_| target.ty().is_pointer())
        {
            return self.attach(slot.id, text, arguments.get(4).copied()).map(|()| value);
        }
        if self.build.types.pointee(value.ty).is_some() {
            self.attach(value.id, text, arguments.get(4).copied())?;
        }
        Ok(value)
    }

    /// The same address under an id of its own, so that a decoration says nothing of its other uses.
    fn own_address(&mut self, mut pointer: Val, pointee: Option<Type<'m>>) -> Result<Val> {
        if let Some(pointee) = pointee {
            let pointee = self.storage_type(pointee)?;
            pointer = self.build.point_to(pointer, pointee)?;
        }
        let zero = self.build.word(0);
        Ok(self.build.emit(Op::PtrAccessChain, pointer.ty, &[pointer.id, zero.id]))
    }

    /// `arguments` is the variable that holds what followed the text in the source.
    fn attach(&mut self, id: Id, text: Value<'m>, arguments: Option<Value<'m>>) -> Result<()> {
        let module = self.symbols.module;
        let Some(annotation) = survey::Annotation::at(module, text) else { return Ok(()) };
        for listed in annotation.decorations {
            if listed.wish().is_none_or(|feature| self.build.writer.try_need(feature)) {
                self.decorate_by_number(id, listed.decoration as u32, &listed.operands)?;
            }
        }
        let Some(mut text) = annotation.text else { return Ok(()) };
        if let Some(ValueKind::Variable(list)) = arguments.map(|list| module.strip_offsets(list).0.kind()) {
            let numbers = list.initializer().into_iter().flat_map(Value::elements).filter_map(Value::signed_integer);
            let numbers: Vec<_> = numbers.map(|number| number.to_string()).collect();
            if !numbers.is_empty() {
                text = format!("{text}: {}", numbers.join(", "));
            }
        }
        self.decorate_by_number(id, Decoration::UserSemantic as u32, &string_words(&text))
    }

    pub(super) fn annotate_symbols(&mut self) -> Result<()> {
        let module = self.symbols.module;
        let list = module.variable(c"llvm.global.annotations").and_then(Global::initializer);
        for entry in list.into_iter().flat_map(Value::elements) {
            let fields: Vec<_> = entry.elements().collect();
            let [symbol, text, ..] = fields[..] else { continue };
            let symbol = module.strip_offsets(symbol).0;
            let id = match symbol.kind() {
                ValueKind::Function(function) => {
                    self.symbols.signatures.get(&function).map(|head| head.outer.declared.id)
                }
                _ => self.symbols.globals.ids.get(&symbol).copied(),
            };
            id.map(|id| self.attach(id, text, fields.get(4).copied())).transpose()?;
        }
        Ok(())
    }

    /// The size of the register file, which Intel's GPU compiler reads as a number of threads.
    pub(super) fn state_register_mode(&mut self, function: Function<'m>, id: Id) {
        let mode = function.value().attachment("RegisterAllocMode").and_then(|node| node.operand(0)?.integer());
        let threads = mode.and_then(|mode| [0, 8, 4].get(usize::try_from(mode).ok()?));
        if let Some(threads) = threads.filter(|_| self.build.writer.try_need(grammar::USER_SEMANTIC)) {
            self.build.writer.decorate(
                id,
                Decoration::UserSemantic,
                &string_words(&format!("num-thread-per-eu {threads}")),
            );
        }
    }

    /// Gives the operands that `list` names decorated addresses. Gives what they were, to be put back afterwards.
    pub(super) fn control_caches(
        &mut self,
        access: Instruction<'m>,
        list: Option<Node<'m>>,
    ) -> Result<Vec<(Value<'m>, Val)>> {
        let mut replaced: Vec<(Value<'m>, Val)> = Vec::new();
        let list = list.filter(|_| self.build.writer.try_need(Capability::CacheControlsINTEL));
        for node in list.into_iter().flat_map(Node::children) {
            let words: Ids = super::entry_points::words_of(node).collect();
            let &[number, level, control, index] = &words[..] else {
                return Err(Refusal::unsupported("this cache control"));
            };
            let source = access.operands().nth(index as usize).filter(|source| source.ty().is_pointer());
            let source = source.ok_or_else(|| Refusal::unsupported("a cache control on what is no address"))?;
            let mut pointer = self.operand(source)?;
            if !replaced.iter().any(|&(known, _)| known == source) {
                replaced.push((source, pointer));
                pointer = self.own_address(pointer, accessed_type(source))?;
                self.frame.locals.insert(source, pointer);
            }
            self.decorate_by_number(pointer.id, number, &[level, control])?;
        }
        Ok(replaced)
    }
}
