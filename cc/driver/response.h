// Response files: `@FILE` on the command line stands for the words in FILE.
#pragma once

#include "cc/support/diag.h"

// Appends `word`, or the words of the response file that it names. As in GCC, white space parts
// words, single or double quotes join them, a backslash takes the next character as it is, and a
// response file may name another. `files` gains each that is read.
void response_expand(Arena *arena, Diagnostics *diag, const char *word, TextVec *words,
                     TextVec *files);
