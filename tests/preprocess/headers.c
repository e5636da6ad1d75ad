// The compiler's headers give the right types and limits, with newlib and without.
// RUN: mcc -fsyntax-only -Wall -Werror %s
// RUN: mcc -fsyntax-only -Wall -Werror -ffreestanding -nostdinc -I %{root}/lib/include %s
#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdnoreturn.h>

#define HAS_TYPE(x, T) _Static_assert(_Generic(x, T: true, default: false), #x)

HAS_TYPE((int32_t)0, long);
HAS_TYPE(UINT32_MAX, uint32_t);
HAS_TYPE(INT64_C(1), int64_t);
HAS_TYPE(sizeof 0, size_t);
HAS_TYPE(USHRT_MAX, int);
HAS_TYPE(DBL_MAX, double);
_Static_assert(CHAR_MIN == 0 and CHAR_MAX == 255 and INT_MIN == -2147483648, "");
_Static_assert(ULLONG_MAX == UINT64_MAX and alignof(max_align_t) == 8 and FLT_MANT_DIG == 24, "");

bool claim(atomic_int *owner, atomic_flag *busy) {
    int nobody = 0;
    HAS_TYPE(atomic_load(owner), int);
    atomic_store(owner, atomic_exchange(owner, atomic_fetch_add(owner, 1)));
    return atomic_compare_exchange_strong(owner, &nobody, 1) and not atomic_flag_test_and_set(busy);
}

#if __STDC_HOSTED__
#include <inttypes.h>
#include <tgmath.h>
HAS_TYPE(PRId64, char *);
HAS_TYPE(sin(1), double);
HAS_TYPE(sin(1.0f), float);
HAS_TYPE(pow(1.0f, 2), double);
HAS_TYPE(fmax(1.0f, 2.0L), long double);
HAS_TYPE(sqrt(1.0f * I), float _Complex);
HAS_TYPE(fabs(1.0 * I), double);
_Static_assert(PATH_MAX > 0, "");
#endif
