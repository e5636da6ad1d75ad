// The typed tree: a whole translation unit, checked, with nothing left implicit. Lowering may rely
// on all that is said here if no error was reported. It lives in the unit's arena.
//
// What the checker has already reduced to simpler things, often with hidden local variables:
// sizeof and the sizes of variable arrays (each length is assigned to its hidden variable by an
// ordinary expression, at the point where C evaluates it), `a ?: b`, `->`, unary `+`, _Generic,
// enumerators, compound assignment, casts to unions, transparent unions, `mode`, the promoted
// parameters of old-style definitions, __func__, and most builtins. Operators on integer and float
// constants are folded. A node may be shared only if it has no side effects.
// No path through the tree is deeper than MAX_EXPRESSION_DEPTH, so it is safe to recurse, but for
// chains of `else if`, which may be of any length.
#pragma once

#include "cc/front/types/ctype.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;

typedef enum {
    BUILTIN_NONE,
#define OPERATION(id) BUILTIN_##id,
#include "cc/front/builtins.def"
} Builtin;

// The values of __ATOMIC_RELAXED and so on.
typedef enum {
    C_ORDER_RELAXED,
    C_ORDER_CONSUME,
    C_ORDER_ACQUIRE,
    C_ORDER_RELEASE,
    C_ORDER_ACQ_REL,
    C_ORDER_SEQ_CST,
} CMemoryOrder;

typedef struct {
    const Name *name;
    SourceLoc loc;
    uint32_t id;       // dense from 0 in its function
    Decl *function;    // that holds it
    const Decl *guard; // see Stmt
    bool is_address_taken;
    bool is_defined, is_used; // the checker's own, as is the rest
    struct LabelScope *scope;
} CLabel;

// The bytes of a string literal, terminator included, in the target's order.
typedef struct {
    const uint8_t *bytes;
    uint32_t size;
    uint32_t align; // the size of one character
    uint32_t id;    // dense from 0 in the unit; equal strings are not merged
} CString;

// ---- Expressions ----

