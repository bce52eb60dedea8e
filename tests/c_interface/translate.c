/* translate convert|sanitize INPUT OUTPUT [OPTION...] prints the log, and exits with the status. */
#include <disan.h>
#include <string.h>

#include "module.h"

int main(int count, const char **arguments) {
  CHECK(count >= 4);
  module input = read_module(arguments[2]);
  disan_result *result = (strcmp(arguments[1], "sanitize") == 0 ? disan_sanitize : disan_convert)(
      input.bytes, input.size, arguments + 4, (size_t)count - 4);
  CHECK((result->status == DISAN_OK) == (result->output != NULL));
  CHECK((result->status == DISAN_OK) == (result->error == NULL));
  fputs(result->log, stdout);
  if (result->status == DISAN_OK) {
    FILE *output = fopen(arguments[3], "wb");
    CHECK(output && fwrite(result->output, 1, result->output_size, output) == result->output_size);
    CHECK(fclose(output) == 0);
  }
  return result->status;
}
