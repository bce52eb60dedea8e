use pretty_assertions::assert_eq;

use super::BinaryOp::*;
use super::Operation::*;
use super::*;

const INT: Target = Target { bits: Some(32), lane_bits: None, pointer_bits: 64 };
const LONG: Target = Target { bits: Some(64), ..INT };

fn input(kind: InputKind, bits: u64) -> Input {
    Input { kind, bits, offset: 0 }
}

fn meaning(operations: &[Operation], inputs: &[Input], target: Target) -> Result<Meaning, Problem> {
    Meaning::of(&Expression::new(&[operations, &[StackValue]].concat(), None), inputs, Role::Value, target)
}

/// The value of an expression over one constant of `bits` bits.
fn value(operations: &[Operation], constant: i64, bits: u32, target: Target) -> Option<u64> {
    let inputs = [input(InputKind::Constant(constant.cast_unsigned() & mask(bits)), bits.into())];
    let meaning = meaning(operations, &inputs, target).unwrap();
    meaning.constant(meaning.root())
}

fn fitted(operations: &[Operation], bits: u64, target: Target, reach: Reach) -> Option<Vec<Operation>> {
    let meaning = meaning(operations, &[input(InputKind::Scalar, bits)], target).unwrap();
    fit(&meaning, reach, 64).map(|fitted| fitted.operations.to_vec())
}

fn convert(bits: u64, sign: Sign) -> Operation {
    Convert { bits, sign }
}

#[test]
fn the_address_space_tag_comes_off_wherever_it_stands() {
    let expression = Expression::parse(&[0x23, 8, 0x30, 0x16, 0x18, 0x06, 0x1000, 0, 32]);
    assert_eq!(expression.operations.as_slice(), [PlusUnsigned(8), Deref]);
    assert_eq!((expression.address_space, expression.fragment), (Some(0), Some(Fragment { offset: 0, bits: 32 })));
}

#[test]
fn an_unknown_operation_keeps_its_fragment() {
    let expression = Expression::parse(&[0x92, 1, 0x1000, 0x1000, 8, 8]);
    assert_eq!(
        (expression.operations.as_slice(), expression.fragment),
        (&[Foreign(0x92)][..], Some(Fragment { offset: 8, bits: 8 }))
    );
}

#[test]
fn arithmetic_wraps_at_the_width_of_its_input() {
    let widened = [Unsigned(3), Binary(Multiply), convert(8, Sign::Signed), convert(32, Sign::Signed)];
    assert_eq!(value(&widened, 100, 8, INT), Some(44));
    assert_eq!(value(&[Unsigned(1), Binary(ShiftRight)], -2, 32, INT), Some(0x7FFF_FFFF));
    assert_eq!(value(&[Unsigned(u64::MAX), Binary(Divide)], i64::MIN, 64, LONG), Some(1 << 63));
    assert_eq!(value(&[Unsigned(4), Binary(Remainder)], -7, 32, INT), Some(0xFFFF_FFFD));
}

#[test]
fn a_literal_gives_a_comparison_its_sign() {
    assert_eq!(value(&[Signed(5), Compare(Comparison::Less)], -1, 32, INT), Some(1));
    assert_eq!(value(&[Unsigned(5), Compare(Comparison::Less)], -1, 32, INT), Some(0));
}

#[test]
fn ambiguous_expressions_have_no_meaning() {
    let (word, long) = (input(InputKind::Scalar, 32), input(InputKind::Scalar, 64));
    let problem = |operations: &[Operation], inputs: &[Input], target| meaning(operations, inputs, target).unwrap_err();
    let sum = [Arg(0), Arg(1), Binary(Add)];
    assert_eq!(
        problem(&[Arg(0), Arg(1), Compare(Comparison::Less)], &[word, word], INT),
        Problem::ComparisonSign(Comparison::Less)
    );
    assert_eq!(problem(&sum, &[long, word], LONG), Problem::UnequalWidths);
    assert_eq!(problem(&sum, &[word, word], LONG), Problem::NarrowValue);
    assert_eq!(problem(&sum, &[input(InputKind::Compound, 32), word], INT), Problem::VectorArithmetic);
    assert_eq!(problem(&sum, &[word, word], Target { lane_bits: Some(8), ..INT }), Problem::VectorArithmetic);
    assert_eq!(problem(&[convert(1, Sign::Signed), convert(8, Sign::Signed)], &[word], INT), Problem::NarrowValue);
    assert_eq!(problem(&[Deref], &[long], INT), Problem::DerefOfValue);
    assert_eq!(problem(&[convert(64, Sign::Signed)], &[word], LONG), Problem::ExtensionSign);
}

#[test]
fn offsets_fit_every_set_while_they_fit_a_word() {
    let core = |operations: &[Operation], bits, target| fitted(operations, bits, target, Reach::Offsets);
    assert_eq!(core(&[Signed(-4), Binary(Add)], 32, INT), Some(vec![Unsigned(4), Binary(Subtract), StackValue]));
    assert_eq!(core(&[convert(32, Sign::Signed), convert(32, Sign::Unsigned)], 32, INT), Some(vec![]));
    assert_eq!(core(&[PlusUnsigned(0x1_0000_0001)], 64, LONG), None);
    assert_eq!(core(&[Unsigned(3), Binary(Multiply)], 32, INT), None);
}

#[test]
fn a_narrow_shift_is_masked_first() {
    let expected = vec![Unsigned(0xFFFF_FFFF), Binary(And), Unsigned(2), Binary(ShiftRight), StackValue];
    assert_eq!(fitted(&[Unsigned(2), Binary(ShiftRight)], 32, INT, Reach::Arithmetic), Some(expected));
}

#[test]
fn a_large_variable_can_lie_behind_any_pointer() {
    let inputs = [Input { offset: 8, ..input(InputKind::Pointer, 64) }];
    let meaning =
        Meaning::of(&Expression::default(), &inputs, Role::Address, Target { bits: Some(1024), ..INT }).unwrap();
    assert_eq!(fit(&meaning, Reach::Offsets, 64).unwrap().operations.as_slice(), [PlusUnsigned(8), Deref]);
}