// A *place* designates an object or function, and its type keeps its qualifiers. Only the operands
// called places below are places (a discarded one has been loaded, unless it is an array or void).
// Every other expression is a *value*, of an unqualified type that is no array or function.
// A *condition* is a value of any scalar type, complex included, to be compared with zero.
// On vectors, the operators from NEG to GE work lane by lane on operands of one shape, and a
// comparison gives lanes of 0 or -1. CONVERT converts each lane, or spreads a scalar of the lanes'
// type. BIT_CAST takes and gives vectors too, and INDEX takes a vector place or value.
typedef enum {
    EXPR_ERROR, // already diagnosed

    // Places.
    EXPR_DECL,             // `decl`: a variable or function
    EXPR_STRING,           // `string`
    EXPR_COMPOUND_LITERAL, // initialise `decl`, a hidden local, from its `init`; then as EXPR_DECL
    EXPR_DEREF,            // *a
    EXPR_MEMBER,           // `member` of a: a place, or a struct value such as f() in f().x
    EXPR_INDEX,            // element b of the array place a; b and c are as for EXPR_PTR_ADD
    EXPR_REAL,             // a part of a, which is a complex place or value
    EXPR_IMAG,

    // Values.
    EXPR_INT,           // `bits`, extended to 64 as its type's sign says; may be a pointer
    EXPR_FLOAT,         // `bits`, in the type's own format
    EXPR_LABEL_ADDRESS, // &&`label`
    EXPR_LOAD,          // reads the place a, which may be volatile, _Atomic or a bit-field
    EXPR_ADDRESS,       // of the place a; also the decay of an array or function
    EXPR_CONVERT,       // a, from any scalar type to any other that C allows, or anything to void
    EXPR_BIT_CAST,      // the bytes of a as another type of the same size: a float or an integer
    EXPR_COMPLEX,       // a + b i, from two values of the part's type

    EXPR_NEG,
    EXPR_BIT_NOT, // of a complex number, the conjugate
    EXPR_NOT,     // of a condition, giving int

    // Both operands have the result's type, which is promoted. But one operand of a complex float
    // ADD, SUB, MUL or DIV may be of the part's type, and a shift count is any promoted integer.
    EXPR_ADD,
    EXPR_SUB,
    EXPR_MUL,
    EXPR_DIV,
    EXPR_REM,
    EXPR_BIT_AND,
    EXPR_BIT_OR,
    EXPR_BIT_XOR,
    EXPR_SHL,
    EXPR_SHR,

    // Operands are two pointers, or have one arithmetic type. The result is an int.
    EXPR_EQ,
    EXPR_NE,
    EXPR_LT,
    EXPR_LE,
    EXPR_GT,
    EXPR_GE,

    // c is the element's size, a size_t without side effects: an EXPR_INT but for variable arrays.
    EXPR_PTR_ADD,  // pointer a + b * c, where b is an int, long or the unsigned kind of either
    EXPR_PTR_SUB,  // pointer a - b * c
    EXPR_PTR_DIFF, // (a - b) / c

    EXPR_AND, // of two conditions, giving int
    EXPR_OR,
    EXPR_CONDITIONAL, // condition a ? b : c, where both have the result's type, which may be void
    EXPR_COMMA,       // discards a; b has the result's type

    // These give what the place a then holds, which for a bit-field is b cut to its width.
    EXPR_ASSIGN, // b has the type of a, unqualified
    // `+=`, `++` and the like: find the place a, read it, evaluate b, and store b. b has no side
    // effects, so it may be repeated for an _Atomic place. With `is_postfix`, gives what was read.
    EXPR_UPDATE,
    EXPR_OLD, // within the b of the innermost EXPR_UPDATE: what was read

    // `call.callee` is a pointer to a function: for a direct call, EXPR_ADDRESS of EXPR_DECL. Its
    // type may have no prototype. Arguments are converted or promoted, so pass them as they are.
    EXPR_CALL,
    EXPR_BUILTIN,    // `call` without a callee; see builtins.def
    EXPR_STATEMENTS, // ({ ... }): `block`, a STMT_BLOCK with a `result` unless the type is void
} ExprKind;

typedef struct {
    Expr *callee;
    Expr **args;
    uint32_t count;
    Builtin builtin;
    CMemoryOrder order;
    bool is_full_barrier; // of a __sync builtin, whose updates order plain accesses too
    const struct Intrinsic *intrinsic; // for BUILTIN_INTRINSIC
} CCall;

struct Expr {
    ExprKind kind;
    bool has_effects : 1; // it or a part stores, calls, reads something volatile or holds a label
    bool is_postfix : 1;
    // The checker's own.
    bool is_lvalue : 1, is_parenthesised : 1, is_explicit : 1, is_folded : 1, has_label : 1;
    bool has_overflowed : 1, is_from_builtin : 1;
    uint8_t folded_from; // the ExprKind of the operator that a constant was folded from
    uint16_t depth;
    SourceLoc loc; // of the operator
    SourceRange range;
    const CType *type;
    Expr *a;
    union {
        struct {
            Expr *b, *c;
        };
        struct {
            uint64_t bits;
            const CType *enum_type; // the checker's own: set for an enumerator
        };
        const Member *member; // of a's own type: anonymous members are steps of their own
        Decl *decl;
        const CString *string;
        CLabel *label;
        CCall *call;
        Stmt *block;
    };
};

static inline bool expr_is_place(const Expr *expr) {
    return expr->kind >= EXPR_DECL && expr->kind <= EXPR_IMAG;
}

static inline bool expr_is_number(const Expr *expr) {
    return expr->kind == EXPR_INT || expr->kind == EXPR_FLOAT;
}

// ---- Initialisers ----

// One store into an automatic object, at `offset` bytes from its start.
typedef struct {
    uint32_t offset, size;
    const Member *bit_field; // if set, `offset` already includes the member's
    Expr *value;             // of the subobject's type, which may be a struct or union; or
    const uint8_t *bytes;    // `size` bytes, from a string literal
} InitItem;

