#include "cc/driver/response.h"

#include <ctype.h>

#include "cc/driver/files.h"
#include "cc/support/limits.h"

// Reads the word at `text` into `word`, and returns where it ends.
static const char *read_word(const char *text, Buffer *word) {
    char quote = 0;
    for (; *text && (quote || !isspace((unsigned char)*text)); text++) {
        if (*text == '\\' && text[1])
            buffer_char(word, *++text);
        else if (*text == quote)
            quote = 0;
        else if (!quote && (*text == '"' || *text == '\''))
            quote = *text;
        else
            buffer_char(word, *text);
    }
    return text;
}

static bool expand(Arena *arena, Diagnostics *diag, const char *word, TextVec *words,
                   TextVec *files, unsigned depth) {
    if (word[0] != '@') {
        vec_push(arena, words, word);
        return true;
    }
    if (depth == MAX_RESPONSE_DEPTH) {
        diag_error(diag, 0, "response files are nested more than %d deep at '%s'",
                   MAX_RESPONSE_DEPTH, word);
        return false;
    }
    vec_push(arena, files, word + 1);
    Buffer contents = {0}, next = {0};
    bool ok = file_read(diag, word + 1, &contents);
    for (const char *text = buffer_string(&contents); ok && *text;) {
        if (isspace((unsigned char)*text)) {
            text++;
            continue;
        }
        text = read_word(text, &next);
        ok = expand(arena, diag, arena_text(arena, buffer_string(&next), next.size), words, files,
                    depth + 1);
        buffer_truncate(&next, 0);
    }
    buffer_free(&contents);
    buffer_free(&next);
    return ok;
}

void response_expand(Arena *arena, Diagnostics *diag, const char *word, TextVec *words,
                     TextVec *files) {
    expand(arena, diag, word, words, files, 0);
}
