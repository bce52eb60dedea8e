use rspirv::spirv::{AddressingModel, Capability, Op, StorageClass};

use super::memory::Access;
use super::types::{Form, Kind};
use super::{Builder, Output, Sink};
use crate::spirv::writer::Writer;
use crate::{Options, Version};

/// The opcodes of the module that results, and the number of words that went into the sink.
fn built(options: &Options, mut sink: Sink, work: impl FnOnce(&mut Builder<'_, '_>)) -> (Vec<Op>, usize) {
    let mut output = Output::new(Writer::new(options, false), 64);
    work(&mut output.onto(&mut sink));
    let length = sink.code.len();
    output.writer.definitions.append(&mut sink.code);
    let words = output.writer.finish(AddressingModel::Physical64).unwrap().concat();
    let starts = std::iter::successors(Some(5), |&start| Some(start + (*words.get(start)? >> 16) as usize));
    (starts.map_while(|start| Op::from_u32(words.get(start)? & 0xFFFF)).collect(), length)
}

fn ops(work: impl FnOnce(&mut Builder<'_, '_>)) -> Vec<Op> {
    built(&Options::default(), Sink::default(), work).0
}

fn count(ops: &[Op], op: Op) -> usize {
    ops.iter().filter(|&&other| other == op).count()
}

#[test]
fn each_type_has_its_form() {
    ops(|build| {
        let forms = [(1, Form::Bool), (8, Form::Native), (24, Form::Narrow), (65, Form::Wide)];
        for (bits, form) in forms {
            let scalar = build.types.int(bits);
            let [four, five] = [4, 5].map(|lanes| build.types.get(Kind::Vector(scalar, lanes)));
            let of_four = if form == Form::Wide { Form::Lanes } else { form };
            assert_eq!([scalar, four, five].map(|ty| build.types.form(ty)), [form, of_four, Form::Lanes]);
        }
    });
}

#[test]
fn a_constant_wraps_to_its_width_and_is_declared_once() {
    let ops = ops(|build| {
        let ty = build.types.int(24);
        let [first, second] = [-1, 0xFF_FFFF].map(|value| build.int(ty, value));
        assert_eq!((first, build.known(first)), (second, Some(0xFF_FFFF)));
    });
    assert_eq!(count(&ops, Op::Constant), 1);
}

#[test]
fn the_sink_decides_whether_an_instruction_is_a_constant() {
    let add = |build: &mut Builder<'_, '_>| {
        let one = build.word(1);
        build.binary(Op::IAdd, one, one);
    };
    for (sink, last, words) in [(Sink::default(), Op::IAdd, 5), (Sink::initializer(), Op::SpecConstantOp, 0)] {
        let (ops, length) = built(&Options::default(), sink, add);
        assert_eq!((ops.last(), length), (Some(&last), words));
    }
}

#[test]
fn only_arithmetic_that_can_carry_clears_the_spare_bits() {
    for (op, masks) in [(Op::IAdd, 1), (Op::ShiftLeftLogical, 1), (Op::BitwiseOr, 0), (Op::UDiv, 0)] {
        let ops = ops(|build| {
            let ty = build.types.int(13);
            let value = build.int(ty, 3);
            build.binary(op, value, value);
        });
        assert_eq!(count(&ops, Op::BitwiseAnd), masks, "{op:?}");
    }
}

#[test]
fn a_store_covers_its_bytes_and_keeps_lanes_apart() {
    for (bits, lanes, stores) in [(32, 4, 1), (24, 1, 2), (24, 2, 4), (4, 4, 2), (128, 1, 2)] {
        let ops = ops(|build| {
            let scalar = build.types.int(bits);
            let ty = build.types.get(Kind::Vector(scalar, lanes));
            let pointer = build.types.pointer(StorageClass::CrossWorkgroup, scalar);
            let (pointer, value) = (build.null(pointer), build.null(ty));
            build.store(pointer, value, Access::aligned(8)).unwrap();
        });
        assert_eq!(count(&ops, Op::Store), stores, "<{lanes} x i{bits}>");
    }
}

#[test]
fn code_grows_no_faster_than_a_width() {
    let size = |op, bits| {
        let ops = ops(|build| {
            let (ty, byte) = (build.types.int(bits), build.types.int(8));
            let (value, bytes) = (build.int(ty, 3), build.types.get(Kind::Vector(byte, bits / 8)));
            let result = build.binary(op, value, value);
            build.reinterpret(result, bytes);
        });
        ops.len()
    };
    for op in [Op::IMul, Op::UDiv, Op::SRem] {
        let (small, large) = (size(op, 256), size(op, 1024));
        assert!(small < 1000 && large < 5 * small, "{op:?}: {small} and {large} instructions");
    }
}

#[test]
fn a_helper_is_defined_once() {
    let ops = ops(|build| {
        let ty = build.types.int(128);
        let value = build.int(ty, 3);
        for op in [Op::UDiv, Op::UDiv, Op::UMod] {
            build.binary(op, value, value);
        }
    });
    assert_eq!([Op::Function, Op::FunctionCall].map(|op| count(&ops, op)), [2, 3]);
}

#[test]
fn a_feature_comes_by_extension_or_version_as_the_options_allow() {
    let cases = [
        ("-all", None, Some((Version::V1_6, 0))),
        ("+all", None, Some((Version::V1_0, 1))),
        ("-all", Some(Version::V1_5), None),
    ];
    for (extensions, max_version, expected) in cases {
        let options = Options { extensions: extensions.parse().unwrap(), max_version, ..Options::default() };
        let mut version = None;
        let (ops, _) = built(&options, Sink::default(), |build| {
            version = build.writer.require(Capability::DotProduct).ok().map(|()| build.writer.version());
        });
        assert_eq!(version.map(|version| (version, count(&ops, Op::Extension))), expected);
    }
}
