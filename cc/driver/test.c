// `mcc test`: keeps a worker busy for each job, and reports the tests in their order.
#include "cc/driver/posix.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cc/driver/cleanup.h"
#include "cc/driver/files.h"
#include "cc/driver/output.h"
#include "cc/driver/run.h"
#include "cc/driver/test_search.h"
#include "cc/driver/test_worker.h"
#include "cc/testing/coverage.h"
#include "cc/testing/results.h"

enum { DEFAULT_TIMEOUT_SECONDS = 60, LONGEST_OUTPUT = 64 << 20 };

// A place for one worker. Its files serve one test after another.
typedef struct {
    long worker; // 0 if it is free
    uint32_t test;
    double start;
    WorkerFiles files;
} Slot;

typedef struct {
    Driver *driver;
    TextVec tests;
    TestResult *results; // one for each test, with no cases until it has ended
    Slot *slots;
    uint32_t slot_count, started, ended, printed;
    Coverage coverage;
    bool shows_progress;
    bool withholds_reports;
} Suite;

static const char *expected_path(Driver *driver, const char *test) {
    return path_with_suffix(driver->arena, test, ".expected");
}

static bool reports_are_safe(const Suite *suite) {
    Driver *driver = suite->driver;
    for (uint32_t i = 0; i < suite->tests.count; i++) {
        overwrite_note_input(&driver->inputs, suite->tests.items[i]);
        overwrite_note_input(&driver->inputs, expected_path(driver, suite->tests.items[i]));
    }
    return overwrite_reports_are_safe(&driver->inputs, driver->diag);
}

// 0 after an error.
static uint32_t count_jobs(Driver *driver) {
    const char *text = driver->options.test.jobs;
    char *end = NULL;
    long jobs = text ? strtol(text, &end, 10) : sysconf(_SC_NPROCESSORS_ONLN);
    if (text && (*end || jobs < 1)) {
        diag_error(driver->diag, 0, "'-j' needs a positive number, not '%s'", text);
        return 0;
    }
    return (uint32_t)MIN(MAX(jobs, 1), MOST_WORKERS);
}

static bool make_slots(Suite *suite, uint32_t count) {
    Arena *arena = suite->driver->arena;
    Diagnostics *diag = suite->driver->diag;
    suite->slots = NEW_ARRAY(arena, Slot, count);
    suite->slot_count = count;
    for (uint32_t i = 0; i < count; i++) {
        WorkerFiles *files = &suite->slots[i].files;
        files->output = temporary_path(arena, diag, "test");
        if (!files->output)
            return false;
        files->messages = arena_printf(arena, "%s.messages", files->output);
        files->ending = arena_printf(arena, "%s.ending", files->output);
        cleanup_add_path(files->messages);
        cleanup_add_path(files->ending);
        if (suite->driver->options.test.coverage) {
            files->coverage = arena_printf(arena, "%s.coverage", files->output);
            cleanup_add_path(files->coverage);
        }
    }
    return true;
}

static bool prepare(Suite *suite) {
    Driver *driver = suite->driver;
    Options *options = &driver->options;
    if (options->output)
        diag_error(driver->diag, 0, "'mcc test' keeps no image, so it takes no '-o'");
    if (options->timeout_seconds == 0)
        options->timeout_seconds = DEFAULT_TIMEOUT_SECONDS;
    suite->tests = test_search(driver);
    uint32_t jobs = count_jobs(driver);
    suite->results = NEW_ARRAY(driver->arena, TestResult, suite->tests.count + 1);
    return driver->diag->error_count == 0 && reports_are_safe(suite) &&
           toolchain_program(&driver->toolchain, driver->diag, TOOL_QEMU) &&
           make_slots(suite, MIN(jobs, suite->tests.count));
}

// Reads and removes one of a worker's files. It is empty if the worker did not get that far. Of
// what a test that prints for ever leaves, only the end is read.
static Buffer take_file(const char *path) {
    Buffer contents = {0};
    FILE *file = path ? fopen(path, "rb") : NULL;
    if (!file)
        return contents;
    if (fseek(file, -LONGEST_OUTPUT, SEEK_END) != 0)
        fseek(file, 0, SEEK_SET);
    char block[1 << 14];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        buffer_append(&contents, block, size);
    fclose(file);
    unlink(path);
    return contents;
}

static RunEnding ending_from(const Buffer *record, int *status) {
    WorkerEnding ending;
    if (record->size != sizeof ending)
        return RUN_NOT_BUILT;
    memcpy(&ending, record->data, sizeof ending);
    *status = ending.status;
    return !ending.is_built                ? RUN_NOT_BUILT
           : !ending.is_complete           ? RUN_BROKE_OFF
           : ending.timed_out              ? RUN_TIMED_OUT
           : ending.status == ABORT_STATUS ? RUN_ABORTED
                                           : RUN_EXITED;
}

