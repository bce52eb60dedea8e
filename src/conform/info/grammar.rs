//! The instructions of the debug sets, and what each operand must be.
//!
//! The Khronos grammars say only that an operand is an id, and there is none for the .200 draft.

use std::fmt;

use crate::conform::Rule;

/// A debug instruction set. A later one can say more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Set {
    OpenCl100,
    NonSemantic100,
    NonSemantic101,
    NonSemantic200,
}

impl Set {
    pub fn imported_as(name: &str) -> Option<Self> {
        ALL.iter().copied().find(|set| set.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::OpenCl100 => "OpenCL.DebugInfo.100",
            Self::NonSemantic100 => "NonSemantic.Shader.DebugInfo.100",
            Self::NonSemantic101 => "NonSemantic.Shader.DebugInfo.101",
            Self::NonSemantic200 => "NonSemantic.Shader.DebugInfo.200",
        }
    }

    pub fn is_non_semantic(self) -> bool {
        self != Self::OpenCl100
    }
}

type Sets = &'static [Set];

const ALL: Sets = &[Set::OpenCl100, Set::NonSemantic100, Set::NonSemantic101, Set::NonSemantic200];
const RATIFIED: Sets = &[Set::OpenCl100, Set::NonSemantic100, Set::NonSemantic101];
const NON_SEMANTIC: Sets = &[Set::NonSemantic100, Set::NonSemantic101, Set::NonSemantic200];
const OPENCL: Sets = &[Set::OpenCl100];
const V101: Sets = &[Set::NonSemantic101];
const DRAFT: Sets = &[Set::NonSemantic200];

/// The values that a number may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Any,
    UpTo(u64),
    Encoding,
    Flags,
    Language,
    StorageClass,
}

/// One thing that an id may name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Debug(Kind),
    AnyDebug,
    Type,
    Scope,
    String,
    Void,
    Function,
    Variable,
    Parameter,
    Constant,
    /// A constant of 32 or 64 bits.
    Integer,
    /// The result of an instruction that is not debug info.
    Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expects {
    /// A literal in the OpenCL set, and the id of a 32-bit constant in the others.
    Number(Table),
    /// The id of one of these, by this rule.
    Id(&'static [Target], Rule),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    One,
    Optional,
    /// The repeated operands of an instruction come last, and repeat as a group.
    Repeated,
}

#[derive(Clone, Copy)]
pub struct Operand {
    pub expects: Expects,
    pub quantity: Quantity,
    pub sets: Sets,
}

impl Operand {
    const fn optional(self) -> Self {
        Self { quantity: Quantity::Optional, ..self }
    }

    const fn repeated(self) -> Self {
        Self { quantity: Quantity::Repeated, ..self }
    }

    const fn only(self, sets: Sets) -> Self {
        Self { sets, ..self }
    }
}

const fn number(table: Table) -> Operand {
    Operand { expects: Expects::Number(table), quantity: Quantity::One, sets: ALL }
}

const fn id(targets: &'static [Target], rule: Rule) -> Operand {
    Operand { expects: Expects::Id(targets, rule), quantity: Quantity::One, sets: ALL }
}

macro_rules! one_of {
    ($($kind:ident),*) => { id(&[$(Target::Debug(Kind::$kind)),*], Rule::ReferenceOperand) };
}

const NUMBER: Operand = number(Table::Any);
const FLAGS: Operand = number(Table::Flags);
const TEXT: Operand = id(&[Target::String], Rule::StringOperand);
const INTEGER: Operand = id(&[Target::Integer], Rule::ConstantOperand);
const CONSTANT: Operand = id(&[Target::Constant], Rule::ConstantOperand);
const SOURCE: Operand = id(&[Target::Debug(Kind::Source)], Rule::SourceOperand);
const MACRO_FILE: Operand = id(&[Target::String, Target::Debug(Kind::Source)], Rule::SourceOperand);
const TYPE: Operand = id(&[Target::Type], Rule::TypeOperand);
const SIGNATURE: Operand = id(&[Target::Debug(Kind::TypeFunction)], Rule::TypeOperand);
const SCOPE: Operand = id(&[Target::Scope], Rule::ScopeOperand);
const FUNCTION: Operand = id(&[Target::Function], Rule::ReferenceOperand);
const VALUE: Operand = id(&[Target::Value], Rule::ValueOperand);
const LOCAL: Target = Target::Debug(Kind::LocalVariable);
const GLOBAL: Target = Target::Debug(Kind::GlobalVariable);
const EXPRESSION: Target = Target::Debug(Kind::Expression);
const COUNT: Operand = id(&[Target::Integer, LOCAL, GLOBAL], Rule::ArrayCount);
const BOUND: Operand = id(&[Target::Integer, LOCAL, GLOBAL, EXPRESSION], Rule::ArrayCount);
const SUBRANGES: Operand = id(&[Target::Debug(Kind::TypeSubrange)], Rule::ArrayCount).repeated();

/// The name of an operand.
#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Field {
    Allocated, ApiNotes, ArgNumber, Arguments, Associated, BaseType, Checksum, ChecksumKind, Child, Column, ColumnEnd,
    ColumnMajor, Columns, Count, DataLocation, Declaration, Definition, Discriminator, DwarfVersion, Encoding, Entity,
    EnumeratorName, Expression, File, Flags, FpEncoding, Function, Identifier, IncludePath, Indexes, InlineNamespace,
    Inlined, IsDeclaration, Language, Length, LengthSize, Line, LineEnd, LinkageName, LocalVariable, LowerBound, Macro,
    Macros, Members, Name, Offset, OpCode, Operands, Operations, Parameters, Parent, Path, Producer, Qualifier, Rank,
    ReturnType, Rows, Scope, ScopeLine, Size, Source, StorageClass, Stride, Subranges, Tag, Target, TemplateName, Text,
    Type, Unit, UpperBound, Use, Value, Variable, Version,
}

