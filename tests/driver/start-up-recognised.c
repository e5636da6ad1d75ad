// Each sign of start-up code is enough by itself, and ordinary code shows none of them.
// RUN: mcc -O2 -S -o - %s | FileCheck %s --implicit-check-not='{{ q[0-7]}}'
// RUN: mcc -O2 -S -o - -DORDINARY %s | FileCheck %s --check-prefix=ORDINARY
// CHECK: Reset_Handler:
// ORDINARY-COUNT-2: letp
#define FILL(p, n)                                                                                 \
    for (int i = 0; i < (n); i++)                                                                  \
    (p)[i] = i

extern int size, table[], other_table[], _sbss, _ebss, _first, _last;
int buffer[64];

#ifdef ORDINARY
void adds_tables(int n) {
    for (int i = 0; i < n; i++)
        table[i] += other_table[i];
}

void reads_reserved_names(void) {
    _last = 0;
    FILL(buffer, _first);
}
#else
void SystemInit(void);

void Reset_Handler(void) {
    FILL(buffer, size);
}

void *memset(void *to, int byte, __SIZE_TYPE__ count) {
    for (char *p = to; count--; p++)
        *p = (char)byte;
    return to;
}

void calls_system_init(void) {
    FILL(buffer, size);
    SystemInit();
}

void writes_cpacr_in_assembly(void) {
    FILL(buffer, size);
    __asm__ volatile("ldr r0, =0xE000ED88\n str %0, [r0]" : : "r"(0xf00000) : "r0");
}

static void clears_bss(void) {
    for (int *p = &_sbss; p < &_ebss; p++)
        *p = 0;
}

static void fill(int *p, int n) {
    FILL(p, n);
}

void hands_on_bounds(void) {
    fill(&_sbss, &_ebss - &_sbss);
}

void calls_it(void) {
    clears_bss();
}
#endif
