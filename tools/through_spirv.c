// Preloaded into an OpenCL program, this builds each source program through SPIR-V instead.
// $THROUGH_SPIRV is a shell command that gets the source file and the file to write.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                                     cl_int *error) {
  FILE *source = fopen("program.cl", "w");
  for (cl_uint i = 0; i < count; ++i)
    fwrite(strings[i], 1, lengths && lengths[i] ? lengths[i] : strlen(strings[i]), source);
  fclose(source);

  char *arguments[] = {"sh", "-c", getenv("THROUGH_SPIRV"), "sh", "program.cl", "program.spv", NULL};
  pid_t child;
  int status;
  unsetenv("LD_PRELOAD");
  if (posix_spawnp(&child, "sh", NULL, NULL, arguments, environ) || waitpid(child, &status, 0) < 0 || status) exit(3);

  FILE *spirv = fopen("program.spv", "r");
  fseek(spirv, 0, SEEK_END);
  size_t size = ftell(spirv);
  return clCreateProgramWithIL(context, mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(spirv), 0), size, error);
}
