// Paths as text. Nothing here looks at the file system.
#pragma once

#include "cc/support/arena.h"

// What follows the last slash.
const char *path_name(const char *path);
// The name's last dot and what follows it, or "".
const char *path_suffix(const char *path);
const char *path_with_suffix(Arena *arena, const char *path, const char *suffix);
// What precedes the last slash, or ".".
const char *path_folder(Arena *arena, const char *path);
// `path` in a form that another program can't take for a flag or a response file.
const char *path_as_argument(Arena *arena, const char *path);
