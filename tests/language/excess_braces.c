// An excess element in braces is dropped, and the rest of the initialiser still counts.
// RUN: mcc run -w -O0 %s
// RUN: mcc run -w -O2 %s
int pair[2] = {1, 2, {3}};
struct { int a; } record = {4, {{5}, "text"}, {.b = 6}, {[1] = 7}};

int main(void) {
    int local[1] = {8, {9}};
    short literal = (short){10, {{11}}};
    return !(pair[0] == 1 && pair[1] == 2 && record.a == 4 && local[0] == 8 && literal == 10);
}
