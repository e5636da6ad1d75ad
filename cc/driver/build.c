// Decides what becomes of each input, and names the outputs as GCC does.
#include <string.h>

#include "cc/driver/driver.h"
#include "cc/driver/files.h"
#include "cc/driver/output.h"

static bool is_source(const Input *input) {
    return input->kind != INPUT_LINKER_FILE && input->kind != INPUT_LINKER_FLAG;
}

static bool is_assembly(const Input *input) {
    return input->kind == INPUT_ASSEMBLY || input->kind == INPUT_ASSEMBLY_WITH_CPP;
}

// The input's name with another suffix, in the current folder.
static const char *named_after(Driver *driver, const Input *input, const char *suffix) {
    return path_with_suffix(driver->arena, path_name(input->text), suffix);
}

// The name of a file that is written beside the real output, such as the .su file.
static const char *side_file(Driver *driver, const Input *input, const char *suffix) {
    const Options *options = &driver->options;
    const char *output = options->output, *own = named_after(driver, input, suffix);
    if (output && (strcmp(output, "-") == 0 || strncmp(output, "/dev/", 5) == 0))
        output = NULL;
    if (output && options->temps == TEMPS_HERE)
        output = path_name(output);
    if (options->goal != GOAL_IMAGE)
        return output ? path_with_suffix(driver->arena, output, suffix) : own;
    return arena_printf(driver->arena, "%s-%s", output ? output : "a", own);
}

static const char *output_for(Driver *driver, const Input *input) {
    const Options *options = &driver->options;
    if (options->goal == GOAL_SYNTAX || options->goal == GOAL_INTERPRET ||
        options->depend.instead_of_output)
        return NULL;
    if (options->output)
        return options->output;
    if (options->goal == GOAL_OBJECT || options->goal == GOAL_ASSEMBLY)
        return named_after(driver, input, options->goal == GOAL_OBJECT ? ".o" : ".s");
    return "-";
}

static void name_dependencies(Driver *driver, Job *job) {
    const Options *options = &driver->options;
    const char *output = options->output;
    if (!options->depend.wanted)
        return;
    if (options->depend.file)
        job->depend_file = options->depend.file;
    else if (options->depend.instead_of_output)
        job->depend_file = output ? output : "-";
    else
        job->depend_file = output ? path_with_suffix(driver->arena, output, ".d")
                                  : named_after(driver, &job->input, ".d");
    bool output_is_target = output && options->goal != GOAL_PREPROCESS;
    job->depend_target = output_is_target ? output : named_after(driver, &job->input, ".o");
}

static bool assemble(Driver *driver, Job job) {
    const char *object = job.output;
    if (job.input.kind == INPUT_ASSEMBLY)
        return run_assembler(driver, job.input.text, object);
    job.goal = GOAL_PREPROCESS;
    job.output = driver->options.temps ? side_file(driver, &job.input, ".s")
                                       : temporary_path(driver->arena, driver->diag,
                                                        named_after(driver, &job.input, ".s"));
    return job.output && compile_job(driver, &job) && run_assembler(driver, job.output, object);
}

static bool save_stage(Driver *driver, const Input *input, Goal goal, const char *suffix) {
    Job job = {*input, goal, side_file(driver, input, suffix), .is_repeat = true};
    return compile_job(driver, &job);
}

// mcc passes through no such files, so each takes a run of its own. The .i file comes first,
// because it is wanted most when compiling fails.
static bool compile_saving_temps(Driver *driver, const Job *job) {
    const Input *input = &job->input;
    if (strcmp(input->text, "-") == 0) {
        diag_error(driver->diag, 0, "'-save-temps' needs a file, not standard input");
        return false;
    }
    return (input->kind != INPUT_C || save_stage(driver, input, GOAL_PREPROCESS, ".i")) &&
           compile_job(driver, job) &&
           (job->goal != GOAL_OBJECT || save_stage(driver, input, GOAL_ASSEMBLY, ".s"));
}

