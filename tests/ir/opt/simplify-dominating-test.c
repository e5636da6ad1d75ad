// A test that an earlier one implies is removed, and one that it does not imply stays.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not="call {{.*}}@never"
// CHECK: call {{.*}}@sometimes
void never(void), sometimes(void);
void f(unsigned x) {
    if (x < 10) {
        if (x + 1 > 10)
            never();
        if (x + 1 > 9)
            sometimes();
    }
}
