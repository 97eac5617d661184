//go:build cgokernels

#include "lanes.h"

ptrdiff_t morula_find_engulfed(Pair *pairs, ptrdiff_t capacity, Column ax, Column ay, Column ar, ptrdiff_t na,
                       Column bx, Column by, Column br, ptrdiff_t nb, float ratio, float depth, ptrdiff_t later) {
	ptrdiff_t found = 0;
	for (ptrdiff_t a = 0; a < na; a++) {
		Floats x = splat(ax[a]), y = splat(ay[a]), ra = splat(ar[a]);
		FOR_LANES((a + 1) * later, nb, {
			Floats rb = loadUpTo(br + i, left), reach = ra - rb * depth;
			uint32_t bits = laneBits(within(loadUpTo(bx + i, left) - x, loadUpTo(by + i, left) - y, reach) & firstLanes(left));
			if (__builtin_expect(bits != 0, 0)) {
				for (bits &= laneBits((reach > 0) & (ra > rb * ratio)); bits != 0; bits &= bits - 1) {
					pairs[found++] = (Pair){a, i + __builtin_ctz(bits)};
					if (found == capacity) return found;
				}
			}
		});
	}
	return found;
}
