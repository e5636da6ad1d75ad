// Checks a call of an intrinsic. A polymorphic name is resolved by its vector and pointer
// arguments; scalars are then converted, and immediates checked against their ranges.
#include "cc/front/sema/intrinsic.h"

#include <string.h>

#include "cc/front/sema/builtin.h"
#include "cc/front/sema/vector.h"

// What arm_mve.h has declared, by element. NULL for what the hardware mode lacks.
typedef struct IntrinsicTypes {
    const CType *vectors[ELEMENT_COUNT], *pairs[ELEMENT_COUNT], *quads[ELEMENT_COUNT];
    bool prefixed;
} IntrinsicTypes;

// The letters of one member's arguments, and all its types.
typedef struct {
    char letters[MAX_INTRINSIC_ARGS + 1];
    const CType *params[MAX_INTRINSIC_ARGS], *result;
    uint32_t count;
    bool is_available;
} Prototype;

enum { COST_POINTER = 1, COST_LAX = 4, COST_IMPOSSIBLE = 1000 };

static const CType *find_typedef(Sema *sema, Element element, const char *group) {
    static const char *const kinds[] = {"int", "uint", "float"};
    unsigned size = element_log_bytes(element);
    const char *text = arena_printf(sema->arena, "%s%ux%u%s_t", kinds[element_kind(element)],
                                    8U << size, INTRINSIC_VECTOR_BYTES >> size, group);
    const Binding *binding = scope_find(sema, name_of(sema->ctx->names, text));
    return binding && binding->decl->kind == DECL_TYPEDEF ? binding->decl->type : NULL;
}

static bool is_vector_of(const CType *type, Element element) {
    return type && type->kind == CTYPE_VECTOR && type->in_register &&
           ctype_size(type->base) == 1U << element_log_bytes(element) &&
           ctype_is_float(type->base) == (element_kind(element) == LANES_FLOAT);
}

static bool is_group(const CType *type, uint32_t count) {
    return type && type->kind == CTYPE_STRUCT && ctype_size(type) == count * INTRINSIC_VECTOR_BYTES;
}

void intrinsics_enable(Sema *sema, bool prefixed, SourceLoc loc) {
    IntrinsicTypes *types = NEW(sema->arena, IntrinsicTypes);
    types->prefixed = prefixed;
    for (unsigned i = 0; i < ELEMENT_COUNT; i++) {
        Element element = (Element)i;
        if (element_kind(element) == LANES_FLOAT && !sema->ctx->target->float_vectors)
            break;
        const CType *vector = find_typedef(sema, element, "");
        types->pairs[element] = find_typedef(sema, element, "x2");
        types->quads[element] = find_typedef(sema, element, "x4");
        if (is_vector_of(vector, element) && is_group(types->pairs[element], 2) &&
            is_group(types->quads[element], 4)) {
            types->vectors[element] = vector;
        } else if (element_kind(element) != LANES_FLOAT) {
            sema_error(sema, loc, "this pragma belongs in <arm_mve.h>; include that instead");
            return;
        }
    }
    sema->intrinsic_types = types;
}

const Overloads *intrinsic_find(Sema *sema, const Name *name) {
    static const char prefix[] = "__arm_";
    if (!sema->intrinsic_types)
        return NULL;
    bool is_prefixed = strncmp(name->text, prefix, sizeof prefix - 1) == 0;
    if (sema->intrinsic_types->prefixed && !is_prefixed)
        return NULL;
    NameInfo *info = scope_info(sema, name);
    if (!info->overloads) {
        Overloads found = intrinsic_overloads(sema->arena, sema->ctx->target->intrinsics,
                                              name->text + (is_prefixed ? sizeof prefix - 1 : 0));
        info->overloads = arena_copy(sema->arena, &found, sizeof found);
    }
    return info->overloads->members.count > 0 ? info->overloads : NULL;
}

static void report_needs_floats(Sema *sema, const Name *name, SourceLoc loc) {
    sema_error(sema, loc, "'%s' needs MVE with floating point ('+mve.fp')", name->text);
}

bool intrinsic_report_missing_type(Sema *sema, const Name *name, SourceLoc loc) {
    static const char *const names[] = {"float16_t",     "float16x8_t",  "float16x8x2_t",
                                        "float16x8x4_t", "float32_t",    "float32x4_t",
                                        "float32x4x2_t", "float32x4x4_t"};
    if (!sema->intrinsic_types || sema->ctx->target->float_vectors)
        return false;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name->text, names[i]) == 0) {
            report_needs_floats(sema, name, loc);
            return true;
        }
    }
    return false;
}

// ---- Signatures ----

static bool is_immediate(char letter) {
    return strchr("LRNAXSOYZ", letter) != NULL;
}

