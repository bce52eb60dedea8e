// FLAGS: -cl-std=CL2.0
// LAUNCH: 1 1 out:2
#include "check.h"

typedef struct __attribute__((packed)) { char tag; long value; } Packed;
typedef struct { int count; short items[]; } Flexible;
typedef struct { float3 place; Packed inner[2]; } Nested;

constant int primes[] = {2, 3, 5, 7};
constant struct { constant int *third; constant char *name; } references = {&primes[2], "disan"};
// More elements than one SPIR-V instruction can list.
constant uchar table[70000] = {[0 ... 69998] = 1, [69999] = 9};

static __attribute__((noinline)) Nested shifted(Nested nested, int by) {
  nested.inner[1].value += by;
  return nested;
}

kernel void k(global long *out) {
  const int one = HIDE(int, 1);
  CHECK(references.third[one] == 7 && references.name[one] == 'i' && table[69998 + one] == 9 && table[one] == 1);

  Nested nested = {(float3)(1, 2, 3), {{4, 5}, {6, 1l << 40}}};
  Nested result = shifted(nested, one);
  CHECK(result.inner[one].value == (1l << 40) + 1 && nested.inner[one].value == 1l << 40 && result.place.z == 3);

  int storage[4] = {0};
  Flexible *flexible = (Flexible *)storage;
  flexible->items[2 + one] = 6;
  CHECK(((char *)storage)[10 * one] == 6);

  char bytes[2000];
  __builtin_memset(bytes, 7, sizeof bytes);
  __builtin_memset(bytes + 4, one, 3 * one);
  __builtin_memset(bytes + 1000, 0, 100);
  CHECK(bytes[3 * one] == 7 && bytes[6 * one] == 1 && bytes[7 * one] == 7 && bytes[1099 * one] == 0 && bytes[1999 * one] == 7);
  for (int i = 0; i < 16; ++i) bytes[i * one] = i;
  __builtin_memmove(bytes + 1, bytes, 8 * one);
  __builtin_memmove(bytes + 10, bytes + 11, 4 * one);
  CHECK(bytes[8 * one] == 7 && bytes[2 * one] == 1 && bytes[10 * one] == 11 && bytes[13 * one] == 14);
  __builtin_memmove(bytes + 2, bytes, 12);
  CHECK(bytes[10 * one] == 7 && bytes[4 * one] == 1);
  DONE;
}
