//! A SYCL device global with `device_image_scope`, whose users the code split puts into different images.

use super::Message;
use super::device_program::{DeviceProgram, Symbol};
use super::message::source_name;
use crate::diagnostics::Level;
use crate::llvm::{Function, Global, Kind, Module, Node, ValueKind};

/// Kernels that differ in one of these go into different images. The lists are those of icpx 2025.3.
const SPLITTING_ATTRIBUTES: [&str; 4] =
    ["sycl-module-id", "sycl-optlevel", "sycl-grf-size", "sycl-register-alloc-mode"];
const SPLITTING_METADATA: [&str; 5] =
    [ASPECTS, "reqd_work_group_size", "work_group_num_dim", "intel_reqd_sub_group_size", "sycl_joint_matrix"];
const ASPECTS: &str = "sycl_used_aspects";

/// How the device code is split into images: the value of `-fsycl-device-code-split`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "snake_case"))]
pub enum Split {
    /// One image for the kernels of a source file that ask the same of a device, as `auto` gives too
    #[cfg_attr(feature = "cli", value(alias = "auto"))]
    PerSource,
    /// One image for each kernel
    PerKernel,
    /// One image for all kernels
    Off,
}

struct Definition {
    symbol: Symbol,
    name: String,
    file: String,
}

struct Kernel {
    definition: Definition,
    /// Each splitting attribute and kind of metadata, with its value.
    keys: Vec<(&'static str, Option<String>)>,
}

/// The scoped variables and the kernels of one program.
#[derive(Default)]
pub struct DeviceGlobals {
    program: DeviceProgram,
    variables: Vec<Definition>,
    kernels: Vec<Kernel>,
}

impl DeviceGlobals {
    pub fn add(&mut self, file: &str, module: Module<'_>) {
        for (value, symbol) in self.program.link(module) {
            // A SYCL kernel's symbol is that of its name type's type info.
            let name = || source_name(value.name()).trim_start_matches("typeinfo name for ").to_owned();
            let definition = || Definition { symbol, name: name(), file: file.to_owned() };
            match value.kind() {
                ValueKind::Variable(variable) if has_image_scope(variable) => self.variables.push(definition()),
                ValueKind::Function(kernel) if kernel.is_kernel() => {
                    self.kernels.push(Kernel { definition: definition(), keys: keys(kernel) });
                }
                _ => {}
            }
        }
    }

    pub fn check(&self, split: Split) -> Vec<Message> {
        let mut messages = Vec::new();
        for message in self.variables.iter().filter_map(|variable| self.check_variable(variable, split)) {
            // An object for several targets holds the same code once for each.
            if !messages.contains(&message) {
                messages.push(message);
            }
        }
        messages
    }

    fn check_variable(&self, variable: &Definition, split: Split) -> Option<Message> {
        let users = self.program.reaching(variable.symbol);
        let mut kernels = self.kernels.iter().filter(|kernel| users.contains(&kernel.definition.symbol));
        let first = kernels.next()?;
        let (second, reason) = match split {
            Split::Off => return None,
            Split::PerKernel => (kernels.next()?, "per_kernel gives each kernel its own".into()),
            Split::PerSource => kernels.find_map(|second| Some((second, difference(first, second)?)))?,
        };
        let text = format!("'{}' has device_image_scope, but is used in more than one device image", variable.name);
        let describe = |Kernel { definition: Definition { name, file, .. }, .. }: &Kernel| {
            format!("kernel '{name}' in {file} uses it")
        };
        let message = Message::new(&variable.file, Level::Error, "device-global-split", text)
            .note(describe(first))
            .note(describe(second))
            .note(format!("such a variable lives inside one image, and {reason}"))
            .note("drop device_image_scope from the variable in the source, or link with -fsycl-device-code-split=off");
        Some(message)
    }
}

fn has_image_scope(variable: Global<'_>) -> bool {
    variable.attribute_text("sycl-device-global-size").is_some()
        && variable.attribute_text("sycl-device-image-scope").is_some_and(|value| value != b"false")
}

fn difference(first: &Kernel, second: &Kernel) -> Option<String> {
    let ((key, first), (_, second)) = first.keys.iter().zip(&second.keys).find(|(first, second)| first != second)?;
    let [first, second] = [first, second].map(|value| value.as_ref().map_or("none".into(), |text| format!("'{text}'")));
    Some(format!("the kernels go into two because they differ in {key}: {first} and {second}"))
}

fn keys(kernel: Function<'_>) -> Vec<(&'static str, Option<String>)> {
    let attribute = |key| (key, kernel.global().attribute_text(key).map(|text| String::from_utf8_lossy(text).into()));
    let metadata = |key| {
        let operands = kernel.value().attachment(key).into_iter().flat_map(Node::operands);
        let mut items: Vec<_> = operands.flatten().filter_map(item).collect();
        if key == ASPECTS {
            items.sort();
        }
        (key, (!items.is_empty()).then(|| items.join(", ")))
    };
    SPLITTING_ATTRIBUTES.map(attribute).into_iter().chain(SPLITTING_METADATA.map(metadata)).collect()
}

/// A number or a string as text. An aspect may be a pair, of its name and its number.
fn item(node: Node<'_>) -> Option<String> {
    let node = if node.kind() == Kind::Tuple { node.operand(0)? } else { node };
    match node.kind() {
        Kind::String => Some(String::from_utf8_lossy(node.bytes()).into_owned()),
        _ => node.integer().map(|number| number.to_string()),
    }
}
