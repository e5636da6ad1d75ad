// The file system: looking, reading, and writing whole files or nothing.
// Failures are reported to `diag` and give false.
#pragma once

#include "cc/driver/paths.h"
#include "cc/support/diag.h"

// The absolute path with no links in it, or NULL if there is no such file.
const char *path_resolve(Arena *arena, const char *path);
// As the shell has it in PWD if that is true, so with any links that the user came by.
const char *path_current_folder(Arena *arena);

bool file_exists(const char *path);
bool file_is_folder(const char *path);
// Whether the two name one regular file.
bool file_is_same(const char *a, const char *b);
// These two serve the preprocessor's FileSystem.
bool file_identify(const char *path, uint64_t identity[2]);
void file_list_folder(Arena *arena, const char *path, TextVec *names);

// Appends the file to `contents`. "-" is standard input.
bool file_read(Diagnostics *diag, const char *path, Buffer *contents);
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
// The same, with that folder in `root` and not in TMPDIR.
const char *temporary_path_in(Arena *arena, Diagnostics *diag, const char *root, const char *name);
