/* The rules and the yardstick, by rank alone, for the tuner. tune.py mirrors the structs. */
#include <stdint.h>
#include <string.h>

enum { TEN = 9, WILD = 13, RANKS = 14, SLOTS = 4, NONE = -1 };
enum { STARTS_PILE, PICK_UP_AND_LEAD, PICK_UP_AND_PASS };
enum { FLIP = -1, PICK_UP = -2 };

typedef struct {
    int players, hand_size, covered, face_down, tens_swipe, four_limit, too_high, flip_too_high;
    int pack[RANKS], penalty[RANKS];
} Rules;
/* `held` counts the hand and the face-up cards, and `shown` the part of them that everyone knows. */
typedef struct { int held[RANKS], shown[RANKS], up[SLOTS], down[SLOTS], cards; } Seat;
typedef struct { Seat seats[8]; int pile[RANKS], cleared[RANKS], size, top, run, turn, flipped; } Table;
/* `rank` is a rank, FLIP or PICK_UP. `count` includes a turned card. */
typedef struct { int rank, count; } Move;

static uint64_t next_random(uint64_t *state) {
    uint64_t z = (*state += 0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static int least(int a, int b) { return a < b ? a : b; }
static int swipes(const Rules *r, int rank) { return rank == WILD || (rank == TEN && r->tens_swipe); }
static int fits(const Rules *r, const Table *t, int rank) { return !t->size || swipes(r, rank) || rank <= t->top; }
static int run_of(const Table *t, int rank) { return t->size && t->top == rank ? t->run : 0; }

static int most(const Rules *r, const Table *t, int rank, int held) {
    return r->four_limit ? least(held, 4 - run_of(t, rank)) : held;
}

static int free_slot(const Seat *s) {
    for (int i = 0; i < SLOTS; i++)
        if (s->down[i] != NONE && s->up[i] == NONE) return i;
    return NONE;
}

static void deal(const Rules *r, Table *t, uint64_t *random) {
    int pack[5 * 54], left = 0;
    for (int rank = 0; rank < RANKS; rank++)
        for (int i = 0; i < r->pack[rank]; i++) pack[left++] = rank;
    memset(t, 0, sizeof *t);
    for (Seat *s = t->seats; s < t->seats + r->players; s++) {
        for (int i = 0; i < SLOTS; i++) s->up[i] = s->down[i] = NONE;
        s->cards = r->hand_size + SLOTS * (r->face_down + r->covered);
        for (int i = 0; i < s->cards; i++) {
            int place = next_random(random) % left, rank = pack[place];
            pack[place] = pack[--left];
            if (r->face_down && i < SLOTS) { s->down[i] = rank; continue; }
            if (r->covered && i < 2 * SLOTS) { s->up[i - SLOTS] = rank; s->shown[rank]++; }
            s->held[rank]++;
        }
    }
    t->flipped = NONE;
    t->turn = next_random(random) % r->players;
}

static void take_pile(Table *t, Seat *s) {
    for (int k = 0; k < RANKS; k++) { s->held[k] += t->pile[k]; s->shown[k] += t->pile[k]; t->pile[k] = 0; }
    s->cards += t->size;
    t->size = 0;
}

static void apply(const Rules *r, Table *t, Move m) {
    Seat *s = &t->seats[t->turn];
    int left = (t->turn + 1) % r->players, rule = r->too_high;
    if (m.rank == FLIP) {
        int slot = free_slot(s), rank = s->down[slot];
        s->down[slot] = NONE;
        s->held[rank]++, s->shown[rank]++;
        rule = r->flip_too_high;
        if (rule == STARTS_PILE || fits(r, t, rank)) { t->flipped = rank; return; }
    }
    if (m.rank < 0) {
        take_pile(t, s);
        if (rule == PICK_UP_AND_PASS) t->turn = left;
        return;
    }
    for (int i = 0, wanted = m.count - (t->flipped != NONE); i < SLOTS && wanted; i++)
        if (s->up[i] == m.rank) s->up[i] = NONE, wanted--;
    s->held[m.rank] -= m.count, s->cards -= m.count;
    s->shown[m.rank] -= least(m.count, s->shown[m.rank]);
    t->run = run_of(t, m.rank) + m.count;
    if (!fits(r, t, m.rank)) take_pile(t, s);
    t->pile[m.rank] += m.count, t->size += m.count, t->top = m.rank, t->flipped = NONE;
    if (!swipes(r, m.rank) && t->run < 4) { t->turn = left; return; }
    for (int k = 0; k < RANKS; k++) t->cleared[k] += t->pile[k], t->pile[k] = 0;
    t->size = 0;
}

static Move yardstick(const Rules *r, const Table *t) {
    const Seat *s = &t->seats[t->turn];
    int k = t->flipped;
    if (k != NONE) return (Move){k, swipes(r, k) ? 1 : most(r, t, k, s->held[k])};
    for (k = WILD - 1; k >= 0; k--)
        if (s->held[k] && !swipes(r, k) && fits(r, t, k)) return (Move){k, most(r, t, k, s->held[k])};
    for (int i = 0; i < SLOTS; i++)
        if (swipes(r, s->up[i])) return (Move){s->up[i], 1};
    for (k = WILD; k >= TEN; k--)
        if (s->held[k] && swipes(r, k)) return (Move){k, 1};
    if (free_slot(s) != NONE) return (Move){FLIP, 0};
    if (r->too_high != STARTS_PILE) return (Move){PICK_UP, 0};
    for (k = WILD - 1; !s->held[k];) k--;
    return (Move){k, most(r, t, k, s->held[k])};
}

static int points(const Rules *r, const Seat *s) {
    int sum = 0;
    for (int k = 0; k < RANKS; k++) sum += s->held[k] * r->penalty[k];
    for (int i = 0; i < SLOTS; i++) sum += s->down[i] == NONE ? 0 : r->penalty[s->down[i]];
    return sum;
}
