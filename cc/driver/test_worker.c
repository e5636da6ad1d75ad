#include "cc/driver/posix.h"

#include "cc/driver/test_worker.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cc/driver/files.h"
#include "cc/driver/lines.h"
#include "cc/driver/output.h"
#include "cc/driver/tracing.h"
#include "cc/testing/coverage.h"

static void redirect(int stream, const char *path, int flags) {
    int file = open(path, flags, 0600);
    if (file < 0 || dup2(file, stream) < 0)
        exit(WORKER_CANNOT_WRITE);
    if (file != stream)
        close(file);
}

// An image is run as it is. A C file is joined by the --with files and the linker's flags.
static void choose_inputs(Driver *driver, const char *test) {
    Options *options = &driver->options;
    const Input *given = options->inputs.items;
    uint32_t given_count = options->inputs.count;
    bool is_source = strcmp(path_suffix(test), ".c") == 0;
    memset(&options->inputs, 0, sizeof options->inputs);
    vec_push(driver->arena, &options->inputs,
             (Input){test, is_source ? INPUT_C : INPUT_LINKER_FILE});
    for (uint32_t i = 0; is_source && i < options->test.with.count; i++)
        vec_push(driver->arena, &options->inputs, options->test.with.items[i]);
    for (uint32_t i = 0; is_source && i < given_count; i++)
        if (given[i].kind == INPUT_LINKER_FLAG)
            vec_push(driver->arena, &options->inputs, given[i]);
}

static void write_or_exit(Driver *driver, const char *path, Buffer *contents) {
    bool ok = file_write(driver->arena, driver->diag, path, contents);
    buffer_free(contents);
    if (!ok)
        exit(WORKER_CANNOT_WRITE);
}

static bool has_source(ListedLine line) {
    return line.file && line.file->lines.count > 0;
}

static void cover_routine(Coverage *coverage, const Routine *routine, const ListedLine *lines) {
    const Executed *const *next = (const Executed *const *)routine->code.items;
    uint32_t left = routine->code.count;
    for (uint32_t address = routine->start; address < routine->end; address += 2, lines++) {
        for (; left > 0 && executed_end(*next) <= address; left--)
            next++;
        uint64_t count = left > 0 && (*next)->address <= address ? (*next)->count : 0;
        if (has_source(*lines))
            coverage_add(coverage, (CoverageEntry){lines->file->path, NULL, lines->number, count});
    }
}

// Covers the functions whose source can be read, which leaves the C library out.
static void write_coverage(Driver *driver, const Profile *profile, const char *image,
                           const char *path) {
    LineFinder finder = {.driver = driver, .image = image};
    Coverage coverage = {.arena = driver->arena};
    U32Vec starts = {0}, addresses = {0};
    for (uint32_t i = 0; i < profile->routines.count; i++)
        vec_push(driver->arena, &starts, profile->routines.items[i]->start);
    const ListedLine *first_lines = lines_find(&finder, &starts);
    for (uint32_t i = 0; i < profile->routines.count; i++) {
        const Routine *routine = profile->routines.items[i];
        for (uint32_t at = routine->start; has_source(first_lines[i]) && at < routine->end; at += 2)
            vec_push(driver->arena, &addresses, at);
    }
    const ListedLine *lines = lines_find(&finder, &addresses);
    for (uint32_t i = 0; i < profile->routines.count; i++) {
        const Routine *routine = profile->routines.items[i];
        if (!has_source(first_lines[i]))
            continue;
        coverage_add(&coverage, (CoverageEntry){first_lines[i].file->path, routine->name,
                                                first_lines[i].number, routine->calls});
        cover_routine(&coverage, routine, lines);
        lines += (routine->end - routine->start + 1) / 2;
    }
    Buffer text = {0};
    coverage_write(&text, &coverage, MERGE_BY_MAXIMUM);
    write_or_exit(driver, path, &text);
}

static void record(Driver *driver, const char *path, const WorkerEnding *ending) {
    Buffer bytes = {0};
    buffer_append(&bytes, ending, sizeof *ending);
    write_or_exit(driver, path, &bytes);
}

void worker_run(Driver *driver, const char *test, const WorkerFiles *files) {
    const int writing = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND;
    redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, files->output, writing);
    redirect(STDERR_FILENO, files->messages, writing);
    driver->diag->colour = false;
    choose_inputs(driver, test);
    Program program;
    WorkerEnding ending;
    memset(&ending, 0, sizeof ending);
    ending.is_built = program_prepare(driver, &program);
    if (!overwrite_reports_are_safe(&driver->inputs, driver->diag))
        exit(WORKER_READS_A_REPORT);
    record(driver, files->ending, &ending);
    if (!ending.is_built)
        exit(EXIT_FAILURE);

    uint32_t errors_before = driver->diag->error_count;
    Profile profile = {0};
    if (!files->coverage)
        profile.status = program_run(driver, &program, NULL);
    else if (!tracing_open(driver, &program, &profile) || !tracing_run(driver, &program, &profile))
        exit(EXIT_FAILURE);
    ending.status = profile.status;
    ending.timed_out = ending.status == TIMEOUT_STATUS && driver->diag->error_count > errors_before;
    errors_before = driver->diag->error_count;
    if (files->coverage)
        write_coverage(driver, &profile, program.image, files->coverage);
    ending.is_complete = driver->diag->error_count == errors_before;
    record(driver, files->ending, &ending);
    exit(EXIT_SUCCESS);
}
