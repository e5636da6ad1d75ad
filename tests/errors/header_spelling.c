// A header that only Windows would find gets a note that names the file which is there.
// DEFINE: %{try} = not mcc -E -o %t.i -I %S/../preprocess/Inputs %s
// RUN: %{try} 2>&1 | FileCheck --check-prefixes=CHECK,CASE %s
// RUN: %{try} -DBACKSLASH 2>&1 | FileCheck --check-prefixes=CHECK,SLASH %s
#ifdef BACKSLASH
#include "Drivers\Half.h"
#else
#include <drivers/HALF.H>
#endif
// CHECK: fatal error: {{.*}}: No such file or directory
// CASE: note: there is a file '{{.*}}'; letter case matters here, so write "Drivers/Half.h"
// SLASH: note: there is a file '{{.*}}'; folders are separated by '/'{{.*}} "Drivers/Half.h"
