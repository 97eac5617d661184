//go:build cgokernels

#include "lanes.h"

void morula_advance(float *x, float *y, Column vx, Column vy, ptrdiff_t n, float dt) {
	for (ptrdiff_t i = 0; i < n; i += LANES) {
		store(x + i, load(x + i) + load(vx + i) * dt);
		store(y + i, load(y + i) + load(vy + i) * dt);
	}
}

INLINE Floats quickPow(Floats base, float power, Column l, Column e) {
	const float rounder = 3 << 22;
	Floats t = (Floats)(((Bits)base & ((1 << 23) - 1)) | 127 << 23) - 1;
	Floats log2 = l[0] + t * (l[1] + t * (l[2] + t * (l[3] + t * (l[4] + t * l[5]))));
	Floats doublings = (log2 + __builtin_convertvector((Ints)((Bits)base >> 23) - 127, Floats)) * power;
	Floats rounded = doublings + rounder;
	t = doublings - (rounded - rounder);
	Floats exp2 = e[0] + t * (e[1] + t * (e[2] + t * (e[3] + t * e[4])));
	return (Floats)((Bits)exp2 + ((Bits)rounded << 23));
}

void morula_steer(float *x, float *y, Column r, ptrdiff_t n, float aimX, float aimY, float stride, float power, Column log2Terms, Column exp2Terms) {
	for (ptrdiff_t i = 0; i < n; i += LANES) {
		Floats cx = load(x + i), cy = load(y + i), dx = aimX - cx, dy = aimY - cy, distance = root(dx * dx + dy * dy);
		Floats share = lesser(stride * quickPow(load(r + i), power, log2Terms, exp2Terms), distance) / distance;
		store(x + i, choose(distance >= 1, cx + dx * share, cx));
		store(y + i, choose(distance >= 1, cy + dy * share, cy));
	}
}