macro_rules! instructions {
    ($($number:literal $kind:ident in $sets:ident { $($field:ident: $operand:expr),* })*) => {
        /// A debug instruction, without the `Debug` that starts its name.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Kind { $($kind),* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub fn numbered(number: u32, set: Set) -> Option<Self> {
                match number {
                    $($number if $sets.contains(&set) => Some(Self::$kind),)*
                    _ => None,
                }
            }

            /// Its operands in all sets together.
            pub fn operands(self) -> &'static [(Field, Operand)] {
                match self { $(Self::$kind => const { &[$((Field::$field, $operand)),*] },)* }
            }
        }
    };
}

instructions! {
    0 InfoNone in ALL {}
    1 CompilationUnit in ALL {
        Version: NUMBER, DwarfVersion: NUMBER, Source: SOURCE, Language: number(Table::Language),
        Producer: TEXT.only(DRAFT)
    }
    2 TypeBasic in ALL {
        Name: TEXT, Size: INTEGER, Encoding: number(Table::Encoding), Flags: FLAGS.only(NON_SEMANTIC),
        FpEncoding: NUMBER.optional().only(V101)
    }
    3 TypePointer in ALL { BaseType: TYPE, StorageClass: number(Table::StorageClass), Flags: FLAGS }
    4 TypeQualifier in ALL { BaseType: TYPE, Qualifier: number(Table::UpTo(3)) }
    5 TypeArray in ALL { BaseType: TYPE, Count: COUNT.repeated().only(RATIFIED), Subranges: SUBRANGES.only(DRAFT) }
    6 TypeVector in ALL { BaseType: TYPE, Count: NUMBER }
    7 Typedef in ALL { Name: TEXT, BaseType: TYPE, Source: SOURCE, Line: NUMBER, Column: NUMBER, Parent: SCOPE }
    8 TypeFunction in ALL {
        Flags: FLAGS, ReturnType: id(&[Target::Type, Target::Void], Rule::TypeOperand), Parameters: TYPE.repeated()
    }
    9 TypeEnum in ALL {
        Name: TEXT, BaseType: TYPE, Source: SOURCE, Line: NUMBER, Column: NUMBER, Parent: SCOPE, Size: INTEGER,
        Flags: FLAGS, Value: INTEGER.repeated(), EnumeratorName: TEXT.repeated()
    }
    10 TypeComposite in ALL {
        Name: TEXT, Tag: number(Table::UpTo(2)), Source: SOURCE, Line: NUMBER, Column: NUMBER, Parent: SCOPE,
        LinkageName: TEXT, Size: INTEGER, Flags: FLAGS,
        Members: one_of!(TypeMember, Function, TypeInheritance).repeated()
    }
    11 TypeMember in ALL {
        Name: TEXT, Type: TYPE, Source: SOURCE, Line: NUMBER, Column: NUMBER, Parent: SCOPE.only(OPENCL),
        Offset: CONSTANT, Size: INTEGER, Flags: FLAGS, Value: CONSTANT.optional()
    }
    12 TypeInheritance in ALL { Child: TYPE.only(OPENCL), Parent: TYPE, Offset: CONSTANT, Size: INTEGER, Flags: FLAGS }
    13 TypePtrToMember in ALL { Type: TYPE, Parent: TYPE }
    14 TypeTemplate in ALL {
        Target: one_of!(TypeComposite, Function, FunctionDeclaration),
        Parameters: one_of!(TypeTemplateParameter, TypeTemplateTemplateParameter, TypeTemplateParameterPack).repeated()
    }
    15 TypeTemplateParameter in ALL {
        Name: TEXT, Type: TYPE, Value: CONSTANT, Source: SOURCE, Line: NUMBER, Column: NUMBER
    }
    16 TypeTemplateTemplateParameter in ALL {
        Name: TEXT, TemplateName: TEXT, Source: SOURCE, Line: NUMBER, Column: NUMBER
    }
    17 TypeTemplateParameterPack in ALL {
        Name: TEXT, Source: SOURCE, Line: NUMBER, Column: NUMBER, Parameters: one_of!(TypeTemplateParameter).repeated()
    }
    18 GlobalVariable in ALL {
        Name: TEXT, Type: TYPE, Source: SOURCE, Line: NUMBER, Column: NUMBER, Parent: SCOPE, LinkageName: TEXT,
        Variable: id(&[Target::Variable, Target::Constant, EXPRESSION], Rule::ReferenceOperand), Flags: FLAGS,
        Declaration: one_of!(TypeMember).optional()
    }
    19 FunctionDeclaration in ALL {
        Name: TEXT, Type: SIGNATURE, Source: SOURCE, Line: NUMBER, Column: NUMBER, Parent: SCOPE, LinkageName: TEXT,
        Flags: FLAGS
    }
    20 Function in ALL {
        Name: TEXT, Type: SIGNATURE, Source: SOURCE, Line: NUMBER, Column: NUMBER, Parent: SCOPE, LinkageName: TEXT,
        Flags: FLAGS, ScopeLine: NUMBER, Function: FUNCTION.only(OPENCL),
        Declaration: one_of!(FunctionDeclaration).optional(), Target: TEXT.optional().only(DRAFT)
    }
    21 LexicalBlock in ALL {
        Source: SOURCE, Line: NUMBER, Column: NUMBER, Parent: SCOPE, Name: TEXT.optional(),
        InlineNamespace: CONSTANT.optional().only(DRAFT)
    }
    22 LexicalBlockDiscriminator in ALL { Source: SOURCE, Discriminator: NUMBER, Parent: SCOPE }
    23 Scope in ALL { Scope: SCOPE, Inlined: one_of!(InlinedAt).optional() }
    24 NoScope in ALL {}
    25 InlinedAt in ALL {
        Line: NUMBER, Column: NUMBER.only(DRAFT), Scope: SCOPE, Inlined: one_of!(InlinedAt).optional()
    }
    26 LocalVariable in ALL {
        Name: TEXT, Type: TYPE, Source: SOURCE, Line: NUMBER, Column: NUMBER, Parent: SCOPE, Flags: FLAGS,
        ArgNumber: NUMBER.optional()
    }
    27 InlinedVariable in ALL { Variable: one_of!(LocalVariable), Inlined: one_of!(InlinedAt) }
    28 Declare in ALL {
        LocalVariable: one_of!(LocalVariable), Variable: id(&[Target::Variable, Target::Parameter], Rule::DeclaredStorage),
        Expression: one_of!(Expression), Indexes: VALUE.repeated().only(NON_SEMANTIC)
    }
    29 Value in ALL {
        LocalVariable: one_of!(LocalVariable), Value: VALUE, Expression: one_of!(Expression), Indexes: VALUE.repeated()
    }
    30 Operation in ALL { OpCode: NUMBER, Operands: NUMBER.repeated() }
    31 Expression in ALL { Operations: one_of!(Operation).repeated() }
    32 MacroDef in ALL { Source: MACRO_FILE, Line: NUMBER, Name: TEXT, Value: TEXT.optional() }
    33 MacroUndef in ALL { Source: MACRO_FILE, Line: NUMBER, Macro: one_of!(MacroDef) }
    34 ImportedEntity in ALL {
        Name: TEXT, Tag: number(Table::UpTo(1)), Source: SOURCE, Entity: id(&[Target::AnyDebug], Rule::ReferenceOperand),
        Line: NUMBER, Column: NUMBER, Parent: SCOPE
    }
    35 Source in ALL {
        File: TEXT, ChecksumKind: number(Table::UpTo(2)).optional().only(DRAFT), Checksum: TEXT.optional().only(DRAFT),
        Text: TEXT.optional()
    }
    36 ModuleINTEL in OPENCL {
        Name: TEXT, Source: SOURCE, Line: NUMBER, Parent: SCOPE, Macros: TEXT, IncludePath: TEXT, ApiNotes: TEXT,
        IsDeclaration: NUMBER
    }
    101 FunctionDefinition in NON_SEMANTIC { Function: one_of!(Function), Definition: FUNCTION }
    102 SourceContinued in NON_SEMANTIC { Text: TEXT }
    103 Line in NON_SEMANTIC { Source: SOURCE, Line: NUMBER, LineEnd: NUMBER, Column: NUMBER, ColumnEnd: NUMBER }
    104 NoLine in NON_SEMANTIC {}
    105 BuildIdentifier in NON_SEMANTIC { Identifier: TEXT, Flags: number(Table::UpTo(1)) }
    106 StoragePath in NON_SEMANTIC { Path: TEXT }
    107 EntryPoint in NON_SEMANTIC {
        Function: one_of!(Function), Unit: one_of!(CompilationUnit), Producer: TEXT, Arguments: TEXT
    }
    108 TypeMatrix in NON_SEMANTIC { BaseType: TYPE, Count: NUMBER, ColumnMajor: CONSTANT }
    109 TypeVectorIdEXT in V101 { BaseType: TYPE, Count: CONSTANT }
    110 TypeCooperativeMatrixKHR in V101 {
        BaseType: TYPE, Scope: CONSTANT, Rows: CONSTANT, Columns: CONSTANT, Use: CONSTANT
    }
    200 Module in DRAFT {
        Name: TEXT, Source: SOURCE, Line: NUMBER, Parent: SCOPE, Macros: TEXT, IncludePath: TEXT, ApiNotes: TEXT,
        IsDeclaration: CONSTANT
    }
    201 TypeSubrange in DRAFT { LowerBound: BOUND, UpperBound: BOUND, Count: COUNT, Stride: COUNT.optional() }
    202 TypeArrayDynamic in DRAFT {
        BaseType: TYPE, DataLocation: one_of!(Expression, GlobalVariable, LocalVariable), Associated: BOUND,
        Allocated: BOUND, Rank: BOUND, Subranges: SUBRANGES
    }
    203 TypeString in DRAFT {
        Name: TEXT, BaseType: TYPE, DataLocation: one_of!(Expression, GlobalVariable, LocalVariable), Size: INTEGER,
        Length: BOUND, LengthSize: INTEGER.optional()
    }
}

