// host (FILE OPTIONS ITEMS)...: runs kernel k(out, a, b) of each SPIR-V file as one work-group, on the first device.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

// gdb stops here before each module.
void begin(void) {}

static cl_int run(cl_context context, cl_device_id device, cl_command_queue queue, char **words) {
  static char module[1 << 22];
  size_t size = fread(module, 1, sizeof module, fopen(words[0], "rb")), items = atoi(words[2]);
  long out[32] = {0}, a = 0x100000abd, b = -13;
  cl_program program = clCreateProgramWithIL(context, module, size, 0);
  cl_int status = clBuildProgram(program, 1, &device, words[1], 0, 0);
  cl_kernel kernel = clCreateKernel(program, "k", 0);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof out, out, 0);
  status = status ?: clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
  status = status ?: clSetKernelArg(kernel, 1, sizeof a, &a) ?: clSetKernelArg(kernel, 2, sizeof b, &b);
  // The program is never released: the next would take its addresses, and gdb would put old code back there.
  return status ?: clEnqueueNDRangeKernel(queue, kernel, 1, 0, &items, &items, 0, 0, 0) ?: clFinish(queue);
}

int main(int count, char **words) {
  cl_platform_id platform;
  cl_device_id device;
  if (clGetPlatformIDs(1, &platform, 0) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, 0)) return 1;
  cl_context context = clCreateContext(0, 1, &device, 0, 0, 0);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, 0, 0);
  for (int word = 1; word < count; word += 3) {
    begin();
    cl_int status = run(context, device, queue, words + word);
    if (status) return fprintf(stderr, "%s failed with %d\n", words[word], status), 1;
  }
}
