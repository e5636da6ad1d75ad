// Spelling suggestions by edit distance, where swapping two neighbours is one edit (Damerau's
// restricted form) and a change of letter case is a fraction of one.
#include <ctype.h>
#include <string.h>

#include "cc/support/diag.h"

enum { LONGEST = 80, EDIT = 8, CASE_EDIT = 1 };

static unsigned replacement_cost(char a, char b) {
    if (a == b)
        return 0;
    return tolower((unsigned char)a) == tolower((unsigned char)b) ? CASE_EDIT : EDIT;
}

static unsigned edit_distance(const char *a, unsigned a_length, const char *b, unsigned b_length) {
    unsigned rows[3][LONGEST + 1];
    for (unsigned j = 0; j <= b_length; j++)
        rows[0][j] = j * EDIT;
    for (unsigned i = 1; i <= a_length; i++) {
        unsigned *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i * EDIT;
        for (unsigned j = 1; j <= b_length; j++) {
            unsigned replaced = above[j - 1] + replacement_cost(a[i - 1], b[j - 1]);
            row[j] = MIN(MIN(above[j], row[j - 1]) + EDIT, replaced);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + EDIT);
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t typed = strlen(suggestion->typed), offered = strlen(candidate);
    size_t longer = MAX(typed, offered), edits = MIN(longer / 3, 4);
    bool is_reserved = candidate[0] == '_' && suggestion->typed[0] != '_';
    if (longer > LONGEST || longer - MIN(typed, offered) > edits || is_reserved)
        return;
    unsigned distance =
        edit_distance(suggestion->typed, (unsigned)typed, candidate, (unsigned)offered);
    if (distance == 0 || distance >= (edits + 1) * EDIT)
        return;
    if (!suggestion->best || distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
