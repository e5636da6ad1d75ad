// A naked function gets no frame pointer, no stack guard and no warning about its end.
// RUN: mcc run -O0 -Wall -Werror -fno-omit-frame-pointer -fstack-protector-all %s
// RUN: mcc run -Os -Wall -Werror -fno-omit-frame-pointer -fstack-protector-all %s
__attribute__((naked)) static int answer(void) {
    __asm volatile("movs r0, #42\n bx lr");
}

int main(void) {
    return answer() != 42;
}
