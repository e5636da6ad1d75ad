// What the parser's files share. It is a recursive-descent parser with two tokens of lookahead.
//
// After a syntax error the parser *unwinds*: the input seems to end, so every routine returns at
// once, and nothing is reported. The nearest list of statements, members or declarations then
// calls `parser_recover`. So every loop over tokens must stop at TOKEN_EOF.
#pragma once

#include "cc/front/parse/parse.h"
#include "cc/front/sema/decl.h"
#include "cc/front/sema/stmt.h"

typedef enum {
    KEYWORD_NONE,
#define KEYWORD(id, spelling, dialect, class) KEYWORD_##id,
#define SPELLING(id, spelling, dialect)
#include "cc/front/parse/keywords.def"
#undef KEYWORD
#undef SPELLING
    KEYWORD_COUNT
} Keyword;

// The attributes whose meaning depends on where in a declarator they stand.
typedef struct {
    uint32_t align;
    bool is_packed, may_alias, is_noreturn, base_pcs, value_in_regs, is_non_secure;
} InnerAttributes;

// One `*`, `[...]` or `(...)` of a declarator.
typedef struct {
    CTypeKind kind;
    SourceLoc loc;
    unsigned quals;
    bool is_star, is_static;
    Expr *length;
    Parameters parameters;
    InnerAttributes inner; // for the type that it derives from
} Derivation;

// How many brackets of each kind are open.
typedef struct {
    uint32_t braces, parentheses;
} Brackets;

typedef struct {
    const Name *name;
    uint32_t limit;
} PackEntry;

enum { MAX_LOOKAHEAD = 2 };

typedef struct {
    Sema *sema;
    Token token; // an identifier's `detail` is its Keyword
    Token ahead[MAX_LOOKAHEAD];
    uint32_t ahead_count;
    SourceLoc previous; // of the token before
    const Name *previous_name;
    uint8_t previous_kind;
    Token held; // the real token, while unwinding
    Brackets open;
    uint32_t nesting;
    VEC(uint8_t) keywords; // by Name.id

    uint32_t pack_limit; // from #pragma pack; 0 for none
    VEC(PackEntry) pack_stack;
    VEC(uint8_t) saved_safeguards; // by #pragma GCC push_options

    // Stacks, which each routine leaves as it found them.
    VEC(Expr *) exprs;
    VEC(Decl *) decls;
    VEC(Derivation) derivations;
    VEC(Token) strings;
} Parser;

// ---- Tokens and errors (parser.c) ----

void parser_advance(Parser *parser);
// `distance` is 1 or 2.
const Token *parser_peek(Parser *parser, uint32_t distance);
// Says "expected WHAT", and unwinds.
void parser_expected(Parser *parser, const char *what);
void parser_unwind(Parser *parser);
// If unwinding, skips to the end of the construct that began with `open` brackets, and resumes.
void parser_recover(Parser *parser, Brackets open);
bool parser_expect(Parser *parser, TokenKind kind);
// Expects the bracket that matches the one at `open`. Returns its place.
SourceLoc parser_close(Parser *parser, TokenKind kind, SourceLoc open);
void parser_expect_semicolon(Parser *parser, const char *after);
bool parser_expect_name(Parser *parser, Token *name);
// Skips a bracketed run of tokens that starts here.
void parser_skip_brackets(Parser *parser);
// Counts a level of recursion. Too many end the input.
void parser_enter(Parser *parser);

static inline void parser_leave(Parser *parser) {
    parser->nesting--;
}

static inline Keyword token_keyword(const Token *token) {
    return token->kind == TOKEN_IDENTIFIER ? (Keyword)token->detail : KEYWORD_NONE;
}

// An identifier that is no keyword.
static inline bool token_is_name(const Token *token) {
    return token->kind == TOKEN_IDENTIFIER && token->detail == KEYWORD_NONE;
}

static inline bool parser_at(const Parser *parser, TokenKind kind) {
    return parser->token.kind == kind;
}

static inline bool parser_at_keyword(const Parser *parser, Keyword keyword) {
    return token_keyword(&parser->token) == keyword;
}

static inline bool parser_accept(Parser *parser, TokenKind kind) {
    bool found = parser_at(parser, kind);
    if (found)
        parser_advance(parser);
    return found;
}

static inline bool parser_accept_keyword(Parser *parser, Keyword keyword) {
    return parser_at_keyword(parser, keyword) && parser_accept(parser, TOKEN_IDENTIFIER);
}

