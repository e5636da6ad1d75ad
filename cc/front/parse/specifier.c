// Declaration specifiers (C17 6.7.1 to 6.7.5).
#include "cc/front/parse/parser.h"
#include "cc/front/sema/intrinsic.h"
#include "cc/front/sema/warn.h"

typedef enum { BEGINS_OTHER, BEGINS_TYPE, BEGINS_DECLARATION } KeywordClass;

static const uint8_t keyword_classes[KEYWORD_COUNT] = {
#define KEYWORD(id, spelling, dialect, class) [KEYWORD_##id] = BEGINS_##class,
#define SPELLING(id, spelling, dialect)
#include "cc/front/parse/keywords.def"
#undef KEYWORD
#undef SPELLING
};

// The words that make up a basic type, gathered in any order.
typedef struct {
    const CType *named; // by a typedef, a tag or `typeof`
    Keyword core;       // such as `int` or `float`
    Keyword sign;
    unsigned longs, shorts;
    bool is_complex;
} TypeWords;

static Decl *typedef_named(const Parser *parser, const Token *token) {
    const Binding *binding = token_is_name(token) ? scope_find(parser->sema, token->name) : NULL;
    return binding && binding->decl->kind == DECL_TYPEDEF ? binding->decl : NULL;
}

bool parser_starts_type(const Parser *parser, const Token *token) {
    return keyword_classes[token_keyword(token)] == BEGINS_TYPE || typedef_named(parser, token);
}

bool parser_starts_declaration(const Parser *parser, const Token *token) {
    return keyword_classes[token_keyword(token)] != BEGINS_OTHER || typedef_named(parser, token);
}

static bool at_undeclared_name(Parser *parser) {
    return token_is_name(&parser->token) && !scope_find(parser->sema, parser->token.name);
}

// Such as `__weak` in `__weak void f(void)`, when nothing has defined that macro.
static bool at_unknown_specifier(Parser *parser) {
    if (!at_undeclared_name(parser))
        return false;
    const Token *next = parser_peek(parser, 1);
    return parser_starts_declaration(parser, next) && !parser_qualifier(next) &&
           token_keyword(next) != KEYWORD_ATTRIBUTE;
}

bool parser_at_unknown_type(Parser *parser) {
    if (!at_undeclared_name(parser))
        return false;
    if (at_unknown_specifier(parser))
        return true;
    const Token *next = parser_peek(parser, 1);
    if (next->kind == TOKEN_STAR)
        return true;
    return token_is_name(next) || parser_qualifier(next) != 0;
}

unsigned parser_qualifier(const Token *token) {
    switch (token_keyword(token)) {
    case KEYWORD_CONST: return QUAL_CONST;
    case KEYWORD_VOLATILE: return QUAL_VOLATILE;
    case KEYWORD_RESTRICT: return QUAL_RESTRICT;
    case KEYWORD_ATOMIC: return QUAL_ATOMIC;
    default: return 0;
    }
}

// CTYPE_ERROR if the words don't go together.
static CTypeKind basic_kind(const TypeWords *words) {
    unsigned is_unsigned = words->sign == KEYWORD_UNSIGNED;
    bool has_size = words->longs || words->shorts;
    if (words->core == KEYWORD_NONE && words->is_complex && !has_size && !words->sign)
        return CTYPE_DOUBLE;
    if (words->core == KEYWORD_NONE || words->core == KEYWORD_INT) {
        if (words->longs > 2 || words->shorts > (words->longs == 0))
            return CTYPE_ERROR;
        return (CTypeKind)((words->shorts ? CTYPE_SHORT : CTYPE_INT + 2 * words->longs) +
                           is_unsigned);
    }
    if (words->core == KEYWORD_CHAR && !has_size)
        return words->sign ? (CTypeKind)(CTYPE_SCHAR + is_unsigned) : CTYPE_CHAR;
    if (words->core == KEYWORD_DOUBLE && words->longs == 1 && !words->shorts && !words->sign)
        return CTYPE_LONG_DOUBLE;
    switch (has_size || words->sign ? KEYWORD_NONE : words->core) {
    case KEYWORD_VOID: return words->is_complex ? CTYPE_ERROR : CTYPE_VOID;
    case KEYWORD_BOOL: return words->is_complex ? CTYPE_ERROR : CTYPE_BOOL;
    case KEYWORD_FP16: return words->is_complex ? CTYPE_ERROR : CTYPE_FP16;
    case KEYWORD_FLOAT16: return CTYPE_FLOAT16;
    case KEYWORD_FLOAT: return CTYPE_FLOAT;
    case KEYWORD_DOUBLE: return CTYPE_DOUBLE;
    default: return CTYPE_ERROR;
    }
}

