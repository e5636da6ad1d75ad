// Damaged IR text either parses or gets exactly one error. Each trial cuts a valid unit short, or
// replaces one of its words by another.
#include <string.h>

#include "cc/ir/parse.h"
#include "cc/ir/print.h"
#include "cc/support/diag.h"
#include "tests/unit/check.h"

static const char valid[] = "data @d size 16 = i16 1 , \"x\" , zero 1 , @f &next +4 \n"
                            "func @f ( %p : ptr , %n : i32 sext 8 , ... ) -> i32 { \n"
                            " $s = slot size 4 \n"
                            " %m : i1x4 = active_mask %n \n"
                            " %v : i32x4 = gather %p , 4 , %m align 2 \n"
                            " %r = reduce_sadd %n , %v , true \n"
                            " %c = call @f ( $s , 1 , f64 0.5 ) \n"
                            " %a : i32 = asm \"\" ( out , in %c tied 0 ) \n"
                            " %k = loop.iterations %a \n"
                            " switch %r , next , 1 : loop ( %k ) \n"
                            "loop ( %i : i32 ) : \n"
                            " %j , %more = loop.end %i , 1 \n"
                            " branch %more , loop ( %j ) , next \n"
                            "next : \n"
                            " return undef \n"
                            "} \n";

static bool parses(const Buffer *text) {
    Arena arena = {0};
    NameTable names = {.arena = &arena};
    Buffer output = {0};
    Diagnostics diag;
    diag_init(&diag, NULL);
    diag.capture = &output;
    Context ctx = {.diag = &diag, .names = &names, .arena = &arena, .scratch = &arena};
    Unit unit = {.arena = &arena};
    bool is_valid = ir_parse(&ctx, &unit, buffer_string(text), 0);
    EXPECT(diag.error_count == !is_valid);
    if (is_valid)
        ir_print_unit(&output, &unit);
    for (uint32_t i = 0; is_valid && i < unit.symbols.count; i++)
        if (unit.symbols.items[i]->body)
            func_free(unit.symbols.items[i]->body);
    buffer_free(&output);
    arena_free(&arena);
    return is_valid;
}

static bool parses_with(const char *word, const char *replacement) {
    Buffer text = {0};
    buffer_append(&text, valid, (size_t)(word - valid));
    buffer_append(&text, replacement, strcspn(replacement, " "));
    buffer_text(&text, word + strcspn(word, " "));
    bool is_valid = parses(&text);
    buffer_free(&text);
    return is_valid;
}

static const char *next_word(const char *word) {
    word += strcspn(word, " ");
    return word + (*word == ' ');
}

int main(void) {
    Buffer text = {0};
    for (const char *at = valid; *at; at++) {
        parses(&text);
        buffer_char(&text, *at);
    }
    EXPECT(parses(&text));
    buffer_free(&text);
    for (const char *word = valid; *word; word = next_word(word)) {
        EXPECT(parses_with(word, word));
        for (const char *other = valid; *other; other = next_word(other))
            parses_with(word, other);
        for (unsigned op = 0; op < OP_COUNT; op++)
            parses_with(word, op_table[op].text);
    }
    return 0;
}