static inline bool init_item_is_zero(const InitItem *item) {
    return item->value && expr_is_number(item->value) && item->value->bits == 0;
}

// Evaluate `before`, if any, for its effects. Then store the items, which are in order of address
// and do not overlap. Every byte and bit that no item covers is zero.
typedef struct {
    Expr *before;
    VEC(InitItem) items;
} Initialiser;

// What an address constant is relative to. At most one is set.
typedef struct {
    Decl *decl; // a function, or a variable with static storage
    const CString *string;
    CLabel *label;
} AddressBase;

typedef struct {
    uint32_t offset; // of a pointer-sized word, which is zero in the bytes
    int32_t addend;
    AddressBase base;
} StaticAddress;

// The first value of an object with static or thread storage.
typedef struct {
    uint8_t *bytes;
    uint32_t size;                // the rest of the object is zero
    VEC(StaticAddress) addresses; // in order of offset, and within `size`
} StaticData;

// ---- Declarations ----

typedef enum { DECL_VARIABLE, DECL_FUNCTION, DECL_TYPEDEF, DECL_ENUMERATOR } DeclKind;
typedef enum { STORAGE_AUTO, STORAGE_STATIC, STORAGE_THREAD } Storage;
typedef enum { C_LINKAGE_NONE, C_LINKAGE_INTERNAL, C_LINKAGE_EXTERNAL } CLinkage;

typedef enum {
    ATTR_ALWAYS_INLINE = 1 << 0,
    ATTR_NOINLINE = 1 << 1,
    ATTR_NOIPA = 1 << 2, // callers may assume nothing from the body; comes with NOINLINE
    ATTR_NORETURN = 1 << 3,
    ATTR_RETURNS_TWICE = 1 << 4, // also set for setjmp and its kin, by name
    ATTR_CONST = 1 << 5,
    ATTR_PURE = 1 << 6,
    ATTR_MALLOC = 1 << 7,
    ATTR_COLD = 1 << 8,
    ATTR_HOT = 1 << 9,
    ATTR_FLATTEN = 1 << 10,
    ATTR_LONG_CALL = 1 << 11,
    ATTR_INTERRUPT = 1 << 12, // needs no code: the machine aligns the stack on entry
    ATTR_GENERAL_REGS_ONLY = 1 << 13,
    ATTR_CONSTRUCTOR = 1 << 14,
    ATTR_DESTRUCTOR = 1 << 15,
    ATTR_WEAK = 1 << 16,
    ATTR_WEAKREF = 1 << 17, // no symbol of its own: uses are weak references to `alias`
    ATTR_USED = 1 << 18,
    ATTR_RETAIN = 1 << 19,
    ATTR_COMMON = 1 << 20,
    ATTR_NOCOMMON = 1 << 21,
    // The checker's own.
    ATTR_GNU_INLINE = 1 << 22,
    ATTR_UNUSED = 1 << 23,
    ATTR_DEPRECATED = 1 << 24,
    ATTR_UNAVAILABLE = 1 << 25,
    ATTR_WARN_UNUSED_RESULT = 1 << 26,
    ATTR_NODISCARD = 1 << 27,
    // For lowering again.
    ATTR_NAKED = 1 << 29,
    ATTR_SECURE_ENTRY = 1 << 30,
} AttrFlag;

// Numbered as in ELF.
typedef enum { C_VISIBLE, C_VISIBLE_INTERNAL, C_VISIBLE_HIDDEN, C_VISIBLE_PROTECTED } CVisibility;
typedef enum { STACK_GUARD_UNSAID, STACK_GUARD_WANTED, STACK_GUARD_REFUSED } StackGuard;
enum { DEFAULT_INIT_PRIORITY = 65536 };

