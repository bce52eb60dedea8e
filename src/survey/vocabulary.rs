//! Every name that code may carry, and what disan does about it. A name that is not here is refused.
//!
//! Intrinsics and built-in functions have their rows in `builtins`, beside what they stand for.

use rspirv::spirv::{Capability, Decoration};

use crate::grammar::{self, Feature};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Sort {
    /// Of a function, a parameter, a call or a variable.
    Attribute,
    /// On an instruction, a function or a variable.
    Metadata,
    ModuleMetadata,
    LoopProperty,
    Bundle,
    Linkage,
    Convention,
    /// One of the variables that speak to LLVM.
    Variable,
    /// The text of an annotation, or an item of it.
    Annotation,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Treatment {
    /// The output says the same.
    Honoured,
    /// The code means the same without it, and its author did not ask for it.
    Harmless,
    /// The code means the same without it. It is passed on if the consumer has this feature, and otherwise reported.
    Hint(Option<Feature>),
    /// A hint that its author asked for by name. It is passed on unless the options rule this feature out.
    Wish(Feature),
    /// A hint that llvm-spirv would pass on to an FPGA. It is dropped with a warning.
    ForFpga,
    /// It belongs to this feature, which the converter does not have.
    Refused(&'static str),
}

impl Sort {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Attribute => "attribute",
            Self::Metadata | Self::ModuleMetadata => "metadata",
            Self::LoopProperty => "loop hint",
            Self::Bundle => "operand bundle",
            Self::Linkage => "linkage",
            Self::Convention => "calling convention",
            Self::Variable => "variable",
            Self::Annotation => "annotation",
        }
    }
}

const fn hint(capability: Capability) -> Treatment {
    Treatment::Hint(Some(Feature::Capability(capability)))
}

const LOST: Treatment = Treatment::Hint(None);
const CACHE_CONTROL: Treatment = Treatment::Wish(Feature::Capability(Capability::CacheControlsINTEL));
const FPGA: Treatment = Treatment::Refused("FPGA extensions");

