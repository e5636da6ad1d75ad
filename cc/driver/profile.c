// `mcc profile`: checks what is asked for, runs the program with a trace, and writes the reports.
#include "cc/driver/posix.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cc/driver/files.h"
#include "cc/driver/lines.h"
#include "cc/driver/output.h"
#include "cc/driver/tracing.h"
#include "cc/profile/report.h"

typedef struct {
    Driver *driver;
    const ProfileOptions *options;
    VEC(Budget) budgets;
    const JsonValue *baseline;
    double tolerance_percent;
    Profile profile;
} Request;

static void read_budget(Request *request, const char *text) {
    Driver *driver = request->driver;
    const char *equals = strrchr(text, '=');
    size_t digits = equals ? strspn(equals + 1, "0123456789") : 0;
    if (equals == text || digits == 0 || digits > 18 || equals[1 + digits])
        diag_error(driver->diag, 0, "'--budget' takes FUNCTION=CYCLES, not '%s'", text);
    else
        vec_push(driver->arena, &request->budgets,
                 (Budget){arena_text(driver->arena, text, (size_t)(equals - text)),
                          strtoull(equals + 1, NULL, 10)});
}

static void read_baseline(Request *request) {
    Driver *driver = request->driver;
    const char *path = request->options->baseline, *tolerance = request->options->tolerance;
    char *end = NULL;
    request->tolerance_percent = tolerance ? strtod(tolerance, &end) : 0;
    if (tolerance && (end == tolerance || end[*end == '%'] || !(request->tolerance_percent >= 0)))
        diag_error(driver->diag, 0, "'--tolerance' needs a percentage, not '%s'", tolerance);
    if (tolerance && !path)
        diag_error(driver->diag, 0, "'--tolerance' needs '--baseline'");
    Buffer text = {0};
    if (path && file_read(driver->diag, path, &text))
        request->baseline = baseline_read(driver->arena, driver->diag, path, buffer_string(&text));
    buffer_free(&text);
}

static bool is_standard_output(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static bool read_request(Request *request) {
    const ProfileOptions *options = request->options;
    Diagnostics *diag = request->driver->diag;
    for (uint32_t i = 0; i < options->budgets.count; i++)
        read_budget(request, options->budgets.items[i]);
    read_baseline(request);
    return overwrite_reports_are_safe(&request->driver->inputs, diag) && diag->error_count == 0;
}

// A misspelt name is found before the run, which may be long.
static bool check_names(Request *request) {
    Diagnostics *diag = request->driver->diag;
    bool ok = true;
    for (uint32_t i = 0; i < request->budgets.count; i++)
        ok &= check_is_function(diag, &request->profile, request->budgets.items[i].function);
    for (uint32_t i = 0; i < request->options->annotated.count; i++)
        ok &= check_is_function(diag, &request->profile, request->options->annotated.items[i]);
    return ok;
}

static void find_lines(Request *request, const char *image) {
    const ExecutedVec *executed = &request->profile.executed;
    U32Vec addresses = {0};
    for (uint32_t i = 0; i < executed->count; i++)
        vec_push(request->driver->arena, &addresses, executed->items[i]->address);
    const ListedLine *lines =
        lines_find(&(LineFinder){.driver = request->driver, .image = image}, &addresses);
    for (uint32_t i = 0; i < executed->count; i++)
        executed->items[i]->line = lines[i];
}

static void report_doubts(Diagnostics *diag, const Profile *profile) {
    if (profile->region_problem)
        diag_warning(diag, WARN_GENERAL, 0, "%s", profile->region_problem);
    for (uint32_t i = 0; i < profile->executed.count; i++) {
        const Executed *executed = profile->executed.items[i];
        if (executed->inst.kind != INST_NONE)
            continue;
        diag_warning(diag, WARN_GENERAL, 0,
                     "instructions that the model does not know count as one cycle; the first is "
                     "0x%lx, at 0x%lx in '%s'",
                     (unsigned long)executed->bits, (unsigned long)executed->address,
                     executed->routine->name);
        return;
    }
}

static void write_out(Driver *driver, const char *path, Buffer *text) {
    file_write(driver->arena, driver->diag, path, text);
    buffer_free(text);
}

static void print_report(Request *request) {
    Driver *driver = request->driver;
    const Profile *profile = &request->profile;
    Buffer text = {0};
    report_text(&text, profile);
    write_out(driver, "-", &text);
    for (uint32_t i = 0; i < request->options->annotated.count; i++) {
        const char *name = request->options->annotated.items[i];
        uint32_t cursor = 0;
        check_was_called(driver->diag, profile, name);
        for (const Routine *routine; (routine = profile_next_named(profile, name, &cursor));)
            if (routine->calls > 0)
                report_annotated(&text, profile, routine);
    }
    write_out(driver, "-", &text);
    report_doubts(driver->diag, profile);
    for (uint32_t i = 0; i < request->budgets.count; i++)
        check_budget(driver->diag, &text, profile, request->budgets.items[i]);
    if (request->baseline)
        check_baseline(driver->diag, &text, profile, request->baseline, request->tolerance_percent);
    write_out(driver, "-", &text);
}

static void write_files(Request *request) {
    Buffer text = {0};
    if (request->options->json) {
        report_json(&text, &request->profile);
        write_out(request->driver, request->options->json, &text);
    }
    if (request->options->html) {
        report_html(&text, &request->profile);
        write_out(request->driver, request->options->html, &text);
    }
}

int profile_command(Driver *driver) {
    Request request = {.driver = driver, .options = &driver->options.profile};
    Profile *profile = &request.profile;
    Program program;
    if (!read_request(&request) || !program_prepare(driver, &program) ||
        !overwrite_reports_are_safe(&driver->inputs, driver->diag))
        return EXIT_FAILURE;
    // Start-up code reads the name, so its cycles would otherwise depend on the image's folder.
    program.name = path_name(program.name);
    if (!tracing_open(driver, &program, profile) || !check_names(&request))
        return EXIT_FAILURE;

    // When a file takes standard output, all else goes to standard error.
    int standard_output =
        is_standard_output(request.options->json) || is_standard_output(request.options->html)
            ? dup(STDOUT_FILENO)
            : -1;
    if (standard_output >= 0)
        dup2(STDERR_FILENO, STDOUT_FILENO);
    if (!tracing_run(driver, &program, profile))
        return EXIT_FAILURE;
    find_lines(&request, program.image);
    print_report(&request);
    if (standard_output >= 0)
        dup2(standard_output, STDOUT_FILENO);
    write_files(&request);
    if (profile->status == 0)
        return driver->diag->error_count > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
    diag_error(driver->diag, 0, "the program ended with status %d", profile->status);
    return profile->status;
}
