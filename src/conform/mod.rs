//! Judges the debug info of any SPIR-V module, and any translator.
