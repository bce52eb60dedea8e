// What LLVM's C API cannot get or set of debug info. No decision is taken here.
// The enums and structs mirror those in `debug_ffi.rs`, `metadata.rs` and `record.rs`.

#include "slice.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {

enum class Kind : uint32_t {
  Other, String, Value, ArgList, Tuple, Location, Expression, GlobalVariableExpression, Subrange, Enumerator,
  BasicType, DerivedType, CompositeType, SubroutineType, StringType, SubrangeType, FixedPointType, File, Unit,
  Subprogram, Block, BlockFile, Namespace, Module, CommonBlock, TemplateTypeParameter, TemplateValueParameter,
  GlobalVariable, LocalVariable, Label, ImportedEntity, GenericSubrange, ObjCProperty, AssignId, Macro,
};

enum class Link : uint32_t {
  Scope, File, Name, LinkageName, Directory, Type, Elements, TemplateParameters, Unit, Declaration, RetainedNodes,
  InlinedAt, Extra, Variable, Expression, Entity, Count, LowerBound, UpperBound, Stride, DataLocation,
  Discriminator, Producer, Enums, RetainedTypes, Globals, Imports, Macros, Source,
};

enum class Number : uint32_t {
  Tag, Line, Column, ScopeLine, Argument, Flags, Size, Offset, Encoding, AddressSpace, Language, IsDefinition,
  IsLocal, IsOptimized, IsInline, HasDynamicLayout,
};

enum class RecordKind : uint32_t { Value, Declare, Assign, DeclareValue, Label };

struct RecordFields {
  RecordKind kind;
  Metadata *subject, *operand, *expression, *location, *address, *address_expression, *assign_id;
};

struct Spot {
  Metadata *scope, *call;
  uint32_t line, column;
};

} // namespace

