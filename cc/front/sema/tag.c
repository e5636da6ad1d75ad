// Structs, unions and enums (C17 6.7.2.1 to 6.7.2.3).
#include "cc/front/sema/arithmetic.h"
#include "cc/front/sema/decl.h"

Tag *tag_declare(Sema *sema, CTypeKind kind, const Name *name, SourceLoc loc, TagUse use) {
    const Binding *binding = name ? scope_info(sema, name)->tag : NULL;
    if (binding && (use == TAG_MENTION || binding->depth == sema->scope->depth)) {
        Tag *tag = binding->tag;
        bool is_redefinition =
            use == TAG_DEFINITION &&
            (tag->is_being_defined ||
             (tag->has_fixed_type ? tag->enumerators.count > 0 : tag->is_complete));
        if (tag->kind == kind && !is_redefinition) {
            if (use == TAG_DEFINITION)
                tag->loc = loc;
            else if (tag->is_deprecated)
                sema_warning(sema, WARN_DEPRECATED_DECLARATIONS, loc, "%s is deprecated",
                             sema_type_text(sema, tag->type));
            return tag;
        }
        sema_error(sema, loc, tag->kind == kind ? "redefinition of %s" : "the tag already names %s",
                   sema_type_text(sema, tag->type));
        sema_note(sema, tag->loc, "previous %s is here",
                  tag->is_complete ? "definition" : "declaration");
        return ctype_new_tag(sema->types, kind, name, loc);
    }
    Tag *tag = ctype_new_tag(sema->types, kind, name, loc);
    if (name)
        scope_bind(sema, name, loc, true)->tag = tag;
    if (name && sema->scope->is_prototype)
        sema_warning(sema, WARN_GENERAL, loc,
                     "%s is declared in a parameter list, so is not visible outside the function",
                     sema_type_text(sema, tag->type));
    return tag;
}

// ---- Structs and unions ----

static bool check_bit_field(Sema *sema, Member *member, Expr *width) {
    const CType *type = member->type;
    uint64_t bits;
    if (!expr_require_integer(sema, width, "the width of a bit-field", &bits))
        return false;
    unsigned widest = type->kind == CTYPE_BOOL ? 1 : ctype_size(type) * 8;
    if (!ctype_is_integer(type) || !ctype_is_complete(type) || (type->quals & QUAL_ATOMIC))
        sema_error(sema, member->loc, "a bit-field cannot have type %s",
                   sema_type_text(sema, type));
    else if (ctype_is_signed(width->type) && bits >> 63)
        expr_error(sema, width, "the width of a bit-field cannot be negative");
    else if (bits > widest)
        expr_error(sema, width, "a bit-field of type %s can have at most %u bit%s",
                   sema_type_text(sema, type), widest, widest == 1 ? "" : "s");
    else if (bits == 0 && member->name)
        expr_error(sema, width, "a bit-field with a name cannot have width 0");
    else
        member->is_bit_field = true;
    member->bit_width = (uint8_t)bits;
    return member->is_bit_field;
}

static bool is_flexible(const CType *type) {
    return type->kind == CTYPE_ARRAY && type->bound == ARRAY_UNBOUNDED;
}

static bool check_member_type(Sema *sema, const Member *member) {
    const CType *type = member->type;
    const char *name = member->name ? member->name->text : "(unnamed)";
    if (ctype_is_variably_modified(type))
        sema_error(sema, member->loc,
                   "variable length arrays in a struct or union are not supported");
    else if (type->kind == CTYPE_FUNCTION)
        sema_error(sema, member->loc, "member '%s' cannot be a function", name);
    else if (!ctype_is_complete(type) && !is_flexible(type))
        sema_error(sema, member->loc, "member '%s' has the incomplete type %s", name,
                   sema_type_text(sema, type));
    else
        return type->kind != CTYPE_ERROR;
    return false;
}

void tag_add_member(Sema *sema, Tag *tag, Declaration *declaration, Expr *width) {
    const Attributes *attributes = &declaration->attributes;
    Member member = {.name = declaration->name, .parent = tag, .loc = declaration->loc};
    member.type = attribute_apply_to_type(sema, attributes, declaration->type, false);
    member.is_packed = attributes->is_packed;
    member.is_deprecated = attributes->flags & ATTR_DEPRECATED;
    member.align = MAX(attributes->align, attributes->alignas_bytes);
    if (!check_member_type(sema, &member) || (width && !check_bit_field(sema, &member, width))) {
        member.type = sema_basic(sema, CTYPE_ERROR);
        if (!member.name)
            return;
    }
    vec_push(sema->arena, &tag->members, member);
}

static void check_duplicates(Sema *sema, const Tag *outermost, const Tag *tag) {
    for (uint32_t i = 0; i < tag->members.count; i++) {
        const Member *member = &tag->members.items[i];
        if (!member->name) {
            if (!member->is_bit_field)
                check_duplicates(sema, outermost, member->type->tag);
            continue;
        }
        NameInfo *info = scope_info(sema, member->name);
        if (info->member_owner == outermost) {
            sema_error(sema, member->loc, "duplicate member '%s'", member->name->text);
            sema_note(sema, info->member->loc, "previous declaration is here");
        }
        info->member = member;
        info->member_owner = outermost;
    }
}

static void check_flexible_members(Sema *sema, const Tag *tag) {
    for (uint32_t i = 0; i < tag->members.count; i++) {
        Member *member = &tag->members.items[i];
        if (is_flexible(member->type) &&
            (tag->kind == CTYPE_UNION || i == 0 || i + 1 < tag->members.count)) {
            sema_error(
                sema, member->loc,
                "a flexible array must be the last member of a struct, and not the only one");
            member->type = sema_basic(sema, CTYPE_ERROR);
        }
    }
}

