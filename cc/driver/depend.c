#include "cc/driver/depend.h"

#include <string.h>

enum { LINE_WIDTH = 78 };

const char *depend_quote(Arena *arena, const char *path) {
    char *quoted = arena_alloc(arena, 2 * strlen(path) + 1), *end = quoted;
    for (; *path; path++) {
        if (strchr(" \t#$", *path))
            *end++ = *path == '$' ? '$' : '\\';
        *end++ = *path;
    }
    return quoted;
}

static void add_word(Buffer *out, size_t *line_start, const char *word) {
    if (out->size - *line_start + strlen(word) >= LINE_WIDTH) {
        buffer_text(out, " \\\n");
        *line_start = out->size;
    }
    buffer_printf(out, " %s", word);
}

void depend_print(Arena *arena, const DependOptions *options, const Preprocessor *pp,
                  const char *source, const char *target, Buffer *out) {
    size_t line_start = out->size;
    if (options->targets.count == 0)
        buffer_text(out, depend_quote(arena, target));
    for (uint32_t i = 0; i < options->targets.count; i++)
        buffer_printf(out, "%s%s", i ? " " : "", options->targets.items[i]);
    buffer_char(out, ':');

    uint32_t count;
    const Dependency *files = pp_dependencies(pp, &count);
    TextVec headers = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (files[i].is_system && options->skip_system)
            continue;
        const char *word = depend_quote(arena, files[i].path);
        add_word(out, &line_start, word);
        if (i > 0 || strcmp(source, "-") == 0)
            vec_push(arena, &headers, word);
    }
    buffer_char(out, '\n');
    for (uint32_t i = 0; options->phony_targets && i < headers.count; i++)
        buffer_printf(out, "%s:\n", headers.items[i]);
}

TextVec depend_words(Arena *arena, const char *rule) {
    TextVec words = {0};
    char *end = arena_alloc(arena, strlen(rule) + 1), *word = end;
    for (;; rule++) {
        bool is_quote = *rule == '$' ? rule[1] == '$' : *rule == '\\' && rule[1];
        rule += is_quote;
        if (*rule && *rule != '\n' && (is_quote || *rule != ' ')) {
            *end++ = *rule;
        } else if (end > word) {
            vec_push(arena, &words, word);
            word = ++end;
        }
        if (!*rule)
            return words;
    }
}
