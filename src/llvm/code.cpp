// What LLVM's C API cannot get of modules and their code. No decision is taken here.

#include "slice.h"
#include "llvm-c/Core.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/raw_ostream.h"
#include <csetjmp>

using namespace llvm;

namespace {

// Takes the start of what the verifier prints, and then leaves it. Nothing else stops it, and the names in a damaged
// module can be gigabytes long. It holds no lock, so all that is lost is its memory.
struct Excerpt : raw_ostream {
  std::jmp_buf full;
  char *text;
  size_t capacity, &length;

  Excerpt(char *text, size_t capacity, size_t &length)
      : raw_ostream(true), text(text), capacity(capacity), length(length) {}

  uint64_t current_pos() const override { return length; }

  void write_impl(const char *data, size_t size) override {
    size = std::min(size, capacity - length);
    std::copy_n(data, size, text + length);
    if ((length += size) == capacity) std::longjmp(full, 1);
  }
};

AttributeList attributes_of(Value *value) {
  if (auto *call = dyn_cast<CallBase>(value)) return call->getAttributes();
  if (auto *function = dyn_cast<Function>(value)) return function->getAttributes();
  auto *variable = dyn_cast<GlobalVariable>(value);
  return variable ? variable->getAttributesAsList(AttributeList::FunctionIndex) : AttributeList();
}

} // namespace

extern "C" {

// Modules

Module *disan_open(LLVMContext *context, const char *bytes, size_t length) {
  auto module = expectedToOptional(getLazyBitcodeModule({{bytes, length}, "input"}, *context));
  return module && !errorToBool((*module)->materializeMetadata()) ? module->release() : nullptr;
}

bool disan_read_function(Function *function) { return !errorToBool(function->materialize()); }
bool disan_read_rest(Module *module) { return !errorToBool(module->materializeAll()); }

// The context keeps the types. Their names are freed for the next module.
void disan_abandon(Module *module) {
  for (StructType *type : module->getIdentifiedStructTypes()) type->setName("");
  delete module;
}

void disan_remove_attachments(Function *function, unsigned kind) {
  for (Instruction &instruction : instructions(function))
    if (instruction.hasMetadataOtherThanDebugLoc()) instruction.setMetadata(kind, nullptr);
}

bool disan_verify_function(Function *function) { return verifyFunction(*function); }
bool disan_verify(Module *module, bool *broken_debug_info) { return verifyModule(*module, nullptr, broken_debug_info); }

size_t disan_complaints(Module *module, char *text, size_t capacity) {
  static thread_local size_t length;
  Excerpt stream(text, capacity, length = 0);
  bool broken_debug_info;
  if (!setjmp(stream.full)) verifyModule(*module, &stream, &broken_debug_info);
  return length;
}

Slice disan_kind_name(Module *module, unsigned kind) {
  SmallVector<StringRef, 96> names;
  module->getMDKindNames(names);
  return slice(names[kind]);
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

void *disan_attribute_list(Value *value) { return attributes_of(value).getRawPointer(); }

void disan_each_attribute(Value *value, void *names, void (*add)(void *, Slice)) {
  for (AttributeSet set : attributes_of(value))
    for (Attribute one : set)
      add(names, slice(one.isStringAttribute() ? one.getKindAsString() : Attribute::getNameFromAttrKind(one.getKindAsEnum())));
}

void disan_each_attachment(Value *value, void *list, void (*add)(void *, unsigned, Metadata *)) {
  SmallVector<std::pair<unsigned, MDNode *>, 16> all;
  if (auto *instruction = dyn_cast<Instruction>(value)) instruction->getAllMetadataOtherThanDebugLoc(all);
  else if (auto *global = dyn_cast<GlobalObject>(value)) global->getAllMetadata(all);
  for (auto [kind, node] : all) add(list, kind, node);
}

Slice disan_bundle_tag(CallBase *call, unsigned index) { return slice(call->getOperandBundleAt(index).getTagName()); }
Metadata *disan_as_metadata(Value *value) {
  auto *wrapper = dyn_cast<MetadataAsValue>(value);
  return wrapper ? wrapper->getMetadata() : nullptr;
}

bool disan_accesses_no_memory(Function *function) { return function->doesNotAccessMemory(); }
bool disan_only_reads_memory(Function *function) { return function->onlyReadsMemory(); }
bool disan_is_not_captured(Argument *argument) { return argument->hasNoCaptureAttr(); }
Value *disan_switch_case(SwitchInst *instruction, unsigned index) { return (instruction->case_begin() + index)->getCaseValue(); }

bool disan_has_attachments(Value *value) {
  auto *instruction = dyn_cast<Instruction>(value);
  return instruction && instruction->hasMetadataOtherThanDebugLoc();
}

Value *disan_operand(User *user, unsigned index) { return index < user->getNumOperands() ? user->getOperand(index) : nullptr; }

void disan_drop_operands(User *user) { user->dropAllReferences(); }

Instruction *disan_next(Value *value) {
  auto *instruction = dyn_cast<Instruction>(value);
  return instruction ? instruction->getNextNode() : nullptr;
}

LLVMOpcode disan_opcode(Value *value) {
  return isa<Instruction>(value) ? LLVMGetInstructionOpcode(wrap(value)) : LLVMGetConstOpcode(wrap(value));
}

Metadata *disan_location(Value *value) {
  auto *instruction = dyn_cast<Instruction>(value);
  return instruction ? instruction->getDebugLoc().getAsMDNode() : nullptr;
}

// Cycles

CycleInfo *disan_cycles_new(Function *function) {
  auto *cycles = new CycleInfo;
  cycles->compute(*function);
  return cycles;
}

void disan_cycles_free(CycleInfo *cycles) { delete cycles; }
bool disan_is_in_cycle(CycleInfo *cycles, BasicBlock *block) { return cycles->getCycle(block); }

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
