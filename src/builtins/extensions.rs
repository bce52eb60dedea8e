//! The optional parts of OpenCL C: pipes, device-side enqueue, clocks and Intel's extensions.
//!
//! A function of an extension that has no instruction is not here. It is imported, and the driver defines it.

use rspirv::spirv::{MemorySemantics, Op, Scope};

use super::{Builtin, ByClass, Signature, find};

const fn direct(op: Op) -> Builtin {
    Builtin::Direct(ByClass::same(op))
}

const fn block(op: Op, kernel: usize) -> Builtin {
    Builtin::Block { op, kernel }
}

/// What clang makes of the functions that no prototype can describe, after two underscores.
const UNMANGLED: [(&str, Builtin); 20] = [
    ("read_pipe_2", direct(Op::ReadPipe)),
    ("write_pipe_2", direct(Op::WritePipe)),
    ("read_pipe_4", direct(Op::ReservedReadPipe)),
    ("write_pipe_4", direct(Op::ReservedWritePipe)),
    ("reserve_read_pipe", direct(Op::ReserveReadPipePackets)),
    ("reserve_write_pipe", direct(Op::ReserveWritePipePackets)),
    ("commit_read_pipe", direct(Op::CommitReadPipe)),
    ("commit_write_pipe", direct(Op::CommitWritePipe)),
    ("get_pipe_num_packets_ro", direct(Op::GetNumPipePackets)),
    ("get_pipe_num_packets_wo", direct(Op::GetNumPipePackets)),
    ("get_pipe_max_packets_ro", direct(Op::GetMaxPipePackets)),
    ("get_pipe_max_packets_wo", direct(Op::GetMaxPipePackets)),
    ("enqueue_kernel_basic", block(Op::EnqueueKernel, 3)),
    ("enqueue_kernel_varargs", block(Op::EnqueueKernel, 3)),
    ("enqueue_kernel_basic_events", block(Op::EnqueueKernel, 6)),
    ("enqueue_kernel_events_varargs", block(Op::EnqueueKernel, 6)),
    ("get_kernel_work_group_size_impl", block(Op::GetKernelWorkGroupSize, 0)),
    ("get_kernel_preferred_work_group_size_multiple_impl", block(Op::GetKernelPreferredWorkGroupSizeMultiple, 0)),
    ("get_kernel_sub_group_count_for_ndrange_impl", block(Op::GetKernelNDrangeSubGroupCount, 1)),
    ("get_kernel_max_sub_group_size_for_ndrange_impl", block(Op::GetKernelNDrangeMaxSubGroupSize, 1)),
];

const GROUP_PIPES: [(&str, Op); 4] = [
    ("reserve_read_pipe", Op::GroupReserveReadPipePackets),
    ("reserve_write_pipe", Op::GroupReserveWritePipePackets),
    ("commit_read_pipe", Op::GroupCommitReadPipe),
    ("commit_write_pipe", Op::GroupCommitWritePipe),
];

const MANGLED: [(&str, Builtin); 18] = [
    ("is_valid_reserve_id", direct(Op::IsValidReserveId)),
    ("enqueue_marker", direct(Op::EnqueueMarker)),
    ("get_default_queue", direct(Op::GetDefaultQueue)),
    ("retain_event", direct(Op::RetainEvent)),
    ("release_event", direct(Op::ReleaseEvent)),
    ("create_user_event", direct(Op::CreateUserEvent)),
    ("is_valid_event", direct(Op::IsValidEvent)),
    ("set_user_event_status", direct(Op::SetUserEventStatus)),
    ("capture_event_profiling_info", direct(Op::CaptureEventProfilingInfo)),
    ("ndrange_1D", Builtin::Range(1)),
    ("ndrange_2D", Builtin::Range(2)),
    ("ndrange_3D", Builtin::Range(3)),
    ("intel_sub_group_shuffle", direct(Op::SubgroupShuffleINTEL)),
    ("intel_sub_group_shuffle_down", direct(Op::SubgroupShuffleDownINTEL)),
    ("intel_sub_group_shuffle_up", direct(Op::SubgroupShuffleUpINTEL)),
    ("intel_sub_group_shuffle_xor", direct(Op::SubgroupShuffleXorINTEL)),
    ("intel_work_group_barrier_arrive", Builtin::SplitBarrier(Op::ControlBarrierArriveINTEL, MemorySemantics::RELEASE)),
    ("intel_work_group_barrier_wait", Builtin::SplitBarrier(Op::ControlBarrierWaitINTEL, MemorySemantics::ACQUIRE)),
];

const SCOPES: [(&str, Scope); 3] =
    [("device", Scope::Device), ("work_group", Scope::Workgroup), ("sub_group", Scope::Subgroup)];

pub fn unmangled(name: &str) -> Option<Builtin> {
    let name = name.strip_prefix("__")?;
    if name.ends_with("_pipe_2_bl") {
        return Some(Builtin::Refused("FPGA extensions"));
    }
    let in_group = |&(prefix, scope): &(&str, Scope)| {
        Some(Builtin::Scoped(find(&GROUP_PIPES, name.strip_prefix(prefix)?.strip_prefix('_')?)?, scope))
    };
    find(&UNMANGLED, name).or_else(|| SCOPES.iter().find_map(in_group))
}

pub fn mangled(signature: &Signature) -> Option<Builtin> {
    let name = signature.name.as_str();
    if let Some(scope) = name.strip_prefix("clock_read_") {
        return Some(Builtin::Scoped(Op::ReadClockKHR, find(&SCOPES, scope.trim_start_matches("hilo_"))?));
    }
    if name.starts_with("intel_sub_group_avc_") {
        return Some(Builtin::Refused("video motion estimation"));
    }
    // These come for each length, and the blocks for each element too.
    let stem: String = name.chars().filter(|character| !character.is_ascii_digit()).collect();
    let stem = ["_uc", "_us", "_ui", "_ul"].iter().find_map(|element| stem.strip_suffix(element)).unwrap_or(&stem);
    let is_image = signature.parameter(0).handle.is_some();
    Some(match stem.strip_prefix("intel_").unwrap_or_default() {
        "sub_group_block_read" if is_image => direct(Op::SubgroupImageBlockReadINTEL),
        "sub_group_block_write" if is_image => direct(Op::SubgroupImageBlockWriteINTEL),
        "sub_group_block_read" => direct(Op::SubgroupBlockReadINTEL),
        "sub_group_block_write" => direct(Op::SubgroupBlockWriteINTEL),
        "sub_group_media_block_read" => Builtin::MediaBlock(Op::SubgroupImageMediaBlockReadINTEL),
        "sub_group_media_block_write" => Builtin::MediaBlock(Op::SubgroupImageMediaBlockWriteINTEL),
        "convert_bfloat_as_ushort" => direct(Op::ConvertFToBF16INTEL),
        "convert_as_bfloat_float" => direct(Op::ConvertBF16ToFINTEL),
        _ => return find(&MANGLED, name),
    })
}
