// The constant evaluator: a walk over the tree that carries addresses as a base and an offset, and
// leaves numbers to arithmetic.c.
#include "cc/front/sema/constant.h"

#include "cc/front/sema/arithmetic.h"

typedef enum { EVALUATE_PURE, EVALUATE_PLAIN, EVALUATE_REQUIRED } Mode;

static bool evaluate(Mode mode, const Expr *expr, CConstant *out);

static bool same_base(const CConstant *a, const CConstant *b) {
    return a->base.decl == b->base.decl && a->base.string == b->base.string &&
           a->base.label == b->base.label;
}

// Programs do sums on the addresses of the linker's symbols, so one below its base may be anything.
static bool may_be_null(const CConstant *address) {
    return address->base.decl && ((address->base.decl->attrs & (ATTR_WEAK | ATTR_WEAKREF)) ||
                                  sign_extend(address->bits, POINTER_BITS) < 0);
}

static bool evaluate_number(Mode mode, const Expr *expr, CConstant *out) {
    return evaluate(mode, expr, out) && !constant_is_address(out);
}

static bool evaluate_condition(Mode mode, const Expr *expr, bool *out) {
    CConstant value;
    if (!evaluate(mode, expr, &value) || may_be_null(&value))
        return false;
    *out = constant_is_address(&value) || arithmetic_is_true(expr->type, &value);
    return true;
}

// Moves `address` by b * c.
static bool add_elements(Mode mode, const Expr *expr, CConstant *address) {
    CConstant index, size;
    if (!evaluate_number(mode, expr->b, &index) || !evaluate_number(mode, expr->c, &size))
        return false;
    uint64_t bytes = index.bits * size.bits;
    address->bits += expr->kind == EXPR_PTR_SUB ? 0 - bytes : bytes;
    return true;
}

static bool evaluate_place(Mode mode, const Expr *place, CConstant *out) {
    *out = (CConstant){0};
    switch (place->kind) {
    case EXPR_DECL: out->base.decl = place->decl; return place->decl->storage == STORAGE_STATIC;
    case EXPR_STRING: out->base.string = place->string; return true;
    case EXPR_DEREF: return evaluate(mode, place->a, out);
    case EXPR_INDEX: return evaluate_place(mode, place->a, out) && add_elements(mode, place, out);
    case EXPR_MEMBER:
    case EXPR_REAL:
    case EXPR_IMAG:
        if (!evaluate_place(mode, place->a, out))
            return false;
        if (place->kind != EXPR_REAL)
            out->bits += place->kind == EXPR_MEMBER ? place->member->offset : place->type->size;
        return true;
    default: return false;
    }
}

static uint64_t read_bits(const StaticData *data, uint64_t first, unsigned count) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < count; i++) {
        uint64_t at = first + i;
        if (at / 8 < data->size)
            bits |= (uint64_t)(data->bytes[at / 8] >> at % 8 & 1) << i;
    }
    return bits;
}

