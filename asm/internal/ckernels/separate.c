//go:build cgokernels

#include "push.h"

// A wave is up to 16 independent turns, one to a lane. Each lane's k-th meeting is in round k.
#define WAVE (2 * LANES)

typedef struct { float x[WAVE], y[WAVE], reach[WAVE]; int32_t index[WAVE]; } Row;
typedef struct { Row selves, rounds[MAX_MEETINGS]; int32_t meetings[WAVE]; } Wave;
typedef struct { float *x, *y, *reach; } Circles;

INLINE uint32_t bitsOf(float v) { uint32_t bits; memcpy(&bits, &v, sizeof bits); return bits; }

INLINE void seat(Row *row, int lane, Circles c, int32_t i) {
	row->x[lane] = c.x[i], row->y[lane] = c.y[i], row->reach[lane] = c.reach[i], row->index[lane] = i;
}

INLINE void unseat(const Row *row, int lane, Circles c) {
	int32_t i = row->index[lane];
	c.x[i] = row->x[lane], c.y[i] = row->y[lane], c.reach[i] = row->reach[lane];
}

// deal seats the circles that a turn meets in a lane, and returns how many.
INLINE int deal(Wave *wave, int lane, Circles c, Turn turn, int most) {
	uint32_t self = bitsOf(c.reach[turn.self]);
	Floats x = splat(c.x[turn.self]), y = splat(c.y[turn.self]), ra = magnitude(splat(c.reach[turn.self]));
	int met = 0;
	seat(&wave->selves, lane, c, turn.self);
	for (ptrdiff_t from = turn.from; from < turn.to; from += 32) {
		uint32_t hits = 0;
#pragma GCC unroll 4
		for (int i = 0; i < 32; i += LANES) {
			// A soft Self leaves the others their signs, so that few other soft circles come up.
			Floats reach = (Floats)((Bits)load(c.reach + from + i) & (self | INT32_MAX));
			hits |= laneBits(within(load(c.x + from + i) - x, load(c.y + from + i) - y, ra + reach)) << i;
		}
		if (turn.to - from < 32) hits &= (1u << (turn.to - from)) - 1;
		if ((size_t)(turn.self - from) < 32) hits &= ~(1u << (turn.self - from));
		for (; hits != 0; hits &= hits - 1) {
			int32_t i = from + __builtin_ctz(hits);
			uint32_t other = bitsOf(c.reach[i]);
			if ((other & self) >> 31 || other << 1 > self << 1) continue;
			seat(&wave->rounds[met], lane, c, i);
			if (++met == most) return met;
		}
	}
	return met;
}

// push does one round for the 8 lanes from first, of which those in meets have a meeting.
INLINE void push(Row *selves, Row *others, int first, Ints meets) {
	// Empty seats hold anything, and tiny numbers are slow on some CPUs.
	Floats zero = {0}, ax = load(selves->x + first), ay = load(selves->y + first);
	Floats bx = choose(meets, load(others->x + first), zero), by = choose(meets, load(others->y + first), zero);
	Floats reach = choose(meets, load(others->reach + first), zero);
	Push p = pushApart(bx - ax, by - ay, magnitude(load(selves->reach + first)), magnitude(reach));
	store(selves->x + first, choose(meets, ax - p.selfX, ax));
	store(selves->y + first, choose(meets, ay - p.selfY, ay));
	store(others->x + first, bx + p.otherX);
	store(others->y + first, by + p.otherY);
	store(others->reach + first, (Floats)((Ints)reach | p.buried));
}

INLINE void pushAll(Wave *wave, int rounds) {
	for (int round = 0; round < rounds; round++) {
		for (int first = 0; first < WAVE; first += LANES) {
			Ints meetings;
			memcpy(&meetings, wave->meetings + first, sizeof meetings);
			if (laneBits(meetings > round) != 0) push(&wave->selves, &wave->rounds[round], first, meetings > round);
		}
	}
}

ptrdiff_t morula_separate(float *x, float *y, float *reach, const Turn *turns, ptrdiff_t n, ptrdiff_t most) {
	Circles c = {x, y, reach};
	Wave wave;
	memset(&wave.selves, 0, sizeof wave.selves);
	ptrdiff_t met = 0;
	for (const Turn *turn = turns; turn < turns + n;) {
		int lanes = 0, rounds = 0;
		memset(wave.meetings, 0, sizeof wave.meetings);
		for (int32_t end = 0; turn < turns + n && lanes < WAVE && turn->self >= end && turn->from >= end; turn++) {
			int meetings = wave.meetings[lanes] = deal(&wave, lanes, c, *turn, most);
			end = turn->to > turn->self ? turn->to : turn->self + 1;
			rounds = meetings > rounds ? meetings : rounds;
			lanes += meetings > 0;
			met += meetings;
		}
		pushAll(&wave, rounds);
		for (int lane = 0; lane < lanes; lane++) {
			unseat(&wave.selves, lane, c);
			for (int round = 0; round < wave.meetings[lane]; round++) unseat(&wave.rounds[round], lane, c);
		}
	}
	return met;
}
