//! The built-in functions of OpenCL C.

use rspirv::spirv::{BuiltIn, GroupOperation, MemorySemantics, Op, OpenclStd100Op as Std, Scope};

use super::{
    Atomic, Builtin, ByClass, Class, Group, ImageQuery, Postfix, Query, Signature, class_named, find, library_op,
    rounding_mode,
};

const fn by_class(signed: Op, unsigned: Op, float: Op) -> ByClass {
    ByClass { signed, unsigned, float }
}

const fn same(op: Op) -> ByClass {
    ByClass::same(op)
}

const fn index(variable: BuiltIn) -> Builtin {
    Builtin::WorkItem { variable: Query::Core(variable), beyond: 0 }
}

const fn size(variable: BuiltIn) -> Builtin {
    Builtin::WorkItem { variable: Query::Core(variable), beyond: 1 }
}

/// The first values of `cl_channel_type` and `cl_channel_order`, which SPIR-V counts from 0.
const CL_SNORM_INT8: u64 = 0x10D0;
const CL_R: u64 = 0x10B0;

/// Functions that clang declares without mangling.
const UNMANGLED: [(&str, Builtin); 5] = [
    ("printf", Builtin::Library { op: Std::printf, literal: None }),
    ("__translate_sampler_initializer", Builtin::Sampler),
    ("__to_global", Builtin::ToAddressSpace),
    ("__to_local", Builtin::ToAddressSpace),
    ("__to_private", Builtin::ToAddressSpace),
];