// What `optimize`, the attribute or the pragma, takes back from the optimiser for one function.
enum {
    SAFEGUARD_WRAPPING = 1 << 0,
    SAFEGUARD_ALIASING = 1 << 1,
    SAFEGUARD_UNFUSED = 1 << 2,
    SAFEGUARD_EXACT_FLOATS = 1 << 3,
    SAFEGUARD_ACCESSES = 1 << 4, // "O0": every read and write of a scalar happens
    SAFEGUARD_SCALAR_LOOPS = 1 << 5,
    SAFEGUARD_GENERAL_REGS = 1 << 6, // from #pragma GCC target, which is saved with the rest
};

// What few declarations have. Pointers are NULL when absent.
typedef struct {
    const Name *asm_label; // the symbol's name; for an automatic variable, its register
    const Name *section;
    const Name *alias;  // the symbol that this is another name for; unless WEAKREF, defined here
    Decl *alias_target; // its declaration, if the unit has one
    uint32_t constructor_priority, destructor_priority;
    CVisibility visibility;
    StackGuard stack_guard;
    uint8_t safeguards;
    const char *call_error, *call_warning; // from the attributes `error` and `warning`
    // The checker's own.
    const char *deprecation;
    uint8_t format_kind, format_index, format_first;
} DeclExtras;

typedef struct {
    VEC(Decl *) params; // as the caller passes them; also in `locals`
    VEC(Decl *) locals; // every automatic variable, hidden ones too, by `Decl.id`
    VEC(CLabel *) labels;
    Stmt *body; // for `main`, ends with `return 0`
    SourceLoc end;
    bool calls_returns_twice;
} FunctionBody;

// One object or function, with all its declarations merged.
struct Decl {
    DeclKind kind;
    Storage storage; // STATIC for functions
    CLinkage linkage;
    uint32_t id;      // the index in its function's `locals` if automatic, else in `globals`
    const Name *name; // NULL if hidden or unnamed. Static locals may share a name.
    const CType *type;
    SourceLoc loc;  // of the definition, if there is one
    uint32_t attrs; // AttrFlag
    uint32_t align; // what was asked for, or 0: see `decl_align`

    bool is_defined;   // has a body, storage or an alias here; tentative definitions count
    bool is_tentative; // has no initialiser, so -fcommon applies
    bool is_inline;    // was declared `inline`
    // An inline definition (C99's, or GNU's `extern inline`): the body may be inlined but is never
    // emitted, and any call that remains goes to an external symbol.
    bool is_inline_only;
    // Must be emitted even if nothing refers to it. Lower other definitions when first referred to.
    bool is_root;
    bool is_parameter;
    bool keeps_stack;      // `alloca` is called in its scope, so leaving that releases no stack
    bool is_address_taken; // of it or a part, by `&`, decay or a memory operand of `asm`

    const DeclExtras *extras; // never NULL
    FunctionBody *body;
    Decl *function;    // that holds this local variable, static or not
    Initialiser *init; // automatic; NULL leaves it indeterminate
    StaticData *data;  // static or thread; NULL means all zeros
    uint32_t size;     // of a defined static object; initialised flexible members count
    uint32_t extent;   // the bytes that a parameter's `[static N]` promises, or 0

    Expr *variable_size;     // of a variable array, in bytes; no side effects
    Expr *cleanup;           // the call to make when leaving its scope
    const Decl *outer_guard; // see Stmt

    // The checker's own.
    uint64_t value;
    uint32_t reads; // mentions, less those that only assign
    bool is_register, is_referenced, is_implicit, is_old_style;
    bool was_array, was_reported_implicit, has_initialiser;
    bool has_plain_declaration, has_extern_inline, has_bare_inline, is_library_known;
    const struct BuiltinRow *library;
};

static inline uint32_t decl_align(const Decl *decl) {
    return decl->align ? decl->align : ctype_align(decl->type);
}

// An ordinary identifier that a scope declares.
typedef struct {
    const Decl *decl;
    const CType *type; // of a typedef or an enumerator, if the program uses the name
} DeclaredName;