extern "C" {

// Metadata

Kind disan_kind(Metadata *node) {
#define KIND(Class, Name) case Metadata::Class##Kind: return Kind::Name;
  switch (node->getMetadataID()) {
    KIND(MDString, String) KIND(ConstantAsMetadata, Value) KIND(LocalAsMetadata, Value) KIND(DIArgList, ArgList)
    KIND(MDTuple, Tuple) KIND(DILocation, Location) KIND(DIExpression, Expression)
    KIND(DIGlobalVariableExpression, GlobalVariableExpression) KIND(DISubrange, Subrange)
    KIND(DIEnumerator, Enumerator) KIND(DIBasicType, BasicType) KIND(DIDerivedType, DerivedType)
    KIND(DICompositeType, CompositeType) KIND(DISubroutineType, SubroutineType) KIND(DIStringType, StringType)
    KIND(DIFile, File) KIND(DICompileUnit, Unit) KIND(DISubprogram, Subprogram) KIND(DILexicalBlock, Block)
    KIND(DILexicalBlockFile, BlockFile) KIND(DINamespace, Namespace) KIND(DIModule, Module)
    KIND(DICommonBlock, CommonBlock) KIND(DITemplateTypeParameter, TemplateTypeParameter)
    KIND(DITemplateValueParameter, TemplateValueParameter) KIND(DIGlobalVariable, GlobalVariable)
    KIND(DILocalVariable, LocalVariable) KIND(DILabel, Label) KIND(DIImportedEntity, ImportedEntity)
    KIND(DIGenericSubrange, GenericSubrange) KIND(DIObjCProperty, ObjCProperty) KIND(DIAssignID, AssignId)
    KIND(DIMacro, Macro) KIND(DIMacroFile, Macro)
#if LLVM_VERSION_MAJOR >= 21
    KIND(DISubrangeType, SubrangeType) KIND(DIFixedPointType, FixedPointType)
#endif
  default: return Kind::Other;
  }
}

#define GET(Class, ...) if (auto *n = dyn_cast<Class>(node)) return n->__VA_ARGS__;

Metadata *disan_link(Metadata *node, Link link) {
  switch (link) {
  case Link::Scope:
    GET(DILocation, getRawScope()) GET(DIType, getRawScope()) GET(DISubprogram, getRawScope())
    GET(DILexicalBlockBase, getRawScope()) GET(DIVariable, getRawScope()) GET(DINamespace, getRawScope())
    GET(DIModule, getRawScope()) GET(DICommonBlock, getRawScope()) GET(DILabel, getRawScope())
    GET(DIImportedEntity, getRawScope()) break;
  case Link::File:
    GET(DICommonBlock, getRawFile()) GET(DIScope, getRawFile()) GET(DIVariable, getRawFile())
    GET(DILabel, getRawFile()) GET(DIImportedEntity, getRawFile()) break;
  case Link::Name:
    GET(DIType, getRawName()) GET(DISubprogram, getRawName()) GET(DIVariable, getRawName())
    GET(DITemplateParameter, getRawName()) GET(DIEnumerator, getRawName()) GET(DINamespace, getRawName())
    GET(DIModule, getRawName()) GET(DIFile, getRawFilename()) GET(DILabel, getRawName())
    GET(DIImportedEntity, getRawName()) GET(DIObjCProperty, getRawName()) break;
  case Link::LinkageName:
    GET(DISubprogram, getRawLinkageName()) GET(DICompositeType, getRawIdentifier())
    GET(DIGlobalVariable, getRawLinkageName()) break;
  case Link::Directory: GET(DIFile, getRawDirectory()) break;
  case Link::Type:
    GET(DIDerivedType, getRawBaseType()) GET(DIVariable, getRawType()) GET(DISubprogram, getRawType())
    GET(DICompositeType, getRawBaseType()) GET(DITemplateParameter, getRawType())
#if LLVM_VERSION_MAJOR >= 21
    GET(DISubrangeType, getRawBaseType())
#endif
    break;
  case Link::Elements: GET(DICompositeType, getRawElements()) GET(DISubroutineType, getRawTypeArray()) break;
  case Link::TemplateParameters:
    GET(DICompositeType, getRawTemplateParams()) GET(DISubprogram, getRawTemplateParams()) break;
  case Link::Unit: GET(DISubprogram, getRawUnit()) break;
  case Link::Declaration:
    GET(DISubprogram, getRawDeclaration()) GET(DIGlobalVariable, getRawStaticDataMemberDeclaration()) break;
  case Link::RetainedNodes: GET(DISubprogram, getRawRetainedNodes()) break;
  case Link::InlinedAt: GET(DILocation, getRawInlinedAt()) break;
  case Link::Extra:
    GET(DIDerivedType, getRawExtraData()) GET(DITemplateValueParameter, getValue())
#if LLVM_VERSION_MAJOR >= 21
    GET(DISubrangeType, getRawBias())
#endif
    break;
  case Link::Variable: GET(DIGlobalVariableExpression, getRawVariable()) break;
  case Link::Expression: GET(DIGlobalVariableExpression, getRawExpression()) break;
  case Link::Entity: GET(DIImportedEntity, getRawEntity()) break;
  case Link::Count: GET(DISubrange, getRawCountNode()) break;
  case Link::LowerBound: GET(DISubrange, getRawLowerBound()) break;
  case Link::UpperBound: GET(DISubrange, getRawUpperBound()) break;
  case Link::Stride:
    GET(DISubrange, getRawStride())
#if LLVM_VERSION_MAJOR >= 21
    GET(DICompositeType, getRawBitStride())
#endif
    break;
  case Link::DataLocation:
    GET(DICompositeType, getRawDataLocation()) GET(DIStringType, getRawStringLocationExp()) break;
  case Link::Discriminator: GET(DICompositeType, getRawDiscriminator()) break;
  case Link::Producer: GET(DICompileUnit, getRawProducer()) break;
  case Link::Enums: GET(DICompileUnit, getRawEnumTypes()) break;
  case Link::RetainedTypes: GET(DICompileUnit, getRawRetainedTypes()) break;
  case Link::Globals: GET(DICompileUnit, getRawGlobalVariables()) break;
  case Link::Imports: GET(DICompileUnit, getRawImportedEntities()) break;
  case Link::Source: GET(DIFile, getRawSource()) break;
  case Link::Macros: GET(DICompileUnit, getRawMacros()) break;
  }
  return nullptr;
}

uint64_t disan_number(Metadata *node, Number number) {
  switch (number) {
  case Number::Tag: GET(DINode, getTag()) break;
  case Number::Line:
    GET(DILocation, getLine()) GET(DIType, getLine()) GET(DISubprogram, getLine()) GET(DIVariable, getLine())
    GET(DILexicalBlock, getLine()) GET(DILabel, getLine()) GET(DIImportedEntity, getLine())
    GET(DIModule, getLineNo()) break;
  case Number::Column: GET(DILocation, getColumn()) GET(DILexicalBlock, getColumn()) break;
  case Number::ScopeLine: GET(DISubprogram, getScopeLine()) break;
  case Number::Argument: GET(DILocalVariable, getArg()) break;
  case Number::Flags: GET(DIType, getFlags()) GET(DISubprogram, getFlags()) GET(DILocalVariable, getFlags()) break;
  case Number::Size: GET(DIType, getSizeInBits()) break;
  case Number::Offset: GET(DIType, getOffsetInBits()) break;
  case Number::Encoding: GET(DIBasicType, getEncoding()) break;
  case Number::AddressSpace: GET(DIDerivedType, getDWARFAddressSpace().value_or(0)) break;
  case Number::Language:
#if LLVM_VERSION_MAJOR >= 22
    GET(DICompileUnit, getSourceLanguage().getName() | uint64_t(n->getSourceLanguage().hasVersionedName()) << 16)
#else
    GET(DICompileUnit, getSourceLanguage())
#endif
    break;
  case Number::IsDefinition: GET(DISubprogram, isDefinition()) GET(DIGlobalVariable, isDefinition()) break;
  case Number::IsLocal: GET(DISubprogram, isLocalToUnit()) GET(DIGlobalVariable, isLocalToUnit()) break;
  case Number::IsOptimized: GET(DISubprogram, isOptimized()) break;
  case Number::IsInline: GET(DINamespace, getExportSymbols()) break;
  case Number::HasDynamicLayout:
#if LLVM_VERSION_MAJOR >= 21
    if (auto *n = dyn_cast<DIType>(node))
      return isa_and_nonnull<MDNode>(n->getRawSizeInBits()) || isa_and_nonnull<MDNode>(n->getRawOffsetInBits());
#endif
    break;
  }
  return 0;
}

Spot disan_spot(Metadata *node) {
  auto *n = dyn_cast<DILocation>(node);
  return n ? Spot{n->getRawScope(), n->getRawInlinedAt(), n->getLine(), n->getColumn()} : Spot{};
}

Slice disan_string(Metadata *node) {
  auto *string = dyn_cast<MDString>(node);
  return string ? slice(string->getString()) : Slice{};
}

Slice disan_operands(Metadata *node) {
  static_assert(sizeof(MDOperand) == sizeof(Metadata *));
  if (auto *tuple = dyn_cast<MDNode>(node)) return {tuple->op_begin(), tuple->getNumOperands()};
  if (auto *list = dyn_cast<DIArgList>(node)) return {list->getArgs().data(), list->getArgs().size()};
  return {};
}

Slice disan_expression_elements(Metadata *node) {
  auto *expression = dyn_cast<DIExpression>(node);
  return expression ? Slice{expression->getElements().data(), expression->getNumElements()} : Slice{};
}

Value *disan_metadata_value(Metadata *node) {
  GET(ValueAsMetadata, getValue())
  return nullptr;
}

bool disan_enumerator_value(Metadata *node, uint64_t *value, bool *is_unsigned) {
  auto *enumerator = cast<DIEnumerator>(node);
  const APInt &bits = enumerator->getValue();
  *is_unsigned = enumerator->isUnsigned();
  *value = (*is_unsigned ? bits.zextOrTrunc(64) : bits.sextOrTrunc(64)).getZExtValue();
  return *is_unsigned ? bits.isIntN(64) : bits.isSignedIntN(64);
}

Metadata *disan_expression_new(Module *module, const uint64_t *elements, size_t length) {
  return DIExpression::get(module->getContext(), ArrayRef(elements, length));
}

// Debug records

DbgRecord *disan_first_record(Value *value) {
  auto *instruction = dyn_cast<Instruction>(value);
  DbgMarker *marker = instruction ? instruction->DebugMarker : nullptr;
  return marker && !marker->StoredDbgRecords.empty() ? &marker->StoredDbgRecords.front() : nullptr;
}

DbgRecord *disan_next_record(DbgRecord *record) {
  auto next = std::next(record->getIterator());
  return next == record->getMarker()->StoredDbgRecords.end() ? nullptr : &*next;
}

void disan_record_fields(DbgRecord *record, RecordFields *fields) {
  *fields = {};
  fields->location = record->getDebugLoc().getAsMDNode();
  if (auto *label = dyn_cast<DbgLabelRecord>(record)) {
    fields->kind = RecordKind::Label;
    fields->subject = label->getRawLabel();
    return;
  }
  auto *variable = cast<DbgVariableRecord>(record);
  fields->subject = variable->getRawVariable();
  fields->operand = variable->getRawLocation();
  fields->expression = variable->getRawExpression();
  if (variable->isDbgDeclare()) fields->kind = RecordKind::Declare;
#if LLVM_VERSION_MAJOR >= 22
  if (variable->isDbgDeclareValue()) fields->kind = RecordKind::DeclareValue;
#endif
  if (variable->isDbgAssign()) {
    fields->kind = RecordKind::Assign;
    fields->address = variable->getRawAddress();
    fields->address_expression = variable->getRawAddressExpression();
    fields->assign_id = variable->getRawAssignID();
  }
}

DbgRecord *disan_record_new(bool declare, Value *operand, Metadata *variable, Metadata *expression, Metadata *location) {
  using Type = DbgVariableRecord::LocationType;
  return new DbgVariableRecord(ValueAsMetadata::get(operand), cast<DILocalVariable>(variable),
                               cast<DIExpression>(expression), cast<DILocation>(location),
                               declare ? Type::Declare : Type::Value);
}

void disan_record_set_expression(DbgRecord *record, Metadata *expression) {
  cast<DbgVariableRecord>(record)->setExpression(cast<DIExpression>(expression));
}

void disan_record_set_location(DbgRecord *record, Metadata *location) {
  record->setDebugLoc(cast<DILocation>(location));
}

void disan_record_append(DbgRecord *record, Instruction *before) {
  before->getParent()->insertDbgRecordBefore(record, before->getIterator());
}

void disan_record_detach(DbgRecord *record) { record->removeFromParent(); }
void disan_record_free(DbgRecord *record) { record->deleteRecord(); }

void disan_free_records(Function *function) {
  for (Instruction &instruction : instructions(function))
    if (instruction.DebugMarker) instruction.DebugMarker->eraseFromParent();
  for (Instruction &instruction : instructions(function))
    if (instruction.isUsedByMetadata()) ValueAsMetadata::handleDeletion(&instruction);
}

// Changes

void disan_replace_operand(MDNode *node, Metadata *old, Metadata *replacement) {
  for (unsigned index = 0; index < node->getNumOperands(); ++index)
    if (node->getOperand(index) == old) node->replaceOperandWith(index, replacement);
}

void disan_replace_unit(Module *module, MDNode *old, MDNode *replacement) {
  NamedMDNode *units = module->getOrInsertNamedMetadata("llvm.dbg.cu");
  for (unsigned index = 0; index < units->getNumOperands(); ++index)
    if (units->getOperand(index) == old) units->setOperand(index, replacement);
}

bool disan_has_name_table(DICompileUnit *u) { return u->getNameTableKind() != DICompileUnit::DebugNameTableKind::None; }

bool disan_emits_sections(DICompileUnit *u) {
  return u->getEmissionKind() == DICompileUnit::FullDebug || u->getEmissionKind() == DICompileUnit::LineTablesOnly;
}

Metadata *disan_plain_unit(DICompileUnit *u, bool directives_only) {
  return DICompileUnit::getDistinct(
      u->getContext(), u->getSourceLanguage(), u->getRawFile(), u->getRawProducer(), u->isOptimized(), u->getRawFlags(),
      u->getRuntimeVersion(), u->getRawSplitDebugFilename(),
      directives_only ? DICompileUnit::DebugDirectivesOnly : u->getEmissionKind(), u->getRawEnumTypes(),
      u->getRawRetainedTypes(), u->getRawGlobalVariables(), u->getRawImportedEntities(), u->getRawMacros(),
      u->getDWOId(), u->getSplitDebugInlining(), u->getDebugInfoForProfiling(),
      unsigned(DICompileUnit::DebugNameTableKind::None), u->getRangesBaseAddress(), u->getRawSysRoot(), u->getRawSDK());
}

Metadata *disan_subrange_new(Module *module, Metadata *count, Metadata *lower_bound) {
  return DISubrange::get(module->getContext(), count, lower_bound, nullptr, nullptr);
}

Metadata *disan_basic_type_new(Module *module, const char *name, size_t length, uint64_t bits, unsigned encoding) {
  return DIBuilder(*module, false).createBasicType({name, length}, bits, encoding);
}

Metadata *disan_namespace_new(Module *module, Metadata *scope, MDString *name) {
  return DINamespace::get(module->getContext(), scope, name, false);
}

Metadata *disan_type_new(Module *module, unsigned tag, MDString *name, DIFile *file, unsigned line, DIScope *scope,
                         DIType *base, uint64_t bits, MDTuple *elements) {
  DIBuilder builder(*module, false);
  StringRef text = name ? name->getString() : "";
  switch (tag) {
  case dwarf::DW_TAG_typedef: return builder.createTypedef(base, text, file, line, scope);
  case dwarf::DW_TAG_member: return builder.createMemberType(scope, text, file, line, bits, 0, 0, DINode::FlagZero, base);
  case dwarf::DW_TAG_array_type: return builder.createArrayType(bits, 0, base, elements);
  case dwarf::DW_TAG_union_type: return builder.createUnionType(scope, text, file, line, bits, 0, DINode::FlagZero, elements);
  default: return builder.createStructType(scope, text, file, line, bits, 0, DINode::FlagZero, nullptr, elements);
  }
}

void disan_forget_name(Value *value) {
  Argument holder(value->getType());
  holder.takeName(value);
  holder.setValueName(nullptr);
}

void disan_add_debug_node(GlobalObject *global, MDNode *node) { global->addMetadata(LLVMContext::MD_dbg, *node); }

void disan_set_attachment(Value *value, const char *name, size_t length, Metadata *node) {
  auto *attachment = cast_or_null<MDNode>(node);
  if (auto *global = dyn_cast<GlobalObject>(value)) global->setMetadata(StringRef(name, length), attachment);
  if (auto *instruction = dyn_cast<Instruction>(value)) instruction->setMetadata({name, length}, attachment);
}

} // extern "C"
