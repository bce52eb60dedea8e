// A kernel checks its own results. `out[0]` gets the line of a check that fails, and `out[1]` is set at the end.
#define CHECK(...) if (!(__VA_ARGS__)) out[0] = __LINE__
#define SAME(a, ...) CHECK(all((a) == (__VA_ARGS__)))
#define DONE out[1] = 1

// A value that the compiler cannot fold.
#define HIDE(type, ...) ({ volatile type hidden = (__VA_ARGS__); hidden; })
