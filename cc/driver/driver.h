// One run of mcc: the state that its steps share, and the steps.
// A step that fails has reported why, and returns false or NULL.
#pragma once

#include "cc/driver/options.h"
#include "cc/driver/overwrite.h"
#include "cc/driver/toolchain.h"

typedef struct {
    Arena *arena;
    Diagnostics *diag; // each unit works on a copy
    Options options;
    Machine machine;
    Toolchain toolchain;
    InputFiles inputs;
    int program_status; // what main returned under --interpret
} Driver;

// build.c: takes every input as far as the goal. With GOAL_IMAGE, links them as `image`.
bool build_inputs(Driver *driver, const char *image);

// One source file's way to one output.
typedef struct {
    Input input;
    Goal goal;               // never GOAL_IMAGE
    const char *output;      // NULL if the goal makes none
    const char *depend_file; // NULL unless dependencies are wanted
    const char *depend_target;
    const char *usage_file; // for -fstack-usage, or NULL
    bool is_repeat;         // another job reports this file's warnings
} Job;

// compile.c: C or IR to the job's goal, or assembly through the preprocessor.
bool compile_job(Driver *driver, const Job *job);

// assemble.c: GNU as.
bool run_assembler(Driver *driver, const char *source, const char *object);

// link.c: `words` are the objects, libraries and linker flags, in order.
bool link_image(Driver *driver, const TextVec *words, const char *image);
// The folders of -B, then those of the selected multilib: mcc's, and newlib's if it was found.
TextVec link_library_folders(const Driver *driver);

// query.c: prints the answer to `options.query`, and what -v shows.
bool query_answer(const Driver *driver);
void query_print_set_up(const Driver *driver);

// run.c, test.c and profile.c: the commands of those names. Each returns mcc's exit status.
int run_command(Driver *driver);
int test_command(Driver *driver);
int profile_command(Driver *driver);
