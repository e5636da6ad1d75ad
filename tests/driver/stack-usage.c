// -fstack-usage writes each function's frame size beside the output, in GCC's format.
// RUN: rm -rf %t && mkdir -p %t/out && cd %t
// RUN: mcc -O2 -fstack-usage -c %s -o out/named.o
// RUN: FileCheck %s --strict-whitespace <out/named.su
// RUN: mcc -O2 -fstack-usage -S %s && cmp stack-usage.su out/named.su
void use(void *);

// CHECK: stack-usage.c:[[@LINE+1]]:5:leaf	0	static
int leaf(int x) {
    return x + 1;
}

// The array, and the return address padded to 8 bytes.
// CHECK: stack-usage.c:[[@LINE+1]]:6:array	408	static
void array(void) {
    int words[100];
    use(words);
}

// CHECK: stack-usage.c:[[@LINE+1]]:6:variable	{{8|16}}	dynamic
void variable(int count) {
    int words[count];
    use(words);
}
