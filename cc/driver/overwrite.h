// Keeps outputs from replacing inputs, under whatever names or links the two go by. Each step notes
// the files that it reads, and asks before it writes.
#pragma once

#include "cc/support/diag.h"
#include "cc/support/map.h"

// Set `arena` and zero the rest.
typedef struct {
    Arena *arena;
    TextVec unexamined; // an input is looked at only once there is an output that exists already
    Map by_identity;
    TextVec reports; // what is written after the program has run, and so after every input is read
} InputFiles;

// "-" is standard input. `path` is copied, and need not exist.
void overwrite_note_input(InputFiles *inputs, const char *path);
// These two ignore NULL, and take "-" for standard output.
void overwrite_note_report(InputFiles *inputs, const char *path);
bool overwrite_is_safe(InputFiles *inputs, Diagnostics *diag, const char *output);
// Also fails if a report would replace another, or a file that is named like source.
bool overwrite_reports_are_safe(InputFiles *inputs, Diagnostics *diag);
