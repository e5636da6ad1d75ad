// The line of source that is shown under a diagnostic.
#pragma once

#include "cc/support/buffer.h"
#include "cc/support/source.h"

// Appends the line on which `loc` is written, and under it a caret and whatever part of `range`
// is on that line. All three locations are in files; the range's may be 0.
void excerpt_print(Buffer *out, SourceManager *sources, SourceLoc loc, SourceRange range,
                   bool colour);
