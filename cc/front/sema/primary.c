// Literals, names, subscripts, members, sizeof and _Alignof (C17 6.5.1, 6.5.2, 6.5.3.4).
#include <string.h>

#include "cc/front/lex/literal.h"
#include "cc/front/sema/builtin.h"
#include "cc/front/sema/decl.h"
#include "cc/front/sema/intrinsic.h"
#include "cc/front/sema/warn.h"

// A struct with more members than this is searched through a hash table.
enum { LINEAR_SEARCH_LIMIT = 32 };

// ---- Literals ----

// C17 6.4.4.1p5. C90 lets a decimal constant be an unsigned long too.
static const CType *integer_literal_type(Sema *sema, const NumberLiteral *number, SourceLoc loc) {
    unsigned first = number->suffix == SUFFIX_LONG_LONG ? CTYPE_LONG_LONG
                     : number->suffix == SUFFIX_LONG    ? CTYPE_LONG
                                                        : CTYPE_INT;
    for (unsigned kind = first; kind <= CTYPE_ULONG_LONG; kind++) {
        const CType *type = sema_basic(sema, (CTypeKind)kind);
        bool may_be_unsigned = number->is_unsigned || !number->is_decimal ||
                               (kind >= CTYPE_ULONG && sema->options->standard < STD_C99);
        if ((type->is_signed ? !number->is_unsigned : may_be_unsigned) &&
            number->bits <= low_bits(type->size * 8 - type->is_signed))
            return type;
    }
    sema_warning(sema, WARN_NONCONFORMING, loc, "integer constant is so large that it is unsigned");
    return sema_basic(sema, CTYPE_ULONG_LONG);
}

static CTypeKind float_literal_kind(const NumberLiteral *number) {
    if (number->float_width != 64)
        return number->float_width == 16 ? CTYPE_FLOAT16 : CTYPE_FLOAT;
    return number->suffix == SUFFIX_LONG ? CTYPE_LONG_DOUBLE : CTYPE_DOUBLE;
}

Expr *expr_number(Sema *sema, const Token *token) {
    NumberLiteral number =
        literal_number(sema->diag, token, sema->options->single_precision_constants);
    if (!number.is_valid)
        return expr_invalid(sema, token->loc);
    ExprKind kind = number.float_width ? EXPR_FLOAT : EXPR_INT;
    const CType *type = number.float_width ? sema_basic(sema, float_literal_kind(&number))
                                           : integer_literal_type(sema, &number, token->loc);
    Expr *value = expr_leaf(sema, kind, type, token->loc);
    value->bits = number.bits;
    if (!number.is_imaginary)
        return value;
    Expr *zero = expr_leaf(sema, kind, type, token->loc);
    return expr_node(sema, EXPR_COMPLEX, ctype_complex(sema->types, type), zero, value);
}

static const CType *character_type(const Sema *sema, Encoding encoding, CTypeKind plain) {
    switch (encoding) {
    case ENCODING_UTF16: return sema->types->char16_type;
    case ENCODING_UTF32: return sema->types->char32_type;
    case ENCODING_WIDE: return sema->types->wchar_type;
    case ENCODING_UTF8:
        return sema_basic(sema, sema->options->standard >= STD_C23 ? CTYPE_UCHAR : CTYPE_CHAR);
    default: return sema_basic(sema, plain);
    }
}

Expr *expr_character(Sema *sema, const Token *token) {
    CharacterLiteral character =
        literal_character(sema->diag, token, sema->types->layout->char_is_signed);
    return expr_integer(sema, character_type(sema, character.encoding, CTYPE_INT),
                        (uint64_t)character.value, token->loc);
}

Expr *expr_string(Sema *sema, const Token *tokens, uint32_t count) {
    StringLiteral literal = literal_string(sema->diag, sema->arena, tokens, count);
    const CType *element = character_type(sema, literal.encoding, CTYPE_CHAR);
    const CType *type = ctype_array(sema->types, element, ARRAY_FIXED, literal.length + 1);
    CString *string = NEW(sema->arena, CString);
    *string = (CString){(const uint8_t *)literal.bytes, type->size, element->size,
                        sema->unit->string_count++};
    Expr *expr = expr_leaf(sema, EXPR_STRING, type, tokens[0].loc);
    expr->range.last = tokens[count - 1].loc;
    expr->string = string;
    expr->is_lvalue = true;
    return expr;
}

