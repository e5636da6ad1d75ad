// -ffile-prefix-map and its kin: a path that starts with `from` is shown with `to` instead.
#pragma once

#include "cc/support/vec.h"

typedef struct {
    const char *from, *to;
} PrefixMap;

// The last that matches wins.
typedef VEC(PrefixMap) PrefixMaps;