static const CType *resolve_words(Sema *sema, const TypeWords *words, SourceLoc loc) {
    bool has_words =
        words->core || words->sign || words->longs || words->shorts || words->is_complex;
    if (words->named && (!has_words || words->named->kind == CTYPE_ERROR))
        return words->named;
    CTypeKind kind = words->named ? CTYPE_ERROR : basic_kind(words);
    if (kind == CTYPE_ERROR)
        sema_error(sema, loc, "these type specifiers do not go together");
    else if (words->is_complex)
        return ctype_complex(sema->types, sema_basic(sema, kind));
    return sema_basic(sema, kind);
}

static const CType *type_of_operand(Parser *parser, Specifiers *specifiers) {
    Sema *sema = parser->sema;
    sema->unevaluated++;
    Expr *operand = parse_expression(parser);
    sema->unevaluated--;
    const CType *type = operand->type;
    if (operand->kind == EXPR_MEMBER && operand->member->is_bit_field)
        expr_error(sema, operand, "cannot apply 'typeof' to a bit-field");
    if (ctype_is_variably_modified(type) && operand->has_effects)
        specifiers->sizes = expr_sequence(sema, specifiers->sizes, expr_value(sema, operand));
    return type->precision ? sema_basic(sema, type->kind) : type;
}

// typeof(...), typeof_unqual(...) or _Atomic(...).
static const CType *parse_typeof(Parser *parser, Specifiers *specifiers) {
    Sema *sema = parser->sema;
    Keyword keyword = token_keyword(&parser->token);
    const CType *type;
    parser_advance(parser);
    SourceLoc open = parser->token.loc;
    parser_expect(parser, TOKEN_LPAREN);
    if (keyword == KEYWORD_ATOMIC || parser_starts_type(parser, &parser->token)) {
        TypeName name = parse_type_name(parser);
        specifiers->sizes = expr_sequence(sema, specifiers->sizes, name.sizes);
        type = name.type;
    } else {
        type = type_of_operand(parser, specifiers);
    }
    parser_close(parser, TOKEN_RPAREN, open);
    if (keyword == KEYWORD_ATOMIC)
        return derive_qualified(sema, type, QUAL_ATOMIC, open);
    return keyword == KEYWORD_TYPEOF ? type : type->plain;
}

static void parse_alignas(Parser *parser, Attributes *attributes) {
    uint64_t align = 0;
    parser_advance(parser);
    SourceLoc open = parser->token.loc;
    parser_expect(parser, TOKEN_LPAREN);
    if (parser_starts_type(parser, &parser->token)) {
        align = ctype_align(parse_type_name(parser).type);
    } else {
        Expr *expr = parse_conditional(parser);
        if (expr_require_integer(parser->sema, expr, "an alignment", &align) && align != 0 &&
            (!is_power_of_two(align) || align > MAX_ALIGNMENT)) {
            expr_error(parser->sema, expr, "alignment must be a power of two, at most %d",
                       MAX_ALIGNMENT);
            align = 0;
        }
    }
    parser_close(parser, TOKEN_RPAREN, open);
    attributes->alignas_bytes = MAX(attributes->alignas_bytes, (uint32_t)align);
}

