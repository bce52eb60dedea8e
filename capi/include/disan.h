/* disan: LLVM bitcode to SPIR-V that keeps its debug variables. Link with -ldisan_c.
 *
 * Any number of threads may call these functions at once. They print nothing, and install no signal handler.
 * LLVM's reader trusts its input, so damaged bitcode can crash the process: see c-interface.md.
 *
 * SPDX-License-Identifier: Apache-2.0
 */
#ifndef DISAN_H
#define DISAN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum disan_status {
  DISAN_OK = 0,
  /* An option is wrong or is one that disan lacks, or a pointer is null. */
  DISAN_BAD_ARGUMENT = 1,
  /* The input is not a valid LLVM module, or is for another target. */
  DISAN_BAD_MODULE = 2,
  /* disan cannot convert the module with these options. Another translator may. */
  DISAN_UNSUPPORTED = 3,
  /* LLVM or disan gave up: the module is damaged, memory ran out, or disan has a fault. Further calls work. */
  DISAN_ABANDONED = 4
} disan_status;

/* Something that the debugger will not show, or a hint that is dropped. Each text is UTF-8. */
typedef struct disan_warning {
  const char *code;      /* A stable name for its kind. */
  const char *message;   /* What is lost, and why. */
  const char *help;      /* What would keep it, or NULL. */
  const char *file;      /* The source file as the compiler was given it, or NULL. */
  const char *directory; /* The folder that the compiler ran in. NULL if `file` is. */
  uint32_t line;         /* From 1, or 0 if unknown. */
  uint32_t column;       /* From 1, or 0 if unknown. */
} disan_warning;

/* It owns all that it points to. Only the library makes one, and a later version may add fields at the end. */
typedef struct disan_result {
  disan_status status;
  const void *output; /* NULL unless the status is DISAN_OK. SPIR-V is aligned for uint32_t. */
  size_t output_size; /* In bytes. */
  const char *error;  /* NULL if the status is DISAN_OK. */
  const disan_warning *warnings;
  size_t warning_count;
  const char *log; /* The error or the warnings as a compiler prints them. It may be empty, but is never NULL. */
} disan_result;

/* Converts `size` bytes of bitcode or LLVM text to SPIR-V.
 *
 * Each option is one argument of llvm-spirv, such as "--spirv-max-version=1.4", or one of "--pin", "--no-compute",
 * "--all-losses" and "--ignore=NAME". `options` may be NULL if `option_count` is 0. No argument is used after the call.
 *
 * The result is never NULL. Free it with disan_result_free.
 */
disan_result *disan_convert(const void *module, size_t size, const char *const *options, size_t option_count);

/* The pre-pass: gives bitcode whose debug info is safe for llvm-spirv, or for llc and ptxas.
 *
 * The options are those that llvm-spirv will get, and "--pin", "--no-compute", "--all-losses" and "--for=PROFILE".
 * The bitcode is of disan_llvm_version(), and an earlier LLVM cannot read it. All else is as for disan_convert.
 */
disan_result *disan_sanitize(const void *module, size_t size, const char *const *options, size_t option_count);

/* Frees a result, on any thread. It does nothing with NULL. */
void disan_result_free(disan_result *result);

/* The version of disan, such as "0.1.0". */
const char *disan_version(void);

/* The version of the LLVM inside the library, such as "22.1.0". */
const char *disan_llvm_version(void);

#ifdef __cplusplus
}
#endif

#endif
