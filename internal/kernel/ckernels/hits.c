//go:build cgokernels

#include "lanes.h"

#ifdef __AVX2__
// For each mask, a byte for each lane that is set, lowest first.
uint64_t morula_set_lanes[1 << LANES];

__attribute__((constructor, target("no-avx"))) static void listSetLanes(void) {
	for (int mask = 0; mask < 1 << LANES; mask++) {
		for (int lane = LANES - 1; lane >= 0; lane--) {
			if (mask >> lane & 1) morula_set_lanes[mask] = morula_set_lanes[mask] << 8 | lane;
		}
	}
}
#endif

INLINE uint32_t touches(Floats minX, Floats minY, Floats maxX, Floats maxY, Box view, ptrdiff_t left) {
	return laneBits((minX <= view.maxX) & (maxX >= view.minX) & (minY <= view.maxY) & (maxY >= view.minY) & firstLanes(left));
}

// keep writes the numbers of the lanes whose bits are set, counted from first, and returns how many.
INLINE int keep(int32_t *hits, uint32_t bits, uint32_t first) {
	store(hits, pack((Floats)((Bits)LANE_NUMBERS + first), bits));
	return __builtin_popcount(bits);
}

ptrdiff_t morula_cull(int32_t *hits, Column x, Column y, Column r, ptrdiff_t n, Box view, int32_t base) {
	ptrdiff_t found = 0;
	FOR_LANES(0, n, {
		Floats cx = loadUpTo(x + i, left), cy = loadUpTo(y + i, left), cr = loadUpTo(r + i, left);
		found += keep(hits + found, touches(cx - cr, cy - cr, cx + cr, cy + cr, view, left), base + i);
	});
	return found;
}

ptrdiff_t morula_cull_boxes(int32_t *hits, Column minX, Column minY, Column maxX, Column maxY, ptrdiff_t n, Box view, int32_t base) {
	ptrdiff_t found = 0;
	FOR_LANES(0, n, {
		uint32_t bits = touches(loadUpTo(minX + i, left), loadUpTo(minY + i, left), loadUpTo(maxX + i, left), loadUpTo(maxY + i, left), view, left);
		found += keep(hits + found, bits, base + i);
	});
	return found;
}

void morula_cull_masks(uint32_t *masks, const uint16_t *runs, Column x, Column y, Column r, ptrdiff_t n, Box view) {
	for (ptrdiff_t i = 0; i < n; i++) {
		uint32_t mask = 0;
#pragma GCC unroll 4
		for (int bit = 0; bit < 32; bit += LANES) {
			ptrdiff_t at = runs[i] * 32 + bit;
			Floats cx = load(x + at), cy = load(y + at), cr = load(r + at);
			mask |= touches(cx - cr, cy - cr, cx + cr, cy + cr, view, LANES) << bit;
		}
		masks[i] = mask;
	}
}

ptrdiff_t morula_select(float *toX, float *toY, float *toR, int32_t *tags, Column x, Column y, Column r, ptrdiff_t n, Box view, int32_t base) {
	ptrdiff_t found = 0;
	FOR_LANES(0, n, {
		Floats cx = loadUpTo(x + i, left), cy = loadUpTo(y + i, left), cr = loadUpTo(r + i, left);
		uint32_t bits = touches(cx - cr, cy - cr, cx + cr, cy + cr, view, left);
		store(toX + found, pack(cx, bits));
		store(toY + found, pack(cy, bits));
		store(toR + found, pack(cr, bits));
		found += keep(tags + found, bits, base + i);
	});
	return found;
}

ptrdiff_t morula_overlap(int32_t *hits, Column x, Column y, Column r, ptrdiff_t n, float cx, float cy, float cr, int32_t base) {
	ptrdiff_t found = 0;
	FOR_LANES(0, n, {
		Ints overlaps = within(loadUpTo(x + i, left) - cx, loadUpTo(y + i, left) - cy, loadUpTo(r + i, left) + cr);
		found += keep(hits + found, laneBits(overlaps & firstLanes(left)), base + i);
	});
	return found;
}
