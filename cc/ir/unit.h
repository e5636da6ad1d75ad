// A translation unit in the IR: its symbols, their signatures and their initial data.
#pragma once

#include "cc/ir/type.h"
#include "cc/support/location.h"
#include "cc/support/map.h"
#include "cc/support/name.h"
#include "cc/support/vec.h"

typedef struct Symbol Symbol;
typedef struct Func Func;
typedef struct Block Block;

typedef enum { EXTEND_NONE, EXTEND_ZERO, EXTEND_SIGN } Extension;

// One scalar or vector that crosses a call. The front end has taken aggregates apart, and widened
// small integers to i32; the back end only hands out registers and stack slots, in order.
typedef struct {
    Type type;
    // In S, D or Q registers while they last, whatever its type: `legalise` turns a float without
    // arithmetic into integers but leaves this set. When clear, a float travels as its bits.
    bool in_fp_registers;
    // This one belongs to the same argument as the one before. In FP registers an argument takes
    // consecutive ones or none. In core registers it may run over from r3 to the stack.
    bool continues;
    // The argument that starts here is 8-aligned. That goes without saying for i64, f64 and
    // vectors.
    bool align8;
    bool starts_quad; // in FP registers, it starts at a Q register though it is no IR vector
    // The i32 is the extension of this many low bits. The sender sees to it.
    uint8_t extension, narrow_bits;
    bool is_restrict;
    uint32_t extent; // the caller promises that it points to at least this many bytes
    // If not zero, the value is a pointer to this many bytes with alignment `copy_align`, and they
    // are what is passed. The callee's pointer is to its own copy, which is aligned to 4.
    uint32_t copy_size;
    uint8_t copy_align;
} AbiValue;

// Immutable once made, and owned by the unit's arena, so that calls can share it. That of a call
// lists the actual arguments. A result in memory is an ordinary first parameter.
typedef struct {
    const AbiValue *params, *results;
    uint32_t param_count, result_count;
    bool is_variadic;
    bool is_non_secure; // the call leaves the secure state
} Signature;

typedef enum { SYMBOL_FUNCTION, SYMBOL_DATA } SymbolKind;

typedef enum {
    LINKAGE_EXTERNAL,
    LINKAGE_WEAK,     // another unit may replace the definition; if undefined, it may be null
    LINKAGE_COMMON,   // a tentative definition, under -fcommon
    LINKAGE_INTERNAL, // `static`
    LINKAGE_PRIVATE,  // made by the compiler, such as a string; gets no entry in the symbol table
    LINKAGE_INLINE,   // has a body only for inlining: calls that remain go to another unit
} Linkage;

typedef enum {
    VISIBILITY_DEFAULT,
    VISIBILITY_INTERNAL,
    VISIBILITY_HIDDEN,
    VISIBILITY_PROTECTED,
} Visibility;

enum {
    SYMBOL_DEFINED = 1 << 0,
    SYMBOL_USED = 1 << 1, // kept even if nothing refers to it
    SYMBOL_READ_ONLY = 1 << 2,
    SYMBOL_THREAD_LOCAL = 1 << 3,
    SYMBOL_STRING = 1 << 4, // a literal, whose address need not be unique
    SYMBOL_NO_RETURN = 1 << 5,
    SYMBOL_RETURNS_TWICE = 1 << 6,
    SYMBOL_ALWAYS_INLINE = 1 << 7,
    SYMBOL_NO_INLINE = 1 << 8,
    SYMBOL_INLINE_HINT = 1 << 9,
    SYMBOL_PURE = 1 << 10,  // writes no memory, and returns
    SYMBOL_CONST = 1 << 11, // nor reads any
    SYMBOL_COLD = 1 << 12,
    SYMBOL_LONG_CALL = 1 << 13,
    SYMBOL_GENERAL_REGS_ONLY = 1 << 14,
    SYMBOL_CONSTRUCTOR = 1 << 15,
    SYMBOL_DESTRUCTOR = 1 << 16,
    SYMBOL_MALLOC = 1 << 17,       // its result points to no other object
    SYMBOL_NAKED = 1 << 18,        // has no prologue or epilogue
    SYMBOL_SECURE_ENTRY = 1 << 19, // the non-secure state may call it
    SYMBOL_START_UP = 1 << 20,     // may run before the FPU is on; the optimiser works this out
    SYMBOL_NOT_IN_BSS = 1 << 21,   // its bytes are in the image even if they are all zero
    SYMBOL_RETAIN = 1 << 23,       // the linker keeps its section, even with --gc-sections
    // Local data that is reached only by accesses that name it. The optimiser works this out.
    SYMBOL_ADDRESS_HIDDEN = 1 << 24,
    SYMBOL_OPAQUE = 1 << 25, // neither its body nor its callers may assume anything of the other
    SYMBOL_MAY_BE_NULL = 1 << 28, // the linker may put it at address 0
    // What attributes ask of the stack protector.
    SYMBOL_STACK_GUARD = 1 << 29,
    SYMBOL_NO_STACK_GUARD = 1 << 30,
};