impl Kind {
    pub fn is_type(self) -> bool {
        use Kind::*;
        self.is_sequence()
            || matches!(self, TypeBasic | TypePointer | TypeQualifier | Typedef | TypeFunction | TypeEnum)
            || matches!(self, TypeComposite | TypePtrToMember | TypeTemplate | TypeTemplateParameter)
            || matches!(self, TypeCooperativeMatrixKHR | TypeArrayDynamic | TypeString)
    }

    /// Whether it is a type whose elements lie one after another where the variable is.
    pub fn is_sequence(self) -> bool {
        matches!(self, Self::TypeArray | Self::TypeVector | Self::TypeMatrix | Self::TypeVectorIdEXT)
    }

    pub fn is_scope(self) -> bool {
        use Kind::*;
        matches!(self, CompilationUnit | Function | LexicalBlock | LexicalBlockDiscriminator | TypeComposite)
            || matches!(self, Module | ModuleINTEL)
    }

    /// Whether it gives a variable a location.
    pub fn is_record(self) -> bool {
        matches!(self, Self::Declare | Self::Value)
    }

    pub fn belongs_in_block(self) -> bool {
        self.is_record()
            || matches!(self, Self::Scope | Self::NoScope | Self::Line | Self::NoLine | Self::FunctionDefinition)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Debug{self:?}")
    }
}

