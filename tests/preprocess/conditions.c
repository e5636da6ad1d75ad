// #if works in 64 bits with C's conversions, and a skipped group may hold anything.
// RUN: mcc -E -P -Werror -DONE -DTWO=2 -DGONE -UGONE %s | FileCheck %s
#if -1 < 0u || (1 ? -1 : 0u) < 0 || -7 / 2 != -3 || -7 % 2 != -1 || -8 >> 1 != -4 || '\377' < 0
#error arithmetic
#elif 0 && 1 / 0 || 1 << 40 != 0x10000000000 || ONE + TWO != 3 || defined GONE
#error evaluation
#elifndef ONE
#nonsense isn't looked at
#if 1
#else
#endif
"/*"
#elifdef TWO
taken
#elif 1 / 0
#endif
// CHECK: taken
#if __has_include(<stdio.h>) && !__has_include("no//such.h") && defined(__has_attribute)
found
#endif
// CHECK-NEXT: found
