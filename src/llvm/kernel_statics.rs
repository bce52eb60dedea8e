//! Keeps a kernel's `local` and `constant` variables in sight, where clang has made its body a function of its own.
//!
//! Since version 21, clang turns `kernel void k() { local int tile[4]; ... }` into a kernel `k` that only calls
//! `__clang_ocl_kern_imp_k`, and inlines that. `tile` is a global whose scope is the inlined function, and drivers show
//! no such global. They do show a local variable there, so this adds one: `#dbg_value(@k.tile, "tile", [deref])`.

use std::iter::successors;

use gimli::DW_OP_deref;
use inkwell::llvm_sys::debuginfo;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Function, Global, Kind, Link, Module, Node};
use crate::expr::Expression;

const BODY_PREFIX: &str = "__clang_ocl_kern_imp_";
/// Debug info that is not verified yet may lead in a circle.
const MAX_CALLS: usize = 1024;

/// For each kernel's body, its globals with their variables.
pub struct KernelStatics<'m>(FxHashMap<Node<'m>, Vec<(Global<'m>, Node<'m>)>>);

impl<'m> KernelStatics<'m> {
    pub fn of(module: Module<'m>) -> Self {
        let mut statics = FxHashMap::<_, Vec<_>>::default();
        for global in module.variables() {
            if let Some((body, variable)) = global.value().attachment("dbg").and_then(in_kernel_body) {
                statics.entry(body).or_default().push((global, variable));
            }
        }
        Self(statics)
    }

    pub fn describe_as_locals(&mut self, module: Module<'m>, function: Function<'m>) {
        if !self.0.is_empty() && function.is_kernel() {
            describe(module, function, self);
        }
    }
}

/// The body and the variable, if the global is the whole of a variable at the outermost level of a kernel.
fn in_kernel_body(description: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let variable = description.link_of_kind(Link::Variable, Kind::GlobalVariable)?;
    let body = variable.link_of_kind(Link::Scope, Kind::Subprogram)?;
    let expression = Expression::parse(description.link_of_kind(Link::Expression, Kind::Expression)?.elements());
    let is_whole = expression.operations.is_empty() && expression.fragment.is_none();
    (is_whole && body.text(Link::LinkageName).starts_with(BODY_PREFIX)).then_some((body, variable))
}

fn describe<'m>(
    module: Module<'m>,
    kernel: Function<'m>,
    KernelStatics(statics): &mut KernelStatics<'m>,
) -> Option<()> {
    let (body, call) = kernel.instructions().find_map(|instruction| {
        let inlined_at = |location: &Node<'m>| location.link_of_kind(Link::InlinedAt, Kind::Location);
        let calls = successors(instruction.location(), inlined_at).take(MAX_CALLS);
        let (outermost, call) = calls.filter_map(|location| Some((location, inlined_at(&location)?))).last()?;
        outermost.scope().filter(|scope| statics.contains_key(scope)).zip(Some(call))
    })?;
    // SAFETY: the scope is a function, and the call a location.
    let location = Node::present(unsafe {
        debuginfo::LLVMDIBuilderCreateDebugLocation(module.context(), 0, 0, body.raw(), call.raw())
    });
    let records = kernel.instructions().flat_map(|instruction| instruction.records());
    let described: FxHashSet<_> = records.filter_map(|record| record.subject).collect();
    let (start, load) = (kernel.instructions().next()?, module.expression(&[DW_OP_deref.0.into()]));
    for (global, variable) in statics.remove(&body)? {
        // Equal variables are one node, so a module that has been here before does not change.
        if let Some(local) = local_like(module, variable, body).filter(|local| !described.contains(local)) {
            start.add_record(false, global.value(), local, load, location);
        }
    }
    Some(())
}

fn local_like<'m>(module: Module<'m>, global: Node<'m>, scope: Node<'m>) -> Option<Node<'m>> {
    let (name, file) = (global.name(), global.link_of_kind(Link::File, Kind::File)?);
    let ty = global.link(Link::Type).filter(|ty| ty.kind().is_type())?;
    // SAFETY: each node is of the kind that LLVM expects. The builder holds on to no variable that it need not preserve.
    unsafe {
        let builder = debuginfo::LLVMCreateDIBuilderDisallowUnresolved(module.raw());
        let (text, line) = (name.as_ptr().cast(), global.line());
        let local = debuginfo::LLVMDIBuilderCreateAutoVariable(
            builder,
            scope.raw(),
            text,
            name.len(),
            file.raw(),
            line,
            ty.raw(),
            0,
            0,
            0,
        );
        debuginfo::LLVMDisposeDIBuilder(builder);
        Node::from_raw(local)
    }
}
