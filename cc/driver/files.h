// Paths, and reading and writing whole files. Failures are reported to `diag` and give false.
#pragma once

#include "cc/support/diag.h"

// What follows the last slash.
const char *path_name(const char *path);
// The name's last dot and what follows it, or "".
const char *path_suffix(const char *path);
const char *path_with_suffix(Arena *arena, const char *path, const char *suffix);
// What precedes the last slash, or ".".
const char *path_folder(Arena *arena, const char *path);
// The absolute path with no links in it, or NULL if there is no such file.
const char *path_resolve(Arena *arena, const char *path);
// As the shell has it in PWD if that is true, so with any links that the user came by.
const char *path_current_folder(Arena *arena);
// `path` in a form that another program can't take for a flag or a response file.
const char *path_as_argument(Arena *arena, const char *path);

bool file_exists(const char *path);
// These two serve the preprocessor's FileSystem.
bool file_identify(const char *path, uint64_t identity[2]);
void file_list_folder(Arena *arena, const char *path, TextVec *names);

// Appends the file to `contents`. "-" is standard input.
bool file_read(Diagnostics *diag, const char *path, Buffer *contents);
// Writes the file whole or not at all. "-" is standard output.
bool file_write(Arena *arena, Diagnostics *diag, const char *path, const Buffer *contents);

// An output that is written under another name, and takes its own only when it is complete.
// Devices and pipes, which can't be replaced, are written directly.
typedef struct {
    const char *path;  // where it belongs
    const char *draft; // where to write it
} Output;

// Fails if `output` and `input` name one regular file.
bool output_spares(Diagnostics *diag, const char *output, const char *input);
bool output_begin(Output *output, Arena *arena, Diagnostics *diag, const char *path);
// Puts the draft in place if it is `complete`, and otherwise removes it.
bool output_end(Output *output, Diagnostics *diag, bool complete);

// A new path that ends in `name`, in a private folder which goes when mcc ends. NULL on failure.
const char *temporary_path(Arena *arena, Diagnostics *diag, const char *name);
// Fails if a report would replace a file that is named like source or like expected output. That
// covers the inputs that the command line does not name, such as headers.
bool report_spares_sources(Diagnostics *diag, const char *report);
