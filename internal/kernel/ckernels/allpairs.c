//go:build cgokernels

#include "push.h"

// The columns are those of solver's pairColumns, each of the given length.
ptrdiff_t morula_all_pairs(float *selves, float *others, ptrdiff_t length, ptrdiff_t n) {
	const ptrdiff_t Y = length, REACH = 2 * length;
	ptrdiff_t contacts = 0;
	for (ptrdiff_t sum = 1; sum <= 2 * n - 3; sum++) {
		ptrdiff_t last = (sum - 1) / 2, first = sum < n ? 0 : sum - n + 1;
		if (sum % 2 == 1) {
			for (ptrdiff_t column = 0; column <= REACH; column += length) selves[column + last] = others[column + LANES + n - 1 - last];
		}
		for (ptrdiff_t i = first & -LANES; i <= last; i += LANES) {
			float *a = selves + i, *b = others + LANES + n - 1 - sum + i;
			Floats ax = load(a), ay = load(a + Y), ra = load(a + REACH), bx = load(b), by = load(b + Y), rb = load(b + REACH);
			Ints meets = within(bx - ax, by - ay, magnitude(ra) + magnitude(rb)) & (((Ints)ra & (Ints)rb) >= 0);
			Push p = pushApart(bx - ax, by - ay, magnitude(ra), magnitude(rb));
			store(a, choose(meets, ax - p.selfX, ax));
			store(a + Y, choose(meets, ay - p.selfY, ay));
			store(b, choose(meets, bx + p.otherX, bx));
			store(b + Y, choose(meets, by + p.otherY, by));
			store(b + REACH, (Floats)((Ints)rb | (p.contained & meets)));
			contacts += __builtin_popcount(laneBits(meets));
		}
	}
	return contacts;
}