#[cfg(test)]
mod tests {
    use rspirv::grammar::{self, OperandKind, OperandQuantifier};

    use super::*;

    #[test]
    fn the_table_agrees_with_the_khronos_grammars() {
        let grammars = [
            (Set::OpenCl100, &grammar::OPENCL_DEBUGINFO_100_INSTRUCTION_TABLE),
            (Set::NonSemantic100, &grammar::NONSEMANTIC_SHADER_DEBUGINFO_100_INSTRUCTION_TABLE),
        ];
        for (set, grammar) in grammars {
            for theirs in grammar.iter() {
                let kind = Kind::numbered(theirs.opcode.into(), set).unwrap();
                assert_eq!(kind.to_string(), theirs.opname);
                let ours = kind.operands().iter().map(|(_, operand)| operand);
                let ours = ours.filter(|operand| operand.sets.contains(&set) && operand.quantity == Quantity::One);
                let required = theirs.operands.iter().filter(|operand| operand.quantifier == OperandQuantifier::One);
                let is_id = |operand: &Operand| set.is_non_semantic() || matches!(operand.expects, Expects::Id(..));
                let (mut ours, mut required): (Vec<_>, Vec<_>) =
                    (ours.map(is_id).collect(), required.map(|operand| operand.kind == OperandKind::IdRef).collect());
                // The grammar has its Line and Parent in the other order than its only producer.
                if kind == Kind::ModuleINTEL {
                    ours.sort_unstable();
                    required.sort_unstable();
                }
                assert_eq!(ours, required, "{kind} in {set:?}");
            }
        }
    }
}