void tag_finish_record(Sema *sema, Tag *tag, const Attributes *attributes, uint32_t pack_limit) {
    check_flexible_members(sema, tag);
    if (tag->members.count == 0)
        sema_extension(sema, tag->loc, "a struct or union with no members");
    tag->is_being_defined = false;
    tag->is_packed = attributes->is_packed;
    tag->may_alias = attributes->may_alias;
    tag->is_transparent = attributes->is_transparent && tag->kind == CTYPE_UNION;
    tag->is_deprecated = attributes->flags & ATTR_DEPRECATED;
    tag->is_maybe_unused = attributes->flags & ATTR_UNUSED;
    tag->align = attributes->align;
    if (!ctype_lay_out(tag, pack_limit))
        limit_report(sema->diag, tag->loc, LIMIT_OBJECT_SIZE);
    if (limit_allows(sema->diag, tag->loc, LIMIT_MEMBER_DEPTH, tag->depth) &&
        limit_allows(sema->diag, tag->loc, LIMIT_MEMBERS, tag->member_total))
        check_duplicates(sema, tag, tag);
}

// ---- Enums ----

static void complete_enum(Tag *tag, const CType *integer) {
    tag->integer = integer;
    tag->size = integer->size;
    tag->align = integer->own_align;
    tag->is_complete = true;
}

void tag_fix_underlying_type(Sema *sema, Tag *tag, const CType *type, SourceLoc loc) {
    if (!ctype_is_integer(type) || type->kind == CTYPE_ENUM) {
        if (type->kind != CTYPE_ERROR)
            sema_error(sema, loc, "an enum cannot have the underlying type %s",
                       sema_type_text(sema, type));
    } else if (tag->is_complete && tag->integer->kind != type->kind) {
        sema_error(sema, loc, "%s was declared with another underlying type",
                   sema_type_text(sema, tag->type));
    } else {
        tag->has_fixed_type = true;
        complete_enum(tag, sema_basic(sema, type->kind));
    }
}

static void follow_previous(Sema *sema, const Tag *tag, Decl *decl) {
    if (tag->enumerators.count == 0)
        return;
    const Decl *previous = vec_last(&tag->enumerators);
    const CType *type = decl->type = ctype_underlying(previous->type);
    decl->value = arithmetic_wrap(type, previous->value + 1);
    if (previous->value == low_bits(type->size * 8 - type->is_signed))
        sema_error(sema, decl->loc, "the value of '%s' overflows %s", decl->name->text,
                   sema_type_text(sema, type));
}

void tag_add_enumerator(Sema *sema, Tag *tag, Declaration *declaration, Expr *value) {
    const CType *int_type = sema_basic(sema, CTYPE_INT);
    Decl *decl = decl_new(sema, DECL_ENUMERATOR, declaration->name, int_type, declaration->loc);
    if (!value || !expr_require_integer(sema, value, "an enumerator's value", &decl->value))
        follow_previous(sema, tag, decl);
    else
        decl->type = ctype_underlying(value->type)->plain;
    if (tag->has_fixed_type) {
        if (!arithmetic_fits(decl->type, decl->value, tag->integer))
            sema_error(sema, decl->loc, "the value of '%s' does not fit %s", decl->name->text,
                       sema_type_text(sema, tag->integer));
        decl->type = tag->type;
    } else if (arithmetic_fits(decl->type, decl->value, int_type)) {
        decl->type = int_type;
    } else {
        sema_newer_feature(sema, decl->loc, STD_C23, "an enumerator outside the range of 'int'");
    }
    attribute_apply_to_decl(sema, &declaration->attributes, decl);
    decl_bind_new(sema, decl);
    scope_find(sema, decl->name)->enum_type = tag->type;
    vec_push(sema->arena, &tag->enumerators, decl);
}

// The smallest type of at least `least_size` bytes that holds every value; unsigned if possible.
static const CType *fitting_type(Sema *sema, const Tag *tag, uint32_t least_size) {
    bool is_signed = false;
    unsigned width = 0;
    for (uint32_t i = 0; i < tag->enumerators.count; i++) {
        const Decl *decl = tag->enumerators.items[i];
        bool is_negative = ctype_is_signed(decl->type) && decl->value >> 63;
        is_signed |= is_negative;
        width = MAX(width, bit_length(is_negative ? ~decl->value : decl->value));
    }
    uint32_t size = least_size;
    while (size * 8 < width + is_signed && size < 8)
        size *= 2;
    if (size * 8 < width + is_signed)
        sema_warning(sema, WARN_NONCONFORMING, tag->loc, "no integer type holds all these values");
    return ctype_integer_of_size(sema->types, size, is_signed);
}

void tag_finish_enum(Sema *sema, Tag *tag, const Attributes *attributes) {
    tag->is_being_defined = false;
    tag->is_deprecated = attributes->flags & ATTR_DEPRECATED;
    if (tag->has_fixed_type)
        return;
    bool is_short = sema->types->layout->short_enums || attributes->is_packed;
    uint32_t least_size = is_short ? 1 : sema_basic(sema, CTYPE_INT)->size;
    complete_enum(
        tag, fitting_type(sema, tag, attributes->mode_size ? attributes->mode_size : least_size));
    for (uint32_t i = 0; i < tag->enumerators.count; i++)
        if (tag->enumerators.items[i]->type != sema_basic(sema, CTYPE_INT))
            tag->enumerators.items[i]->type = tag->type;
}
