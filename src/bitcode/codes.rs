//! The numbers of the blocks and records that this room reads, from LLVM's `LLVMBitCodes.h`.

pub mod block {
    pub const INFO: u64 = 0;
    pub const MODULE: u64 = 8;
    pub const IDENTIFICATION: u64 = 13;
    pub const VALUE_SYMBOLS: u64 = 14;
    pub const METADATA: u64 = 15;
}

pub mod info {
    pub const SET_BLOCK: u64 = 1;
}

pub mod identification {
    pub const PRODUCER: u64 = 1;
}

pub mod module {
    pub const SYMBOLS_OFFSET: u64 = 13;
    pub const HASH: u64 = 17;
}

pub mod metadata {
    pub const BASIC_TYPE: u64 = 15;
    pub const UNIT: u64 = 20;
    pub const INDEX_OFFSET: u64 = 38;
    pub const INDEX: u64 = 39;
}
