// The command line, which semihosting delivers as one string. Spaces part its words. A word that
// starts with a single or double quote runs to the matching one, and in it that quote is doubled.
#include "board/board.h"

// Rewrites the word at `text` in place as a plain string, and returns where the rest starts.
static char *take_word(char *text) {
    char *from = text, *to = text, end = ' ';
    if (*from == '"' || *from == '\'')
        end = *from++;
    while (*from) {
        char c = *from++;
        if (c == end) {
            if (end == ' ' || *from != end)
                break;
            from++;
        }
        *to++ = c;
    }
    *to = '\0';
    return from;
}

int __mcc_read_arguments(char ***argv) {
    // A word takes two bytes or more, and its pointer four, so the pointers need twice the room.
    uint32_t text_room = ((uintptr_t)__mcc_arguments_end - (uintptr_t)__mcc_arguments) / 4;
    char *text = __mcc_arguments, **words = (char **)(text + text_room);
    uintptr_t request[2] = {(uintptr_t)text, text_room};
    if (__mcc_semihost(SYS_GET_CMDLINE, request) != 0)
        *text = '\0';

    int count = 0;
    while (*text) {
        if (*text == ' ') {
            text++;
        } else {
            words[count++] = text;
            text = take_word(text);
        }
    }
    words[count] = 0;
    *argv = words;
    return count;
}
