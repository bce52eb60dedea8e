//! What the text of an annotation says.
//!
//! A text such as `{6442:"0,1"}{44:"64"}` lists decorations by their numbers. Any other is the user's own.

use rspirv::spirv::Decoration;

use super::vocabulary::{self, Treatment};
use crate::grammar::Feature;
use crate::llvm::{Module, Value, ValueKind};

pub struct Annotation {
    pub decorations: Vec<Listed>,
    /// All of the text that is not one of those, unless they are all.
    pub text: Option<String>,
}

/// One item of a list.
pub struct Listed {
    pub decoration: Decoration,
    pub operands: Vec<u32>,
    pub(super) treatment: Treatment,
    /// As it is written.
    pub(super) text: String,
}

impl Annotation {
    /// Reads the string that `pointer` leads to.
    pub fn at<'m>(module: Module<'m>, pointer: Value<'m>) -> Option<Self> {
        let ValueKind::Variable(global) = module.strip_offsets(pointer).0.kind() else { return None };
        let bytes = global.initializer()?.elements();
        let bytes = bytes.map_while(|byte| u8::try_from(byte.integer()?).ok().filter(|&byte| byte != 0));
        Some(Self::parse(&String::from_utf8_lossy(&bytes.collect::<Vec<_>>())))
    }

    fn parse(text: &str) -> Self {
        let Some(items) = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')) else {
            return Self { decorations: Vec::new(), text: Some(text.into()) };
        };
        let mut annotation = Self { decorations: Vec::new(), text: None };
        for item in items.split("}{") {
            match Listed::parse(item) {
                Some(listed) => annotation.decorations.push(listed),
                None => annotation.text.get_or_insert_default().extend(["{", item, "}"]),
            }
        }
        annotation
    }
}

impl Listed {
    /// What the output needs for it, and drops it without.
    pub fn wish(&self) -> Option<Feature> {
        if let Treatment::Wish(feature) = self.treatment { Some(feature) } else { None }
    }

    fn parse(item: &str) -> Option<Self> {
        let (number, operands) = item.split_once(':')?;
        let decoration = Decoration::from_u32(number.parse().ok()?)?;
        let operands = operands.split(',').map(|word| word.trim_matches(['"', ' ']).parse().ok());
        Some(Self {
            decoration,
            operands: operands.collect::<Option<_>>()?,
            treatment: vocabulary::of_listed(decoration)?,
            text: format!("{{{item}}}"),
        })
    }
}
