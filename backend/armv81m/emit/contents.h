// What an Object holds. Private to the emitter.
#pragma once

#include "backend/armv81m/emit/object.h"
#include "backend/armv81m/isa/print.h"
#include "cc/support/name.h"
#include "cc/support/vec.h"

typedef enum {
    FIXUP_WORD,
    FIXUP_BRANCH,
    FIXUP_HALF_ADDRESS, // of a MOVW or MOVT
    FIXUP_DIFFERENCE,
} FixupKind;

// Bytes that depend on a symbol or label, and so wait until the object is finished.
typedef struct {
    FixupKind kind;
    uint32_t offset;
    McOperand target;
    InstKind inst; // with `cond` and `reg`, enough to encode the instruction again
    uint8_t cond, reg;
    uint8_t size; // of a difference
    Label base;   // likewise
} Fixup;

typedef enum { HOLDS_UNKNOWN, HOLDS_DATA, HOLDS_CODE, HOLDS_THREAD_DATA } SymbolType;

// A place where a section turns from code to data or back.
typedef struct {
    uint32_t offset;
    bool is_code;
} Mapping;

typedef struct {
    const char *name;
    SectionSpec spec;
    uint32_t size, alignment;
    Buffer bytes; // empty for SECTION_NOBITS
    VEC(Fixup) fixups;
    VEC(Mapping) mappings;
} Section;

typedef struct {
    const char *name;
    SymbolBinding binding;
    SymbolScope scope;
    SymbolType type;
    SectionId section;    // 0 unless it is defined in one
    uint32_t value, size; // the value of a common symbol is its alignment
    SymbolId alias_of;    // `value` is then the offset from that symbol
    bool is_common, is_used;
    bool is_from_assembly, is_announced; // by a label in it, and by `.global` or `.weak`
} Symbol;

typedef struct {
    SectionId section; // 0 until its function is finished
    uint32_t offset;
    uint32_t code_serial, item; // where it stands in a function that is being laid out
} LabelPlace;

typedef struct {
    SymbolId symbol;
    SectionId section;
} NameUse;

// Element 0 of `sections`, `symbols` and `labels` is unused.
struct Object {
    Arena *arena;
    ObjectOptions options;
    NameTable names;
    VEC(NameUse) name_uses; // by Name.id
    VEC(Section) sections;
    VEC(Symbol) symbols;
    VEC(LabelPlace) labels;
    SectionId current;
    bool section_is_in_doubt; // text that was passed on may have left another one open
    SymbolId open_symbol;
    uint32_t code_serial;
    Buffer text; // written as the contents arrive, and only if `options.as_text`
};

static inline Section *object_current(Object *object) {
    return &object->sections.items[object->current];
}

static inline bool symbol_is_temporary(const Symbol *symbol) {
    return symbol->name[0] == '.' && symbol->name[1] == 'L';
}

// Its place in its section, once the object's aliases are resolved.
static inline uint32_t symbol_offset(const Object *object, const Symbol *symbol) {
    return symbol->value + (symbol->alias_of ? object->symbols.items[symbol->alias_of].value : 0);
}

// object.c. These add to the current section, and write no text.
void object_put(Object *object, uint64_t value, unsigned size);
void object_put_inst(Object *object, uint32_t bits, unsigned size);
void object_put_fixup(Object *object, Fixup fixup);
// Says whether what follows is code or data.
void object_map(Object *object, bool is_code);
// These write text too. Code is padded with NOPs.
void object_align(Object *object, uint32_t alignment);
void object_begin_symbol(Object *object, SectionId section, SymbolId symbol, uint32_t alignment,
                         SymbolType type);
void object_end_symbol(Object *object);
void object_end_at_here(Object *object, Symbol *symbol);

// text.c. Each does nothing unless the object is to be text.
void text_line(Object *object, const char *format, ...) PRINTF_LIKE(2, 3);
void text_prologue(Object *object);
void text_section(Object *object);
void text_symbol(Object *object, const Symbol *symbol);
void text_bytes(Object *object, const uint8_t *bytes, uint32_t size);
void text_address(Object *object, const McOperand *address);
// `inst` is as it was chosen, with `bits` as its encoding, but names its labels and symbols.
void text_inst(Object *object, const McInst *inst, uint32_t bits, bool wide_suffix);
void text_epilogue(Object *object);

// attributes.c
void attributes_write_text(const ObjectOptions *options, Buffer *out);
void attributes_write_section(const ObjectOptions *options, Buffer *out);

// fixups.c
typedef struct {
    uint32_t offset;
    uint8_t type;
    SymbolId symbol; // or 0, for the start of `section`
    SectionId section;
} Relocation;

typedef VEC(Relocation) RelocationVec;

// Patches the section's bytes, and returns what is left for the linker.
RelocationVec fixups_apply(Object *object, Section *section);

// elf.c
void elf_write(Object *object, Buffer *out);
