//! Making and changing debug nodes, as the pre-pass does.

use gimli::{DwAte, DwTag};
use inkwell::llvm_sys::{self, core, debuginfo, prelude::LLVMMetadataRef};

use super::{Global, Kind, Link, Module, Node, Value, ffi};

fn raw(node: Option<Node<'_>>) -> LLVMMetadataRef {
    node.map_or(std::ptr::null_mut(), Node::raw)
}

/// The parts of a new type or member. `model` gives its name, place and scope.
#[derive(Clone, Copy)]
pub struct NewType<'m> {
    pub model: Option<Node<'m>>,
    pub tag: DwTag,
    pub base: Option<Node<'m>>,
    pub bits: u64,
    pub elements: Option<Node<'m>>,
}

impl<'m> Node<'m> {
    /// Changes the node in place, for all that name it.
    pub fn replace_operand(self, old: Self, new: Option<Self>) {
        unsafe { ffi::disan_replace_operand(self.raw(), old.raw(), raw(new)) }
    }

    pub fn replace_link(self, link: Link, new: Option<Self>) {
        if let Some(old) = self.link(link) {
            self.replace_operand(old, new);
        }
    }

    pub fn has_name_table(self) -> bool {
        self.kind() == Kind::Unit && unsafe { ffi::disan_has_name_table(self.raw()) }
    }

    /// Whether a unit asks for DWARF sections, and not only for line directives.
    pub fn emits_sections(self) -> bool {
        self.kind() == Kind::Unit && unsafe { ffi::disan_emits_sections(self.raw()) }
    }

    /// A copy of a unit that has no name table.
    pub fn plain_unit(self, directives_only: bool) -> Option<Self> {
        (self.kind() == Kind::Unit)
            .then(|| Self::present(unsafe { ffi::disan_plain_unit(self.raw(), directives_only) }))
    }
}

impl<'m> Module<'m> {
    pub fn string(self, text: &str) -> Node<'m> {
        Node::present(unsafe { core::LLVMMDStringInContext2(self.context(), text.as_ptr().cast(), text.len()) })
    }

    pub fn tuple(self, nodes: &[Node<'m>]) -> Node<'m> {
        // SAFETY: a node is a transparent pointer, and LLVM only reads the list.
        Node::present(unsafe {
            core::LLVMMDNodeInContext2(self.context(), nodes.as_ptr().cast_mut().cast(), nodes.len())
        })
    }

    pub fn null_pointer(self) -> Value<'m> {
        Value::present(unsafe { core::LLVMConstNull(core::LLVMPointerTypeInContext(self.context(), 0)) })
    }

    pub fn wrap(self, constant: Value<'m>) -> Node<'m> {
        Node::present(unsafe { core::LLVMValueAsMetadata(constant.raw()) })
    }

    pub fn subrange(self, count: Value<'m>, lower_bound: Option<Value<'m>>) -> Node<'m> {
        let lower_bound = lower_bound.map(|bound| self.wrap(bound));
        Node::present(unsafe { ffi::disan_subrange_new(self.raw(), self.wrap(count).raw(), raw(lower_bound)) })
    }

    pub fn basic_type(self, name: &str, bits: u64, encoding: DwAte) -> Node<'m> {
        Node::present(unsafe {
            ffi::disan_basic_type_new(self.raw(), name.as_ptr(), name.len(), bits, encoding.0.into())
        })
    }

    /// A struct, a union, an array, a typedef or a member, by its tag.
    pub fn new_type(self, NewType { model, tag, base, bits, elements }: NewType<'m>) -> Node<'m> {
        let [name, file, scope] =
            [Link::Name, Link::File, Link::Scope].map(|link| raw(model.and_then(|model| model.link(link))));
        let line = model.map_or(0, Node::line);
        Node::present(unsafe {
            ffi::disan_type_new(self.raw(), tag.0.into(), name, file, line, scope, raw(base), bits, raw(elements))
        })
    }

    pub fn namespace(self, model: Node<'m>) -> Node<'m> {
        Node::present(unsafe { ffi::disan_namespace_new(self.raw(), raw(model.scope()), raw(model.link(Link::Name))) })
    }

    pub fn replace_unit(self, old: Node<'m>, new: Node<'m>) {
        unsafe { ffi::disan_replace_unit(self.raw(), old.raw(), new.raw()) }
    }

    pub fn strip_debug_info(self) {
        unsafe { debuginfo::LLVMStripModuleDebugInfo(self.raw()) };
    }

    /// Without this flag, every reader of the module drops its debug info.
    pub fn add_debug_info_version(self) {
        const NAME: &str = "Debug Info Version";
        if self.flag(NAME).is_none() {
            let version = self.wrap(self.int(32, unsafe { debuginfo::LLVMDebugMetadataVersion() }.into()));
            let behavior = llvm_sys::LLVMModuleFlagBehavior::LLVMModuleFlagBehaviorWarning;
            unsafe { core::LLVMAddModuleFlag(self.raw(), behavior, NAME.as_ptr().cast(), NAME.len(), version.raw()) }
        }
    }
}

impl Value<'_> {
    /// Whether it is an `alloca` of a constant size, which becomes an `OpVariable`.
    pub fn is_slot(self) -> bool {
        self.as_instruction().is_some_and(|slot| self.is_alloca() && slot.operand(0).integer().is_some())
    }
}

impl<'m> Global<'m> {
    /// LLVM adds a number if the name is taken. The old name is never freed, since it may be borrowed.
    pub fn rename(self, name: &[u8]) {
        unsafe {
            ffi::disan_forget_name(self.value().raw());
            core::LLVMSetValueName2(self.value().raw(), name.as_ptr().cast(), name.len());
        }
    }

    pub fn add_debug_node(self, node: Node<'m>) {
        unsafe { ffi::disan_add_debug_node(self.value().raw(), node.raw()) }
    }
}
