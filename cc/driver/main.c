// mcc's entry point: reads the command line, then answers a question, builds or runs.
#include "cc/driver/posix.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cc/driver/cleanup.h"
#include "cc/driver/driver.h"
#include "cc/driver/pass_manager.h"

// The front end recurses as deeply as the source nests. Pages that it never reaches cost nothing.
static void raise_stack_limit(void) {
    const rlim_t wanted = (rlim_t)100 << 20;
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < wanted) {
        limit.rlim_cur = MIN(wanted, limit.rlim_max);
        setrlimit(RLIMIT_STACK, &limit);
    }
}

static bool wants_colour(void) {
    const char *terminal = getenv("TERM"), *refusal = getenv("NO_COLOR");
    return terminal && strcmp(terminal, "dumb") != 0 && !(refusal && *refusal) &&
           isatty(STDERR_FILENO);
}

static void add_system_paths(Driver *driver) {
    Arena *arena = driver->arena;
    Options *options = &driver->options;
    TextVec *paths = &options->language.system_paths;
    const char *sysroot = driver->toolchain.sysroot;
    if (!options->no_standard_includes) {
        vec_push(arena, paths, arena_printf(arena, "%s/include", driver->toolchain.home));
        for (uint32_t i = 0; i < driver->toolchain.prefixes.count; i++)
            vec_push(arena, paths,
                     arena_printf(arena, "%sinclude", driver->toolchain.prefixes.items[i]));
        if (sysroot && options->link.nano) {
            // Debian's name for the folder, and Arm's.
            vec_push(arena, paths, arena_printf(arena, "%s/include/nano", sysroot));
            vec_push(arena, paths, arena_printf(arena, "%s/include/newlib-nano", sysroot));
        }
        if (sysroot)
            vec_push(arena, paths, arena_printf(arena, "%s/include", sysroot));
    }
    for (uint32_t i = 0; i < options->last_include_paths.count; i++)
        vec_push(arena, paths, options->last_include_paths.items[i]);
}

// The inputs and reports that the command line names.
static void note_files(Driver *driver) {
    const Options *options = &driver->options;
    InputFiles *inputs = &driver->inputs;
    for (uint32_t i = 0; i < options->inputs.count; i++) {
        const Input *input = &options->inputs.items[i];
        if (input->kind != INPUT_LINKER_FLAG)
            overwrite_note_input(inputs, input->text);
        else if (input->text[0] == '@')
            overwrite_note_input(inputs, input->text + 1);
    }
    for (uint32_t i = 0; i < options->assembler_flags.count; i++)
        if (options->assembler_flags.items[i][0] == '@')
            overwrite_note_input(inputs, options->assembler_flags.items[i] + 1);
    const TextVec *lists[] = {&options->response_files, &options->link.scripts,
                              &options->test.with_files};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (uint32_t k = 0; k < lists[i]->count; k++)
            overwrite_note_input(inputs, lists[i]->items[k]);
    if (options->profile.baseline)
        overwrite_note_input(inputs, options->profile.baseline);
    const char *reports[] = {options->test.junit, options->test.coverage, options->profile.json,
                             options->profile.html};
    for (size_t i = 0; i < COUNT_OF(reports); i++)
        overwrite_note_report(inputs, reports[i]);
}

static int drive(Driver *driver, int argc, char **argv) {
    Options *options = &driver->options;
    if (!options_read(options, driver->arena, driver->diag, argc, argv) ||
        !passes_check_names(driver->arena, driver->diag, &options->passes))
        return EXIT_FAILURE;
    const char *error = machine_init(&driver->machine, driver->arena, &options->machine);
    if (error) {
        diag_error(driver->diag, 0, "%s", error);
        return EXIT_FAILURE;
    }
    driver->toolchain = toolchain_find(driver->arena, argc ? argv[0] : "mcc", options->sysroot,
                                       &options->tool_prefixes);
    add_system_paths(driver);
    note_files(driver);

    if (options->query != QUERY_NONE)
        return query_answer(driver) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (options->verbose)
        query_print_set_up(driver);
    if (options->inputs.count == 0) {
        if (options->verbose && options->command == COMMAND_BUILD)
            return EXIT_SUCCESS;
        diag_error(driver->diag, 0, "no input files; 'mcc --help' shows the usage");
        return EXIT_FAILURE;
    }
    if (options->command == COMMAND_RUN)
        return run_command(driver);
    if (options->command == COMMAND_TEST)
        return test_command(driver);
    if (options->command == COMMAND_PROFILE)
        return profile_command(driver);
    bool ok = build_inputs(driver, options->output ? options->output : "a.out");
    return ok ? driver->program_status : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    raise_stack_limit();
    cleanup_install();
    Arena arena = {0};
    Diagnostics diag;
    diag_init(&diag, NULL);
    diag.colour = wants_colour();
    Driver driver = {.arena = &arena, .diag = &diag, .inputs = {.arena = &arena}};
    int status = drive(&driver, argc, argv);
    arena_free(&arena);
    return status;
}
