/* Stands in for a closed static library whose start-up code sits in SECTION. -DTWICE adds a second entry. */
struct registry { int count; };
static struct registry storage, *registry;

static void start(void) { registry = &storage; }
__attribute__((used, section(SECTION))) static void (*entry)(void) = start;
#ifdef TWICE
__attribute__((used, section(SECTION))) static void (*second_entry)(void) = start;
#endif

int register_module(void) { return ++registry->count; }
