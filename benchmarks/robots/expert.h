/* game/robots/{counting,prospects,features}.py again, for speed. tune.py checks that the two agree. */
#include <math.h>

#include "table.h"

enum {
    GROUPS, HIGH_GROUPS, LOWEST_GROUP, SINGLES, TRIPLES, FOURS, PARTNERS, POINTS,
    SWIPE_POINTS, HAS_SWIPE, SAFE_FLIPS, FACE_UP, FACE_DOWN, SURE_OUT, GOES_AGAIN, FREE_FLIP,
    TOP, PILE, FOLLOW_UPS, EXPOSED_PILE, SQUEEZE, SQUEEZE_PILE, GIVES_FOUR, SWIPE_RISK, FEATURES
};
enum { MOODS = 3, WEIGHTS = MOODS * FEATURES, MOST_MOVES = 280 };

typedef struct {
    const Rules *rules;
    const Table *table;
    const Seat *own, *next;
    int unseen[RANKS], unseen_total, next_hidden, face_down;
    float moods[MOODS], stuck[RANKS];
} Count;

static int face_down(const Seat *s) {
    int count = 0;
    for (int i = 0; i < SLOTS; i++) count += s->down[i] != NONE;
    return count;
}

static int hidden(const Seat *s) {
    int count = 0;
    for (int k = 0; k < RANKS; k++) count += s->held[k] - s->shown[k];
    return count;
}

static float nearness(float turns) { return turns <= 1 ? 1 : expf((1 - turns) / 3); }

static float threat(const Rules *r, const Seat *s) {
    float turns = face_down(s) + 0.7f * hidden(s);
    for (int k = 0; k < WILD; k++) turns += s->shown[k] && !swipes(r, k);
    return nearness(turns);
}

static float power(float base, int exponent) {
    float result = 1;
    while (exponent--) result *= base;
    return result;
}

static void count_cards(const Rules *r, const Table *t, Count *c) {
    *c = (Count){r, t, &t->seats[t->turn], &t->seats[(t->turn + 1) % r->players], .moods = {1}};
    int turns = c->face_down = face_down(c->own);
    for (int k = 0; k < RANKS; k++) {
        c->unseen[k] = r->pack[k] - t->pile[k] - t->cleared[k];
        for (const Seat *s = t->seats; s < t->seats + r->players; s++)
            c->unseen[k] -= s == c->own ? s->held[k] : s->shown[k];
        c->unseen_total += c->unseen[k];
        turns += c->own->held[k] && !swipes(r, k);
    }
    for (const Seat *s = t->seats; s < t->seats + r->players; s++)
        if (s != c->own) c->moods[1] = fmaxf(c->moods[1], threat(r, s));
    c->moods[2] = nearness(turns);
    c->next_hidden = hidden(c->next);
    int answers = c->unseen[WILD] + r->tens_swipe * c->unseen[TEN];
    int shown = c->next->shown[WILD] + r->tens_swipe * c->next->shown[TEN];
    int tries = c->next_hidden + (free_slot(c->next) != NONE);
    for (int k = 0; k < WILD; k++) {
        if (!swipes(r, k)) answers += c->unseen[k], shown += c->next->shown[k];
        c->stuck[k] = shown ? 0 : power(1 - answers / fmaxf(1, c->unseen_total), tries);
    }
}

static float completes_four(const Count *c, int rank, int run) {
    int needed = 4 - run - c->next->shown[rank], n = c->next_hidden;
    if (needed <= 0) return 1;
    if (needed > least(n, c->unseen[rank])) return 0;
    float p = c->unseen[rank] / (float)c->unseen_total, chance = 1, ways = 1;
    for (int k = 0; k < needed; k++) chance -= ways * power(p, k) * power(1 - p, n - k), ways *= (n - k) / (k + 1.f);
    return chance;
}

