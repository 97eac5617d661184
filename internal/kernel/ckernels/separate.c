//go:build cgokernels

#include "push.h"

// A wave is up to 16 independent ranges, one to a lane. Each lane's k-th contact is in round k.
#define WAVE (2 * LANES)

typedef struct { float x[WAVE], y[WAVE], reach[WAVE]; int32_t index[WAVE]; } Row;
typedef struct { Row selves, rounds[MAX_CONTACTS]; int32_t contacts[WAVE]; } Wave;
typedef struct { float *x, *y, *reach; } Circles;

INLINE uint32_t bitsOf(float v) { uint32_t bits; memcpy(&bits, &v, sizeof bits); return bits; }

INLINE void putEntry(Row *row, int lane, Circles c, int32_t i) {
	row->x[lane] = c.x[i], row->y[lane] = c.y[i], row->reach[lane] = c.reach[i], row->index[lane] = i;
}

INLINE void writeBack(const Row *row, int lane, Circles c) {
	int32_t i = row->index[lane];
	c.x[i] = row->x[lane], c.y[i] = row->y[lane], c.reach[i] = row->reach[lane];
}

// deal places the circles that a range meets in a lane, and returns how many. It counts those beyond the limit in dropped.
INLINE int deal(Wave *wave, int lane, Circles c, ContactRange span, int limit, uint32_t *dropped) {
	uint32_t self = bitsOf(c.reach[span.self]);
	Floats x = splat(c.x[span.self]), y = splat(c.y[span.self]), ra = magnitude(splat(c.reach[span.self]));
	int contacts = 0;
	putEntry(&wave->selves, lane, c, span.self);
	for (ptrdiff_t from = span.from; from < span.to; from += 32) {
		uint32_t hits = 0;
#pragma GCC unroll 4
		for (int i = 0; i < 32; i += LANES) {
			// A soft Self leaves the others their signs, so that few other soft circles come up.
			Floats reach = (Floats)((Bits)load(c.reach + from + i) & (self | INT32_MAX));
			hits |= laneBits(within(load(c.x + from + i) - x, load(c.y + from + i) - y, ra + reach)) << i;
		}
		if (span.to - from < 32) hits &= (1u << (span.to - from)) - 1;
		if ((size_t)(span.self - from) < 32) hits &= ~(1u << (span.self - from));
		for (; hits != 0; hits &= hits - 1) {
			int32_t i = from + __builtin_ctz(hits);
			uint32_t other = bitsOf(c.reach[i]);
			if ((other & self) >> 31 || other << 1 > self << 1) continue;
			if (contacts == limit) ++*dropped;
			else putEntry(&wave->rounds[contacts++], lane, c, i);
		}
	}
	return contacts;
}

// push does one round for the 8 lanes from first, of which those in meets have a contact.
INLINE void push(Row *selves, Row *others, int first, Ints meets) {
	// Empty entries hold anything, and tiny numbers are slow on some CPUs.
	Floats zero = {0}, ax = load(selves->x + first), ay = load(selves->y + first);
	Floats bx = choose(meets, load(others->x + first), zero), by = choose(meets, load(others->y + first), zero);
	Floats reach = choose(meets, load(others->reach + first), zero);
	Push p = pushApart(bx - ax, by - ay, magnitude(load(selves->reach + first)), magnitude(reach));
	store(selves->x + first, choose(meets, ax - p.selfX, ax));
	store(selves->y + first, choose(meets, ay - p.selfY, ay));
	store(others->x + first, bx + p.otherX);
	store(others->y + first, by + p.otherY);
	store(others->reach + first, (Floats)((Ints)reach | p.contained));
}

INLINE void pushAll(Wave *wave, int rounds) {
	for (int round = 0; round < rounds; round++) {
		for (int first = 0; first < WAVE; first += LANES) {
			Ints contacts;
			memcpy(&contacts, wave->contacts + first, sizeof contacts);
			if (laneBits(contacts > round) != 0) push(&wave->selves, &wave->rounds[round], first, contacts > round);
		}
	}
}

ptrdiff_t morula_separate(float *x, float *y, float *reach, const ContactRange *ranges, ptrdiff_t n, ptrdiff_t limit) {
	Circles c = {x, y, reach};
	Wave wave;
	memset(&wave.selves, 0, sizeof wave.selves);
	ptrdiff_t contacts = 0;
	uint32_t dropped = 0;
	for (const ContactRange *span = ranges; span < ranges + n;) {
		int lanes = 0, rounds = 0;
		memset(wave.contacts, 0, sizeof wave.contacts);
		for (int32_t end = 0; span < ranges + n && lanes < WAVE && span->self >= end && span->from >= end; span++) {
			int found = wave.contacts[lanes] = deal(&wave, lanes, c, *span, limit, &dropped);
			end = span->to > span->self ? span->to : span->self + 1;
			rounds = found > rounds ? found : rounds;
			lanes += found > 0;
			contacts += found;
		}
		pushAll(&wave, rounds);
		for (int lane = 0; lane < lanes; lane++) {
			writeBack(&wave.selves, lane, c);
			for (int round = 0; round < wave.contacts[lane]; round++) writeBack(&wave.rounds[round], lane, c);
		}
	}
	return contacts | (uint64_t)dropped << 32;
}
