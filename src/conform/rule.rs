//! The ids of the rules. `spec/rules.md` states each one.

use std::fmt;
use std::str::FromStr;

macro_rules! rules {
    (form { $($form:ident $form_id:literal)* } meaning { $($meaning:ident $meaning_id:literal)* }) => {
        /// A rule of the debug sets. Its id is stable.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, serde::Serialize)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("`", $form_id, "`")] #[serde(rename = $form_id)] $form,)*
            $(#[doc = concat!("`", $meaning_id, "`")] #[serde(rename = $meaning_id)] $meaning,)*
        }

        impl Rule {
            /// The rules that a module keeps or breaks by itself, which [`check`](super::check) judges.
            pub const OF_FORM: &[Self] = &[$(Self::$form),*];
            /// The rules on what a debugger shows, which only a case can judge.
            pub const OF_MEANING: &[Self] = &[$(Self::$meaning),*];

            /// Its name in `spec/rules.md`, in messages and on the command line.
            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$form => $form_id,)*
                    $(Self::$meaning => $meaning_id,)*
                }
            }
        }
    };
}

rules! {
    form {
        ExtensionDeclared "extension-declared"
        KnownInstruction "known-instruction"
        VoidResult "void-result"
        OperandCount "operand-count"
        DefinedId "defined-id"
        ForwardReference "forward-reference"
        StringOperand "string-operand"
        NumberOperand "number-operand"
        ConstantOperand "constant-operand"
        SourceOperand "source-operand"
        TypeOperand "type-operand"
        ScopeOperand "scope-operand"
        ReferenceOperand "reference-operand"
        KnownEnumerant "known-enumerant"
        KnownFlags "known-flags"
        ArrayCount "array-count"
        KnownOperation "known-operation"
        OperationOperands "operation-operands"
        ExpressionStack "expression-stack"
        FragmentBounds "fragment-bounds"
        OutsideFunctions "outside-functions"
        InsideBlock "inside-block"
        AfterPhis "after-phis"
        BeforeMerge "before-merge"
        FunctionDefinition "function-definition"
        EntryPointDefined "entry-point-defined"
        LineRange "line-range"
        DeclaredStorage "declared-storage"
        ValueOperand "value-operand"
        ValueDominates "value-dominates"
        SourceContinued "source-continued"
        BuildIdentifier "build-identifier"
    }
    meaning {
        ValueHolds "value-holds"
        ValueEnds "value-ends"
        DeclareHolds "declare-holds"
        OperationMeaning "operation-meaning"
        OperandMeaning "operand-meaning"
        FragmentMeaning "fragment-meaning"
        TypeMeaning "type-meaning"
        ScopeMeaning "scope-meaning"
        InliningMeaning "inlining-meaning"
        LineMeaning "line-meaning"
        GlobalMeaning "global-meaning"
    }
}

impl Rule {
    /// Every rule.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::OF_FORM.iter().chain(Self::OF_MEANING).copied()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.id())
    }
}

impl FromStr for Rule {
    type Err = String;

    fn from_str(id: &str) -> Result<Self, String> {
        Self::all().find(|rule| rule.id() == id).ok_or_else(|| format!("there is no rule '{id}'"))
    }
}
