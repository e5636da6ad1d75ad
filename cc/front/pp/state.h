// What the preprocessor's files share. Others use preprocess.h.
//
// Tokens come from the top of a stack of frames (macro expansions, mostly), or when that is empty
// from the lexer of the innermost open file. Directives are run as that lexer meets them.
#pragma once

#include "cc/front/lex/lexer.h"
#include "cc/front/lex/text.h"
#include "cc/front/pp/preprocess.h"
#include "cc/support/limits.h"
#include "cc/support/map.h"

// What a unit's size adds to MAX_UNIT_TOKENS and MAX_PARSER_MEMORY, so that large tables compile.
enum { TOKENS_PER_SOURCE_BYTE = 16, MEMORY_PER_SOURCE_BYTE = 256 };
enum { SPACING = TOKEN_AFTER_SPACE | TOKEN_STARTS_LINE };

typedef VEC(Token) TokenVec;
typedef VEC(const Name *) NameVec;

typedef struct Macro Macro;
// Replaces the token that names a built-in macro. False if it left a frame, or nothing, instead.
typedef bool BuiltinMacro(Preprocessor *pp, Token *token);

// Most macros are never used, so a body stays as text until `macro_parse`.
struct Macro {
    const Name *name;
    BuiltinMacro *builtin;
    const char *text; // from just after the name to the line's end
    const Token *body;
    const Name **parameters;
    SourceLoc name_loc, text_loc;
    uint32_t text_size, body_count;
    uint32_t body_weight;     // see `expand_weight`
    uint16_t parameter_count; // a variadic one is the last
    bool is_parsed, is_function, is_variadic, has_paste, is_poisoned;
    bool is_active; // being expanded, and so not to be expanded again
};

typedef struct {
    const Token *at, *end;
    Macro *macro;       // to be made inactive at the end, or NULL
    TokenVec owned;     // to be recycled at the end
    uint32_t loc_shift; // takes a body's locations to those of this expansion
    bool is_fence;      // gives TOKEN_EOF at its end, and stays until its owner removes it
} Frame;

// What is known of one path.
typedef struct {
    const char *path;
    int error; // an errno value, if it can't be read
    FileBytes bytes;
    FileBytes raw; // read again, for #embed of a file that is also included
    SourceFile *source;
    const Name *guard; // the file is empty while this macro is defined
    bool is_once, is_listed, was_read;
} Header;

typedef struct {
    const char *path; // empty, or ends in '/'
    bool is_system;
} SearchFolder;

// A search's result.
typedef struct {
    Header *header;       // NULL if there is none
    uint32_t next_folder; // where #include_next goes on
    bool is_system;
} Found;

typedef struct {
    Found found;
    Lexer outer;         // the includer's, to be resumed
    SourceLoc first_loc; // of the first token
    uint32_t outer_conditions;
    bool is_fence; // its end gives TOKEN_EOF
} OpenFile;

typedef struct {
    SourceLoc loc, else_loc;
    const Name *guard; // set while this may be the file's include guard
    bool was_taken;
} Condition;

typedef struct {
    const Name *name;
    Macro *macro;
} PushedMacro;

typedef struct Printer Printer;

struct Preprocessor {
    Lexer lexer;
    VEC(Frame) frames;
    VEC(Macro *) macros;     // by name id
    uint8_t pending_spacing; // a macro's name leaves its spacing to the token that comes next
    uint32_t collecting;     // calls whose arguments are being read
    uint32_t nesting;        // lists of tokens being expanded on their own
    uint64_t call_tokens, unit_tokens; // made by the outermost call, and by all so far
    uint64_t passed_tokens;            // of arguments, within the outermost call
    SourceLoc last_loc;                // of the last token handed out
    uint8_t last_kind;
    VEC(TokenVec) spare_lists;

    uint64_t source_bytes, reread_bytes, skipped_bytes;
    uint64_t condition_tokens; // in #if and #elif, and one for each skipped directive
    VEC(OpenFile) files;
    VEC(Condition) conditions;
    VEC(SearchFolder) folders;
    uint32_t first_angled_folder;
    Map headers; // by the name id of the path
    VEC(Header *) once_headers;
    VEC(Dependency) dependencies;
    uint32_t prelude_steps; // how many of -D, -imacros and -include have been read

    VEC(PushedMacro) pushed_macros;
    uint32_t counter;
    int64_t start_time; // read once, when first wanted
    Map directives;     // by name id
    const Name *defined, *va_args, *va_opt;

    Dialect dialect;
    Context *ctx;
    Arena *arena;
    Diagnostics *diag;
    const LanguageOptions *options;
    FeatureQuery *has_feature;
    MacroEvents macro_events; // only for -g3
    Printer *printer;         // set under -E
};

static inline Macro *macro_find(const Preprocessor *pp, const Name *name) {
    return name->id < pp->macros.count ? pp->macros.items[name->id] : NULL;
}

static inline bool macro_is_defined(const Preprocessor *pp, const Name *name) {
    const Macro *macro = macro_find(pp, name);
    return macro && !macro->is_poisoned;
}

static inline bool ends_input(Token token) {
    return token.kind == TOKEN_EOF || token.kind == TOKEN_LINE_END;
}

