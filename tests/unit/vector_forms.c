// Every operation, on every vector type, is either refused with an error or compiled. What is
// compiled passes the verifiers, which end the test otherwise.
#include <string.h>

#include "backend/armv81m/select/vector_forms.h"
#include "cc/driver/pass_manager.h"
#include "cc/ir/fits.h"
#include "cc/ir/parse.h"
#include "cc/ir/print.h"
#include "tests/unit/check.h"

// In these, O is the operation, T and U are vector types, E is T's element and M its mask.
// The arguments %t, %u, %e and %m have those types, and %i is an i32.
static const char *const own_forms[] = {
    "M = icmp ult %t, %t",
    "M = icmp eq %t, 0",
    "M = fcmp olt %t, %t",
    "M = fcmp one %t, %t",
    "M = fcmp ord %t, %t",
    "M = fcmp finite ueq %t, %t",
    "T = O %p",
    "T = O %p align 1",
    "T = O %p, %m",
    "T = O %e",
    "T = O %i",
    "T = O %e, %e",
    "T = O %e, %e, %e, %e",
    "T = O %t",
    "T = O %m, %t, %t",
    "T = O %t, %e, %i",
    "T = O %t, %t, i32 1",
    "T = O %t, %t, %t, i32 1",
    "E = O %t, %i",
    "E = O %t, 1",
    "i32 = O %t",
    "E = O %e, %t, %m",
    "i32 = O %i, %t, %m",
    "i64 = O i64 1, %t, %m",
    "E = O %e, %t, %t, %m",
    "T, %s: T = O %p",
    "i64 = O i64 1, %t, %t, %m",
    "T, %s: i32 = O %t, %i",
    "T = call @g(%t)",
    "i32, %s: i32 = O %i, %i, %t, %m",
    "i32, %s: i32 = O %i, %i, %t, %t, %m",
};
static const char *const lanewise_forms[] = {"T = O %t", "T = O %t, %t", "T = O %t, 3",
                                             "T = O %t, %t, %t", "T = O %t, %t, 3"};
static const char *const mixed_forms[] = {"U = O %t", "U = O %t, %t", "T = O %p, %u, %m"};

typedef struct {
    Machine machine;
    unsigned compiled, refused;
} Trials;

static Type type_named(char letter, Type t, Type u) {
    switch (letter) {
    case 'T': return t;
    case 'U': return u;
    case 'E': return type_element(t);
    case 'M': return type_like(t, TYPE_I1);
    default: return TYPE_VOID;
    }
}

static void expand(Buffer *out, const char *text, Op op, Type t, Type u) {
    for (; *text; text++) {
        if (type_named(*text, t, u))
            ir_print_type(out, type_named(*text, t, u));
        else if (*text == 'O')
            buffer_text(out, op_table[op].text);
        else
            buffer_char(out, *text);
    }
}

static void write_function(Buffer *out, const char *form, Op op, Type t, Type u) {
    expand(out, "func @f(%p: ptr, %i: i32, %e: E) {\n%m: M = bits_mask %i\n", op, t, u);
    expand(out, type_is_mask(t) ? "%t: T = bits_mask %i\n" : "%t: T = load %p\n", op, t, u);
    expand(out, type_is_mask(u) ? "%u: U = bits_mask %i\n" : "%u: U = load %p\n", op, t, u);
    buffer_text(out, "%r: ");
    expand(out, form, op, t, u);
    Type type = type_named(*form, t, u);
    if (type_element(type) == TYPE_I1)
        buffer_text(out, type_is_mask(type) ? "\n%w = mask_bits %r" : "\n%w: i32 = zext %r");
    buffer_printf(out, "\nstore %%p, %%%c\nreturn\n}\n", type_element(type) == TYPE_I1 ? 'w' : 'r');
}

static void try_form(Trials *trials, const char *form, Op op, Type t, Type u) {
    Arena arena = {0}, scratch = {0};
    NameTable names = {.arena = &arena};
    Buffer text = {0}, output = {0};
    Diagnostics diag;
    diag_init(&diag, NULL);
    diag.capture = &output;
    Context ctx = {
        {.verify = true}, &trials->machine.target, &diag, &names, &arena, &scratch, NULL};
    Unit unit = {.arena = &arena, .source_name = "f.ir"};
    write_function(&text, form, op, t, u);
    if (ir_parse(&ctx, &unit, text.data, 0)) {
        ir_check_fits(&ctx, &unit);
        check_vector_forms(&ctx, &unit);
        ++*(diag.error_count ? &trials->refused : &trials->compiled);
        if (!diag.error_count)
            passes_run(&ctx, &(PassOptions){0}, &(Stopwatch){0}, &unit, GOAL_OBJECT, &output);
        else
            func_free(unit.symbols.items[0]->body);
    }
    buffer_free(&text);
    buffer_free(&output);
    arena_free(&scratch);
    arena_free(&arena);
}

static void try_op(Trials *trials, Op op, Type t) {
    OpShape shape = op_table[op].shape;
    if (shape == SHAPE_INT || shape == SHAPE_FLOAT)
        for (size_t i = 0; i < COUNT_OF(lanewise_forms); i++)
            try_form(trials, lanewise_forms[i], op, t, t);
    for (size_t i = 0; shape == SHAPE_OWN && i < COUNT_OF(own_forms); i++)
        if (strchr(own_forms[i], 'O') || op == OP_CALL)
            try_form(trials, own_forms[i], op, t, t);
    for (unsigned other = TYPE_I1; other <= TYPE_PTR; other++)
        for (size_t i = 0; i < COUNT_OF(mixed_forms); i++)
            if (i < 2 ? shape == SHAPE_CONVERT || shape == SHAPE_WIDEN : op == OP_GATHER)
                try_form(trials, mixed_forms[i], op, t, type_like(t, (Type)other));
}

int main(void) {
    Arena arena = {0};
    Trials trials = {0};
    EXPECT(!machine_init(&trials.machine, &arena, &(MachineFlags){0}));
    for (unsigned element = TYPE_I1; element <= TYPE_PTR; element++)
        for (unsigned lanes = 2; lanes <= 16 && lanes * type_bits((Type)element) <= 256; lanes *= 2)
            for (unsigned op = 0; op < OP_COUNT; op++)
                try_op(&trials, (Op)op, type_vector((Type)element, lanes));
    EXPECT(trials.compiled > 500 && trials.refused > 500);
    arena_free(&arena);
    return 0;
}
