// Running other programs. No command passes through a shell, and no child outlives mcc.
#pragma once

#include "cc/support/diag.h"

bool process_can_run(const char *path);
// The path of the program `name` on PATH, or NULL.
const char *process_find(Arena *arena, const char *name);

// Work to do while a program runs. `step` is called until it returns false, and must not block.
typedef struct {
    bool (*step)(void *owner);
    void *owner;
} Attendant;

typedef struct {
    TextVec words;           // the program's path, then its arguments
    double timeout_seconds;  // 0 for none
    bool echo;               // print the command first, to standard error
    const char *output_file; // takes its standard output, unless this is NULL
    Attendant attendant;     // optional
} Process;

typedef enum { PROCESS_EXITED, PROCESS_SIGNALLED, PROCESS_TIMED_OUT, PROCESS_NOT_STARTED } Ending;

typedef struct {
    Ending ending;
    int code; // the exit status, or the signal's number
} ProcessResult;

// Runs it with mcc's standard streams, and waits. Only a failure to start it is reported.
ProcessResult process_run(Arena *arena, Diagnostics *diag, const Process *process);
// The same for a build tool, which must exit with status 0. Any other end is reported.
bool process_run_tool(Arena *arena, Diagnostics *diag, const Process *process);

// Seconds since some fixed time.
double process_clock(void);
// The processor time that mcc itself has used.
double process_cpu_seconds(void);