static void collect(Suite *suite, Slot *slot, int worker_status) {
    Driver *driver = suite->driver;
    if (worker_status == WORKER_CANNOT_WRITE)
        diag_error(driver->diag, 0, "cannot keep the results of '%s' in '%s'; is the disk full?",
                   suite->tests.items[slot->test], path_folder(driver->arena, slot->files.output));
    suite->withholds_reports |=
        worker_status == WORKER_CANNOT_WRITE || worker_status == WORKER_READS_A_REPORT;
    Buffer record = take_file(slot->files.ending);
    Buffer coverage = take_file(slot->files.coverage);
    TestRun run = {.name = suite->tests.items[slot->test],
                   .seconds = process_clock() - slot->start,
                   .timeout_seconds = driver->options.timeout_seconds,
                   .output = take_file(slot->files.output),
                   .messages = take_file(slot->files.messages)};
    run.ending =
        worker_status == WORKER_CANNOT_WRITE ? RUN_BROKE_OFF : ending_from(&record, &run.status);
    const char *expected = expected_path(driver, run.name);
    if (file_exists(expected)) {
        run.expected_path = expected;
        file_read(driver->diag, expected, &run.expected);
    }
    suite->results[slot->test] = test_judge(driver->arena, &run);
    coverage_read(&suite->coverage, buffer_string(&coverage));
    Buffer *buffers[] = {&record, &coverage, &run.output, &run.messages, &run.expected};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    slot->worker = 0;
    suite->ended++;
}

static void print(Driver *driver, Buffer *text) {
    file_write(driver->arena, driver->diag, "-", text);
    buffer_free(text);
}

static void print_news(Suite *suite) {
    Buffer text = {0};
    for (; suite->results[suite->printed].cases.count > 0; suite->printed++)
        results_print(&text, &suite->results[suite->printed]);
    if (suite->shows_progress)
        fputs("\r\033[K", stderr);
    print(suite->driver, &text);
    if (suite->shows_progress && suite->ended < suite->tests.count)
        fprintf(stderr, "[%lu/%lu] %.60s", (unsigned long)suite->ended,
                (unsigned long)suite->tests.count, path_name(suite->tests.items[suite->printed]));
}

static void start_workers(Suite *suite) {
    for (uint32_t i = 0; i < suite->slot_count && suite->started < suite->tests.count; i++) {
        Slot *slot = &suite->slots[i];
        if (slot->worker != 0)
            continue;
        long worker = cleanup_fork_worker();
        if (worker == 0)
            worker_run(suite->driver, suite->tests.items[suite->started], &slot->files);
        if (worker < 0)
            return; // it may work once another has ended
        *slot = (Slot){worker, suite->started++, process_clock(), slot->files};
    }
}

static void run_tests(Suite *suite) {
    while (suite->ended < suite->tests.count) {
        start_workers(suite);
        print_news(suite);
        int status;
        long worker = cleanup_await_worker(&status);
        if (worker < 0) {
            diag_error(suite->driver->diag, 0, "cannot start a process for '%s'",
                       suite->tests.items[suite->printed]);
            return;
        }
        for (uint32_t i = 0; i < suite->slot_count; i++)
            if (suite->slots[i].worker == worker)
                collect(suite, &suite->slots[i],
                        WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE);
    }
    print_news(suite);
}

static void write_files(Suite *suite) {
    Driver *driver = suite->driver;
    const TestOptions *options = &driver->options.test;
    Buffer text = {0};
    if (options->junit) {
        results_write_junit(&text, suite->results, suite->printed);
        file_write(driver->arena, driver->diag, options->junit, &text);
        buffer_free(&text);
    }
    if (options->coverage) {
        coverage_write(&text, &suite->coverage, MERGE_BY_SUM);
        if (text.size == 0)
            diag_warning(driver->diag, WARN_GENERAL, 0,
                         "the coverage is empty: it needs debug information and the source files");
        file_write(driver->arena, driver->diag, options->coverage, &text);
        buffer_free(&text);
    }
}

int test_command(Driver *driver) {
    Suite suite = {driver, .coverage = {.arena = driver->arena},
                   .shows_progress = isatty(STDERR_FILENO)};
    if (prepare(&suite)) {
        run_tests(&suite);
        if (!suite.withholds_reports)
            write_files(&suite);
    }
    CaseCounts counts = results_count(suite.results, suite.printed);
    Buffer text = {0};
    if (counts.skipped > 0)
        buffer_printf(&text, "%u skipped\n", counts.skipped);
    buffer_printf(&text, "%u passed, %u failed\n", counts.passed, counts.failed);
    print(driver, &text);
    return counts.failed > 0 || driver->diag->error_count > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
