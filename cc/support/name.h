// Interned names: equal spellings are one object, so they compare by pointer.
#pragma once

#include "cc/support/arena.h"

typedef struct Name {
    uint32_t id; // dense from 0 in order of first sight, for side tables
    uint32_t length, hash;
    char text[]; // terminated
} Name;

// Set `arena` and zero the rest.
typedef struct NameTable {
    Arena *arena;
    const Name **slots;
    uint32_t count, capacity;
} NameTable;

// A lexer can hash as it scans: start from 0, and pass the result to `name_intern_hashed`.
static inline uint32_t name_hash_step(uint32_t hash, char byte) {
    return hash * 33 + (unsigned char)byte;
}

const Name *name_intern_hashed(NameTable *table, const char *text, size_t length, uint32_t hash);
const Name *name_intern(NameTable *table, const char *text, size_t length);
const Name *name_of(NameTable *table, const char *text);
