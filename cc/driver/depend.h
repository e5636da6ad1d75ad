// Dependency rules for make: the -M family.
#pragma once

#include "cc/driver/options.h"

// `path` as make must see it in a rule.
const char *depend_quote(Arena *arena, const char *path);
// Appends the rule for what `pp` has read. `target` serves where no -MT or -MQ was given.
void depend_print(Arena *arena, const DependOptions *options, const Preprocessor *pp,
                  const char *source, const char *target, Buffer *out);
// The words of a rule, target first, with their quoting taken off.
TextVec depend_words(Arena *arena, const char *rule);