const NAMED: &[(&str, Builtin)] = &[
    ("get_work_dim", index(BuiltIn::WorkDim)),
    ("get_global_size", size(BuiltIn::GlobalSize)),
    ("get_global_id", index(BuiltIn::GlobalInvocationId)),
    ("get_local_size", size(BuiltIn::WorkgroupSize)),
    ("get_enqueued_local_size", size(BuiltIn::EnqueuedWorkgroupSize)),
    ("get_local_id", index(BuiltIn::LocalInvocationId)),
    ("get_num_groups", size(BuiltIn::NumWorkgroups)),
    ("get_group_id", index(BuiltIn::WorkgroupId)),
    ("get_global_offset", index(BuiltIn::GlobalOffset)),
    ("get_global_linear_id", index(BuiltIn::GlobalLinearId)),
    ("get_local_linear_id", index(BuiltIn::LocalInvocationIndex)),
    ("get_sub_group_size", index(BuiltIn::SubgroupSize)),
    ("get_max_sub_group_size", index(BuiltIn::SubgroupMaxSize)),
    ("get_num_sub_groups", index(BuiltIn::NumSubgroups)),
    ("get_enqueued_num_sub_groups", index(BuiltIn::NumEnqueuedSubgroups)),
    ("get_sub_group_id", index(BuiltIn::SubgroupId)),
    ("get_sub_group_local_id", index(BuiltIn::SubgroupLocalInvocationId)),
    ("get_sub_group_eq_mask", index(BuiltIn::SubgroupEqMask)),
    ("get_sub_group_ge_mask", index(BuiltIn::SubgroupGeMask)),
    ("get_sub_group_gt_mask", index(BuiltIn::SubgroupGtMask)),
    ("get_sub_group_le_mask", index(BuiltIn::SubgroupLeMask)),
    ("get_sub_group_lt_mask", index(BuiltIn::SubgroupLtMask)),
    ("isequal", Builtin::Relational(Op::FOrdEqual)),
    ("isnotequal", Builtin::Relational(Op::FUnordNotEqual)),
    ("isgreater", Builtin::Relational(Op::FOrdGreaterThan)),
    ("isgreaterequal", Builtin::Relational(Op::FOrdGreaterThanEqual)),
    ("isless", Builtin::Relational(Op::FOrdLessThan)),
    ("islessequal", Builtin::Relational(Op::FOrdLessThanEqual)),
    ("islessgreater", Builtin::Relational(Op::FOrdNotEqual)),
    ("isfinite", Builtin::Relational(Op::IsFinite)),
    ("isinf", Builtin::Relational(Op::IsInf)),
    ("isnan", Builtin::Relational(Op::IsNan)),
    ("isnormal", Builtin::Relational(Op::IsNormal)),
    ("isordered", Builtin::Relational(Op::Ordered)),
    ("isunordered", Builtin::Relational(Op::Unordered)),
    ("signbit", Builtin::Relational(Op::SignBitSet)),
    ("any", Builtin::SignTest(Op::Any)),
    ("all", Builtin::SignTest(Op::All)),
    ("bitfield_insert", Builtin::Direct(same(Op::BitFieldInsert))),
    ("bitfield_extract_signed", Builtin::Direct(same(Op::BitFieldSExtract))),
    ("bitfield_extract_unsigned", Builtin::Direct(same(Op::BitFieldUExtract))),
    ("bit_reverse", Builtin::Direct(same(Op::BitReverse))),
    ("barrier", Builtin::Barrier(Scope::Workgroup)),
    ("work_group_barrier", Builtin::Barrier(Scope::Workgroup)),
    ("sub_group_barrier", Builtin::Barrier(Scope::Subgroup)),
    ("mem_fence", Builtin::Fence(Some(MemorySemantics::ACQUIRE_RELEASE))),
    ("read_mem_fence", Builtin::Fence(Some(MemorySemantics::ACQUIRE))),
    ("write_mem_fence", Builtin::Fence(Some(MemorySemantics::RELEASE))),
    ("atomic_work_item_fence", Builtin::Fence(None)),
    ("get_fence", Builtin::GetFence),
    ("async_work_group_copy", Builtin::AsyncCopy),
    ("async_work_group_strided_copy", Builtin::AsyncCopy),
    ("wait_group_events", Builtin::WaitForEvents),
    ("read_imagef", Builtin::ReadImage(Class::Float)),
    ("read_imageh", Builtin::ReadImage(Class::Float)),
    ("read_imagei", Builtin::ReadImage(Class::Signed)),
    ("read_imageui", Builtin::ReadImage(Class::Unsigned)),
    ("write_imagef", Builtin::WriteImage(Class::Float)),
    ("write_imageh", Builtin::WriteImage(Class::Float)),
    ("write_imagei", Builtin::WriteImage(Class::Signed)),
    ("write_imageui", Builtin::WriteImage(Class::Unsigned)),
    ("get_image_width", Builtin::ImageQuery(ImageQuery::Extent(0))),
    ("get_image_height", Builtin::ImageQuery(ImageQuery::Extent(1))),
    ("get_image_depth", Builtin::ImageQuery(ImageQuery::Extent(2))),
    ("get_image_array_size", Builtin::ImageQuery(ImageQuery::Layers)),
    ("get_image_dim", Builtin::ImageQuery(ImageQuery::Dimensions)),
    ("get_image_channel_data_type", Builtin::ImageQuery(ImageQuery::Property(Op::ImageQueryFormat, CL_SNORM_INT8))),
    ("get_image_channel_order", Builtin::ImageQuery(ImageQuery::Property(Op::ImageQueryOrder, CL_R))),
    ("get_image_num_samples", Builtin::ImageQuery(ImageQuery::Property(Op::ImageQuerySamples, 0))),
    ("get_image_num_mip_levels", Builtin::ImageQuery(ImageQuery::Property(Op::ImageQueryLevels, 0))),
];

pub fn lookup(signature: &Signature) -> Option<Builtin> {
    let name = signature.name.as_str();
    if !signature.is_mangled() {
        // Every other built-in is overloaded, so a plain name is the user's own.
        return find(&UNMANGLED, name).or_else(|| super::extensions::unmangled(name));
    }
    find(NAMED, name)
        .or_else(|| convert(name))
        .or_else(|| vector_access(name))
        .or_else(|| atomic(name))
        .or_else(|| group(name))
        .or_else(|| dot(signature))
        .or_else(|| library(name, signature))
        .or_else(|| super::extensions::mangled(signature))
}

