// What the files of the lowering stage share: its state, and the routines that each offers.
#pragma once

#include "cc/front/lower/abi.h"
#include "cc/front/lower/lower.h"
#include "cc/ir/lanes.h"
#include "cc/support/limits.h"

enum { WORD_BYTES = 4, MAX_ACCESS_ALIGN = 8 };

// The value of an expression. A scalar is `value`, and _Bool is an i8. A complex number is `value`
// and `imaginary`. A struct or union stays in memory that is not volatile, at the address `value`.
// So does a vector, unless it is `in_register`: then it is a scalar in all but name.
typedef struct {
    Value *value, *imaginary;
    uint32_t align; // of a struct or union's address
} Operand;

// An object, and all that is known of how to reach it.
typedef struct {
    Value *address;            // for a bit-field, of the struct that holds it
    uint32_t align;            // of the address
    const Member *bit_field;   // or NULL
    const char *register_name; // if set, the object is in that register and has no address
    bool is_volatile;
    bool may_alias; // exempt from strict aliasing
} Place;

typedef struct {
    Symbol *symbol;
    Block **label_entries; // once a function is lowered: what `&&label` means, by the label's id
} Global;

typedef struct {
    Context *ctx;
    const LanguageOptions *language;
    const TranslationUnit *tree;
    Unit *unit;
    Global *globals;             // by `Decl.id`
    VEC(const Decl *) pending;   // definitions that have a symbol, in the order of lowering
    Symbol **strings;            // by `CString.id`
    Map string_pool;             // the same symbols, by a hash of their bytes
    struct Describer *describer; // NULL without -g
    TextVec assembly_texts;      // of the statements so far, and those at file scope
} UnitLowering;

typedef struct {
    Value *address; // NULL until first needed; for a variable array, of a pointer to it
    uint32_t align;
    Slot *slot;       // if the variable has one of its own
    Slot *stack_mark; // for a variable array, holds the stack pointer from before it
} Local;

// Where `break` and `continue` go; `next` is also where a case starts. Made when first needed.
typedef struct {
    Block *exit, *next;
} Targets;

// One function's lowering. The tables live in the scratch arena.
typedef struct {
    UnitLowering *owner;
    Context *ctx;
    const Decl *decl;
    Func *func;
    Builder b;
    Block *limbo;           // takes the code that can't be reached, and is dropped at the end
    Block *dispatch;        // the one `jump_indirect`, or NULL
    Local *locals;          // by `Decl.id`
    Block **labels;         // by `CLabel.id`
    VEC(Targets) targets;   // by `Stmt.id`
    VEC(Slot *) open_slots; // those that end with the blocks now open, the innermost last
    Value *result_address;  // for a result in memory
    Operand old;            // what EXPR_OLD means
    uint16_t signed_flags;  // for signed arithmetic
    uint16_t float_flags;
    struct BodyDescriber *describer; // NULL without -g
} Lowering;

static inline Operand scalar_operand(Value *value) {
    return (Operand){value, NULL, 0};
}

static inline Place plain_place(Value *address, uint32_t align) {
    return (Place){.address = address, .align = align};
}

static inline Value *word_constant(Lowering *l, int64_t number) {
    return const_int(l->func, TYPE_I32, number);
}

// The alignment of an address that is `offset` bytes from one with `align`.
static inline uint32_t align_at(uint32_t align, uint32_t offset) {
    uint32_t both = align | offset;
    return both & (0 - both);
}

// For a type that `has_one_value`.
static inline Type ir_type(const CType *type) {
    if (type->kind == CTYPE_POINTER)
        return TYPE_PTR;
    if (type->in_register)
        return full_vector_type(ir_type(type->base));
    unsigned bits = ctype_size(type) * 8;
    return ctype_is_float(type) ? type_float(bits) : type_int(bits);
}

static inline bool has_one_value(const CType *type) {
    return ctype_is_real(type) || type->kind == CTYPE_POINTER || type->in_register;
}

static inline bool stays_in_memory(const CType *type) {
    return ctype_is_record(type) || (type->kind == CTYPE_VECTOR && !type->in_register);
}

// ---- unit.c: symbols and data ----

// This also sees to it that a definition is lowered.
Symbol *global_symbol(UnitLowering *u, const Decl *decl);
Symbol *string_symbol(UnitLowering *u, const CString *string);
// Read-only data with no name of its own. The bytes must live as long as the unit.
Symbol *constant_symbol(UnitLowering *u, const StaticData *data, uint32_t size, uint32_t align);

// ---- function.c: bodies, and their variables ----

