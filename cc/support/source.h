// The source manager: it hands out SourceLocs, and takes them apart again.
// Each reading of a file gets one run of locations, a location for each byte. So does each
// expansion of a macro, for the bytes of its definition. A macro's arguments keep their own.
#pragma once

#include "cc/support/location.h"
#include "cc/support/name.h"
#include "cc/support/vec.h"

typedef struct SourceFile {
    const char *path;
    const char *text; // terminated; every line, the last too, ends in one '\n'
    uint32_t size;
    U32Vec line_starts; // filled in when first needed
} SourceFile;

// What #line or `#pragma GCC system_header` says of the text from `from` on.
typedef struct {
    SourceLoc from;
    const char *path;
    int32_t line_shift;
    bool is_system;
} LineMark;

// One reading of a file.
typedef struct {
    SourceLoc base, included_at;
    SourceFile *file;
    bool is_system;
    VEC(LineMark) marks;
} Inclusion;

typedef struct {
    SourceLoc base, definition, call;
    const Name *macro;
} Expansion;

// A #define, whose text is all that follows that word, or an #undef.
typedef struct {
    SourceLoc loc;
    bool is_definition;
    const char *text;
} MacroEvent;

typedef VEC(MacroEvent) MacroEvents;

// Set `arena` and zero the rest.
typedef struct SourceManager {
    Arena *arena;
    VEC(Inclusion) inclusions;
    VEC(Expansion) expansions;
    U32Vec aliases; // what each stands for
    uint32_t file_bytes, macro_bytes;
} SourceManager;

// A place as the user knows it. Lines and columns (in bytes) count from 1.
typedef struct {
    const char *path; // NULL for location 0
    uint32_t line, column;
} SourcePosition;

static inline bool source_in_macro(SourceLoc loc) {
    return loc >> 31;
}

// An alias is one more number for a place, which debug information uses to say more about it.
// `source_position`, `source_call_site`, `source_spelling` and diagnostics see through it.
enum { SOURCE_FIRST_ALIAS = 1 << 30 };

static inline bool source_is_alias(SourceLoc loc) {
    return loc / SOURCE_FIRST_ALIAS == 1;
}

static inline uint32_t source_alias_index(SourceLoc loc) {
    return loc - SOURCE_FIRST_ALIAS;
}

static inline SourceLoc source_unalias(const SourceManager *sources, SourceLoc loc) {
    return source_is_alias(loc) ? sources->aliases.items[source_alias_index(loc)] : loc;
}

SourceLoc source_add_alias(SourceManager *sources, SourceLoc loc);

// Where a token takes effect: for one from a macro, the outermost call. Obeys #line.
SourcePosition source_position(SourceManager *sources, SourceLoc loc);
// The outermost macro call that gave rise to `loc`, or `loc` itself if it is in a file.
SourceLoc source_call_site(const SourceManager *sources, SourceLoc loc);
// Where the token is written: in a macro's definition, if it came from one.
SourceLoc source_spelling(const SourceManager *sources, SourceLoc loc);
// Whether the token is written in a system header.
bool source_in_system_header(const SourceManager *sources, SourceLoc loc);
// Whether `a` comes before `b` in the translation unit.
bool source_precedes(const SourceManager *sources, SourceLoc a, SourceLoc b);
// The start of the line on which the token is written. It ends in '\n'.
const char *source_line_text(SourceManager *sources, SourceLoc loc);
// The token's first byte, where it is written.
const char *source_text(const SourceManager *sources, SourceLoc loc);
// `loc` must be in a file for the first, and in a macro for the second. Valid until more are added.
Inclusion *source_inclusion(const SourceManager *sources, SourceLoc loc);
const Expansion *source_expansion(const SourceManager *sources, SourceLoc loc);

// These two give the location of the first byte, or 0 if locations have run out.
SourceLoc source_add_file(SourceManager *sources, SourceFile *file, SourceLoc included_at,
                          bool is_system);
SourceLoc source_add_expansion(SourceManager *sources, const Name *macro, SourceLoc definition,
                               uint32_t size, SourceLoc call);
// Says that the line which starts at `from` is `line` of `path`.
void source_mark_line(SourceManager *sources, SourceLoc from, const char *path, uint32_t line,
                      bool is_system);
