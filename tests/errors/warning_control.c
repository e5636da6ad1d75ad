// Flags and pragmas turn a warning on, off, or into an error.
// DEFINE: %{check} = 2>&1 | FileCheck --implicit-check-not=warning: --implicit-check-not=error: %s
// RUN: not mcc -E -o %t.i %s %{check}
// RUN: not mcc -E -o %t.i -Wno-comment -Wall %s %{check}
// RUN: not mcc -E -o %t.i -Wall %s %{check} --check-prefixes=CHECK,ALL
// RUN: not mcc -E -o %t.i -Wall -Werror -Wno-error=undef %s %{check} --check-prefixes=CHECK,STRICT
// RUN: mcc -E -o %t.i -w -Wall -Werror %s %{check} --check-prefix=NONE --allow-empty
// NONE-NOT: {{.}}
/* a /* b */
// ALL: [[@LINE-1]]:6: warning: {{.*}} within a comment [-Wcomment]
// STRICT: [[@LINE-2]]:6: error: {{.*}} within a comment [-Werror=comment]
#pragma GCC diagnostic warning "-Wundef"
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wundef"
#if A
// CHECK: [[@LINE-1]]:5: error: 'A' is not defined, and counts as 0 [-Werror=undef]
#endif
#pragma GCC diagnostic ignored "-Wundef"
#if B
#endif
#pragma GCC diagnostic pop
#if C
// CHECK: [[@LINE-1]]:5: warning: 'C' is not defined, and counts as 0 [-Wundef]
#endif
#include <stdio.h>