void lower_function(UnitLowering *u, const Decl *decl);
// False, with an error, once the function is too long. Whatever can make many instructions from
// little source asks this, and stops.
bool has_room(Lowering *l);
Place local_place(Lowering *l, const Decl *decl);
// Memory for a value, which lasts to the end of the innermost block.
Place temporary_place(Lowering *l, const CType *type);
// Starts the life of a variable or compound literal: allocates and initialises it.
void lower_definition(Lowering *l, const Decl *decl);
void leave_guards(Lowering *l, const Decl *guard, const Decl *kept);
// Ends the lives of all but the first `kept` of the open slots.
void close_slots(Lowering *l, uint32_t kept);

// ---- flow.c: blocks and branches. After a terminator, code goes to limbo. ----

static inline bool is_reachable(const Lowering *l) {
    return l->b.block != l->limbo;
}

Block *flow_new_block(Lowering *l);
// Makes the block that `*block` is to hold, if it is still NULL.
Block *flow_needed_block(Lowering *l, Block **block);
// Falls into `block` and carries on there. Does nothing if it is NULL or nothing leads to it.
void flow_into(Lowering *l, Block *block);
// The same for a block that edges yet to come may lead to.
void flow_into_label(Lowering *l, Block *block);
void flow_jump(Lowering *l, Block *to);
// Passes the parts of `operand` that are set.
void flow_jump_with(Lowering *l, Block *to, Operand operand);
// `hint` is for the edge to `if_true`.
void flow_branch(Lowering *l, Value *truth, Block *if_true, Block *if_false, EdgeHint hint);
// With a terminator that has no edges.
void flow_end(Lowering *l, Op op, Value *const *args, uint32_t count);

// ---- statement.c, switch.c, assembly.c ----

void lower_statement(Lowering *l, const Stmt *stmt);
Operand lower_block(Lowering *l, const Stmt *block);
Targets *statement_targets(Lowering *l, const Stmt *stmt);
void lower_switch(Lowering *l, const Stmt *stmt);
void lower_assembly(Lowering *l, const Stmt *stmt);
// Records the file-scope text, and the registers that hold global variables.
void lower_file_assembly(UnitLowering *u);
// The register that a variable is always in, or NULL. Other locals with an asm label are in theirs
// only as operands.
const char *resident_register(const Decl *decl);
Operand read_named_register(Lowering *l, const char *name, const CType *type, bool is_volatile);
void write_named_register(Lowering *l, const char *name, const CType *type, Operand operand);
// asm_text.c: the template with numbers for names, and with '%' doubled if it is basic.
const char *asm_numbered_text(Lowering *l, const Stmt *stmt, uint32_t first_label);
bool asm_defines_symbol(const char *text);
// Once all is lowered: keeps the optimiser away from the symbols that assembly text names.
void asm_keep_named_symbols(UnitLowering *u);
void build_compiler_barrier(Lowering *l);

// ---- expression.c, condition.c ----

Operand lower_expr(Lowering *l, const Expr *expr);
void lower_discarded(Lowering *l, const Expr *expr);
// Evaluates `expr` into an object that it does not read.
void lower_into(Lowering *l, Place place, const Expr *expr);
// `lower_expr`, for a struct that may be read only after other operands have had their effects.
Operand lower_lasting(Lowering *l, const Expr *expr);
// The new value of an EXPR_UPDATE whose place held `old`.
Operand lower_updated_value(Lowering *l, const Expr *update, Operand old);

static inline Value *lower_scalar(Lowering *l, const Expr *expr) {
    return lower_expr(l, expr).value;
}

// These two give an i1.
Value *lower_truth(Lowering *l, const Expr *condition);
Value *operand_truth(Lowering *l, Operand operand, const CType *type);
void lower_branch(Lowering *l, const Expr *condition, Block *if_true, Block *if_false);
Operand lower_conditional(Lowering *l, const Expr *expr);

// ---- arithmetic.c, complex.c ----

// `build_resize`, but constants stay constants.
Value *resize_integer(Lowering *l, Value *value, Type type, bool is_signed);
Value *convert_scalar(Lowering *l, Value *value, const CType *from, const CType *to);
// A float or pointer as the integer with its bits, and back. Integers pass through.
Value *value_to_bits(Lowering *l, Value *value);
Value *value_from_bits(Lowering *l, Value *bits, Type type);
// `kind` is EXPR_ADD to EXPR_SHR, and `type` is real.
Value *build_arithmetic(Lowering *l, ExprKind kind, const CType *type, Value *x, Value *y);
Value *build_negation(Lowering *l, const CType *type, Value *x);
// `kind` is EXPR_EQ to EXPR_GE.
Value *build_relation(Lowering *l, ExprKind kind, const CType *type, Value *x, Value *y);
Value *pointer_at(Lowering *l, Value *pointer, uint32_t offset);
// `pointer` moved as the EXPR_PTR_ADD, EXPR_PTR_SUB or EXPR_INDEX says.
Value *lower_pointer_step(Lowering *l, Value *pointer, const Expr *expr);
Value *lower_pointer_difference(Lowering *l, const Expr *expr);
Value *align_pointer(Lowering *l, Value *pointer, uint32_t align);

