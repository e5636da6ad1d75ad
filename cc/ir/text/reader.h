// The parser's state, and the tokens that it reads. Only the first error is reported; after it the
// input seems to have ended, so that every loop stops and no caller needs to check.
#pragma once

#include "cc/ir/parse.h"
#include "cc/ir/text/spelling.h"

// A mark of punctuation is its own kind.
enum {
    TEXT_END = 0,
    TEXT_NEWLINE = '\n',
    TEXT_VALUE = '%',
    TEXT_SLOT = '$',
    TEXT_SYMBOL = '@',
    TEXT_BLOCK_ADDRESS = '&',
    TEXT_STRING = '"',
    TEXT_NUMBER = '0',
    TEXT_WORD = 'a',
    TEXT_ARROW = '>',
    TEXT_ELLIPSIS = '.',
};

typedef struct {
    int kind;
    SourceLoc loc;
    const Name *name; // the text, without a sigil, quotes or escapes
} TextToken;

// A block's address in data, which is looked up once the bodies have been read.
typedef struct {
    Symbol *data;
    uint32_t index;
    const TextToken *label;
} BlockReference;

typedef struct {
    Context *ctx;
    Unit *unit;
    const TextToken *token; // the next one
    const TextToken *end;
    bool failed;
    Map ops;        // by name: 1 + the opcode
    Map signatures; // by symbol, from its definition or declaration
    Map labels;     // by function's symbol and name
    VEC(BlockReference) block_references;
} Reader;

void reader_start(Reader *r, const char *text, SourceLoc base);
void reader_error(Reader *r, SourceLoc loc, const char *format, ...) PRINTF_LIKE(3, 4);
// Reports that `what` should have come next.
void reader_expected(Reader *r, const char *what);
void reader_seek(Reader *r, const TextToken *token);

const TextToken *reader_take(Reader *r);
// NULL unless the next token is of that kind.
const TextToken *reader_accept(Reader *r, int kind);
// After an error this gives the end token, whose name is empty.
const TextToken *reader_expect(Reader *r, int kind, const char *what);
bool reader_accept_word(Reader *r, const char *word);
// NULL unless the next word is in the table.
const Spelling *reader_accept_spelling(Reader *r, const Spelling *table);
// Steps through a list that is separated by commas and ends with `)`. `count` items have been read.
bool reader_list_continues(Reader *r, uint32_t count);
void reader_end_line(Reader *r);

uint32_t reader_count(Reader *r, uint32_t greatest);
// TYPE_VOID unless a type comes next.
Type reader_accept_type(Reader *r);
Type reader_type(Reader *r);
// Whether the token is a number, or a word that stands for one.
bool token_is_number(const TextToken *token);
uint64_t reader_number_bits(Reader *r, const TextToken *token, Type type);
// A number that starts with a sign, or else 0.
int32_t reader_offset(Reader *r);
// Declares the symbol if the text doesn't.
Symbol *reader_symbol(Reader *r, const TextToken *token, SymbolKind kind);

// How a value of `type` is passed when the text doesn't say.
AbiValue reader_default_abi(const Reader *r, Type type, bool is_variadic);
// If `names` is not NULL, it receives each parameter's name token, or NULL.
typedef VEC(const TextToken *) TextTokenVec;
const Signature *reader_signature(Reader *r, TextTokenVec *names);
// Reads from after the opening brace to the closing one.
void reader_body(Reader *r, Func *func, TextTokenVec param_names);

static inline uint64_t label_key(const Symbol *function, const Name *label) {
    return (uint64_t)function->id << 32 | label->id;
}
