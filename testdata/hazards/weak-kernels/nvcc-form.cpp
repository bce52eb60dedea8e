// What nvcc leaves in a binary: a weak stub under the kernel's own name, which is also a string.
template <class T> void fill(T *) {}
template <class T> void helper(T *) {}

__attribute__((used, section(".nvFatBinSegment"))) static int fat_binary = 1;
// The second string only contains a symbol's name.
const char *registered[] = {"", "_Z4fillIiEvPT_", "in _Z6helperIiEvPT_"};

void launch(int *out) { fill(out), helper(out); }