// In order of declaration. Kept only for debug information, and only if there are any.
typedef VEC(DeclaredName) DeclaredNames;

// ---- Statements ----

typedef struct {
    const Name *name;       // [name], or NULL
    const char *constraint; // as written, with any `=`, `+` and `&`
    // An output is a place. So is an input whose constraint allows only memory; others are values.
    Expr *expr;
    SourceLoc loc;
} CAsmOperand;

typedef struct {
    const char *text;
    bool is_basic;    // has no colon, so `%` is not special
    bool is_volatile; // said so, or is basic, `goto` or without outputs
    VEC(CAsmOperand) outputs, inputs;
    TextVec clobbers;
    VEC(CLabel *) labels;
} CAsm;

// From `#pragma GCC unroll`, `ivdep` and `novector`.
typedef struct {
    uint16_t unroll; // 0 if not given; 1 forbids unrolling
    bool ivdep, no_vector;
} LoopPragmas;

typedef enum {
    STMT_NULL,
    STMT_EXPR, // discards `expr`
    // The definition of the automatic `decl`: allocate it if it has a `variable_size`, then
    // apply its `init`. Jumps may bypass it, unless it is a variable array.
    STMT_DECL,
    STMT_BLOCK,  // `body` and its `next`s, then evaluate `result` if set, then leave the scope
    STMT_IF,     // `expr`, `body`, `otherwise` (may be NULL)
    STMT_WHILE,  // also `for`, with a `step` to discard; its first clause is in a block around it
    STMT_DO,     // a loop's `expr` is its condition; NULL, as in `for (;;)`, is true
    STMT_SWITCH, // on `expr`, a promoted integer; `body`, `cases`, and the default in `otherwise`
    // The next three only mark a point. What they label follows them in the same block.
    STMT_CASE,
    STMT_DEFAULT,
    STMT_LABEL,
    STMT_GOTO,          // `label`
    STMT_COMPUTED_GOTO, // to the pointer `expr`; leaves no guards
    STMT_BREAK,         // out of `target`
    STMT_CONTINUE,      // of `target`
    // `expr` has the function's result type, even void, or is NULL, even if a value is due.
    // It is evaluated before the guards are left.
    STMT_RETURN,
    STMT_ASM,
} StmtKind;

// A *guard* is a variable whose scope needs code at its exit: it has a `cleanup`, or a
// `variable_size` and so stack to release. The guards in scope form a chain from the innermost,
// through `Decl.outer_guard`. A goto, break, continue or return, or the end of a block, leaves the
// guards from `guard` up to but not including `kept_guard`, which is in that chain or NULL.
struct Stmt {
    StmtKind kind;
    SourceLoc loc;
    uint32_t id; // dense from 0 in its function, for loops, switches, cases and defaults
    // There is a label, or a case of a switch outside it, within. So it is live even if the way in
    // from the top is not.
    bool has_label;
    LoopPragmas pragmas;
    Stmt *next;
    Expr *expr;
    Stmt *body, *otherwise;
    const Decl *guard, *kept_guard;
    const DeclaredNames *names; // of a block, or NULL
    union {
        Decl *decl;
        Expr *result, *step;
        CLabel *label;
        Stmt *target;
        CAsm *assembly;
        VEC(Stmt *) cases; // disjoint, in rising order as the type's sign has it
        struct {
            uint64_t low, high; // inclusive; extended as in an EXPR_INT of the switch's type
        };
    };
};

typedef struct {
    const char *text;
    SourceLoc loc;
    uint32_t definitions_before;
} FileAsm;

typedef struct {
    CTypeTable types;
    // Every function, and every variable with static or thread storage (static locals and hidden
    // ones too), in order of first declaration.
    VEC(Decl *) globals;
    VEC(Decl *) definitions; // the named ones that are defined, in order of first definition
    VEC(FileAsm) file_asms;
    const DeclaredNames *names; // or NULL
    uint32_t string_count;
} TranslationUnit;
