// Calls the kernel in library.cpp, which is built as a shared library.
// PRINTS: 328350
#include <cstdio>

long sum_of_squares(int count);

int main() { std::printf("%ld\n", sum_of_squares(100)); }
