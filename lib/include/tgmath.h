/* C17 7.25. newlib's header needs the complex long double functions, which it lacks on Arm. Since
 * long double has double's format, the double functions stand in for them here. */
#ifndef _TGMATH_H
#define _TGMATH_H

#include <complex.h>
#include <math.h>

/* An expression of the type that an argument counts as: integers count as double. */
#define __tg_kind(x)                                                                               \
    _Generic((x) + 0, float : 0.0f, float _Complex : (float _Complex)0, default : (x) + 0.0)

#define __tg_real(kind, name) _Generic(kind, float : name##f, long double : name##l, default : name)
#define __tg_any(kind, name, complex_name)                                                         \
    _Generic(kind, float                                                                           \
             : name##f, double                                                                     \
             : name, long double                                                                   \
             : name##l, float _Complex                                                             \
             : complex_name##f, default                                                            \
             : complex_name)
#define __tg_complex(kind, name)                                                                   \
    _Generic(kind, float : name##f, float _Complex : name##f, default : name)

#undef log2

#define acos(x) __tg_any(__tg_kind(x), acos, cacos)(x)
#define asin(x) __tg_any(__tg_kind(x), asin, casin)(x)
#define atan(x) __tg_any(__tg_kind(x), atan, catan)(x)
#define acosh(x) __tg_any(__tg_kind(x), acosh, cacosh)(x)
#define asinh(x) __tg_any(__tg_kind(x), asinh, casinh)(x)
#define atanh(x) __tg_any(__tg_kind(x), atanh, catanh)(x)
#define cos(x) __tg_any(__tg_kind(x), cos, ccos)(x)
#define sin(x) __tg_any(__tg_kind(x), sin, csin)(x)
#define tan(x) __tg_any(__tg_kind(x), tan, ctan)(x)
#define cosh(x) __tg_any(__tg_kind(x), cosh, ccosh)(x)
#define sinh(x) __tg_any(__tg_kind(x), sinh, csinh)(x)
#define tanh(x) __tg_any(__tg_kind(x), tanh, ctanh)(x)
#define exp(x) __tg_any(__tg_kind(x), exp, cexp)(x)
#define log(x) __tg_any(__tg_kind(x), log, clog)(x)
#define sqrt(x) __tg_any(__tg_kind(x), sqrt, csqrt)(x)
#define fabs(x) __tg_any(__tg_kind(x), fabs, cabs)(x)
#define pow(x, y) __tg_any(__tg_kind(x) + __tg_kind(y), pow, cpow)(x, y)

#define cbrt(x) __tg_real(__tg_kind(x), cbrt)(x)
#define ceil(x) __tg_real(__tg_kind(x), ceil)(x)
#define erf(x) __tg_real(__tg_kind(x), erf)(x)
#define erfc(x) __tg_real(__tg_kind(x), erfc)(x)
#define exp2(x) __tg_real(__tg_kind(x), exp2)(x)
#define expm1(x) __tg_real(__tg_kind(x), expm1)(x)
#define floor(x) __tg_real(__tg_kind(x), floor)(x)
#define ilogb(x) __tg_real(__tg_kind(x), ilogb)(x)
#define lgamma(x) __tg_real(__tg_kind(x), lgamma)(x)
#define llrint(x) __tg_real(__tg_kind(x), llrint)(x)
#define llround(x) __tg_real(__tg_kind(x), llround)(x)
#define log10(x) __tg_real(__tg_kind(x), log10)(x)
#define log1p(x) __tg_real(__tg_kind(x), log1p)(x)
#define log2(x) __tg_real(__tg_kind(x), log2)(x)
#define logb(x) __tg_real(__tg_kind(x), logb)(x)
#define lrint(x) __tg_real(__tg_kind(x), lrint)(x)
#define lround(x) __tg_real(__tg_kind(x), lround)(x)
#define nearbyint(x) __tg_real(__tg_kind(x), nearbyint)(x)
#define rint(x) __tg_real(__tg_kind(x), rint)(x)
#define round(x) __tg_real(__tg_kind(x), round)(x)
#define tgamma(x) __tg_real(__tg_kind(x), tgamma)(x)
#define trunc(x) __tg_real(__tg_kind(x), trunc)(x)
#define frexp(x, y) __tg_real(__tg_kind(x), frexp)(x, y)
#define ldexp(x, y) __tg_real(__tg_kind(x), ldexp)(x, y)
#define nexttoward(x, y) __tg_real(__tg_kind(x), nexttoward)(x, y)
#define scalbn(x, y) __tg_real(__tg_kind(x), scalbn)(x, y)
#define scalbln(x, y) __tg_real(__tg_kind(x), scalbln)(x, y)
#define atan2(x, y) __tg_real(__tg_kind(x) + __tg_kind(y), atan2)(x, y)
#define copysign(x, y) __tg_real(__tg_kind(x) + __tg_kind(y), copysign)(x, y)
#define fdim(x, y) __tg_real(__tg_kind(x) + __tg_kind(y), fdim)(x, y)
#define fmax(x, y) __tg_real(__tg_kind(x) + __tg_kind(y), fmax)(x, y)
#define fmin(x, y) __tg_real(__tg_kind(x) + __tg_kind(y), fmin)(x, y)
#define fmod(x, y) __tg_real(__tg_kind(x) + __tg_kind(y), fmod)(x, y)
#define hypot(x, y) __tg_real(__tg_kind(x) + __tg_kind(y), hypot)(x, y)
#define nextafter(x, y) __tg_real(__tg_kind(x) + __tg_kind(y), nextafter)(x, y)
#define remainder(x, y) __tg_real(__tg_kind(x) + __tg_kind(y), remainder)(x, y)
#define remquo(x, y, quotient) __tg_real(__tg_kind(x) + __tg_kind(y), remquo)(x, y, quotient)
#define fma(x, y, z) __tg_real(__tg_kind(x) + __tg_kind(y) + __tg_kind(z), fma)(x, y, z)

#define carg(x) __tg_complex(__tg_kind(x), carg)(x)
#define cimag(x) __tg_complex(__tg_kind(x), cimag)(x)
#define conj(x) __tg_complex(__tg_kind(x), conj)(x)
#define cproj(x) __tg_complex(__tg_kind(x), cproj)(x)
#define creal(x) __tg_complex(__tg_kind(x), creal)(x)

#endif