// Either type may be real.
Operand convert_complex(Lowering *l, Operand operand, const CType *from, const CType *to);
Operand lower_complex_operator(Lowering *l, const Expr *expr);

// ---- vector.c, intrinsic.c ----

// Whether it is an operator or a conversion that takes or gives a vector.
bool is_vector_operator(const Expr *expr);
Operand lower_vector_operator(Lowering *l, const Expr *expr);
Operand lower_shuffle(Lowering *l, const Expr *expr);
Operand lower_picked_lanes(Lowering *l, const Expr *expr);
// For a type that is `in_register`.
Value *lower_vector_initialiser(Lowering *l, const CType *type, const Initialiser *init);
Operand lower_intrinsic(Lowering *l, const Expr *expr);

// ---- place.c, bit_field.c, initialiser.c ----

Place lower_place(Lowering *l, const Expr *expr);
Place lower_pointee(Lowering *l, const Expr *pointer);
Place place_at(Lowering *l, Place place, uint32_t offset);
MemAccess place_access(Place place);
// Neither is atomic. Loading a struct copies it only if it is volatile. Storing gives what the
// place then holds.
Operand load_place(Lowering *l, Place place, const CType *type);
Operand store_place(Lowering *l, Place place, const CType *type, Operand operand);
// Where a struct already is, or a new temporary that holds any other value.
Place operand_place(Lowering *l, Operand operand, const CType *type);
Operand copy_to_temporary(Lowering *l, Place place, const CType *type);
// A value of 1, 2, 4 or 8 bytes as the integer with the same bytes, and back.
Value *operand_to_bits(Lowering *l, Operand operand, const CType *type);
Operand operand_from_bits(Lowering *l, Value *bits, const CType *type);
void copy_bytes(Lowering *l, Place to, Place from, uint32_t size);
void zero_bytes(Lowering *l, Place to, uint32_t size);

Value *load_bit_field(Lowering *l, Place place, Type type);
Value *store_bit_field(Lowering *l, Place place, Value *value);

void lower_initialiser(Lowering *l, Place place, const CType *type, const Initialiser *init);
bool initialiser_is_constant(const Initialiser *init);

// ---- call.c ----

const Signature *definition_signature(UnitLowering *u, const Decl *decl);
void lower_parameters(Lowering *l);
// `expr` may be NULL. Leaves the guards from `guard` outwards.
void lower_return(Lowering *l, const Expr *expr, const Decl *guard);
// A struct result may be built in `destination`, if that is not NULL.
Operand lower_call(Lowering *l, const Expr *expr, const Place *destination);
// The EXPR_CALL, with its arguments already evaluated.
Operand build_evaluated_call(Lowering *l, const Expr *expr, const Operand *args);

typedef struct {
    const CType *type;
    Operand operand;
} Argument;

Operand call_runtime(Lowering *l, const char *name, const CType *result, const Argument *args,
                     uint32_t count);
Operand lower_va_arg(Lowering *l, const Expr *expr);

// ---- secure.c ----

// How a value is passed when it leaves the secure state, and when it enters.
Passing secure_outgoing(Passing passing);
Passing secure_incoming(Passing passing);
// Turns the parts that `passing` gives into those of `secure_outgoing`.
void secure_clear_padding(Lowering *l, Passing passing, const CType *type, Value **parts);
Operand secure_distrust(Lowering *l, Operand operand, const CType *type);
void secure_check_signature(Context *ctx, SourceLoc loc, const CType *function, bool is_entry);

// ---- builtin.c, library.c, overflow.c, atomic.c ----

Operand lower_builtin(Lowering *l, const Expr *expr);
// The result of a call that an operation can stand in for; otherwise NULL, with nothing evaluated.
Value *lower_library_call(Lowering *l, const Expr *expr);
// Gives an i1.
Value *lower_overflow_builtin(Lowering *l, const Expr *expr);
// Gives an integer of any width, or NULL.
Value *lower_atomic_builtin(Lowering *l, const Expr *expr);
// For objects of _Atomic type.
Operand load_atomic(Lowering *l, Place place, const CType *type);
void store_atomic(Lowering *l, Place place, const CType *type, Operand operand);
Operand lower_atomic_update(Lowering *l, Place place, const Expr *update);
