// LAUNCH: 1 1 out:2
// PRINTS: -3 2.50 text 1,2,3,4 ff
#include "check.h"

kernel void k(global long *out) {
  printf("%d %.2f %s %v4hld %lx\n", HIDE(int, -3), 2.5f, "text", (int4)(1, 2, 3, 4), 255ul);
  DONE;
}