/// Math, integer, common and geometric functions, and the few others that OpenCL.std has under their own names.
fn library(name: &str, signature: &Signature) -> Option<Builtin> {
    let class = signature.parameter(0).class;
    let prefixed = |prefix: &str| library_op(&format!("{prefix}{name}")).or_else(|| library_op(name));
    let op = match (class, name) {
        (Class::Float, "max") => Std::fmax_common,
        (Class::Float, "min") => Std::fmin_common,
        (Class::Float, "clamp") => Std::fclamp,
        (Class::Float, _) | (_, "printf") => library_op(name)?,
        (Class::Signed, _) => prefixed("s_")?,
        (Class::Unsigned, _) => prefixed("u_")?,
        (Class::Other, _) => return None,
    };
    Some(Builtin::Library { op, literal: None })
}

/// `convert_<type>[_sat][_<rounding>]`
fn convert(name: &str) -> Option<Builtin> {
    let mut parts = name.strip_prefix("convert_")?.split('_');
    let to = class_named(parts.next()?)?;
    let is_known = parts.clone().all(|part| part == "sat" || rounding_mode(part).is_some());
    is_known.then(|| Builtin::Convert { to, postfix: Postfix::parse(parts) })
}

/// `vload<n>` and `vstore<n>`, and their forms `[a]_half[<n>][_<rounding>]`.
fn vector_access(name: &str) -> Option<Builtin> {
    let rounded = name.rsplit_once('_').and_then(|(name, suffix)| Some((name, rounding_mode(suffix)?)));
    let (name, rounding) = rounded.map_or((name, None), |(name, mode)| (name, Some(mode as u32)));
    let stem = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let lanes: Option<u32> = name[stem.len()..].parse().ok();
    let op = match (stem, lanes, rounding) {
        ("vload", Some(_), None) => Std::vloadn,
        ("vload_half" | "vloada_half", None, None) => Std::vload_half,
        ("vload_half", Some(_), None) => Std::vload_halfn,
        ("vloada_half", Some(_), None) => Std::vloada_halfn,
        ("vstore", Some(_), None) => Std::vstoren,
        ("vstore_half" | "vstorea_half", None, None) => Std::vstore_half,
        ("vstore_half" | "vstorea_half", None, Some(_)) => Std::vstore_half_r,
        ("vstore_half", Some(_), None) => Std::vstore_halfn,
        ("vstore_half", Some(_), Some(_)) => Std::vstore_halfn_r,
        ("vstorea_half", Some(_), None) => Std::vstorea_halfn,
        ("vstorea_half", Some(_), Some(_)) => Std::vstorea_halfn_r,
        _ => return None,
    };
    Some(Builtin::Library { op, literal: if stem.starts_with("vload") { lanes } else { rounding } })
}

/// `dot`, `dot_acc_sat`, and `dot[_acc_sat]_4x8packed_<signs>_<type>`.
fn dot(signature: &Signature) -> Option<Builtin> {
    let rest = signature.name.strip_prefix("dot")?;
    let (accumulates, rest) = rest.strip_prefix("_acc_sat").map_or((false, rest), |rest| (true, rest));
    let classes = match rest.strip_prefix("_4x8packed_") {
        Some("uu_uint") => [Class::Unsigned, Class::Unsigned],
        Some("ss_int") => [Class::Signed, Class::Signed],
        Some("us_int") => [Class::Unsigned, Class::Signed],
        Some("su_int") => [Class::Signed, Class::Unsigned],
        _ if rest.is_empty() => [0, 1].map(|index| signature.parameter(index).class),
        _ => return None,
    };
    match classes[0] {
        Class::Float => Some(Builtin::Dot),
        Class::Signed | Class::Unsigned => Some(Builtin::IntegerDot { classes, accumulates }),
        Class::Other => None,
    }
}

