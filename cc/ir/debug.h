// What a debugger is to be told of a unit, in no particular format: its types, variables, scopes
// and macros. debug_point.h ties instructions to these. All of it lives in the unit's arena, and
// none of it may sway a pass.
#pragma once

#include "cc/ir/unit.h"
#include "cc/support/source.h"

typedef struct DebugType DebugType;
typedef struct DebugVariable DebugVariable;
typedef struct DebugScope DebugScope;
typedef struct DebugFunction DebugFunction;

typedef enum {
    DEBUG_BOOLEAN,
    DEBUG_SIGNED,
    DEBUG_UNSIGNED,
    DEBUG_SIGNED_CHAR,
    DEBUG_UNSIGNED_CHAR,
    DEBUG_FLOAT,
    DEBUG_COMPLEX_FLOAT,
    DEBUG_COMPLEX_INTEGER,
    // The rest are made from other types.
    DEBUG_POINTER,
    DEBUG_CONST,
    DEBUG_VOLATILE,
    DEBUG_RESTRICT,
    DEBUG_ATOMIC,
    DEBUG_TYPEDEF,
    DEBUG_ARRAY,
    DEBUG_FUNCTION,
    DEBUG_STRUCT,
    DEBUG_UNION,
    DEBUG_ENUM,
} DebugTypeKind;

// A member, an enumerator, or a parameter of a function type.
typedef struct {
    const char *name; // may be NULL
    const DebugType *type;
    SourceLoc loc;
    uint32_t bit_width; // 0 unless it is a bit-field
    uint64_t value;     // an enumerator's, extended to 64 bits, or a member's offset in bits
} DebugMember;

// NULL stands for void.
struct DebugType {
    uint32_t id; // in `DebugUnit.types`
    DebugTypeKind kind;
    const char *name;
    SourceLoc loc;
    uint32_t size;      // in bytes; for an array, in elements
    bool is_incomplete; // so `size` means nothing
    bool has_prototype, is_variadic, is_vector;
    const DebugType *base;       // what is pointed to, qualified, named or returned; or the element
    const DebugVariable *length; // of a variable array
    VEC(DebugMember) members;
};

struct DebugVariable {
    uint32_t id;      // dense within the unit
    uint32_t index;   // among those of its scope
    const char *name; // NULL if the compiler made it, or for an unnamed parameter
    const DebugType *type;
    SourceLoc loc;
    uint32_t size;  // of what is stored
    Symbol *symbol; // if it has static storage and the program needs it
    bool is_parameter, is_static, is_external, is_declaration;
    bool is_indirect; // what is stored is its address
};

typedef VEC(DebugVariable *) DebugVariableVec;

// A function's body or a block. Inlining makes copies, which have no lists of their own.
struct DebugScope {
    uint32_t id;             // dense within the unit
    uint32_t depth;          // how many ancestors it has
    DebugScope *parent;      // for an inlined body, the scope of the call
    DebugScope *origin;      // itself, unless it is a copy
    DebugFunction *function; // set for a body only
    SourceLoc call;          // of an inlined body
    DebugVariableVec variables;
    VEC(DebugScope *) children;
};

struct DebugFunction {
    uint32_t id; // in `DebugUnit.functions`
    const char *name;
    const DebugType *result;
    SourceLoc loc, end; // its name and its closing brace
    Symbol *symbol;
    DebugScope *body;
    bool is_external, is_inline, is_noreturn, has_prototype, is_variadic;
};

typedef struct DebugUnit {
    Arena *arena;
    SourceManager *sources;
    unsigned standard; // the year of the C standard
    VEC(DebugType *) types;
    DebugVariableVec globals;
    VEC(DebugFunction *) functions;
    VEC(struct DebugPoint) points; // by the index of their alias
    MacroEvents macros;
    uint32_t variable_count, scope_count;
} DebugUnit;

// Adds it to its parent's children only if `origin` is NULL.
DebugScope *debug_scope_new(DebugUnit *debug, DebugScope *parent, DebugScope *origin);
// Whether `inner` is `outer` or lies within it.
bool debug_scope_holds(const DebugScope *outer, const DebugScope *inner);