const CType *parse_unknown_type(Parser *parser) {
    Sema *sema = parser->sema;
    const Token *token = &parser->token;
    NameInfo *info = scope_info(sema, token->name);
    if (info->tag) {
        sema_error(sema, token->loc, "unknown type name '%s'; did you mean '%s'?",
                   token->name->text, ctype_spelling(sema->arena, info->tag->tag->type, true));
    } else if (!info->is_unknown_type &&
               !intrinsic_report_missing_type(sema, token->name, token->loc)) {
        sema_error(sema, token->loc, "unknown type name '%s'%s", token->name->text,
                   scope_suggestion(sema, token->name, SUGGEST_TYPE));
        sema_note_header(sema, token->name, token->loc);
    }
    info->is_unknown_type = true;
    parser_advance(parser);
    return info->tag ? info->tag->tag->type : sema_basic(sema, CTYPE_ERROR);
}

static void skip_unknown_specifier(Parser *parser) {
    Sema *sema = parser->sema;
    const Token *token = &parser->token;
    NameInfo *info = scope_info(sema, token->name);
    if (!info->is_unknown_type) {
        const char *suggestion = scope_suggestion(sema, token->name, SUGGEST_TYPE);
        sema_error(sema, token->loc, "unknown type name '%s'%s", token->name->text,
                   *suggestion ? suggestion : "; if it is a macro, its definition is missing");
    }
    info->is_unknown_type = true;
    parser_advance(parser);
}

// NULL if the name is to be declared instead.
static const CType *parse_named_type(Parser *parser) {
    Decl *decl = typedef_named(parser, &parser->token);
    if (!decl)
        return parser_at_unknown_type(parser) ? parse_unknown_type(parser) : NULL;
    if (decl->attrs & (ATTR_DEPRECATED | ATTR_UNAVAILABLE))
        warn_deprecated(parser->sema, decl, parser->token.loc);
    decl->is_referenced = true;
    parser_advance(parser);
    return decl->type;
}

static const CType *parse_refused_type(Parser *parser, const TypeWords *words) {
    if (!words->named || words->named->kind != CTYPE_ERROR)
        sema_error(parser->sema, parser->token.loc, "the type '%s' is not supported",
                   parser->token.name->text);
    bool has_width = parser->token.name->text[1] == 'B'; // _BitInt(N)
    parser_advance(parser);
    if (has_width && parser_at(parser, TOKEN_LPAREN))
        parser_skip_brackets(parser);
    return sema_basic(parser->sema, CTYPE_ERROR);
}

static void parse_type_word(Parser *parser, TypeWords *words) {
    Keyword keyword = token_keyword(&parser->token);
    if (keyword == KEYWORD_LONG) {
        words->longs++;
    } else if (keyword == KEYWORD_SHORT) {
        words->shorts++;
    } else if (keyword == KEYWORD_COMPLEX) {
        words->is_complex = true;
    } else {
        bool is_sign = keyword == KEYWORD_SIGNED || keyword == KEYWORD_UNSIGNED;
        Keyword *slot = is_sign ? &words->sign : &words->core;
        if (*slot)
            sema_error(parser->sema, parser->token.loc, "'%s' conflicts with an earlier specifier",
                       parser->token.name->text);
        *slot = keyword;
    }
    parser_advance(parser);
}

