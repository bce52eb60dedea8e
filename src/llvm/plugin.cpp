// Registers the passes. `plugin_entry.rs` runs them.

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace llvm;

extern "C" bool disan_run_pass(Module *module, const char *parameters, size_t length);
extern "C" bool disan_prepare(Module *module);

namespace {

struct DisanPrepare : PassInfoMixin<DisanPrepare> {
  PreservedAnalyses run(Module &module, ModuleAnalysisManager &) {
    return disan_prepare(&module) ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }

  static bool isRequired() { return true; }
};

struct Disan : PassInfoMixin<Disan> {
  std::string parameters;

  explicit Disan(StringRef parameters) : parameters(parameters) {}

  PreservedAnalyses run(Module &module, ModuleAnalysisManager &) {
    if (!disan_run_pass(&module, parameters.data(), parameters.size())) module.getContext().emitError("disan failed");
    return PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }
};

} // namespace

extern "C" const uint32_t DISAN_PLUGIN_API_VERSION = LLVM_PLUGIN_API_VERSION;

extern "C" void disan_register_pass(PassBuilder &builder) {
  builder.registerPipelineParsingCallback([](StringRef name, ModulePassManager &passes, auto) {
    bool is_ours = name.consume_front("disan") && (name.empty() || (name.consume_front("<") && name.consume_back(">")));
    if (is_ours) passes.addPass(Disan(name));
    return is_ours;
  });
  builder.registerPipelineParsingCallback([](StringRef name, ModulePassManager &passes, auto) {
    if (name == "disan-prepare") passes.addPass(DisanPrepare());
    return name == "disan-prepare";
  });
  builder.registerPipelineStartEPCallback([](ModulePassManager &passes, auto...) { passes.addPass(DisanPrepare()); });
  builder.registerOptimizerLastEPCallback([](ModulePassManager &passes, auto...) { passes.addPass(Disan("")); });
}