// Four bytes of initial data that hold an address: of a symbol, or of a block of that function.
typedef struct {
    uint32_t offset;
    Symbol *symbol;
    Block *block;
    int32_t addend;
} DataAddress;

enum { DEFAULT_PRIORITY = 65536 };

struct Symbol {
    uint32_t id;      // dense within the unit
    const Name *name; // as the linker sees it
    SymbolKind kind;
    Linkage linkage;
    Visibility visibility;
    uint32_t flags;
    SourceLoc loc;
    const char *section; // NULL for the usual one
    uint32_t align;      // in bytes; 0 for a function's usual alignment
    Symbol *alias_of;    // if set, this is defined as another name for that symbol

    Func *body; // NULL if the function is only declared, or has been emitted
    uint32_t constructor_priority, destructor_priority;
    const char *call_error, *call_warning; // if set, what to say of a call that is emitted

    uint32_t size;        // 0 if unknown
    uint32_t extent;      // if it is only declared, the bytes that its type promises
    const uint8_t *bytes; // the first `byte_count` bytes of the data; the rest are zero
    uint32_t byte_count;
    VEC(DataAddress) addresses; // in order of offset
};

typedef VEC(Symbol *) SymbolVec;

typedef struct {
    const char *text;
    SourceLoc loc;
} AssemblyText;

// Set `arena` and zero the rest.
typedef struct Unit {
    Arena *arena;
    const char *source_name;
    SymbolVec symbols; // in order of creation, which is the order of emission
    Map by_name;
    struct DebugUnit *debug; // NULL without -g
    uint32_t symbol_id_count;
    uint32_t scope_count;               // of `restrict` scopes; see MemAccess
    VEC(AssemblyText) assemblies;       // at file scope
    VEC(AssemblyText) global_registers; // the names of those that hold variables
    // Set by the back end: why its output is text that still needs an assembler.
    AssemblyText foreign_assembly;
    uint64_t assembly_bytes; // the back end's count towards MAX_ASSEMBLY_BYTES
} Unit;

// Finds the symbol, or declares it as external.
Symbol *unit_symbol(Unit *unit, const Name *name, SymbolKind kind);
Symbol *unit_find_symbol(const Unit *unit, const Name *name);
// A new defined symbol with a name that starts with `stem` and is unlike any other.
Symbol *unit_fresh_symbol(Unit *unit, NameTable *names, const char *stem, SymbolKind kind,
                          Linkage linkage);

// Whether the definition in this unit is the one that the program will use.
static inline bool symbol_is_final(const Symbol *symbol) {
    return (symbol->flags & SYMBOL_DEFINED) && symbol->linkage != LINKAGE_WEAK &&
           symbol->linkage != LINKAGE_COMMON;
}

static inline bool symbol_is_local(const Symbol *symbol) {
    return symbol->linkage == LINKAGE_INTERNAL || symbol->linkage == LINKAGE_PRIVATE;
}