Expr *expr_text(Sema *sema, const char *text, SourceLoc loc) {
    CString *string = NEW(sema->arena, CString);
    *string =
        (CString){(const uint8_t *)text, (uint32_t)strlen(text) + 1, 1, sema->unit->string_count++};
    const CType *element = ctype_qualified(sema->types, sema_basic(sema, CTYPE_CHAR), QUAL_CONST);
    const CType *type = ctype_array(sema->types, element, ARRAY_FIXED, string->size);
    Expr *expr = expr_leaf(sema, EXPR_STRING, type, loc);
    expr->string = string;
    expr->is_lvalue = true;
    return expr;
}

// Every use within a function is the same object.
Expr *expr_function_name(Sema *sema, SourceLoc loc) {
    FunctionState *function = &sema->function;
    if (!function->decl) {
        sema_warning(sema, WARN_NONCONFORMING, loc, "'__func__' is empty outside a function");
        return expr_text(sema, "", loc);
    }
    Expr *expr = expr_text(sema, function->decl->name->text, loc);
    if (!function->name)
        function->name = expr->string;
    expr->string = function->name;
    return expr;
}

// ---- Names ----

static Decl *declare_implicitly(Sema *sema, const Name *name, SourceLoc loc) {
    const CType *type =
        library_is_known(sema->ctx, name->text) ? builtin_library_type(sema, name->text) : NULL;
    const Decl *earlier = scope_info(sema, name)->linked;
    bool is_news = !earlier || !earlier->was_reported_implicit;
    if (is_news && (sema->options->standard >= STD_C99 || type) &&
        diag_enabled(sema->diag, WARN_IMPLICIT_FUNCTION_DECLARATION, loc) &&
        sema_warning(sema, WARN_IMPLICIT_FUNCTION_DECLARATION, loc,
                     "implicit declaration of function '%s'%s", name->text,
                     type ? "" : scope_suggestion(sema, name, SUGGEST_FUNCTION)))
        sema_note_header(sema, name, loc);
    if (!type)
        type = ctype_function(sema->types, sema_basic(sema, CTYPE_INT));
    Decl *decl = decl_implicit_function(sema, name, type, loc);
    decl->was_reported_implicit = true;
    return decl;
}

static Expr *undeclared(Sema *sema, const Name *name, SourceLoc loc, bool is_called) {
    Expr *library = builtin_library_function(sema, name, loc);
    if (library)
        return library;
    bool is_reserved = strncmp(name->text, "__builtin_", strlen("__builtin_")) == 0;
    if (is_called && !is_reserved)
        return expr_of_decl(sema, declare_implicitly(sema, name, loc), loc);

    // Once in each function is enough.
    NameInfo *info = scope_info(sema, name);
    uint32_t stamp = sema->function.decl ? sema->function.decl->id + 2 : 1;
    if (info->reported_in == stamp || sema->muted)
        return expr_invalid(sema, loc);
    info->reported_in = stamp;
    if (is_reserved) {
        sema_error(sema, loc,
                   builtin_is_intrinsic(name->text) ? "the builtin '%s' can only be called"
                                                    : "the builtin '%s' is not supported",
                   name->text);
    } else if (intrinsic_find(sema, name)) {
        sema_error(
            sema, loc,
            "the intrinsic '%s' can only be called, and has no address; wrap it in a function",
            name->text);
    } else if (!intrinsic_report_missing_type(sema, name, loc)) {
        sema_error(sema, loc, "use of undeclared identifier '%s'%s", name->text,
                   scope_suggestion(sema, name, SUGGEST_VALUE));
        sema_note_header(sema, name, loc);
    }
    return expr_invalid(sema, loc);
}

Expr *expr_identifier(Sema *sema, const Name *name, SourceLoc loc, bool is_called) {
    const Binding *binding = scope_find(sema, name);
    if (!binding)
        return undeclared(sema, name, loc, is_called);
    Decl *decl = binding->decl;
    decl->is_referenced = true;
    decl->reads++;
    if (decl->attrs & (ATTR_DEPRECATED | ATTR_UNAVAILABLE))
        warn_deprecated(sema, decl, loc);
    if (decl->type->kind == CTYPE_ERROR)
        return expr_invalid(sema, loc);
    if (decl->kind != DECL_ENUMERATOR)
        return expr_of_decl(sema, decl, loc);
    Expr *constant = expr_integer(sema, decl->type, decl->value, loc);
    constant->enum_type = binding->enum_type;
    return constant;
}

// ---- Subscripts and members ----