static const CType *letter_type(Sema *sema, Intrinsic intrinsic, char letter) {
    const IntrinsicTypes *types = sema->intrinsic_types;
    Element element = intrinsic_letter_element(intrinsic, letter);
    const CType *vector = types->vectors[element];
    if (!vector)
        return NULL;
    switch (letter) {
    case '-': return sema_basic(sema, CTYPE_VOID);
    case '2': return types->pairs[element];
    case '4': return types->quads[element];
    case 'B': return ctype_pointer(sema->types, vector);
    case 'C': return ctype_pointer(sema->types, vector->base);
    case 'c':
    case 'o': return ctype_pointer(sema->types, sema_basic(sema, CTYPE_UINT));
    case 'p':
    case 'b':
    case 'k': {
        unsigned quals = intrinsic.row->signature[0] == '-' ? 0 : QUAL_CONST;
        return ctype_pointer(sema->types, ctype_qualified(sema->types, vector->base, quals));
    }
    default:
        return is_immediate(letter)         ? sema_basic(sema, CTYPE_INT)
               : strchr("sarlIUQP", letter) ? vector->base
                                            : vector;
    }
}

static Prototype prototype_of(Sema *sema, Intrinsic intrinsic) {
    const char *signature = intrinsic.row->signature;
    Prototype prototype = {.result = letter_type(sema, intrinsic, signature[0])};
    for (const char *at = signature + (intrinsic.form != PREDICATION_MERGE); *at; at++)
        prototype.letters[prototype.count++] = *at;
    if (intrinsic.form != PREDICATION_NONE)
        prototype.letters[prototype.count++] = 'P';
    prototype.is_available = prototype.result != NULL;
    for (uint32_t i = 0; i < prototype.count; i++) {
        prototype.params[i] = letter_type(sema, intrinsic, prototype.letters[i]);
        prototype.is_available &= prototype.params[i] != NULL;
    }
    return prototype;
}

// ---- Overloads ----

static bool pointees_are_alike(const CType *a, const CType *b) {
    if (a->kind == CTYPE_VECTOR && b->kind == CTYPE_VECTOR)
        return vectors_are_alike(a, b);
    return ctype_is_real(a) && ctype_is_real(b) && lanes_are_alike(a, b);
}

static unsigned argument_cost(Sema *sema, const CType *given, const CType *wanted) {
    switch (wanted->kind) {
    case CTYPE_VECTOR:
        if (given->kind != CTYPE_VECTOR)
            return COST_IMPOSSIBLE;
        return vectors_are_alike(given, wanted)          ? 0
               : vector_converts_to(sema, given, wanted) ? COST_LAX
                                                         : COST_IMPOSSIBLE;
    case CTYPE_POINTER:
        if (given->kind != CTYPE_POINTER)
            return COST_IMPOSSIBLE;
        return pointees_are_alike(given->base, wanted->base) ? 0 : COST_POINTER;
    case CTYPE_STRUCT: return given->tag == wanted->tag ? 0 : COST_IMPOSSIBLE;
    default: return ctype_is_real(given) ? 0 : COST_IMPOSSIBLE;
    }
}

static unsigned call_cost(Sema *sema, Intrinsic intrinsic, Arguments arguments) {
    Prototype prototype = prototype_of(sema, intrinsic);
    if (!prototype.is_available || prototype.count != arguments.count)
        return COST_IMPOSSIBLE;
    unsigned cost = 0;
    for (uint32_t i = 0; i < prototype.count; i++)
        cost += argument_cost(sema, arguments.args[i]->type, prototype.params[i]);
    return cost;
}

static const char *with_type(Sema *sema, const char *list, const CType *type) {
    return arena_printf(sema->arena, "%s%s%s", list, *list ? ", " : "",
                        ctype_spelling(sema->arena, type, false));
}

// Lists the members that take the same first argument, or else all.
static void report_no_match(Sema *sema, const Name *name, const Overloads *overloads,
                            Arguments arguments) {
    const char *given = "", *choices[2] = {"", ""};
    for (uint32_t i = 0; i < arguments.count; i++)
        given = with_type(sema, given, arguments.args[i]->type);
    for (uint32_t i = 0; i < overloads->members.count; i++) {
        Prototype prototype = prototype_of(sema, overloads->members.items[i]);
        if (!prototype.is_available)
            continue;
        const char *list = "";
        for (uint32_t j = 0; j < prototype.count; j++)
            list = with_type(sema, list, prototype.params[j]);
        const char **into =
            &choices[arguments.count > 0 &&
                     !argument_cost(sema, arguments.args[0]->type, prototype.params[0])];
        *into = arena_printf(sema->arena, "%s%s(%s)", *into, **into ? " or " : "", list);
    }
    if (!*choices[0] && !*choices[1])
        report_needs_floats(sema, name, arguments.loc);
    else
        sema_error(sema, arguments.loc, "'%s' cannot take (%s); it takes %s", name->text, given,
                   choices[*choices[1] != '\0']);
}

static const Intrinsic *resolve(Sema *sema, const Overloads *overloads, Arguments arguments) {
    const Intrinsic *best = NULL;
    unsigned least = COST_IMPOSSIBLE;
    for (uint32_t i = 0; i < overloads->members.count && least > 0; i++) {
        unsigned cost = call_cost(sema, overloads->members.items[i], arguments);
        if (cost <= least)
            best = cost < least ? &overloads->members.items[i] : NULL;
        least = MIN(least, cost);
    }
    return best;
}