/* Adds `chance` times the features of where a move leads. `turned` is a card just turned over, or NONE. */
static void add_prospect(const Count *c, Move m, int turned, float chance, float *sum) {
    const Rules *r = c->rules;
    const Table *t = c->table;
    int held[RANKS], down = c->face_down - (turned != NONE), up = 0, free = -(turned != NONE);
    int takes = m.rank == PICK_UP || !fits(r, t, m.rank), size = takes ? 0 : t->size, run = 0, again;
    int from_table = m.count - (turned != NONE || t->flipped != NONE);
    for (int i = 0; i < SLOTS; i++) {
        int covered = c->own->up[i] != NONE && !(c->own->up[i] == m.rank && from_table-- > 0);
        up += covered, free += !covered && c->own->down[i] != NONE;
    }
    for (int k = 0; k < RANKS; k++) held[k] = c->own->held[k] + (k == turned) + takes * t->pile[k];
    if (m.rank == PICK_UP) again = (turned == NONE ? r->too_high : r->flip_too_high) == PICK_UP_AND_LEAD;
    else {
        held[m.rank] -= m.count, size += m.count, run = run_of(t, m.rank) + m.count;
        again = swipes(r, m.rank) || run >= 4;
    }
    float f[FEATURES] = {0};
    int groups = 0, fours = 0, swipe_cards = 0, lowest = 0, follow_ups = 0;
    for (int k = 0; k < RANKS; k++) {
        if (!held[k]) continue;
        if (swipes(r, k)) { swipe_cards += held[k], f[SWIPE_POINTS] += held[k] * r->penalty[k] / 50.f; continue; }
        int loose = r->four_limit || held[k] < 4 ? held[k] % 4 : 0;
        fours += r->four_limit ? held[k] / 4 : held[k] >= 4;
        f[POINTS] += held[k] * r->penalty[k] / 10.f;
        follow_ups += k <= m.rank;
        if (!loose) continue;
        if (!groups++) lowest = k;
        f[HIGH_GROUPS] += k / 12.f, f[SINGLES] += loose == 1, f[TRIPLES] += loose == 3;
        f[PARTNERS] += c->unseen[k] / fmaxf(1, c->unseen_total);
    }
    f[GROUPS] = groups, f[FOURS] = fours, f[LOWEST_GROUP] = lowest / 12.f;
    f[HAS_SWIPE] = swipe_cards > 0, f[SAFE_FLIPS] = least(swipe_cards + fours, down);
    f[FACE_UP] = up, f[FACE_DOWN] = down;
    f[SURE_OUT] = again ? groups + down <= 1 : !(groups + down + fours + swipe_cards);
    if (again) f[GOES_AGAIN] = 1, f[FREE_FLIP] = free > 0;
    else if (run) {
        float stuck = c->stuck[m.rank], pile = sqrtf(size);
        f[TOP] = m.rank / 12.f, f[PILE] = pile, f[FOLLOW_UPS] = least(follow_ups, 3);
        f[EXPOSED_PILE] = swipe_cards || follow_ups ? 0 : pile;
        f[SQUEEZE] = stuck, f[SQUEEZE_PILE] = stuck * pile;
        f[GIVES_FOUR] = completes_four(c, m.rank, run);
        f[SWIPE_RISK] = f[SWIPE_POINTS] * c->moods[1];
    }
    for (int i = 0; i < FEATURES; i++) sum[i] += chance * f[i];
}

static void describe(const Count *c, Move m, float *f) {
    const Rules *r = c->rules;
    memset(f, 0, FEATURES * sizeof *f);
    if (m.rank != FLIP) return add_prospect(c, m, NONE, 1, f);
    for (int k = 0; k < RANKS; k++) {
        if (!c->unseen[k]) continue;
        Move then = {k, swipes(r, k) ? 1 : most(r, c->table, k, c->own->held[k] + 1)};
        if (r->flip_too_high != STARTS_PILE && !fits(r, c->table, k)) then = (Move){PICK_UP, 0};
        add_prospect(c, then, k, c->unseen[k] / (float)c->unseen_total, f);
    }
}

/* Lists the moves of the seat on turn, with their features, and returns how many there are. */
int candidates(const Rules *r, const Table *t, Move *moves, float (*features)[FEATURES], float *moods) {
    Count c;
    count_cards(r, t, &c);
    int n = 0, holds = 0;
    for (int k = 0; k < RANKS; k++) {
        holds += c.own->held[k];
        if (t->flipped != NONE ? k != t->flipped : r->too_high != STARTS_PILE && !fits(r, t, k)) continue;
        for (int count = 1; count <= most(r, t, k, c.own->held[k]); count++) moves[n++] = (Move){k, count};
    }
    if (holds && !n) moves[n++] = (Move){PICK_UP, 0};
    if (t->flipped == NONE && free_slot(c.own) != NONE) moves[n++] = (Move){FLIP, 0};
    for (int i = 0; i < n; i++) describe(&c, moves[i], features[i]);
    memcpy(moods, c.moods, sizeof c.moods);
    return n;
}