// Whether a list goes on: it has met neither `closer` nor the end.
static inline bool parser_before(const Parser *parser, TokenKind closer) {
    return !parser_at(parser, closer) && !parser_at(parser, TOKEN_EOF);
}

// ---- Pragmas (pragma.c) ----

// Reads and obeys the rest of a pragma that may stand anywhere. False for any other.
bool parse_free_pragma(Parser *parser, const Token *pragma);
LoopPragmas parse_loop_pragmas(Parser *parser);

// ---- Expressions (expr.c, primary.c). None returns NULL. ----

Expr *parse_expression(Parser *parser);
Expr *parse_assignment(Parser *parser);
Expr *parse_conditional(Parser *parser);
Expr *parse_primary(Parser *parser);
Expr *parse_string(Parser *parser);
// After the `(`, through the `)`. The arguments are on top of `exprs`, for the caller to pop.
Arguments parse_arguments(Parser *parser, SourceLoc loc);

// ---- Initialisers (init.c) ----

void parse_initialiser(Parser *parser, Decl *decl);

// ---- Attributes (attribute.c) ----

bool parser_at_attribute(Parser *parser);
// Any number, in either syntax.
void parse_attributes(Parser *parser, Attributes *attributes);

// ---- Specifiers (specifier.c, tag.c) ----

typedef struct {
    Declaration common; // what every declarator starts from
    Expr *sizes;        // from `typeof`
    bool has_type;      // else it is an implicit `int`
    bool is_empty, is_auto_type;
    bool declares_tag, defines_anonymous_record;
    bool lacks_semicolon; // after a definition, which has been reported
    unsigned quals;
} Specifiers;

bool parser_starts_type(const Parser *parser, const Token *token);
bool parser_starts_declaration(const Parser *parser, const Token *token);
// An undeclared name that can only be meant as a type.
bool parser_at_unknown_type(Parser *parser);
// Reports and skips the name that stands where a type should.
const CType *parse_unknown_type(Parser *parser);
// `attributes` are those already read, or NULL.
void parse_specifiers(Parser *parser, Specifiers *specifiers, const Attributes *attributes);
// The QUAL_ bit for a token, or 0.
unsigned parser_qualifier(const Token *token);
const CType *parse_tag_specifier(Parser *parser, Specifiers *specifiers);

// ---- Attributes within declarators (inner_attributes.c) ----

InnerAttributes inner_attributes_take(Attributes *from);
void inner_attributes_give(Attributes *to, InnerAttributes given);
// Gives each to the declaration's type so far, or else to the declaration. `next` is the derivation
// that comes after them, or NULL, and `is_last` says whether no other does.
void inner_attributes_apply(Sema *sema, InnerAttributes inner, const Derivation *next, bool is_last,
                            Declaration *declaration);

// ---- Declarators (declarator.c) ----

typedef enum { NAME_REQUIRED, NAME_OPTIONAL, NAME_FORBIDDEN } Naming;

typedef struct {
    Declaration declaration;
    Expr *sizes;           // to evaluate where the declarator stands
    bool is_function;      // it ends in a parameter list of its own,
    Parameters parameters; // which is this
    unsigned array_quals;  // within a parameter's `[...]`
    bool array_is_static;  // likewise
    SourceLoc star;        // of a `[*]` of its own, or 0
    InnerAttributes inner; // next to the name, and so for the whole type
} Declarator;

void parse_declarator(Parser *parser, const Specifiers *specifiers, Naming naming,
                      Declarator *declarator);
TypeName parse_type_name(Parser *parser);
// Declares a parameter in the current scope, and appends its sizes to those of the list.
Decl *parser_declare_parameter(Parser *parser, Declarator *declarator, Parameters *parameters);
// Copies the current scope's tags and enumerators to the list.
void parser_keep_declared(Parser *parser, Parameters *parameters);

// ---- Declarations (decl.c) ----

// At any scope. Appends to `out`, which is NULL at file scope, the statements that it amounts to.
void parse_declaration(Parser *parser, const Attributes *attributes, StmtList *out);
void parse_static_assert(Parser *parser);

// ---- Statements (stmt.c, asm.c) ----

// From `{` through `}`, in a scope that the caller enters and leaves. `first` opens the block.
Stmt *parse_function_body(Parser *parser, Stmt *first);
// At the `{` of `({`.
Expr *parse_statement_expression(Parser *parser, SourceLoc open);
Stmt *parse_asm_statement(Parser *parser);
void parse_file_asm(Parser *parser);
void parse_asm_label(Parser *parser, Attributes *attributes);
