// A state machine goes from case to case without its switch, and still counts rightly.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not=switch
// RUN: mcc -O2 --interpret %s
// CHECK: func @words
static volatile int seen;
__attribute__((noinline)) int words(const char *text) {
    enum { SPACE, WORD, QUOTE, ESCAPE } state = SPACE;
    int count = 0;
    for (; *text; text++) {
        switch (state) {
        case SPACE:
            if (*text == '"')
                seen = 1, state = QUOTE;
            else if (*text != ' ')
                seen = ++count, state = WORD;
            break;
        case WORD:
            if (*text == ' ')
                seen = 2, state = SPACE;
            break;
        case QUOTE:
            if (*text == '\\')
                seen = 3, state = ESCAPE;
            else if (*text == '"')
                seen = ++count, state = SPACE;
            break;
        case ESCAPE: state = QUOTE; break;
        }
    }
    return count;
}
int main(void) {
    return words("one \"t \\\" wo\"  three") != 3;
}
