// The command line, read into one structure. The flags themselves are the rows of options.def.
#pragma once

#include "backend/armv81m/machine.h"
#include "cc/front/pp/preprocess.h"

#define MCC_VERSION "0.2.0"

typedef enum { COMMAND_BUILD, COMMAND_RUN, COMMAND_TEST, COMMAND_PROFILE } Command;

// How far to go. Of several, the one that stops earliest wins.
typedef enum {
    GOAL_IMAGE,
    GOAL_OBJECT,
    GOAL_ASSEMBLY,
    GOAL_MIR,
    GOAL_INTERPRET,
    GOAL_CLOSED_IR,
    GOAL_IR,
    GOAL_SYNTAX,
    GOAL_PREPROCESS,
} Goal;

typedef enum {
    INPUT_BY_SUFFIX, // only as the state of -x
    INPUT_C,
    INPUT_HEADER,
    INPUT_PREPROCESSED_C,
    INPUT_IR,
    INPUT_ASSEMBLY,
    INPUT_ASSEMBLY_WITH_CPP,
    INPUT_LINKER_FILE,
    INPUT_LINKER_FLAG, // its place among the files matters
} InputKind;

typedef struct {
    const char *text;
    InputKind kind;
} Input;

// The -M family.
typedef struct {
    bool wanted;
    bool instead_of_output; // -M and -MM
    bool skip_system, phony_targets;
    const char *file;
    TextVec targets; // as make is to read them
} DependOptions;

typedef struct {
    bool no_start_files, no_default_libraries, no_libc, relocatable;
    bool has_script;
    bool nano, nosys, rdimon; // --specs=
    TextVec folders, scripts;
} LinkOptions;

// Where -save-temps puts its files.
typedef enum { TEMPS_NONE, TEMPS_BY_OUTPUT, TEMPS_HERE } TempsPlace;

// For whoever works on a pass.
typedef struct {
    TextVec dump_after, disabled, only;
    bool has_only; // --passes, whose list may be empty
    const char *dump_function;
    bool has_limit;
    uint32_t limit;
    bool time, check;
} PassOptions;

typedef struct {
    TextVec with_files;
    VEC(Input) with; // the same, with their kinds
    const char *jobs, *junit, *coverage;
} TestOptions;

typedef struct {
    const char *json, *html, *baseline, *tolerance;
    TextVec annotated, budgets;
} ProfileOptions;

// A question that is answered in place of building.
typedef enum {
    QUERY_NONE,
    QUERY_HELP,
    QUERY_VERSION,
    QUERY_GCC_VERSION,
    QUERY_MACHINE,
    QUERY_SYSROOT,
    QUERY_MULTILIB,
    QUERY_MULTILIB_LIST,
    QUERY_MULTIARCH,
    QUERY_SEARCH_FOLDERS,
    QUERY_FILE,
    QUERY_PROGRAM,
} Query;

typedef struct {
    Command command;
    Goal goal;
    Query query;
    const char *queried_file;
    VEC(Input) inputs;
    TextVec response_files;
    const char *output; // NULL for the default
    bool verbose;
    bool as_gcc; // called by GCC's name, and so with its defaults
    bool stack_usage, list_headers;
    TempsPlace temps;

    LanguageOptions language;
    CodeOptions code;
    MachineFlags machine;
    PrintOptions print;
    DependOptions depend;
    LinkOptions link;
    PassOptions passes;

    const char *sysroot;
    TextVec tool_prefixes; // -B
    bool no_standard_includes;
    TextVec last_include_paths; // -idirafter
    TextVec assembler_flags;

    double timeout_seconds; // 0 for none
    unsigned debugger_port; // 0 for none
    TextVec program_arguments;
    TestOptions test;
    ProfileOptions profile;
} Options;

// Reads `argv`, and the response files that it names. Warning flags go to `diag`, and so do errors,
// after which the result is false.
bool options_read(Options *options, Arena *arena, Diagnostics *diag, int argc, char **argv);
void options_print_help(Buffer *out);
