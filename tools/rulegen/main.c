// rulegen NAME INPUT OUTPUT: the command line, and helpers that both halves use.
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "tools/rulegen/rulegen.h"

enum { ANY_COUNT = -1 };

const Operation operations[] = {
#define OP(name, text, count, shape, properties) {"OP_" #name, text, #shape, #properties, count},
#include "cc/ir/ops.def"
#undef OP
};
const int operation_count = (int)(sizeof operations / sizeof operations[0]);

void *allocate(size_t size) {
    void *memory = calloc(1, size);
    if (!memory) {
        fputs("rulegen: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

char *format_text(const char *format, ...) {
    va_list args;
    va_start(args, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
    va_end(args);
    char *text = allocate(size);
    va_start(args, format);
    vsnprintf(text, size, format, args);
    va_end(args);
    return text;
}

_Noreturn void fail(const RuleFile *file, int line, const char *message, const char *detail) {
    fprintf(stderr, "%s:%d: error: %s '%.40s'\n", file->path, line, message, detail);
    exit(1);
}

bool is_name_char(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

bool is_comparison(const Operation *op) {
    return strcmp(op->text, "icmp") == 0 || strcmp(op->text, "fcmp") == 0;
}

int find_name(const Rule *rule, const char *text, size_t length) {
    for (int i = 0; i < rule->name_count; i++)
        if (strlen(rule->names[i]) == length && memcmp(rule->names[i], text, length) == 0)
            return i;
    return -1;
}

static char *read_file(const RuleFile *file) {
    FILE *in = fopen(file->path, "rb");
    long size = in && fseek(in, 0, SEEK_END) == 0 ? ftell(in) : -1;
    char *text = allocate((size_t)(size + 2));
    if (size < 0 || fseek(in, 0, SEEK_SET) != 0 || fread(text, 1, (size_t)size, in) != (size_t)size)
        fail(file, 0, "cannot read", file->path);
    fclose(in);
    return text;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: rulegen NAME INPUT OUTPUT\n", stderr);
        return 1;
    }
    RuleFile file = {argv[2], NULL, 0};
    read_rules(&file, read_file(&file));
    FILE *out = fopen(argv[3], "wb");
    if (!out)
        fail(&file, 0, "cannot create", argv[3]);
    write_rules(&file, argv[1], out);
    if (ferror(out) || fclose(out) != 0)
        fail(&file, 0, "cannot write", argv[3]);
    return 0;
}
