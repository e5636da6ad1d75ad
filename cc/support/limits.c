#include "cc/support/limits.h"

static const struct {
    uint32_t most;
    const char *what;
} limits[] = {
#define LIMIT(id, most, what) {most, what},
#include "cc/support/limits.def"
#undef LIMIT
};

void limit_report(Diagnostics *diag, SourceLoc loc, Limit limit) {
    diag_fatal(diag, loc, "this exceeds the limit of %lu %s", (unsigned long)limits[limit].most,
               limits[limit].what);
}

bool limit_allows(Diagnostics *diag, SourceLoc loc, Limit limit, uint64_t amount) {
    if (amount > limits[limit].most)
        limit_report(diag, loc, limit);
    return amount <= limits[limit].most;
}
