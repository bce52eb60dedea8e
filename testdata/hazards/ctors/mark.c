/* One end of the list, as in an old crtbegin.o (-DMARK=-1) or crtend.o (-DMARK=0). */
__attribute__((used, section(".ctors"))) static long mark = MARK;