static Expr *index_array(Sema *sema, Expr *array, Expr *index) {
    index = expr_promote(sema, index);
    if (index->type->size != sema->types->ptrdiff_type->size)
        index = expr_convert(sema, index, sema->types->ptrdiff_type);
    const CType *type = ctype_qualified(sema->types, array->type->base, array->type->quals);
    Expr *element = expr_node(sema, EXPR_INDEX, type, array, index);
    element->c = expr_size_of(sema, element->type, index->loc);
    expr_adopt(sema, element, element->c);
    element->is_lvalue = array->type->kind == CTYPE_ARRAY || array->is_lvalue;
    Decl *root = expr_root_variable(array);
    if (root)
        root->is_address_taken = true;
    return element;
}

static Expr *build_index(Sema *sema, Expr *base, Expr *index) {
    bool has_elements = base->type->kind == CTYPE_ARRAY || base->type->kind == CTYPE_VECTOR;
    if (!has_elements)
        base = expr_value(sema, base);
    index = expr_value(sema, index);
    if (expr_is_invalid(base) || expr_is_invalid(index))
        return expr_invalid(sema, base->loc);
    if (!has_elements &&
        (base->type->kind != CTYPE_POINTER || base->type->base->kind == CTYPE_FUNCTION))
        return expr_error(sema, base, "subscripted value of type %s is not an array or a pointer",
                          sema_type_text(sema, base->type));
    if (!ctype_is_integer(index->type))
        return expr_error(sema, index, "array subscript must be an integer, not %s",
                          sema_type_text(sema, index->type));
    if (has_elements)
        return index_array(sema, base, index);
    return expr_unary(sema, EXPR_DEREF, expr_binary(sema, EXPR_ADD, base, index, base->loc),
                      base->loc);
}

Expr *expr_index(Sema *sema, Expr *a, Expr *b, SourceLoc close) {
    SourceLoc first = a->range.first;
    bool is_reversed = ctype_is_integer(a->type) &&
                       (b->type->kind == CTYPE_POINTER || b->type->kind == CTYPE_ARRAY);
    Expr *element = is_reversed ? build_index(sema, b, a) : build_index(sema, a, b);
    return expr_located(element, first, first, close);
}

static bool is_anonymous(const Member *member) {
    return !member->name && !member->is_bit_field;
}

static void index_members(Sema *sema, Tag *outermost, const Tag *tag, uint32_t position) {
    for (uint32_t i = 0; i < tag->members.count; i++) {
        const Member *member = &tag->members.items[i];
        uint32_t at = tag == outermost ? i : position;
        if (member->name)
            map_slot(sema->arena, &outermost->index, member->name->id)->number = at;
        else if (is_anonymous(member))
            index_members(sema, outermost, member->type->tag, at);
    }
}

uint32_t expr_find_member(Sema *sema, Tag *tag, const Name *name) {
    if (tag->members.count > LINEAR_SEARCH_LIMIT) {
        if (tag->index.count == 0)
            index_members(sema, tag, tag, 0);
        const MapValue *found = map_find(&tag->index, name->id);
        return found ? (uint32_t)found->number : UINT32_MAX;
    }
    for (uint32_t i = 0; i < tag->members.count; i++) {
        const Member *member = &tag->members.items[i];
        if (member->name == name ||
            (is_anonymous(member) && expr_find_member(sema, member->type->tag, name) != UINT32_MAX))
            return i;
    }
    return UINT32_MAX;
}

static void offer_members(const Tag *tag, Suggestion *suggestion) {
    for (uint32_t i = 0; i < tag->members.count; i++) {
        const Member *member = &tag->members.items[i];
        if (member->name)
            suggestion_offer(suggestion, member->name->text);
        else if (is_anonymous(member))
            offer_members(member->type->tag, suggestion);
    }
}

void expr_report_no_member(Sema *sema, const CType *type, const Token *name) {
    if (type->tag->has_errors)
        return;
    Suggestion suggestion = {.typed = name->name->text};
    offer_members(type->tag, &suggestion);
    sema_error(sema, name->loc, "no member named '%s' in %s%s", name->name->text,
               sema_type_text(sema, type->plain), sema_suggestion_text(sema, &suggestion));
}

