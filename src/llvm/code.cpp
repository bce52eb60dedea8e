// What LLVM's C API cannot get of modules and their code. No decision is taken here.

#include "slice.h"
#include "llvm-c/Core.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

extern "C" {

// Modules

bool disan_verify(Module *module, bool *broken_debug_info, char **message) {
  std::string text;
  raw_string_ostream stream(text);
  bool broken = verifyModule(*module, message ? &stream : nullptr, broken_debug_info);
  if (message) *message = LLVMCreateMessage(text.c_str());
  return broken;
}

char *disan_demangle(const char *name, size_t length) { return itaniumDemangle({name, length}); }

Metadata *disan_module_flag(Module *module, const char *name, size_t length) {
  return module->getModuleFlag({name, length});
}

Metadata *disan_named_metadata(Module *module, const char *name, size_t length, unsigned index) {
  NamedMDNode *list = module->getNamedMetadata(StringRef(name, length));
  return list && index < list->getNumOperands() ? list->getOperand(index) : nullptr;
}

// Values

uint64_t disan_constant_word(Value *value, unsigned index) {
  auto *integer = dyn_cast<ConstantInt>(value);
  APInt bits = integer ? integer->getValue() : cast<ConstantFP>(value)->getValueAPF().bitcastToAPInt();
  return index < bits.getNumWords() ? bits.getRawData()[index] : 0;
}

Value *disan_strip_offsets(Value *pointer, Module *module, int64_t *offset) {
  APInt sum(module->getDataLayout().getIndexTypeSizeInBits(pointer->getType()), 0);
  Value *base = pointer->stripAndAccumulateConstantOffsets(module->getDataLayout(), sum, true);
  *offset = sum.getSExtValue();
  return base;
}

Metadata *disan_attachment(Value *value, const char *name, size_t length, unsigned index) {
  SmallVector<MDNode *, 2> nodes;
  if (auto *global = dyn_cast<GlobalObject>(value)) global->getMetadata(StringRef(name, length), nodes);
  if (auto *instruction = dyn_cast<Instruction>(value)) nodes.push_back(instruction->getMetadata({name, length}));
  return index < nodes.size() ? nodes[index] : nullptr;
}

Slice disan_sync_scope(Instruction *instruction) {
  SmallVector<StringRef, 8> names;
  instruction->getContext().getSyncScopeNames(names);
  return slice(names[getAtomicSyncScopeID(instruction).value_or(SyncScope::System)]);
}

bool disan_string_attribute(GlobalObject *global, const char *name, size_t length, Slice *value) {
  auto *function = dyn_cast<Function>(global);
  StringRef key(name, length);
  Attribute found = function ? function->getFnAttribute(key) : cast<GlobalVariable>(global)->getAttribute(key);
  *value = slice(found.getValueAsString());
  return found.isValid();
}

bool disan_attribute_at(GlobalObject *global, unsigned index, char **name, Slice *value) {
  auto *function = dyn_cast<Function>(global);
  AttributeSet all = function ? function->getAttributes().getFnAttrs() : cast<GlobalVariable>(global)->getAttributes();
  if (index >= all.getNumAttributes()) return false;
  Attribute found = all.begin()[index];
  *name = LLVMCreateMessage((found.isStringAttribute() ? found.getKindAsString().str() : found.getAsString()).c_str());
  *value = found.isStringAttribute() ? slice(found.getValueAsString()) : Slice{};
  return true;
}

Metadata *disan_attachment_at(GlobalObject *global, unsigned index, Slice *name) {
  SmallVector<std::pair<unsigned, MDNode *>, 16> all;
  SmallVector<StringRef, 64> names;
  global->getAllMetadata(all);
  if (index >= all.size()) return nullptr;
  global->getContext().getMDKindNames(names);
  *name = slice(names[all[index].first]);
  return all[index].second;
}

bool disan_accesses_no_memory(Function *function) { return function->doesNotAccessMemory(); }
bool disan_only_reads_memory(Function *function) { return function->onlyReadsMemory(); }
bool disan_is_not_captured(Argument *argument) { return argument->hasNoCaptureAttr(); }
Value *disan_switch_case(SwitchInst *instruction, unsigned index) { return (instruction->case_begin() + index)->getCaseValue(); }
bool disan_has_attachments(Instruction *instruction) { return instruction->hasMetadataOtherThanDebugLoc(); }
Metadata *disan_location(Instruction *instruction) { return instruction->getDebugLoc().getAsMDNode(); }

// Dominators

DominatorTree *disan_dominators_new(Function *function) { return new DominatorTree(*function); }
void disan_dominators_free(DominatorTree *tree) { delete tree; }
bool disan_dominates(DominatorTree *tree, Value *value, Instruction *user) { return tree->dominates(value, user); }
bool disan_block_dominates(DominatorTree *tree, BasicBlock *a, BasicBlock *b) { return tree->dominates(a, b); }
bool disan_is_reachable(DominatorTree *tree, BasicBlock *block) { return tree->isReachableFromEntry(block); }

BasicBlock *disan_immediate_dominator(DominatorTree *tree, BasicBlock *block) {
  DomTreeNode *node = tree->getNode(block);
  return node && node->getIDom() ? node->getIDom()->getBlock() : nullptr;
}

} // extern "C"
