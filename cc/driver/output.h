// Writing whole files or nothing, and temporary files. Failures are reported to `diag`.
#pragma once

#include "cc/support/diag.h"

// Writes the file whole or not at all. "-" is standard output.
bool file_write(Arena *arena, Diagnostics *diag, const char *path, const Buffer *contents);

// An output that another program writes under another name, and that takes its own only when it is
// complete.
typedef struct {
    const char *path;  // as the user gave it
    const char *place; // with links followed; NULL for a device or a pipe, which gets a copy
    const char *draft; // where to write it
} Output;

bool output_begin(Output *output, Arena *arena, Diagnostics *diag, const char *path);
// Puts the draft in place if it is `complete`, and otherwise removes it.
bool output_end(Output *output, Diagnostics *diag, bool complete);

// A new path that ends in `name`, in a private folder which goes when mcc ends. NULL on failure.
const char *temporary_path(Arena *arena, Diagnostics *diag, const char *name);
// The same for what the assembler or the linker writes. They need no TMPDIR themselves, so one that
// can't serve is passed over.
const char *temporary_path_for_tool(Arena *arena, Diagnostics *diag, const char *name);
// Reads what a tool wrote to a temporary file. They take no notice when a map, a listing or a list
// of inputs fills the disk, so that is found out and reported here.
bool temporary_read_whole(Diagnostics *diag, const char *path, Buffer *contents);
