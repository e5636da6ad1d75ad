// The value of a struct's assignment does not follow later changes to its source.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

typedef struct {
    int words[6];
} Body;

typedef struct {
    Body body;
    int length;
} Packet;

static Packet pending, latest, history[1];

NOINLINE static int receive(void) {
    pending.body.words[0]++;
    return 0;
}

NOINLINE static int first_word(Body body, int added) {
    return body.words[0] + added;
}

// The call may come before the inner assignment or after it, but both copies must agree.
int main(void) {
    history[receive()] = latest = pending;
    EXPECT(history[0].body.words[0] == latest.body.words[0]);
    history[receive()] = (pending.length = 1, latest = pending);
    EXPECT(history[0].body.words[0] == latest.body.words[0]);
    int word = first_word((latest = pending).body, receive());
    EXPECT(word == latest.body.words[0]);
    word = (latest = pending).body.words[receive()];
    EXPECT(word == latest.body.words[0]);
    return 0;
}