// preprocess.c
Token pp_make_token(Preprocessor *pp, TokenKind kind, const char *text, SourceLoc loc);
Token pp_make_number(Preprocessor *pp, uint32_t value, SourceLoc loc);
// A silent lexer for one line of text, which ends in '\n' and then a zero.
Lexer pp_line_lexer(const Preprocessor *pp, const char *text, size_t size, SourceLoc base);
// Reports "expected WHAT", with what was seen.
void pp_expected(Preprocessor *pp, Token seen, const char *what);
// An identifier's text without a surrounding pair of double underscores.
const char *pp_plain_word(Preprocessor *pp, const Name *name);

// macro.c
void macro_set(Preprocessor *pp, const Name *name, Macro *macro);
// Reads the name after #define, #undef or #ifdef. False after an error.
bool macro_read_name(Preprocessor *pp, Token *name);
void macro_define(Preprocessor *pp);
void macro_undefine(Preprocessor *pp);
// False after an error.
bool macro_parse(Preprocessor *pp, Macro *macro);

// expand.c
Token expand_next(Preprocessor *pp);
Token expand_next_raw(Preprocessor *pp);
// Whether the next token will come straight from the lexer.
bool expand_is_at_lexer(Preprocessor *pp);
// Appends the full expansion of the tokens, with nothing that follows them in reach.
void expand_list(Preprocessor *pp, const Token *tokens, uint32_t count, TokenVec *out);
// Makes the list, which it takes over, the next tokens to be read.
void expand_push(Preprocessor *pp, TokenVec tokens);
// Drops what is left of the expansions on a directive's line.
void expand_abandon(Preprocessor *pp);
// What a copy of the tokens counts as. A long one is several, as it costs more to spell or read.
size_t expand_weight(const Token *tokens, uint32_t count);
// Counts new tokens towards their limits. False once one, or any fatal error, has been met.
bool expand_charge(Preprocessor *pp, size_t count, SourceLoc loc);
// The same for tokens that only pass through a call. Libraries of macros get recursion by passing
// the same ones through thousands, so these have a higher limit, and none for the unit.
bool expand_charge_passing(Preprocessor *pp, size_t count, SourceLoc loc);
// Lists are recycled, so that an expansion seldom allocates.
TokenVec list_take(Preprocessor *pp);
void list_recycle(Preprocessor *pp, TokenVec list);

// substitute.c
// Reads the arguments of a call, if the macro takes any, and appends its body with them in place.
bool substitute_call(Preprocessor *pp, const Macro *macro, Token name, uint32_t loc_shift,
                     TokenVec *out);
// Appends the spellings, with a space wherever there was any.
void substitute_spell(Buffer *out, const Token *tokens, uint32_t count);

// builtin.c and predefined.c
void builtin_define_all(Preprocessor *pp);
void builtin_quote(Buffer *out, const char *text);
void predefined_text(const Preprocessor *pp, Buffer *out);

// directive.c
void directive_init(Preprocessor *pp);
// Runs the directive that `hash` starts. False if the line is assembly, and is to be kept.
bool directive_run(Preprocessor *pp, Token hash);
// Warns of anything more on the line.
void directive_expect_end(Preprocessor *pp, const char *directive);

// condition.c
// Reads and evaluates an expression, up to and including a token of kind `closer`. 0 on an error.
int64_t condition_evaluate(Preprocessor *pp, TokenKind closer);

// search.c
void search_init(Preprocessor *pp);
Header *search_load(Preprocessor *pp, const char *path);
// `name` is a TOKEN_HEADER_NAME's, with its delimiters.
Found search_header(Preprocessor *pp, const Name *name, bool is_next);
// Reports why a file that is there can't be read, and stops.
void search_report_unreadable(Preprocessor *pp, const Header *header, SourceLoc loc);
// Reports why the search failed, and stops.
void search_report(Preprocessor *pp, Token name);

// include.c
// Reads a header name, written out or made by macros. False after an error.
bool include_read_name(Preprocessor *pp, Token *name);
void include_directive(Preprocessor *pp, bool is_next);
void include_list(Preprocessor *pp, Header *header, bool is_system);
// Counts a reading of `size` bytes of the file. False, with an error, past a limit.
bool include_charge(Preprocessor *pp, Header *header, uint32_t size, SourceLoc loc);
void include_main(Preprocessor *pp, Header *header);
// At a file's end. False if there is no more to read.
bool include_leave(Preprocessor *pp);

// embed.c
void embed_directive(Preprocessor *pp);
// The value of __has_embed, whose '(' has been read.
uint32_t embed_query(Preprocessor *pp);

// pragma.c
void pragma_directive(Preprocessor *pp, SourceLoc loc);
bool pragma_operator(Preprocessor *pp, Token *token);

// print.c; these do nothing unless under -E
typedef enum { FILE_RENAMED, FILE_ENTERED, FILE_RESUMED } FileChange;
void print_file_change(Preprocessor *pp, FileChange change, SourceLoc loc);
// `macro` is NULL for #undef.
// Under -C, copies the comments that are next in the file, unless they are within a macro's call.
void print_comments(Preprocessor *pp);
void print_definition(Preprocessor *pp, Token name, Macro *macro);