/// Names are apart by spaces, and one that ends in `*` stands for all that begin so. The first row that fits holds.
#[rustfmt::skip]
const TABLE: &[(Sort, Treatment, &str)] = {
    use Sort::*;
    use Treatment::*;
    &[
        (Attribute, Honoured, "byval sret signext zeroext noalias readonly readnone nocapture captures align memory"),
        (Attribute, Honoured, "alwaysinline noinline convergent strictfp"),
        (Attribute, Hint(Some(grammar::OPT_NONE)), "optnone"),
        (Attribute, Honoured, "fpbuiltin-max-error referenced-indirectly"),
        (Attribute, LOST, "null_pointer_is_valid"),
        (Attribute, Honoured, "VCFunction VCStackCall VCSIMTCall VCCallable VCArgumentIOKind VCFloatControl VCSLMSize"),
        (Attribute, Honoured, "VCGlobalVariable VCVolatile VCByteOffset VCSingleElementVector VCMediaBlockIO"),
        (Attribute, Honoured, "VCNamedBarrierCount"),
        // ESIMD's toolchain has made the attributes above of these.
        (Attribute, Harmless, "genx_* CM* __invoke_simd_target"),
        (Attribute, Refused("calls by another machine's rules"), "inalloca preallocated swifterror naked returns_twice"),
        (Attribute, Refused("coroutines"), "presplitcoroutine coro_*"),
        // What the optimizer has found out.
        (Attribute, Harmless, "noundef nonnull dereferenceable dereferenceable_or_null range nofpclass returned byref"),
        (Attribute, Harmless, "writeonly writable initializes dead_on_unwind dead_on_return immarg elementtype noext"),
        (Attribute, Harmless, "nounwind norecurse nosync nofree nocallback noreturn willreturn mustprogress alloc*"),
        (Attribute, Harmless, "speculatable nodivergencesource nocreateundeforpoison vscale_range denormal_fpenv"),
        // Instructions to an optimizer that has run, and to back ends that will not.
        (Attribute, Harmless, "inlinehint flatten cold hot minsize optsize optdebug optforfuzzing builtin nobuiltin"),
        (Attribute, Harmless, "noduplicate nomerge nooutline noimplicitfloat nonlazybind noredzone nocf_check inreg"),
        (Attribute, Harmless, "noprofile skipprofile uwtable alignstack jumptable nest swiftself swiftasync ssp*"),
        (Attribute, Harmless, "safestack shadowcallstack speculative_load_hardening sanitize_* nosanitize_*"),
        (Attribute, Harmless, "disable_sanitizer_instrumentation fn_ret_thunk_extern hybrid_patchable no-* no_*"),
        (Attribute, Harmless, "frame-* stack* probe-stack target-* target.* tune-cpu min-legal-vector-width amdgpu-*"),
        (Attribute, Harmless, "prefer-vector-width disable-tail-calls use-soft-float trap-func-name modular-format"),
        (Attribute, Harmless, "profile-sample-accurate use-sample-profile loader-replaceable vector-function-abi-*"),
        (Attribute, Harmless, "dontcall-* warn-stack-size patchable-* thunk julia.* enzyme* intel-* pre_loopopt"),
        // Permissions, and what a driver's build options say.
        (Attribute, Harmless, "approx-func-fp-math unsafe-fp-math less-precise-fpmad denormal-fp-math* imf-*"),
        (Attribute, Harmless, "denorms-are-zero correctly-rounded-divide-sqrt-fp-math uniform-work-group-size"),
        (Attribute, Harmless, "reciprocal-estimates loopopt-pipeline oclrt"),
        // The toolchains of SYCL and OpenMP have made metadata or image properties of these.
        (Attribute, Harmless, "sycl-* sycl_* indirectly-callable calls-indirectly virtual-call kernel"),
        (Attribute, Harmless, "openmp-* omp_* contains-openmp-target may-have-openmp-directive"),

        (Metadata, Honoured, "dbg DIAssignID llvm.loop nontemporal spirv.Decorations spirv.ParameterDecorations"),
        (Metadata, Honoured, "reqd_work_group_size work_group_size_hint vec_type_hint intel_reqd_sub_group_size"),
        (Metadata, Honoured, "kernel_arg_type kernel_arg_type_qual kernel_arg_base_type kernel_arg_name"),
        (Metadata, Honoured, "kernel_arg_access_qual kernel_arg_addr_space"),
        (Metadata, Wish(grammar::USER_SEMANTIC), "RegisterAllocMode"),
        (Metadata, CACHE_CONTROL, "spirv.DecorationCacheControlINTEL"),
        (Metadata, hint(Capability::RegisterLimitsINTEL), "MaximumRegisters"),
        (Metadata, hint(Capability::KernelAttributesINTEL), "max_work_group_size"),
        (Metadata, LOST, "max_linear_work_group_size intel_reqd_workgroup_walk_order intel_vec_len_hint"),
        (Metadata, LOST, "min_work_groups_per_cu max_work_groups_per_mp kernel_args_restrict"),
        (Metadata, Refused("named sub-group sizes"), "intel_reqd_named_sub_group_size"),
        (Metadata, ForFpga, "kernel_arg_buffer_location"),
        (Metadata, FPGA, "io_pipe_id no_global_work_offset max_global_work_dim num_simd_work_items stall_enable"),
        (Metadata, FPGA, "stall_free scheduler_target_fmax_mhz loop_fuse prefer_dsp propagate_dsp_preference"),
        (Metadata, FPGA, "initiation_interval max_concurrency pipeline_kernel ip_interface disable_loop_pipelining"),
        // What the optimizer has found out, or was told.
        (Metadata, Harmless, "tbaa* intel-tbaa alias.scope noalias* prof range nonnull dereferenceable* align noundef"),
        (Metadata, Harmless, "invariant.* unpredictable make.implicit irr_loop llvm.* callees callback callee_type"),
        (Metadata, Harmless, "nofree captures nofpclass mmra fpmath annotation nosanitize type vcall_visibility"),
        // For linkers, profilers and other back ends.
        (Metadata, Harmless, "section_prefix absolute_symbol associated exclude implicit.ref srcloc heapallocsite"),
        (Metadata, Harmless, "func_sanitize kcfi_type pcsections memprof callsite alloc_token coro.* amdgpu.*"),
        (Metadata, Harmless, "PGOFuncName inline_history clang.* intel.* intel_dtrans* intel_profx llfort.* julia*"),
        // The toolchain of SYCL has read these.
        (Metadata, Harmless, "sycl_* SYCL_SPEC_CONST_* parallel_for_work_item work_group_scope work_item_scope"),
        (Metadata, Harmless, "kernel_arg_* kernel_attributes work_group_num_dim ocl_* spir_kernel_omit_args"),
        (Metadata, Harmless, "genx_intrinsic_id"),

        (ModuleMetadata, Honoured, "llvm.dbg.cu spirv.ExecutionMode spirv.Source opencl.ocl.version"),
        (ModuleMetadata, Refused("ESIMD that its toolchain has not prepared for SPIR-V"), "genx.*"),
        (ModuleMetadata, Refused("kernels as SPIR 1.2 lists them"), "opencl.kernels"),
        // The output works these out from the code.
        (ModuleMetadata, Harmless, "spirv.EntryPoint spirv.MemoryModel spirv.Generator spirv.String spirv.Capability"),
        (ModuleMetadata, Harmless, "spirv.Extension spirv.SourceExtension opencl.*"),
        (ModuleMetadata, Harmless, "llvm.* sycl* intel_* intel.* ifx.* omp_offload.* julia.* nvvm* device.*"),

        (LoopProperty, Honoured, "llvm.loop.unroll.disable llvm.loop.unroll.enable llvm.loop.unroll.full"),
        (LoopProperty, Hint(Some(grammar::UNROLL_COUNT)), "llvm.loop.unroll.count"),
        (LoopProperty, Hint(Some(grammar::LOOP_DEPENDENCY)), "llvm.loop.ivdep.enable llvm.loop.ivdep.safelen"),
        (LoopProperty, Harmless, "llvm.loop.mustprogress llvm.loop.isvectorized llvm.loop.peeled.count"),
        (LoopProperty, Harmless, "llvm.loop.unroll.runtime.disable llvm.loop.unswitch.* llvm.loop.estimated_trip_count"),
        (LoopProperty, ForFpga, "llvm.loop.ii.count llvm.loop.max_concurrency.count llvm.loop.parallel_access_indices"),
        (LoopProperty, ForFpga, "llvm.loop.coalesce.* llvm.loop.max_interleaving.count llvm.loop.fusion.disable"),
        (LoopProperty, ForFpga, "llvm.loop.intel.pipelining.* llvm.loop.intel.speculated.* llvm.loop.intel.max_reinv*"),
        // By LLVM's rules, no property of a loop changes what it means.
        (LoopProperty, LOST, "*"),

        (Bundle, Harmless, "convergencectrl"),

        (Linkage, Honoured, "external internal private available_externally linkonce_odr weak_odr"),
        // These are exported or imported as any other. Where that differs, linking fails.
        (Linkage, LOST, "weak linkonce common extern_weak"),

        // C, fast, cold, spir_func, spir_kernel and regcall. SPIR-V has only one for functions.
        (Convention, Honoured, "0 8 9 75 76 92"),

        (Variable, Honoured, "llvm.global_ctors llvm.global_dtors llvm.global.annotations"),
        (Variable, Harmless, "llvm.used llvm.compiler.used llvm.embedded.* llvm.cmdline"),

        (Annotation, ForFpga, "{* __builtin_intel_fpga_reg"),
        (Annotation, Wish(grammar::USER_SEMANTIC), "*"),
    ]
};

/// `None` for a name that disan does not know.
pub fn treatment(sort: Sort, name: &str) -> Option<Treatment> {
    let name = name.as_bytes();
    let fits = |pattern: &[u8]| pattern.strip_suffix(b"*").map_or(pattern == name, |prefix| name.starts_with(prefix));
    let has = |names: &str| names.as_bytes().split(|&byte| byte == b' ').any(fits);
    TABLE.iter().find(|(own, _, names)| *own == sort && has(names)).map(|&(_, treatment, _)| treatment)
}

/// For a decoration that an annotation lists by its number. The others are for FPGAs, and stay in its text.
pub fn of_listed(decoration: Decoration) -> Option<Treatment> {
    match decoration {
        Decoration::Alignment => Some(Treatment::Honoured),
        Decoration::CacheControlLoadINTEL | Decoration::CacheControlStoreINTEL => Some(CACHE_CONTROL),
        _ => None,
    }
}
