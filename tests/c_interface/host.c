/* host CHECK MODULE...: what a program that has loaded the library may count on. */
#define _GNU_SOURCE
#include <disan.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "module.h"

enum { MAX_MODULES = 8, THREADS = 8, SMALL_STACK = 32 << 10 };
static module modules[MAX_MODULES];
static size_t module_count;

/* Job 2n converts module n, and job 2n+1 sanitizes it. */
static disan_result *run(size_t job) {
  return (job % 2 ? disan_sanitize : disan_convert)(modules[job / 2].bytes, modules[job / 2].size, NULL, 0);
}

static void run_all(void) {
  for (size_t job = 0; job < 2 * module_count; job++) disan_result_free(run(job));
}

static void check_same(const disan_result *one, const disan_result *other) {
  CHECK(one->status == other->status && strcmp(one->log, other->log) == 0 && one->output_size == other->output_size);
  CHECK(one->output_size == 0 || memcmp(one->output, other->output, one->output_size) == 0);
}

static void start_small(pthread_t *thread, void *(*work)(void *), void *argument) {
  pthread_attr_t attributes;
  CHECK(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, SMALL_STACK) == 0);
  CHECK(pthread_create(thread, &attributes, work, argument) == 0);
}

static pthread_barrier_t start_line;

static void *race(void *first_results) {
  disan_result **first = first_results;
  pthread_barrier_wait(&start_line);
  for (size_t job = 0; job < 2 * module_count; job++) first[job] = run(job);
  for (size_t call = 0; call < 10 * module_count; call++) {
    disan_result *again = run(call % (2 * module_count));
    check_same(again, first[call % (2 * module_count)]);
    disan_result_free(again);
  }
  return NULL;
}

/* The very first calls come at once too. Results outlive their threads. */
static void threads(void) {
  pthread_t racers[THREADS];
  disan_result *results[THREADS][2 * MAX_MODULES];
  pthread_barrier_init(&start_line, NULL, THREADS);
  for (int index = 0; index < THREADS; index++) start_small(&racers[index], race, results[index]);
  for (int index = 0; index < THREADS; index++) CHECK(pthread_join(racers[index], NULL) == 0);
  for (size_t job = 0; job < 2 * module_count; job++) {
    disan_result *alone = run(job);
    printf("%d", alone->status);
    for (int index = 0; index < THREADS; index++) {
      check_same(alone, results[index][job]);
      disan_result_free(results[index][job]);
    }
  }
}

static void *succeed_with_all(void *unused) {
  for (size_t job = 0; job < 2 * module_count; job++) CHECK(run(job)->status == DISAN_OK);
  return unused;
}

static void small_stack(void) {
  pthread_t thread;
  start_small(&thread, succeed_with_all, NULL);
  CHECK(pthread_join(thread, NULL) == 0);
}

static size_t mapped_bytes(void) {
  size_t pages;
  FILE *file = fopen("/proc/self/statm", "r");
  CHECK(file && fscanf(file, "%zu", &pages) == 1 && fclose(file) == 0);
  return pages * (size_t)sysconf(_SC_PAGESIZE);
}

static size_t allocated_bytes(void) {
  struct mallinfo2 now = mallinfo2();
  return now.uordblks + now.hblkhd;
}

/* It needs malloc's cache of freed blocks switched off, since those count as in use. */
static void memory(void) {
  enum { ROUNDS = 100, SMALLEST_BLOCK = 32, LESS_THAN_A_STACK = 4 << 20 };
  run_all();
  size_t mapped = mapped_bytes(), allocated = allocated_bytes();
  for (int round = 0; round < ROUNDS; round++) run_all();
  CHECK(allocated_bytes() < allocated + ROUNDS * SMALLEST_BLOCK / 2);
  CHECK(mapped_bytes() < mapped + LESS_THAN_A_STACK);
}

static void check_refused(disan_result *result, disan_status status, const char *error) {
  CHECK(result->status == status && strstr(result->error, error) && strstr(result->log, error));
  CHECK(!result->output && result->output_size == 0 && result->warning_count == 0);
  disan_result_free(result);
}