// Whether there is anything to do for `input` on the way to `goal`.
static bool is_used(const Input *input, Goal goal) {
    switch (input->kind) {
    case INPUT_LINKER_FILE:
    case INPUT_LINKER_FLAG: return goal == GOAL_IMAGE;
    case INPUT_ASSEMBLY: return goal <= GOAL_OBJECT;
    case INPUT_ASSEMBLY_WITH_CPP: return goal <= GOAL_OBJECT || goal == GOAL_PREPROCESS;
    case INPUT_IR: return goal != GOAL_PREPROCESS;
    default: return true;
    }
}

// Adds to `link_words` what the linker is to have of `input`.
static bool build_input(Driver *driver, const Input *input, TextVec *link_words) {
    Arena *arena = driver->arena;
    Job job = {.input = *input, .goal = driver->options.goal};
    if (!is_source(input)) {
        bool is_file = input->kind == INPUT_LINKER_FILE;
        vec_push(arena, link_words, is_file ? path_as_argument(arena, input->text) : input->text);
        return true;
    }
    if (job.goal == GOAL_IMAGE) {
        job.goal = GOAL_OBJECT;
        job.output = driver->options.temps
                         ? side_file(driver, input, ".o")
                         : temporary_path(arena, driver->diag, named_after(driver, input, ".o"));
        if (!job.output)
            return false;
        vec_push(arena, link_words, job.output);
    } else {
        job.output = output_for(driver, input);
    }
    name_dependencies(driver, &job);
    if (driver->options.stack_usage && job.goal <= GOAL_ASSEMBLY && !is_assembly(input))
        job.usage_file = side_file(driver, input, ".su");
    if (is_assembly(input) && job.goal == GOAL_OBJECT)
        return assemble(driver, job);
    if (driver->options.temps && job.goal <= GOAL_ASSEMBLY)
        return compile_saving_temps(driver, &job);
    return compile_job(driver, &job);
}

// Finds, before anything is written, what is wrong with the inputs as a whole.
static bool check_inputs(Driver *driver) {
    const Options *options = &driver->options;
    uint32_t sources = 0, errors_before = driver->diag->error_count;
    for (uint32_t i = 0; i < options->inputs.count; i++) {
        const Input *input = &options->inputs.items[i];
        if (input->kind == INPUT_LINKER_FLAG)
            continue;
        if (strcmp(input->text, "-") != 0 && !file_exists(input->text))
            diag_error(driver->diag, 0, "cannot read '%s': No such file or directory", input->text);
        else if (input->kind == INPUT_HEADER && options->goal < GOAL_SYNTAX)
            diag_error(driver->diag, 0,
                       "'%s' is a header, and precompiled headers are not "
                       "supported; to compile it as C, give '-x c' first",
                       input->text);
        else if (!is_used(input, options->goal))
            diag_warning(driver->diag, WARN_GENERAL, 0,
                         "'%s' is not used, because mcc stops before the step that reads it",
                         input->text);
        else
            sources++;
    }
    if (sources > 1 && options->goal == GOAL_INTERPRET)
        diag_error(driver->diag, 0, "'--interpret' takes one file");
    else if (sources > 1 && options->output && options->goal != GOAL_IMAGE &&
             options->goal != GOAL_SYNTAX && strcmp(options->output, "-") != 0)
        diag_error(driver->diag, 0, "'-o' names one file, but there are %u to write",
                   (unsigned)sources);
    return driver->diag->error_count == errors_before;
}

bool build_inputs(Driver *driver, const char *image) {
    const Options *options = &driver->options;
    bool links = options->goal == GOAL_IMAGE;
    if (!check_inputs(driver) ||
        (links && !overwrite_is_safe(&driver->inputs, driver->diag, image)))
        return false;
    bool ok = true;
    TextVec link_words = {0};
    for (uint32_t i = 0; i < options->inputs.count; i++)
        if (is_used(&options->inputs.items[i], options->goal))
            ok &= build_input(driver, &options->inputs.items[i], &link_words);
    return ok && (!links || link_image(driver, &link_words, image));
}