// ---- Arguments ----

static bool is_placed_byte(uint64_t bits, bool ones_below) {
    for (unsigned shift = 0; shift < 32; shift += 8)
        if ((bits & ~((uint64_t)UINT8_MAX << shift)) == (ones_below ? low_bits(shift) : 0))
            return true;
    return false;
}

// NULL if the value will do; otherwise what it must be.
static const char *immediate_fault(Sema *sema, char letter, unsigned width, int64_t value) {
    int least = letter != 'L' && letter != 'X', most = (int)width, bytes = (int)width / 8;
    uint64_t lane = (uint64_t)value & low_bits(width);
    bool fits_lane = value == (int64_t)lane || value == sign_extend(lane, width);
    switch (letter) {
    case 'S': return value > 0 && value <= 8 && is_power_of_two(lane) ? NULL : "1, 2, 4 or 8";
    case 'O':
        if (value % bytes == 0 && value / bytes >= -INT8_MAX && value / bytes <= INT8_MAX)
            return NULL;
        return arena_printf(sema->arena, "a multiple of %d from %d to %d", bytes, -INT8_MAX * bytes,
                            INT8_MAX * bytes);
    case 'Y':
        return fits_lane && is_placed_byte(lane, false) ? NULL
                                                        : "a lane with only one byte that is not 0";
    case 'Z':
        return fits_lane && (is_placed_byte(lane, false) || is_placed_byte(lane, true))
                   ? NULL
                   : "one byte with zeros above it, and zeros or ones below it";
    case 'L': most--; break;
    case 'N': most /= 2; break;
    case 'A': most = 32; break;
    case 'X': most = INTRINSIC_VECTOR_BYTES / bytes - 1; break;
    default: break;
    }
    return value >= least && value <= most
               ? NULL
               : arena_printf(sema->arena, "from %d to %d", least, most);
}

static Expr *check_immediate(Sema *sema, const Name *name, Intrinsic intrinsic, char letter,
                             Expr *argument) {
    const char *role = letter == 'X'   ? "lane"
                       : letter == 'S' ? "step"
                       : letter == 'O' ? "offset"
                                       : "immediate";
    const char *what = arena_printf(sema->arena, "the %s of '%s'", role, name->text);
    uint64_t bits;
    if (!expr_require_integer(sema, argument, what, &bits))
        return expr_invalid(sema, argument->loc);
    // An offset is an int, so the negative of a size_t counts backwards.
    int64_t value = letter == 'O' ? sign_extend(bits, 32) : (int64_t)bits;
    const char *fault =
        immediate_fault(sema, letter, 8U << element_log_bytes(intrinsic.element), value);
    if (fault)
        return expr_error(sema, argument, "%s must be %s, not %lld", what, fault, (long long)value);
    return expr_integer(sema, sema_basic(sema, CTYPE_INT), bits, argument->loc);
}

// No warning tells `int *` from `long *`, or the two half floats apart.
static Expr *convert_argument(Sema *sema, Expr *argument, const CType *type) {
    const CType *given = argument->type;
    if (type->kind == CTYPE_POINTER && argument_cost(sema, given, type) == 0 &&
        !(given->base->quals & ~type->base->quals))
        return expr_convert(sema, argument, type);
    return expr_convert_for(sema, FOR_ARGUMENT, argument, type);
}

static Expr *call_member(Sema *sema, const Name *name, const Intrinsic *intrinsic,
                         Arguments arguments) {
    Prototype prototype = prototype_of(sema, *intrinsic);
    if (!prototype.is_available) {
        report_no_match(sema, name, intrinsic_find(sema, name), arguments);
        return expr_invalid(sema, arguments.loc);
    }
    if (!expr_check_count(sema, name->text, arguments, prototype.count, prototype.count))
        return expr_invalid(sema, arguments.loc);
    for (uint32_t i = 0; i < prototype.count; i++) {
        Expr **argument = &arguments.args[i];
        *argument = is_immediate(prototype.letters[i])
                        ? check_immediate(sema, name, *intrinsic, prototype.letters[i], *argument)
                        : convert_argument(sema, *argument, prototype.params[i]);
        if (expr_is_invalid(*argument))
            return *argument;
    }
    Expr *call = expr_call_node(sema, NULL, BUILTIN_INTRINSIC, prototype.result, arguments);
    call->call->intrinsic = intrinsic;
    return call;
}

Expr *intrinsic_call(Sema *sema, const Name *name, const Overloads *overloads,
                     Arguments arguments) {
    for (uint32_t i = 0; i < arguments.count; i++) {
        arguments.args[i] = expr_value(sema, arguments.args[i]);
        if (expr_is_invalid(arguments.args[i]))
            return arguments.args[i];
    }
    const Intrinsic *chosen =
        overloads->is_polymorphic ? resolve(sema, overloads, arguments) : overloads->members.items;
    if (chosen)
        return call_member(sema, name, chosen, arguments);
    report_no_match(sema, name, overloads, arguments);
    return expr_invalid(sema, arguments.loc);
}
