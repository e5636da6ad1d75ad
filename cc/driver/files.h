// Looking at the file system, and reading files.
#pragma once

#include "cc/driver/paths.h"
#include "cc/support/diag.h"

// The absolute path with no links in it, or NULL if there is no such file.
const char *path_resolve(Arena *arena, const char *path);
// As the shell has it in PWD if that is true, so with any links that the user came by.
const char *path_current_folder(Arena *arena);

bool file_exists(const char *path);
bool file_is_folder(const char *path);
// True also if there is no such file.
bool file_is_empty(const char *path);
// Whether the two name one regular file.
bool file_is_same(const char *a, const char *b);
// These two serve the preprocessor's FileSystem.
bool file_identify(const char *path, uint64_t identity[2]);
void file_list_folder(Arena *arena, const char *path, TextVec *names);

// Appends the file to `contents`. "-" is standard input.
bool file_read(Diagnostics *diag, const char *path, Buffer *contents);
// Reports what `errno` holds as a failure to `verb` the file, and returns false.
bool file_report(Diagnostics *diag, const char *verb, const char *path);
