//! The numbers of the blocks and records that this room reads, from LLVM's `LLVMBitCodes.h`.

pub mod block {
    pub const INFO: u64 = 0;
    pub const MODULE: u64 = 8;
    pub const CONSTANTS: u64 = 11;
    pub const FUNCTION: u64 = 12;
    pub const IDENTIFICATION: u64 = 13;
    pub const VALUE_SYMBOLS: u64 = 14;
    pub const METADATA: u64 = 15;
    pub const ATTACHMENTS: u64 = 16;
    pub const TYPES: u64 = 17;
    pub const USE_LISTS: u64 = 18;
    pub const KINDS: u64 = 22;
}

pub mod info {
    pub const SET_BLOCK: u64 = 1;
}

pub mod identification {
    pub const PRODUCER: u64 = 1;
}

pub mod module {
    pub const VERSION: u64 = 1;
    pub const LAYOUT: u64 = 3;
    pub const VARIABLE: u64 = 7;
    pub const FUNCTION: u64 = 8;
    pub const SYMBOLS_OFFSET: u64 = 13;
    pub const HASH: u64 = 17;
    /// Variables, functions, two forms of alias, and indirect functions.
    pub const SYMBOLS: [u64; 5] = [VARIABLE, FUNCTION, 9, 14, 18];
}

pub mod ty {
    pub const COUNT: u64 = 1;
    pub const VOID: u64 = 2;
    pub const NAME: u64 = 19;
    pub const POINTER: u64 = 25;
    /// Arrays, structs without a name and with one, and functions. All operands but the first are types.
    pub const COMPOSITES: [u64; 4] = [11, 18, 20, 21];
}

pub mod constant {
    pub const SET_TYPE: u64 = 1;
    pub const CAST: u64 = 11;
}

pub mod metadata {
    pub const VALUE: u64 = 2;
    pub const TUPLE: u64 = 3;
    pub const NAME: u64 = 4;
    pub const KIND: u64 = 6;
    pub const LOCATION: u64 = 7;
    pub const NAMED_NODE: u64 = 10;
    pub const ATTACHMENT: u64 = 11;
    pub const BASIC_TYPE: u64 = 15;
    pub const UNIT: u64 = 20;
    pub const FILE_CHANGE: u64 = 23;
    pub const EXPRESSION: u64 = 29;
    pub const STRINGS: u64 = 35;
    pub const GLOBAL_ATTACHMENT: u64 = 36;
    pub const INDEX_OFFSET: u64 = 38;
    pub const INDEX: u64 = 39;
    /// The nodes whose content this room reads.
    pub const READ: [u64; 5] = [VALUE, TUPLE, LOCATION, FILE_CHANGE, EXPRESSION];
    /// The records that define no node.
    pub const UNNUMBERED: [u64; 6] = [NAME, KIND, NAMED_NODE, GLOBAL_ATTACHMENT, INDEX_OFFSET, INDEX];
}

pub mod function {
    pub const CAST: u64 = 3;
    pub const RETURN: u64 = 10;
    pub const ALLOCA: u64 = 19;
    pub const LOAD: u64 = 20;
    pub const CALL: u64 = 34;
    pub const ELEMENT_ADDRESS: u64 = 43;
    pub const STORE: u64 = 44;
    pub const DECLARE: u64 = 62;
    /// Arithmetic, comparisons, selections, phis, loads, atomics, and the access to elements.
    pub const WITH_VALUE: [u64; 19] =
        [2, CAST, 6, 7, 8, 16, ALLOCA, LOAD, 23, 26, 27, 28, 29, 41, ELEMENT_ADDRESS, 46, 56, 58, 59];
    /// The count of blocks, terminators, stores, fences, bundles, and debug info. Device code throws no exceptions.
    pub const WITHOUT_VALUE: [u64; 19] =
        [1, RETURN, 11, 12, 15, 31, 33, 35, 36, STORE, 45, 55, 60, 61, DECLARE, 63, 64, 65, 66];
}
