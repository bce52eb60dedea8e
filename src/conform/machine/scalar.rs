//! One lane of a value: an integer, a boolean, a pointer or a float, by its bits.

use super::Number;

#[derive(Clone, Copy)]
pub struct Scalar {
    /// Zero above the width.
    pub bits: u128,
    /// From 1 to 128.
    pub width: u32,
}

const HALF_BIAS: i32 = 15;
const HALF_INFINITY: u128 = 0x7C00;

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
            16 => u16::try_from(self.bits).ok().map(half_to_float),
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
        16 => float_to_half(value),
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

fn half_to_float(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 0x1F), f64::from(bits & 0x3FF) / 1024.0);
    let magnitude = match exponent {
        0 => fraction * 2_f64.powi(1 - HALF_BIAS),
        0x1F if fraction == 0.0 => f64::INFINITY,
        0x1F => f64::NAN,
        _ => (1.0 + fraction) * 2_f64.powi(exponent - HALF_BIAS),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}

fn float_to_half(value: f64) -> u128 {
    if value.is_nan() {
        return HALF_INFINITY | 0x200;
    }
    let magnitude = value.abs().min(65536.0);
    let exponent = (1 - HALF_BIAS..=16).rfind(|&exponent| magnitude >= 2_f64.powi(exponent)).unwrap_or(1 - HALF_BIAS);
    // The leading 1 of the significand carries into the exponent's field.
    let significand = float_to_integer((magnitude * 2_f64.powi(10 - exponent)).round_ties_even());
    let field = u128::from((exponent + HALF_BIAS - 1).unsigned_abs());
    u128::from(value.is_sign_negative()) << 15 | ((field << 10) + significand)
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

#[test]
fn every_half_survives_the_way_through_a_float() {
    for bits in (0..=u16::MAX).filter(|&bits| !half_to_float(bits).is_nan()) {
        assert_eq!(float_to_half(half_to_float(bits)), u128::from(bits));
    }
    assert_eq!(half_to_float(0x3E00), 1.5);
}
