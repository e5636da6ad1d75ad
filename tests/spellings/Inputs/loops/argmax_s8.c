#include "bench/loops/argmax_s8.c"
#include "spelling.h"

int first(const int8_t *scores, int classes) {
    int winner = 0;
    for (int i = 1; i < classes; i++)
        if (scores[i] > scores[winner])
            winner = i;
    return winner;
}

int second(const int8_t *scores, int classes) {
    struct {
        int score, index;
    } best = {-128, 0};
    for (int i = 0; i < classes; i++) {
        int s = *scores++;
        best.index = s > best.score ? i : best.index;
        best.score = s > best.score ? s : best.score;
    }
    return best.index;
}

// The last of equal scores wins.
int near_miss(const int8_t *scores, int classes) {
    int best = -128, winner = 0;
    for (int i = 0; i < classes; i++)
        if (scores[i] >= best) {
            best = scores[i];
            winner = i;
        }
    return winner;
}
