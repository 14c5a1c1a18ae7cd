/* Plays rounds against yardsticks or against itself, and gathers the policy gradient that tune.py follows. */
#include "expert.h"

enum { REPLAYS = 6, LONGEST_ROUND = 500 };
/* What a point scored by the others is worth, against a point of one's own. */
static const float RIVALRY = 0.3;

typedef struct { double gradient[WEIGHTS], fisher[WEIGHTS][WEIGHTS]; } Totals;

/* Draws a move by the softmax of the scores, and adds the gradient of its log chance to `slope`. */
static Move draw_move(const Rules *r, const Table *t, const float *weights, uint64_t *random, float *slope) {
    Move moves[MOST_MOVES];
    float features[MOST_MOVES][FEATURES], moods[MOODS], blend[FEATURES] = {0}, odds[MOST_MOVES];
    float best = -1e30f, total = 0;
    int n = candidates(r, t, moves, features, moods), chosen = 0;
    for (int m = 0; m < MOODS; m++)
        for (int i = 0; i < FEATURES; i++) blend[i] += moods[m] * weights[m * FEATURES + i];
    for (int a = 0; a < n; a++) {
        odds[a] = 0;
        for (int i = 0; i < FEATURES; i++) odds[a] += blend[i] * features[a][i];
        best = fmaxf(best, odds[a]);
    }
    for (int a = 0; a < n; a++) total += odds[a] = expf(fmaxf(odds[a] - best, -30));
    float lot = total * (next_random(random) >> 40) / (1 << 24), surprise[FEATURES];
    while (chosen < n - 1 && (lot -= odds[chosen]) > 0) chosen++;
    memcpy(surprise, features[chosen], sizeof surprise);
    for (int a = 0; a < n; a++)
        for (int i = 0; i < FEATURES; i++) surprise[i] -= odds[a] / total * features[a][i];
    for (int m = 0; m < MOODS; m++)
        for (int i = 0; i < FEATURES; i++) slope[m * FEATURES + i] += moods[m] * surprise[i];
    return moves[chosen];
}

/* Each deal is replayed, and a replay is judged against the others, which takes out the luck of the cards. */
void practise(const Rules *r, const float *weights, int self_play, int seed, int deals, Totals *totals) {
    uint64_t random = next_random(&(uint64_t){seed});
    while (deals--) {
        Table dealt;
        deal(r, &dealt, &random);
        float slopes[REPLAYS][WEIGHTS] = {0}, unused[WEIGHTS] = {0}, costs[REPLAYS], mean = 0;
        for (int replay = 0; replay < REPLAYS; replay++) {
            Table t = dealt;
            for (int made = 0, seat = 0; made < LONGEST_ROUND && t.seats[seat].cards; made++) {
                seat = t.turn;
                float *slope = seat ? unused : slopes[replay];
                apply(r, &t, seat && !self_play ? yardstick(r, &t) : draw_move(r, &t, weights, &random, slope));
            }
            float own = points(r, t.seats), others = 0;
            for (int seat = 1; seat < r->players; seat++) others += points(r, t.seats + seat) / (r->players - 1.f);
            mean += (costs[replay] = own - RIVALRY * others) / REPLAYS;
        }
        for (int replay = 0; replay < REPLAYS; replay++)
            for (int i = 0; i < WEIGHTS; i++) {
                totals->gradient[i] += (mean - costs[replay]) * slopes[replay][i];
                for (int j = 0; j <= i; j++) totals->fisher[i][j] += slopes[replay][i] * slopes[replay][j];
            }
    }
}
