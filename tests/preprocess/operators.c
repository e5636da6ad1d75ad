// # and ## take their arguments unexpanded, and -E keeps apart tokens that would otherwise join.
// RUN: mcc -E -P %s | FileCheck --match-full-lines %s
#define N 4
#define text(x) #x
#define text_of(x) text(x)
#define join(a, b) a##b
#define same(x) x
text(N) text_of(N) text( a  /* */ "b\n" '"' ) text()
// CHECK: "N" "4" "a \"b\\n\" '\"'" ""
join(N, N) join(, N) join(1, e3) join(<<, =) join(L, "s") [join(, )]
// CHECK-NEXT: NN 4 1e3 <<= L"s" []
same(-)- same(/)/ same(a)b same(1).
// CHECK-NEXT: - - / / a b 1 .
__COUNTER__ same(__COUNTER__) __LINE__ __FILE_NAME__
// CHECK-NEXT: 0 1 [[@LINE-1]] "operators.c"