// False if no type specifier stands here.
static bool parse_type_specifier(Parser *parser, Specifiers *specifiers, TypeWords *words) {
    Keyword keyword = token_keyword(&parser->token);
    SourceLoc loc = parser->token.loc;
    const CType *named;
    if (keyword >= KEYWORD_VOID && keyword <= KEYWORD_COMPLEX) {
        parse_type_word(parser, words);
        return true;
    }
    switch (keyword) {
    case KEYWORD_NONE:
        return !specifiers->has_type && (words->named = parse_named_type(parser)) != NULL;
    case KEYWORD_REFUSED_TYPE: words->named = parse_refused_type(parser, words); return true;
    case KEYWORD_AUTO_TYPE:
        return specifiers->is_auto_type = parser_accept(parser, TOKEN_IDENTIFIER);
    case KEYWORD_STRUCT:
    case KEYWORD_UNION:
    case KEYWORD_ENUM: named = parse_tag_specifier(parser, specifiers); break;
    case KEYWORD_ATOMIC:
        if (parser_peek(parser, 1)->kind != TOKEN_LPAREN)
            return false;
        // fall through
    case KEYWORD_TYPEOF:
    case KEYWORD_TYPEOF_UNQUAL: named = parse_typeof(parser, specifiers); break;
    default: return false;
    }
    if (words->named)
        sema_error(parser->sema, loc, "a declaration can have only one type");
    words->named = named;
    return true;
}

static void set_storage_class(Parser *parser, Declaration *common, StorageClass storage) {
    if (common->storage_class != CLASS_NONE)
        sema_error(parser->sema, parser->token.loc,
                   "a declaration can have only one storage class");
    else
        common->storage_class = storage;
}

// False if no other specifier stands here either.
static bool parse_other_specifier(Parser *parser, Specifiers *specifiers) {
    Declaration *common = &specifiers->common;
    switch (token_keyword(&parser->token)) {
    case KEYWORD_TYPEDEF: set_storage_class(parser, common, CLASS_TYPEDEF); break;
    case KEYWORD_EXTERN: set_storage_class(parser, common, CLASS_EXTERN); break;
    case KEYWORD_STATIC: set_storage_class(parser, common, CLASS_STATIC); break;
    case KEYWORD_AUTO: set_storage_class(parser, common, CLASS_AUTO); break;
    case KEYWORD_REGISTER: set_storage_class(parser, common, CLASS_REGISTER); break;
    case KEYWORD_THREAD_LOCAL: common->is_thread = true; break;
    case KEYWORD_INLINE: common->is_inline = true; break;
    case KEYWORD_NORETURN: common->attributes.flags |= ATTR_NORETURN; break;
    case KEYWORD_ALIGNAS: parse_alignas(parser, &common->attributes); return true;
    case KEYWORD_CONSTEXPR:
        sema_error(parser->sema, parser->token.loc, "'constexpr' is not supported");
        specifiers->quals |= QUAL_CONST;
        break;
    default:
        if (parser_at_attribute(parser)) {
            parse_attributes(parser, &common->attributes);
            return true;
        }
        if (!parser_qualifier(&parser->token))
            return false;
        specifiers->quals |= parser_qualifier(&parser->token);
    }
    parser_advance(parser);
    return true;
}

void parse_specifiers(Parser *parser, Specifiers *specifiers, const Attributes *attributes) {
    TypeWords words = {0};
    Declaration *common = &specifiers->common;
    *specifiers = (Specifiers){.common.loc = parser->token.loc, .is_empty = !attributes};
    if (attributes)
        common->attributes = *attributes;
    parser_enter(parser);
    while (!specifiers->lacks_semicolon) {
        if (!specifiers->has_type && at_unknown_specifier(parser))
            skip_unknown_specifier(parser);
        else if (parse_type_specifier(parser, specifiers, &words))
            specifiers->has_type = true;
        else if (!parse_other_specifier(parser, specifiers))
            break;
        specifiers->is_empty = false;
    }
    parser_leave(parser);
    if (!specifiers->has_type && common->storage_class == CLASS_AUTO &&
        parser->sema->options->standard >= STD_C23) {
        specifiers->has_type = specifiers->is_auto_type = true;
        common->storage_class = CLASS_NONE;
    }
    common->type = derive_qualified(parser->sema, resolve_words(parser->sema, &words, common->loc),
                                    specifiers->is_auto_type ? 0 : specifiers->quals, common->loc);
}
