/* C17 7.28. An older newlib has no such header. This then gives its types, but no conversions. */
#if __has_include_next(<uchar.h>)
#include_next <uchar.h>
#elif !defined __MCC_UCHAR_H
#define __MCC_UCHAR_H

#include <wchar.h>

typedef __CHAR16_TYPE__ char16_t;
typedef __CHAR32_TYPE__ char32_t;
#if __STDC_VERSION__ > 201710L
typedef unsigned char char8_t;
#endif

#endif
