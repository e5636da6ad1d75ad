// A relocatable object under construction, much as an assembler would hold it: sections, symbols
// and data. code.h adds functions. It ends as ELF, or as text from which GNU as makes the same.
#pragma once

#include "backend/armv81m/isa/inst.h"
#include "cc/support/arena.h"
#include "cc/support/buffer.h"

typedef struct Object Object;
typedef uint32_t SectionId; // never 0

// The values of Tag_ABI_optimization_goals that GCC gives to -O1, -O2, -Os and -O0.
typedef enum { GOAL_SOME_SPEED = 1, GOAL_SPEED = 2, GOAL_SIZE = 4, GOAL_DEBUG = 6 } ObjectGoal;

typedef struct {
    const Machine *machine;
    const char *source_name; // may be NULL
    bool as_text;
    // These only go into the build attributes. False is the default for each.
    bool int_enums, no_unaligned_access, finite_math, unsafe_math;
    ObjectGoal goal;
} ObjectOptions;

// Lifetime: that of `arena`. Names and bytes are copied. End with `object_finish` or `object_free`.
Object *object_new(Arena *arena, const ObjectOptions *options);
// Appends the ELF file or the text to `out`, and frees what the object holds outside its arena.
void object_finish(Object *object, Buffer *out);
// For an object that was begun as text: it is to end as ELF after all.
void object_drop_text(Object *object);
void object_free(Object *object);

typedef enum {
    SECTION_PROGBITS,
    SECTION_NOBITS,
    SECTION_INIT_ARRAY,
    SECTION_FINI_ARRAY,
    SECTION_PREINIT_ARRAY,
    SECTION_NOTE,
} SectionType;

// These are ELF's own values.
enum {
    SECTION_WRITE = 0x1,
    SECTION_ALLOC = 0x2,
    SECTION_EXECUTE = 0x4,
    SECTION_MERGE = 0x10,
    SECTION_STRINGS = 0x20,
    SECTION_TLS = 0x400,
    SECTION_RETAIN = 0x200000,
};

typedef struct {
    SectionType type;
    uint32_t flags;
    uint32_t entry_size; // for SECTION_MERGE
} SectionSpec;

// Finds or makes the section. One that exists keeps its first spec; see `object_section_spec`.
SectionId object_section(Object *object, const char *name, SectionSpec spec);
SectionSpec object_section_spec(const Object *object, SectionId section);

typedef enum { BIND_GLOBAL, BIND_LOCAL, BIND_WEAK } SymbolBinding;
// In ELF's order.
typedef enum { VISIBLE_DEFAULT, VISIBLE_INTERNAL, VISIBLE_HIDDEN, VISIBLE_PROTECTED } SymbolScope;

// Finds or makes the symbol. It starts global, unless its name starts with ".L", which keeps it out
// of the symbol table where possible. One that is neither defined nor used is left out too.
SymbolId object_symbol(Object *object, const char *name);
const char *object_symbol_name(const Object *object, SymbolId symbol);
bool object_symbol_is_defined(const Object *object, SymbolId symbol);
// Call it before the symbol is defined. Its type follows from the definition.
void object_bind(Object *object, SymbolId symbol, SymbolBinding binding, SymbolScope scope);
// As `.global` or `.weak` does: the symbol is listed even if nothing uses it.
void object_announce(Object *object, SymbolId symbol, bool is_weak);
void object_common(Object *object, SymbolId symbol, uint32_t size, uint32_t alignment);
// `target` may be defined later. If it never is, uses of `symbol` become uses of `target`.
void object_alias(Object *object, SymbolId symbol, SymbolId target, uint32_t offset);
// Labels are numbered across the object, so that data can name them, before or after their code.
Label object_new_label(Object *object);
// From the start of its section, once it has been placed.
uint32_t object_label_offset(const Object *object, Label label);

// Data goes between a begin and an end, which give the symbol its place and size. `symbol` may be
// 0. Alignments are in bytes. Only `object_zeros` suits a SECTION_NOBITS section.
void object_begin_data(Object *object, SectionId section, SymbolId symbol, uint32_t alignment);
void object_bytes(Object *object, const void *bytes, uint32_t size);
void object_place_label(Object *object, Label label);
void object_zeros(Object *object, uint32_t size);
// A word that holds an MC_SYMBOL or MC_LABEL. The relocation is R_ARM_TLS_LE32 for
// PART_TLS_OFFSET, R_ARM_TARGET1 in an init or fini array, and otherwise R_ARM_ABS32.
void object_address(Object *object, McOperand address);
// `size` bytes that hold `label` - `base` + `addend`, for two labels of one function.
void object_label_difference(Object *object, Label label, Label base, int32_t addend,
                             uint32_t size);
void object_end_data(Object *object);
