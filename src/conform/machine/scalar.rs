//! One lane of a value: an integer, a boolean, a pointer or a float, by its bits.

use half::f16;

use super::Number;

#[derive(Clone, Copy)]
pub struct Scalar {
    /// Zero above the width.
    pub bits: u128,
    /// From 1 to 128.
    pub width: u32,
}

impl Scalar {
    pub fn new(bits: u128, width: u32) -> Self {
        Self { bits: bits & (u128::MAX >> (128 - width)), width }
    }

    pub fn from_bytes(bytes: &[u8], width: u32) -> Self {
        Self::new(bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)), width)
    }

    pub fn signed(self) -> i128 {
        (self.bits << (128 - self.width)).cast_signed() >> (128 - self.width)
    }

    /// Its low 64 bits.
    pub fn low(self) -> u64 {
        u64::try_from(self.bits & u128::from(u64::MAX)).unwrap_or(0)
    }

    /// Its value as an IEEE float. No other width than 16, 32 and 64 has one.
    pub fn float(self) -> Option<f64> {
        match self.width {
            16 => u16::try_from(self.bits).ok().map(|bits| f16::from_bits(bits).into()),
            32 => u32::try_from(self.bits).ok().map(|bits| f32::from_bits(bits).into()),
            64 => Some(f64::from_bits(self.low())),
            _ => None,
        }
    }
}

/// The bits of the nearest float of this width.
#[expect(clippy::cast_possible_truncation, reason = "rounding is the purpose")]
pub fn float_bits(value: f64, width: u32) -> u128 {
    match width {
        16 => f16::from_f64(value).to_bits().into(),
        32 => (value as f32).to_bits().into(),
        _ => value.to_bits().into(),
    }
}

/// Rounds toward zero, and saturates.
#[expect(clippy::cast_possible_truncation, reason = "rounding is the purpose")]
pub fn float_to_integer(value: f64) -> u128 {
    (value as i128).cast_unsigned()
}

/// Rounds once, which going through `f64` to `f32` would not.
pub fn integer_to_float(value: i128, width: u32) -> u128 {
    if width == 32 { (value as f32).to_bits().into() } else { float_bits(value as f64, width) }
}

impl Number {
    /// Its bits in a lane of this width.
    pub(super) fn bits(self, width: u32, is_float: bool) -> u128 {
        match self {
            Self::Integer(value) if is_float => integer_to_float(value, width),
            Self::Integer(value) => value.cast_unsigned(),
            Self::Float(value) => float_bits(value, width),
        }
    }
}