// The struct or union that `.` or `->` applies to. It makes the best of the wrong operator.
static Expr *member_owner(Sema *sema, Expr *base, bool is_arrow, SourceLoc op) {
    Expr at = {.loc = op, .range = base->range};
    const CType *type = base->type;
    bool points = (type->kind == CTYPE_POINTER || type->kind == CTYPE_ARRAY) &&
                  (ctype_is_record(type->base) || type->base->kind == CTYPE_ERROR);
    if (!points && !ctype_is_record(type))
        return expr_error(sema, &at, "'%s' needs %s struct or union, not %s", is_arrow ? "->" : ".",
                          is_arrow ? "a pointer to a" : "a", sema_type_text(sema, type));
    if (points != is_arrow)
        expr_error(sema, &at, "%s is %s pointer; did you mean '%s'?", sema_type_text(sema, type),
                   points ? "a" : "not a", points ? "->" : ".");
    Expr *owner = points ? expr_unary(sema, EXPR_DEREF, base, base->range.first) : base;
    if (expr_is_invalid(owner) || owner->type->tag->is_complete)
        return owner;
    expr_error(sema, &at, "%s is incomplete, so it has no members",
               sema_type_text(sema, owner->type->plain));
    sema_note(sema, owner->type->tag->loc, "it is declared here");
    return expr_invalid(sema, op);
}

Expr *expr_member(Sema *sema, Expr *base, bool is_arrow, SourceLoc op, const Token *name) {
    SourceLoc first = base->range.first;
    Expr *place = expr_is_invalid(base) ? base : member_owner(sema, base, is_arrow, op);
    while (!expr_is_invalid(place)) {
        const CType *owner = place->type;
        uint32_t index = expr_find_member(sema, owner->tag, name->name);
        if (index == UINT32_MAX) {
            expr_report_no_member(sema, owner, name);
            break;
        }
        const Member *member = &owner->tag->members.items[index];
        unsigned quals = owner->quals & (QUAL_CONST | QUAL_VOLATILE);
        place = expr_node(sema, EXPR_MEMBER, ctype_qualified(sema->types, member->type, quals),
                          place, NULL);
        place->member = member;
        place->is_lvalue = place->a->is_lvalue;
        if (member->is_deprecated)
            sema_warning(sema, WARN_DEPRECATED_DECLARATIONS, name->loc, "'%s' is deprecated",
                         name->name->text);
        if (member->name)
            return expr_located(place, name->loc, first, name->loc);
    }
    return expr_invalid(sema, name->loc);
}

// ---- sizeof and _Alignof ----

static bool can_be_measured(Sema *sema, const char *op, const CType *type, const Expr *operand,
                            SourceLoc loc) {
    if (operand && operand->kind == EXPR_MEMBER && operand->member->is_bit_field) {
        expr_error(sema, operand, "cannot apply '%s' to a bit-field", op);
        return false;
    }
    if (type->kind == CTYPE_VOID || type->kind == CTYPE_FUNCTION) {
        sema_extension(sema, loc, "the size or alignment of void or of a function");
    } else if (!ctype_is_complete(type)) {
        sema_error(sema, loc, "cannot apply '%s' to the incomplete type %s", op,
                   sema_type_text(sema, type));
        return false;
    }
    return type->kind != CTYPE_ERROR;
}

Expr *expr_sizeof(Sema *sema, TypeName type, Expr *operand, SourceLoc loc) {
    if (!can_be_measured(sema, "sizeof", type.type, operand, loc))
        return expr_invalid(sema, loc);
    Expr *size = expr_size_of(sema, type.type, loc);
    if (operand && operand->kind == EXPR_DECL && operand->decl->was_array)
        expr_warning(sema, WARN_SIZEOF_ARRAY_ARGUMENT, operand,
                     "'sizeof' of the array parameter '%s' gives the size of %s",
                     operand->decl->name->text, sema_type_text(sema, type.type));
    if (size->kind == EXPR_INT)
        return size;
    if (operand && operand->has_effects)
        return expr_sequence(sema, expr_value(sema, operand), size);
    return expr_sequence(sema, type.sizes, size);
}

Expr *expr_alignof(Sema *sema, const CType *type, const Expr *operand, SourceLoc loc) {
    uint32_t align = ctype_align(type);
    if (operand && operand->kind == EXPR_DECL)
        align = decl_align(operand->decl);
    else if (operand && operand->kind == EXPR_MEMBER && !operand->member->is_bit_field)
        align = operand->member->align;
    else if (!can_be_measured(sema, "_Alignof", type, operand, loc))
        return expr_invalid(sema, loc);
    return expr_integer(sema, sema->types->size_type, align, loc);
}