static void arguments(void) {
  const char *options[] = {"--pin", NULL};
  module sound = modules[0];
  disan_result *(*jobs[])(const void *, size_t, const char *const *, size_t) = {disan_convert, disan_sanitize};
  for (int index = 0; index < 2; index++) {
    check_refused(jobs[index](NULL, 0, NULL, 0), DISAN_BAD_MODULE, "empty");
    check_refused(jobs[index](sound.bytes, 0, options, 0), DISAN_BAD_MODULE, "empty");
    check_refused(jobs[index](sound.bytes, sound.size / 8 * 4, NULL, 0), DISAN_BAD_MODULE, "truncated or damaged");
    check_refused(jobs[index](NULL, 4, NULL, 0), DISAN_BAD_ARGUMENT, "`module` is null");
    check_refused(jobs[index](sound.bytes, (size_t)-1, NULL, 0), DISAN_BAD_ARGUMENT, "`module` cannot have the size");
    check_refused(jobs[index](sound.bytes, sound.size, NULL, 1), DISAN_BAD_ARGUMENT, "`options` is null");
    check_refused(jobs[index](sound.bytes, sound.size, options, 2), DISAN_BAD_ARGUMENT, "`options[1]` is null");
  }
  disan_result_free(NULL);
}

/* The library is loaded before `main`, so this also sees what it does on loading. */
static void signals(void) {
  sigset_t before, after;
  sigprocmask(SIG_SETMASK, NULL, &before);
  struct sigaction actions[NSIG] = {0};
  for (int number = 1; number < NSIG; number++) {
    sigaction(number, NULL, &actions[number]);
    CHECK(actions[number].sa_handler == SIG_DFL || (actions[number].sa_handler == SIG_IGN && number != SIGPIPE));
  }
  run_all();
  sigprocmask(SIG_SETMASK, NULL, &after);
  for (int number = 1; number < NSIG; number++) {
    struct sigaction action = {0};
    sigaction(number, NULL, &action);
    CHECK(action.sa_handler == actions[number].sa_handler);
    CHECK(sigismember(&before, number) == sigismember(&after, number));
  }
  stack_t stack;
  CHECK(sigaltstack(NULL, &stack) == 0 && stack.ss_flags == SS_DISABLE);
}

static void limit(int resource, rlim_t most) {
  struct rlimit cap;
  CHECK(getrlimit(resource, &cap) == 0);
  cap.rlim_cur = most < cap.rlim_max ? most : cap.rlim_max;
  CHECK(setrlimit(resource, &cap) == 0);
}

/* Gives the call more and more room, and prints each status. */
static void scarcity(void) {
  disan_status status = DISAN_ABANDONED;
  for (size_t room = 1 << 20; status == DISAN_ABANDONED; room += room / 3) {
    limit(RLIMIT_AS, mapped_bytes() + room);
    disan_result *result = run(0);
    limit(RLIMIT_AS, RLIM_INFINITY);
    printf("%d %s\n", status = result->status, result->error ? result->error : "");
    disan_result_free(result);
  }
}

/* Flips each `step`th bit, in a process of its own. Prints the status, or the signal, or nothing if the library exits. */
static void damage(size_t step) {
  disan_result *sound = run(0);
  for (size_t bit = 32; bit < 8 * modules[0].size; bit += step) {
    fflush(stdout);
    int end;
    if (fork() == 0) {
      limit(RLIMIT_CORE, 0);
      limit(RLIMIT_CPU, 5);
      limit(RLIMIT_AS, 1 << 30);
      modules[0].bytes[bit / 8] ^= 1 << bit % 8;
      disan_result *result = run(0);
      modules[0].bytes[bit / 8] ^= 1 << bit % 8;
      if (result->status == DISAN_ABANDONED) check_same(run(0), sound);
      printf("%d %.200s", result->status, result->status == DISAN_ABANDONED ? result->error : "");
      exit(0);
    }
    CHECK(wait(&end) > 0);
    printf("%s\n", WIFSIGNALED(end) ? sigabbrev_np(WTERMSIG(end)) : "");
  }
}

int main(int count, char **words) {
  CHECK(count > 2 && count - 2 <= MAX_MODULES);
  for (int index = 2; index < count; index++) modules[module_count++] = read_module(words[index]);
  size_t step;
  if (strcmp(words[1], "threads") == 0) threads();
  else if (strcmp(words[1], "small-stack") == 0) small_stack();
  else if (strcmp(words[1], "memory") == 0) memory();
  else if (strcmp(words[1], "arguments") == 0) arguments();
  else if (strcmp(words[1], "signals") == 0) signals();
  else if (strcmp(words[1], "scarcity") == 0) scarcity();
  else if (sscanf(words[1], "damage=%zu", &step) == 1) damage(step);
  else CHECK(!"a known check");
}