// The first address that ends after `offset`, or NULL.
static const StaticAddress *address_from(const StaticData *data, uint32_t offset) {
    uint32_t low = 0, high = data->addresses.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (data->addresses.items[middle].offset + POINTER_BITS / 8 <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < data->addresses.count ? &data->addresses.items[low] : NULL;
}

static bool read_data(const StaticData *data, uint32_t offset, const Expr *place, CConstant *out) {
    const CType *type = place->type->kind == CTYPE_COMPLEX ? place->type->base : place->type;
    const Member *field = place->kind == EXPR_MEMBER ? place->member : NULL;
    bool is_bit_field = field && field->is_bit_field;
    unsigned width = is_bit_field ? field->bit_width : ctype_size(type) * 8;
    uint64_t first = (uint64_t)offset * 8 + (is_bit_field ? field->bit_offset : 0);
    const StaticAddress *address = address_from(data, offset);
    if (address && address->offset < offset + ctype_size(place->type) + is_bit_field) {
        *out = (CConstant){.bits = (uint32_t)address->addend, .base = address->base};
        return address->offset == offset && type->kind == CTYPE_POINTER;
    }
    *out = (CConstant){.bits = read_bits(data, first, width)};
    if (type != place->type)
        out->imaginary = read_bits(data, first + width, width);
    if (ctype_is_signed(type)) {
        out->bits = (uint64_t)sign_extend(out->bits, width);
        out->imaginary = (uint64_t)sign_extend(out->imaginary, width);
    }
    return true;
}

static bool is_unchanging(const Decl *decl) {
    return decl->kind == DECL_VARIABLE && !(decl->attrs & ATTR_WEAK) &&
           (ctype_quals(decl->type) & (QUAL_CONST | QUAL_VOLATILE)) == QUAL_CONST;
}

static bool read_automatic(const Decl *decl, CConstant *out) {
    if (!is_unchanging(decl) || !decl->init || decl->init->items.count != 1)
        return false;
    const Expr *value = decl->init->items.items[0].value;
    return expr_is_number(value) && evaluate(EVALUATE_PURE, value, out);
}

static bool evaluate_load(Mode mode, const Expr *place, CConstant *out) {
    if ((place->kind == EXPR_REAL || place->kind == EXPR_IMAG) && !expr_is_place(place->a)) {
        if (!evaluate(mode, place->a, out))
            return false;
        *out = (CConstant){.bits = place->kind == EXPR_REAL ? out->bits : out->imaginary};
        return true;
    }
    if (mode == EVALUATE_PURE || !ctype_is_scalar(place->type) ||
        (place->type->quals & (QUAL_VOLATILE | QUAL_ATOMIC)))
        return false;
    if (place->kind == EXPR_DECL && place->decl->storage == STORAGE_AUTO)
        return mode == EVALUATE_REQUIRED && read_automatic(place->decl, out);
    CConstant address;
    if (!evaluate_place(mode, place, &address))
        return false;
    uint32_t offset = (uint32_t)address.bits;
    const CString *string = address.base.string;
    const Decl *decl = address.base.decl;
    if (string && offset < string->size)
        return read_data(&(StaticData){.bytes = (uint8_t *)string->bytes, .size = string->size},
                         offset, place, out);
    return decl && decl->data && is_unchanging(decl) && offset < decl->size &&
           read_data(decl->data, offset, place, out);
}

static bool evaluate_conversion(Mode mode, const Expr *expr, CConstant *out) {
    const CType *type = expr->type;
    if (type->kind == CTYPE_VOID || !evaluate(mode, expr->a, out))
        return false;
    if (!constant_is_address(out))
        return arithmetic_convert(expr->a->type, type, out) != FOLD_NONE;
    if (ctype_is_bool(type) && !may_be_null(out)) {
        *out = (CConstant){.bits = 1};
        return true;
    }
    return (ctype_is_integer(type) || type->kind == CTYPE_POINTER) &&
           ctype_size(type) == POINTER_BITS / 8;
}

// An operator with an address on either side.
static bool combine_addresses(const Expr *expr, CConstant *a, CConstant *b) {
    bool is_equality = expr->kind == EXPR_EQ || expr->kind == EXPR_NE;
    if (same_base(a, b) && (expr->kind == EXPR_SUB || expr->kind >= EXPR_EQ)) {
        // Offsets are signed, whatever the type.
        uint64_t bias = expr->kind > EXPR_NE && !ctype_is_signed(expr->a->type)
                            ? (uint64_t)1 << (POINTER_BITS - 1)
                            : 0;
        a->base = (AddressBase){0};
        a->bits = arithmetic_wrap(expr->a->type, a->bits + bias);
        b->bits = arithmetic_wrap(expr->b->type, b->bits + bias);
        return arithmetic_apply(expr, a, b) != FOLD_NONE;
    }
    if (constant_is_address(a) && constant_is_address(b))
        return false;
    const CConstant *address = constant_is_address(a) ? a : b, *number = address == a ? b : a;
    if (is_equality && number->bits == 0 && !may_be_null(address))
        *a = (CConstant){.bits = expr->kind == EXPR_NE};
    else if (expr->kind == EXPR_ADD)
        *a = (CConstant){.bits = a->bits + b->bits, .base = address->base};
    else if (expr->kind == EXPR_SUB && address == a)
        a->bits -= b->bits;
    else
        return false;
    return true;
}

static bool evaluate_operator(Mode mode, const Expr *expr, CConstant *out) {
    CConstant b = {0};
    if (!evaluate(mode, expr->a, out) || (expr->b && !evaluate(mode, expr->b, &b)))
        return false;
    if (constant_is_address(out) || constant_is_address(&b))
        return expr->b && combine_addresses(expr, out, &b);
    FoldStatus status = arithmetic_apply(expr, out, &b);
    return status != FOLD_NONE && (status != FOLD_BAD_SHIFT || mode == EVALUATE_REQUIRED);
}

static bool evaluate_difference(Mode mode, const Expr *expr, CConstant *out) {
    CConstant a, b, size;
    if (!evaluate(mode, expr->a, &a) || !evaluate(mode, expr->b, &b) || !same_base(&a, &b) ||
        !evaluate_number(mode, expr->c, &size) || size.bits == 0)
        return false;
    int64_t bytes = sign_extend(a.bits - b.bits, POINTER_BITS);
    *out = (CConstant){.bits = (uint64_t)(bytes / (int64_t)size.bits)};
    return true;
}

static bool evaluate_logic(Mode mode, const Expr *expr, CConstant *out) {
    bool truth;
    if (!evaluate_condition(mode, expr->a, &truth))
        return false;
    if (expr->kind == EXPR_CONDITIONAL)
        return evaluate(mode, truth ? expr->b : expr->c, out);
    if (expr->kind == EXPR_NOT)
        truth = !truth;
    else if (truth == (expr->kind == EXPR_AND) && !evaluate_condition(mode, expr->b, &truth))
        return false;
    *out = (CConstant){.bits = truth};
    return true;
}

// The rest of the string literal that `expr` points into, or NULL.
static const uint8_t *evaluate_text(Mode mode, const Expr *expr) {
    CConstant address;
    if (!evaluate(mode, expr, &address) || !address.base.string ||
        (uint32_t)address.bits >= address.base.string->size)
        return NULL;
    return address.base.string->bytes + (uint32_t)address.bits;
}

static bool evaluate_text_call(Mode mode, const CCall *call, CConstant *out) {
    const uint8_t *a = evaluate_text(mode, call->args[0]);
    const uint8_t *b = call->builtin == BUILTIN_STRCMP ? evaluate_text(mode, call->args[1]) : a;
    if (!a || !b)
        return false;
    uint32_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    int order = (a[length] > b[length]) - (a[length] < b[length]);
    *out = (CConstant){.bits = call->builtin == BUILTIN_STRLEN ? length : (uint64_t)order};
    return true;
}

static bool evaluate_call(Mode mode, const Expr *expr, CConstant *out) {
    const CCall *call = expr->call;
    CConstant b = {0};
    if (call->builtin == BUILTIN_NONE || call->builtin == BUILTIN_INTRINSIC || call->count == 0 ||
        call->count > 2)
        return false;
    if (call->builtin == BUILTIN_STRLEN || call->builtin == BUILTIN_STRCMP)
        return evaluate_text_call(mode, call, out);
    if (call->builtin == BUILTIN_CONSTANT_P) {
        bool is_known = evaluate_number(mode, call->args[0], &b);
        *out = (CConstant){.bits = is_known};
        return is_known || mode == EVALUATE_REQUIRED;
    }
    return evaluate_number(mode, call->args[0], out) &&
           (call->count == 1 || evaluate_number(mode, call->args[1], &b)) &&
           arithmetic_builtin(expr, out, &b);
}

static bool evaluate_complex(Mode mode, const Expr *expr, CConstant *out) {
    CConstant imaginary;
    if (!evaluate_number(mode, expr->a, out) || !evaluate_number(mode, expr->b, &imaginary))
        return false;
    out->imaginary = imaginary.bits;
    return true;
}

static bool evaluate_address(Mode mode, const Expr *expr, CConstant *out) {
    bool known = expr->kind == EXPR_ADDRESS
                     ? evaluate_place(mode, expr->a, out)
                     : evaluate(mode, expr->a, out) && add_elements(mode, expr, out);
    if (known)
        out->bits &= low_bits(POINTER_BITS);
    return known;
}

static bool evaluate(Mode mode, const Expr *expr, CConstant *out) {
    if (expr->type->kind == CTYPE_VECTOR)
        return false;
    switch (expr->kind) {
    case EXPR_INT:
    case EXPR_FLOAT: *out = (CConstant){.bits = expr->bits}; return true;
    case EXPR_LABEL_ADDRESS: *out = (CConstant){.base.label = expr->label}; return true;
    case EXPR_LOAD: return evaluate_load(mode, expr->a, out);
    case EXPR_ADDRESS:
    case EXPR_PTR_ADD:
    case EXPR_PTR_SUB: return evaluate_address(mode, expr, out);
    case EXPR_PTR_DIFF: return evaluate_difference(mode, expr, out);
    case EXPR_CONVERT: return evaluate_conversion(mode, expr, out);
    case EXPR_COMPLEX: return evaluate_complex(mode, expr, out);
    case EXPR_NOT:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_CONDITIONAL: return evaluate_logic(mode, expr, out);
    case EXPR_COMMA:
        return mode != EVALUATE_PURE && !expr->a->has_effects && evaluate(mode, expr->b, out);
    case EXPR_CALL:
    case EXPR_BUILTIN: return evaluate_call(mode, expr, out);
    default:
        return expr->kind >= EXPR_NEG && expr->kind <= EXPR_GE &&
               evaluate_operator(mode, expr, out);
    }
}

bool constant_evaluate(const Expr *expr, CConstant *result) {
    return !expr->has_label && evaluate(EVALUATE_PLAIN, expr, result);
}

bool constant_require(const Expr *expr, CConstant *result) {
    return !expr->has_label && evaluate(EVALUATE_REQUIRED, expr, result);
}

bool constant_evaluate_pure(const Expr *expr, CConstant *result) {
    return !expr->has_label && evaluate(EVALUATE_PURE, expr, result);
}

bool constant_condition(const Expr *expr, bool *result) {
    return !expr->has_label && evaluate_condition(EVALUATE_PLAIN, expr, result);
}
