//! What a mangled name says about the parameters, and LLVM's types do not: signs, pointees and image types.

use rspirv::spirv::{AccessQualifier, Dim};

use crate::llvm;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Class {
    Signed,
    Unsigned,
    Float,
    #[default]
    Other,
}

/// One of OpenCL's opaque types.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Handle {
    Image { dim: Dim, depth: bool, arrayed: bool, multisampled: bool, access: AccessQualifier },
    Sampler,
    Event,
    DeviceEvent,
}

/// A parameter, or for a pointer what it points to.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Parameter {
    pub class: Class,
    /// The width of a lane, or 0 if the type is no number.
    pub bits: u32,
    pub lanes: u32,
    pub handle: Option<Handle>,
    pub is_pointer: bool,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Signature {
    pub name: String,
    /// Whether it is an instance of a template, as no function of OpenCL C is.
    pub is_template: bool,
    /// `None` if the name is not mangled.
    parameters: Option<Vec<Parameter>>,
}

impl Signature {
    pub fn of(symbol: &[u8]) -> Self {
        // A linker gives a clashing declaration a suffix such as `.1`.
        let stem = symbol.split(|&byte| byte == b'.').next().unwrap_or(symbol);
        // Clang counts `_Atomic` types among the substitutions in a way that demanglers do not. The names that it
        // spoils have all that matters before their last substitution.
        let before_substitution = || stem.iter().rposition(|&byte| byte == b'S').map(|end| &stem[..end]);
        let demangled = llvm::demangle(stem).or_else(|| llvm::demangle(before_substitution()?));
        let parsed = demangled.and_then(|text| Self::parse(&text));
        parsed.unwrap_or_else(|| {
            let stem = String::from_utf8_lossy(stem);
            Self { name: instruction_name(&stem).unwrap_or(&stem).to_owned(), is_template: false, parameters: None }
        })
    }

    /// Takes apart `result name<arguments>(parameters)`.
    fn parse(text: &str) -> Option<Self> {
        let flat = without_template_arguments(text);
        let (head, list) = flat.strip_suffix(')')?.split_once('(')?;
        let parameters = list.split(',').filter(|parameter| !parameter.is_empty()).map(Parameter::parse).collect();
        Some(Self {
            name: head.rsplit(' ').next()?.to_owned(),
            is_template: text.contains('<'),
            parameters: Some(parameters),
        })
    }

    pub fn is_mangled(&self) -> bool {
        self.parameters.is_some()
    }

    pub fn parameters(&self) -> &[Parameter] {
        self.parameters.as_deref().unwrap_or_default()
    }

    pub fn parameter(&self, index: usize) -> Parameter {
        self.parameters().get(index).copied().unwrap_or_default()
    }
}

/// The name in a symbol that only starts like a mangled one. DPC++ writes LLVM's type names after it, as in
/// `_Z29__spirv_SpecConstantCompositeid_Rstruct.anon`.
fn instruction_name(symbol: &str) -> Option<&str> {
    let numbered = symbol.strip_prefix("_Z")?;
    let (length, rest) = numbered.split_at(numbered.find("__spirv_")?);
    rest.get(..length.parse().ok()?)
}

fn without_template_arguments(text: &str) -> String {
    let mut depth = 0_usize;
    let is_outside = |character: &char| {
        let was_outside = depth == 0;
        match character {
            '<' => depth += 1,
            '>' => depth = depth.saturating_sub(1),
            _ => {}
        }
        was_outside && depth == 0
    };
    text.chars().filter(is_outside).collect()
}

impl Parameter {
    /// Reads a type such as `unsigned int vector[4] const AS1*`.
    fn parse(text: &str) -> Self {
        let mut parameter = Self { lanes: 1, is_pointer: text.contains(['*', '&']), ..Self::default() };
        if text.matches(['*', '&']).count() > 1 {
            return parameter;
        }
        let mut is_unsigned = false;
        for word in text.split([' ', '*', '&']) {
            let integer = if is_unsigned { Class::Unsigned } else { Class::Signed };
            (parameter.class, parameter.bits) = match word {
                "char" => (integer, 8),
                "short" => (integer, 16),
                "int" => (integer, 32),
                "long" => (integer, 64),
                "half" | "_Float16" => (Class::Float, 16),
                "float" => (Class::Float, 32),
                "double" => (Class::Float, 64),
                _ => {
                    is_unsigned |= word == "unsigned";
                    let lanes = word.strip_prefix("vector[").and_then(|rest| rest.strip_suffix(']')?.parse().ok());
                    parameter.lanes = lanes.unwrap_or(parameter.lanes);
                    parameter.handle = parameter.handle.or_else(|| handle_named(word));
                    continue;
                }
            };
        }
        parameter
    }
}

fn handle_named(word: &str) -> Option<Handle> {
    match word.strip_prefix("ocl_")? {
        "sampler" => Some(Handle::Sampler),
        "event" => Some(Handle::Event),
        "clkevent" => Some(Handle::DeviceEvent),
        image => {
            let (name, access) = image.rsplit_once('_')?;
            let access = match access {
                "ro" => AccessQualifier::ReadOnly,
                "wo" => AccessQualifier::WriteOnly,
                "rw" => AccessQualifier::ReadWrite,
                _ => return None,
            };
            image_named(name, access)
        }
    }
}

/// The image type with a name such as `image2d_array_depth`.
pub fn image_named(name: &str, access: AccessQualifier) -> Option<Handle> {
    let has = |part| name.split('_').any(|found| found == part);
    let dim = match name.split('_').next()? {
        "image1d" if has("buffer") => Dim::DimBuffer,
        "image1d" => Dim::Dim1D,
        "image2d" => Dim::Dim2D,
        "image3d" => Dim::Dim3D,
        _ => return None,
    };
    Some(Handle::Image { dim, depth: has("depth"), arrayed: has("array"), multisampled: has("msaa"), access })
}

/// The element and the four numbers of the last cooperative matrix in a symbol of DPC++.
pub fn matrix_named(symbol: &[u8]) -> Option<(Parameter, [u32; 4])> {
    let text = llvm::demangle(symbol)?;
    let (element, rest) = text.rsplit_once("__spirv_CooperativeMatrixKHR<")?.1.split_once(',')?;
    let element = match element.rsplit("::").next()? {
        "bfloat16" => "short",
        "tf32" => "float",
        name => name,
    };
    let numbers = rest.split(|character: char| !character.is_ascii_digit()).filter_map(|number| number.parse().ok());
    Some((Parameter::parse(element), numbers.take(4).collect::<Vec<_>>().try_into().ok()?))
}