/// The operations that both families of atomics have.
const FETCHING: [(&str, Atomic); 7] = [
    ("add", Atomic::Plain(by_class(Op::AtomicIAdd, Op::AtomicIAdd, Op::AtomicFAddEXT))),
    ("sub", Atomic::Subtract),
    ("min", Atomic::Plain(by_class(Op::AtomicSMin, Op::AtomicUMin, Op::AtomicFMinEXT))),
    ("max", Atomic::Plain(by_class(Op::AtomicSMax, Op::AtomicUMax, Op::AtomicFMaxEXT))),
    ("and", Atomic::Plain(same(Op::AtomicAnd))),
    ("or", Atomic::Plain(same(Op::AtomicOr))),
    ("xor", Atomic::Plain(same(Op::AtomicXor))),
];

const LEGACY_ATOMICS: [(&str, Atomic); 4] = [
    ("xchg", Atomic::Plain(same(Op::AtomicExchange))),
    ("inc", Atomic::Plain(same(Op::AtomicIIncrement))),
    ("dec", Atomic::Plain(same(Op::AtomicIDecrement))),
    ("cmpxchg", Atomic::CompareAndSwap),
];

const C11_ATOMICS: [(&str, Atomic); 8] = [
    ("init", Atomic::Init),
    ("load", Atomic::Plain(same(Op::AtomicLoad))),
    ("store", Atomic::Plain(same(Op::AtomicStore))),
    ("exchange", Atomic::Plain(same(Op::AtomicExchange))),
    ("compare_exchange_strong", Atomic::CompareExchange),
    ("compare_exchange_weak", Atomic::CompareExchange),
    ("flag_test_and_set", Atomic::Plain(same(Op::AtomicFlagTestAndSet))),
    ("flag_clear", Atomic::Plain(same(Op::AtomicFlagClear))),
];

fn atomic(name: &str) -> Option<Builtin> {
    let name = name.strip_prefix("atomic_").or_else(|| name.strip_prefix("atom_"))?;
    if let Some(atomic) = find(&FETCHING, name).or_else(|| find(&LEGACY_ATOMICS, name)) {
        return Some(Builtin::Atomic { atomic, is_c11: false });
    }
    let name = name.strip_suffix("_explicit").unwrap_or(name);
    let atomic = find(&C11_ATOMICS, name).or_else(|| find(&FETCHING, name.strip_prefix("fetch_")?))?;
    Some(Builtin::Atomic { atomic, is_c11: true })
}

/// Each arithmetic operation, for a whole group and for its active work-items.
const GROUP_ARITHMETIC: [(&str, [ByClass; 2]); 10] = {
    use Op::*;
    [
        (
            "add",
            [
                by_class(GroupIAdd, GroupIAdd, GroupFAdd),
                by_class(GroupNonUniformIAdd, GroupNonUniformIAdd, GroupNonUniformFAdd),
            ],
        ),
        (
            "min",
            [
                by_class(GroupSMin, GroupUMin, GroupFMin),
                by_class(GroupNonUniformSMin, GroupNonUniformUMin, GroupNonUniformFMin),
            ],
        ),
        (
            "max",
            [
                by_class(GroupSMax, GroupUMax, GroupFMax),
                by_class(GroupNonUniformSMax, GroupNonUniformUMax, GroupNonUniformFMax),
            ],
        ),
        (
            "mul",
            [
                by_class(GroupIMulKHR, GroupIMulKHR, GroupFMulKHR),
                by_class(GroupNonUniformIMul, GroupNonUniformIMul, GroupNonUniformFMul),
            ],
        ),
        ("and", [same(GroupBitwiseAndKHR), same(GroupNonUniformBitwiseAnd)]),
        ("or", [same(GroupBitwiseOrKHR), same(GroupNonUniformBitwiseOr)]),
        ("xor", [same(GroupBitwiseXorKHR), same(GroupNonUniformBitwiseXor)]),
        ("logical_and", [same(GroupLogicalAndKHR), same(GroupNonUniformLogicalAnd)]),
        ("logical_or", [same(GroupLogicalOrKHR), same(GroupNonUniformLogicalOr)]),
        ("logical_xor", [same(GroupLogicalXorKHR), same(GroupNonUniformLogicalXor)]),
    ]
};

