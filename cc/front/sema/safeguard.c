// Reads the options of `optimize`. Only those that a program may depend on matter.
#include <string.h>

#include "cc/front/sema/attribute.h"

static const struct {
    const char *option;
    uint8_t safeguard;
} options[] = {
    {"wrapv", SAFEGUARD_WRAPPING},
    {"no-strict-overflow", SAFEGUARD_WRAPPING},
    {"no-strict-aliasing", SAFEGUARD_ALIASING},
    {"no-tree-vectorize", SAFEGUARD_SCALAR_LOOPS},
    {"no-tree-loop-vectorize", SAFEGUARD_SCALAR_LOOPS},
    {"fp-contract=off", SAFEGUARD_UNFUSED},
    {"no-fast-math", SAFEGUARD_EXACT_FLOATS},
    {"no-finite-math-only", SAFEGUARD_EXACT_FLOATS},
    {"no-associative-math", SAFEGUARD_EXACT_FLOATS},
    {"no-unsafe-math-optimizations", SAFEGUARD_EXACT_FLOATS},
};

static unsigned apply_option(unsigned safeguards, const char *text, size_t length) {
    if (*text == 'O' || (*text >= '0' && *text <= '9'))
        return text[*text == 'O'] == '0' ? safeguards | SAFEGUARD_ACCESSES
                                         : safeguards & ~(unsigned)SAFEGUARD_ACCESSES;
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (strlen(options[i].option) == length && memcmp(text, options[i].option, length) == 0)
            return safeguards | options[i].safeguard;
    return safeguards;
}

uint8_t safeguards_after(uint8_t safeguards, const char *text) {
    static const char separators[] = "\", ";
    while (*(text += strspn(text, separators))) {
        if (*text == '-')
            text += text[1] == 'f' ? 2 : 1;
        size_t length = strcspn(text, separators);
        safeguards = (uint8_t)apply_option(safeguards, text, length);
        text += length;
    }
    return safeguards;
}
