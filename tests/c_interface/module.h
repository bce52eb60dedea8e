/* What the C programs of these tests share. */
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                  \
  do {                                                                    \
    if (!(condition)) {                                                   \
      fprintf(stderr, "%s:%d: not %s\n", __FILE__, __LINE__, #condition); \
      exit(100);                                                          \
    }                                                                     \
  } while (0)

typedef struct {
  unsigned char *bytes;
  size_t size;
} module;

static module read_module(const char *path) {
  FILE *file = fopen(path, "rb");
  CHECK(file && fseek(file, 0, SEEK_END) == 0);
  module read = {NULL, (size_t)ftell(file)};
  read.bytes = malloc(read.size);
  rewind(file);
  CHECK(fread(read.bytes, 1, read.size, file) == read.size && fclose(file) == 0);
  return read;
}
