kernel void k(global int *out, int a, int b) {
  int spaces = a < b;
	int	tabs = a < b;
  /* 比较 é */ int wide = a < b;
  /* [2J */ int escape = a < b;
  int no_column = a < b;
}