const GROUP_OPERATIONS: [(&str, GroupOperation); 4] = [
    ("reduce_", GroupOperation::Reduce),
    ("scan_inclusive_", GroupOperation::InclusiveScan),
    ("scan_exclusive_", GroupOperation::ExclusiveScan),
    ("clustered_reduce_", GroupOperation::ClusteredReduce),
];

/// The other group functions: the instruction, and whether it takes and gives a predicate.
const GROUP_FUNCTIONS: [(&str, (Op, bool, bool)); 20] = [
    ("all", (Op::GroupAll, true, true)),
    ("any", (Op::GroupAny, true, true)),
    ("broadcast", (Op::GroupBroadcast, false, false)),
    ("elect", (Op::GroupNonUniformElect, false, true)),
    ("non_uniform_all", (Op::GroupNonUniformAll, true, true)),
    ("non_uniform_any", (Op::GroupNonUniformAny, true, true)),
    ("non_uniform_all_equal", (Op::GroupNonUniformAllEqual, false, true)),
    ("non_uniform_broadcast", (Op::GroupNonUniformBroadcast, false, false)),
    ("broadcast_first", (Op::GroupNonUniformBroadcastFirst, false, false)),
    ("ballot", (Op::GroupNonUniformBallot, true, false)),
    ("inverse_ballot", (Op::GroupNonUniformInverseBallot, false, true)),
    ("ballot_bit_extract", (Op::GroupNonUniformBallotBitExtract, false, true)),
    ("ballot_find_lsb", (Op::GroupNonUniformBallotFindLSB, false, false)),
    ("ballot_find_msb", (Op::GroupNonUniformBallotFindMSB, false, false)),
    ("shuffle", (Op::GroupNonUniformShuffle, false, false)),
    ("shuffle_xor", (Op::GroupNonUniformShuffleXor, false, false)),
    ("shuffle_up", (Op::GroupNonUniformShuffleUp, false, false)),
    ("shuffle_down", (Op::GroupNonUniformShuffleDown, false, false)),
    ("rotate", (Op::GroupNonUniformRotateKHR, false, false)),
    ("clustered_rotate", (Op::GroupNonUniformRotateKHR, false, false)),
];

const BALLOT_COUNTS: [(&str, GroupOperation); 3] = [
    ("ballot_bit_count", GroupOperation::Reduce),
    ("ballot_inclusive_scan", GroupOperation::InclusiveScan),
    ("ballot_exclusive_scan", GroupOperation::ExclusiveScan),
];

fn group(name: &str) -> Option<Builtin> {
    let in_scope = |prefix, scope| Some((scope, name.strip_prefix(prefix)?));
    let (scope, name) = in_scope("work_group_", Scope::Workgroup).or(in_scope("sub_group_", Scope::Subgroup))?;
    let builtin = |op, operation, takes_predicate, gives_predicate| {
        Some(Builtin::Group(Group { op, scope, operation, takes_predicate, gives_predicate }))
    };
    if let Some((op, takes_predicate, gives_predicate)) = find(&GROUP_FUNCTIONS, name) {
        return builtin(same(op), None, takes_predicate, gives_predicate);
    }
    if let Some(operation) = find(&BALLOT_COUNTS, name) {
        return builtin(same(Op::GroupNonUniformBallotBitCount), Some(operation), false, false);
    }
    let (is_non_uniform, name) = name.strip_prefix("non_uniform_").map_or((false, name), |name| (true, name));
    let (name, operation) =
        GROUP_OPERATIONS.iter().find_map(|&(prefix, operation)| Some((name.strip_prefix(prefix)?, operation)))?;
    let [whole, active] = find(&GROUP_ARITHMETIC, name)?;
    let op = if is_non_uniform || operation == GroupOperation::ClusteredReduce { active } else { whole };
    let is_logical = name.starts_with("logical_");
    builtin(op, Some(operation), is_logical, is_logical)
}
