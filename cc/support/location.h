// Places in the source, as numbers that the source manager can take apart.
#pragma once

#include "cc/support/base.h"

// A byte of a file or of a macro expansion. Zero means no place.
typedef uint32_t SourceLoc;

// The tokens from the one that starts at `first` to the one that starts at `last`.
typedef struct {
    SourceLoc first, last;
} SourceRange;
