//go:build cgokernels

#include "lanes.h"

Box morula_bounds(Box box, Column x, Column y, Column r, ptrdiff_t n) {
	Floats minX = splat(box.minX), minY = splat(box.minY), maxX = splat(box.maxX), maxY = splat(box.maxY);
	FOR_LANES(0, n, {
		Floats cx = loadUpTo(x + i, left), cy = loadUpTo(y + i, left);
		Floats cr = choose(firstLanes(left), loadUpTo(r + i, left), splat(NAN));
		minX = lesser(cx - cr, minX);
		minY = lesser(cy - cr, minY);
		maxX = greater(cx + cr, maxX);
		maxY = greater(cy + cr, maxY);
	});
	for (int lane = 0; lane < LANES; lane++) {
		box.minX = minX[lane] < box.minX ? minX[lane] : box.minX;
		box.minY = minY[lane] < box.minY ? minY[lane] : box.minY;
		box.maxX = maxX[lane] > box.maxX ? maxX[lane] : box.maxX;
		box.maxY = maxY[lane] > box.maxY ? maxY[lane] : box.maxY;
	}
	return box;
}

void morula_moments(float *sums, Column x, Column y, Column r, ptrdiff_t n) {
	Floats weight = {0}, momentX = {0}, momentY = {0};
	FOR_LANES(0, n, {
		Floats cr = loadUpTo(r + i, left), square = cr * cr;
		weight += square;
		momentX += loadUpTo(x + i, left) * square;
		momentY += loadUpTo(y + i, left) * square;
	});
	store(sums, weight);
	store(sums + LANES, momentX);
	store(sums + 2 * LANES, momentY);
}
