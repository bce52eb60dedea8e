// Runs one kernel of a SPIR-V module on the first OpenCL device, and prints its buffers.
//   host MODULE KERNEL BUILD_OPTIONS GLOBAL_SIZE LOCAL_SIZE ARGUMENT...
// Several modules, with commas between them, are linked.
// An argument is out:LONGS, local:BYTES, image:CHANNEL_TYPE, float:VALUE, or i8, i16, i32, i64 or i128 with a value.
// It may also be pipe:INTS, queue:0 for the default queue of the device, or same:INDEX of an earlier one.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_int status;

static void check(const char *step) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s failed with %d\n", step, status);
  exit(1);
}

static cl_program load(cl_context context, const char *path) {
  static char module[64 << 20];
  FILE *file = fopen(path, "rb");
  cl_program program = clCreateProgramWithIL(context, module, file ? fread(module, 1, sizeof module, file) : 0, &status);
  check("clCreateProgramWithIL");
  return program;
}

static cl_program build(cl_context context, cl_device_id device, char *paths, const char *options) {
  static char log[1 << 16];
  cl_program parts[8], program;
  cl_uint count = 0;
  for (char *path = strtok(paths, ","); path && count < 8; path = strtok(NULL, ",")) parts[count++] = load(context, path);
  if (count == 1) {
    status = clBuildProgram(program = parts[0], 1, &device, options, NULL, NULL);
  } else {
    for (cl_uint part = 0; part < count; ++part)
      status = status ?: clCompileProgram(parts[part], 1, &device, options, 0, NULL, NULL, NULL, NULL);
    check("clCompileProgram");
    program = clLinkProgram(context, 1, &device, "", count, parts, NULL, NULL, &status);
  }
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
  if (status != CL_SUCCESS) fputs(log, stderr);
  check("building the program");
  return program;
}

int main(int count, char **words) {
  cl_platform_id platform;
  cl_device_id device;
  status = clGetPlatformIDs(1, &platform, NULL) ?: clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  check("finding a device");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
  cl_kernel kernel = clCreateKernel(build(context, device, words[1], words[3]), words[2], &status);
  check("clCreateKernel");

  cl_mem memory[count];
  size_t longs[count];
  for (int word = 6; word < count; ++word) {
    const char *text = strchr(words[word], ':') + 1;
    const __int128 number = *text == '-' ? strtoll(text, NULL, 0) : (__int128)strtoull(text, NULL, 0);
    const float real = strtof(text, NULL);
    const void *value = &memory[word];
    size_t size = sizeof(cl_mem);
    longs[word] = 0;
    if (!strncmp(words[word], "out:", 4)) {
      longs[word] = number;
      memory[word] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 8 * number, calloc(number, 8), &status);
    } else if (!strncmp(words[word], "image:", 6)) {
      const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 2};
      unsigned char texels[4 * 2 * 16];
      for (size_t index = 0; index < sizeof texels; ++index) texels[index] = 200 + index;
      memory[word] = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_RGBA, number}, &shape, texels, &status);
    } else if (!strncmp(words[word], "pipe:", 5)) {
      memory[word] = clCreatePipe(context, 0, sizeof(int), number, NULL, &status);
    } else if (!strncmp(words[word], "same:", 5)) {
      value = &memory[6 + number];
    } else if (!strncmp(words[word], "queue:", 6)) {
      const cl_queue_properties properties[] = {
          CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT, 0};
      memory[word] = (cl_mem)clCreateCommandQueueWithProperties(context, device, properties, &status);
    } else if (!strncmp(words[word], "local:", 6)) {
      value = NULL, size = number;
    } else if (!strncmp(words[word], "float:", 6)) {
      value = &real, size = sizeof real;
    } else {
      value = &number, size = atoi(words[word] + 1) / 8;
    }
    status = status ?: clSetKernelArg(kernel, word - 6, size, value);
    check(words[word]);
  }

  const size_t global = atoi(words[4]), local = atoi(words[5]);
  status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL) ?: clFinish(queue);
  check("running the kernel");
  for (int word = 6; word < count; ++word) {
    if (!longs[word]) continue;
    const long *results = clEnqueueMapBuffer(queue, memory[word], CL_TRUE, CL_MAP_READ, 0, 8 * longs[word], 0, NULL, NULL, &status);
    for (size_t index = 0; index < longs[word]; ++index) printf("%ld\n", results[index]);
  }
}
