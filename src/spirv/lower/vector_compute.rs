//! ESIMD, which SPIR-V calls vector compute: the attributes that its toolchain leaves, as decorations and modes.

use rspirv::spirv::{Capability, Decoration, ExecutionMode, FPDenormMode, FPOperationMode, FPRoundingMode};

use super::Lowering;
use crate::llvm::{Bearer, Function, Global, Place};
use crate::spirv::Result;
use crate::spirv::build::Val;
use crate::spirv::writer::Id;

/// Attributes of a function, its result or a parameter. A decoration that has an operand takes the attribute's value.
const ATTRIBUTES: [(&str, Decoration); 7] = [
    ("VCFunction", Decoration::VectorComputeFunctionINTEL),
    ("VCStackCall", Decoration::StackCallINTEL),
    ("VCCallable", Decoration::VectorComputeCallableFunctionINTEL),
    ("VCSIMTCall", Decoration::SIMTCallINTEL),
    ("VCArgumentIOKind", Decoration::FuncParamIOKindINTEL),
    ("VCMediaBlockIO", Decoration::MediaBlockIOINTEL),
    ("VCSingleElementVector", Decoration::SingleElementVectorINTEL),
];

const VARIABLE_ATTRIBUTES: [(&str, Decoration); 4] = [
    ("VCGlobalVariable", Decoration::VectorComputeVariableINTEL),
    ("VCByteOffset", Decoration::GlobalVariableOffsetINTEL),
    ("VCVolatile", Decoration::Volatile),
    ("VCSingleElementVector", Decoration::SingleElementVectorINTEL),
];

const MODES: [(&str, ExecutionMode); 2] = [
    ("VCSLMSize", ExecutionMode::SharedLocalMemorySizeINTEL),
    ("VCNamedBarrierCount", ExecutionMode::NamedBarrierCountINTEL),
];

/// By bits 4 and 5 of `VCFloatControl`.
const ROUNDING: [(FPRoundingMode, ExecutionMode); 4] = [
    (FPRoundingMode::RTE, ExecutionMode::RoundingModeRTE),
    (FPRoundingMode::RTP, ExecutionMode::RoundingModeRTPINTEL),
    (FPRoundingMode::RTN, ExecutionMode::RoundingModeRTNINTEL),
    (FPRoundingMode::RTZ, ExecutionMode::RoundingModeRTZ),
];
/// By bit 0.
const OPERATION: [(FPOperationMode, ExecutionMode); 2] = [
    (FPOperationMode::IEEE, ExecutionMode::FloatingPointModeIEEEINTEL),
    (FPOperationMode::ALT, ExecutionMode::FloatingPointModeALTINTEL),
];
/// By the bit that `WIDTHS` gives.
const DENORMALS: [(FPDenormMode, ExecutionMode); 2] = [
    (FPDenormMode::FlushToZero, ExecutionMode::DenormFlushToZero),
    (FPDenormMode::Preserve, ExecutionMode::DenormPreserve),
];
const WIDTHS: [(u32, u32); 3] = [(64, 6), (32, 7), (16, 10)];

/// What `VCFloatControl` says for each width: as a function's decoration with its value, and as a kernel's mode.
fn float_controls(function: Function<'_>) -> impl Iterator<Item = (u32, Decoration, u32, ExecutionMode)> {
    let bits = number(function, "VCFloatControl").map(|bits| bits as usize);
    bits.into_iter().flat_map(|bits| {
        WIDTHS.into_iter().flat_map(move |(width, bit)| {
            let (rounding, operation, denormals) =
                (ROUNDING[bits >> 4 & 3], OPERATION[bits & 1], DENORMALS[bits >> bit & 1]);
            [
                (width, Decoration::FunctionRoundingModeINTEL, rounding.0 as u32, rounding.1),
                (width, Decoration::FunctionFloatingPointModeINTEL, operation.0 as u32, operation.1),
                (width, Decoration::FunctionDenormModeINTEL, denormals.0 as u32, denormals.1),
            ]
        })
    })
}

fn number(function: Function<'_>, name: &str) -> Option<u32> {
    Bearer::Function(function).text(Place::Function, name)?.parse().ok()
}

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn begin_vector_compute(&mut self) -> Result<()> {
        if self.survey.is_vector_compute {
            self.build.writer.require(Capability::VectorComputeINTEL)?;
            self.build.writer.require(Capability::VectorAnyINTEL)?;
            self.build.types.has_any_vector = true;
        }
        Ok(())
    }

    fn decorate_with_text(&mut self, id: Id, decoration: Decoration, text: &str) -> Result<()> {
        let value = text.parse().ok();
        // For a pointer, the value counts the pointers that lead to the vector. The grammar does not know that operand.
        if decoration == Decoration::SingleElementVectorINTEL && value.is_some_and(|levels| levels > 0) {
            self.build.writer.decorate(id, decoration, value.as_slice());
            return Ok(());
        }
        self.decorate_by_number(id, decoration as u32, value.as_slice())
    }

    pub(super) fn describe_vector_compute(&mut self, function: Function<'m>, id: Id, parameters: &[Val]) -> Result<()> {
        if self.survey.is_vector_compute {
            let parameters = (0..).zip(parameters).map(|(index, parameter)| (Place::Parameter(index), parameter.id));
            let parameters = parameters.take(function.parameters().count());
            for (place, id) in [(Place::Function, id), (Place::Result, id)].into_iter().chain(parameters) {
                for (name, decoration) in ATTRIBUTES {
                    let text = Bearer::Function(function).text(place, name);
                    text.map(|text| self.decorate_with_text(id, decoration, text)).transpose()?;
                }
            }
        }
        let mut controls = float_controls(function).filter(|_| !function.is_kernel());
        controls.try_for_each(|(width, decoration, value, _)| {
            self.decorate_by_number(id, decoration as u32, &[width, value])
        })
    }

    pub(super) fn describe_register(&mut self, global: Global<'m>, id: Id) -> Result<()> {
        for (name, decoration) in VARIABLE_ATTRIBUTES {
            let text = global.attribute_text(name).map(String::from_utf8_lossy);
            text.map(|text| self.decorate_with_text(id, decoration, &text)).transpose()?;
        }
        Ok(())
    }

    pub(super) fn state_vector_compute_modes(&mut self, kernel: Function<'m>, id: Id) -> Result<()> {
        let stated = MODES.into_iter().filter_map(|(name, mode)| Some((mode, number(kernel, name)?)));
        let controls = float_controls(kernel).map(|(width, _, _, mode)| (mode, width));
        stated.chain(controls).try_for_each(|(mode, operand)| self.execution_mode(id, mode, &[operand]))
    }
}
