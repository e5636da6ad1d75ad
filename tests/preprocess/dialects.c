// The standard decides trigraphs, digit separators and the macros that name it.
// RUN: mcc -E -P %s | FileCheck --check-prefix=GNU %s
// RUN: mcc -E -P -std=c99 -Os %s | FileCheck --check-prefix=ISO %s
// RUN: mcc -E -P -std=gnu23 -fsigned-char %s | FileCheck --check-prefix=C23 %s
%:define DIGRAPH <:
"??!" DIGRAPH __STDC_VERSION__ __STRICT_ANSI__ __OPTIMIZE_SIZE__ __CHAR_UNSIGNED__
// GNU: "{{\?\?}}!" <: 201710L __STRICT_ANSI__ __OPTIMIZE_SIZE__ 1
// ISO: "|" <: 199901L 1 1 1
// C23: 202311L __STRICT_ANSI__ __OPTIMIZE_SIZE__ __CHAR_UNSIGNED__
#if true
#if 1'000 == 1000
separated
#endif
#endif
// C23-NEXT: separated
