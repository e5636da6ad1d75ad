// newlib's `rename` makes a link and removes the old one, and semihosting has no links. This
// replaces it with the host's own operation.
#include <errno.h>
#include <stddef.h>
#include <string.h>

#include "board/board.h"

__attribute__((weak)) int rename(const char *from, const char *to) {
    const uintptr_t request[] = {(uintptr_t)from, strlen(from), (uintptr_t)to, strlen(to)};
    if (__mcc_semihost(SYS_RENAME, request) == 0)
        return 0;
    errno = __mcc_semihost(SYS_ERRNO, NULL);
    return -1;
}
