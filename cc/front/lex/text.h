// Translation phase 1: from the bytes that an editor saved to the text that the lexer reads.
#pragma once

#include "cc/support/source.h"

typedef struct {
    char *data; // with room for three more bytes
    uint32_t size;
} FileBytes;

// Reads a whole file, or standard input for a null path. Gives 0, or else an errno value, which is
// EFBIG past MAX_FILE_BYTES.
int text_read(Arena *arena, const char *path, FileBytes *bytes);
FileBytes text_copy(Arena *arena, const char *data, size_t size);
// Takes the bytes over. Drops a byte-order mark, turns UTF-16 and UTF-32 into UTF-8, makes every
// line end in '\n', and if asked replaces trigraphs. Other encodings are left as they are.
SourceFile *text_prepare(Arena *arena, const char *path, FileBytes bytes, bool trigraphs);
