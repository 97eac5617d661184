//go:build cgokernels

#include "lanes.h"

// flyAndWall moves one axis in the lanes that fly, keeps it within limit, and reflects the lanes that bounce.
INLINE void flyAndWall(float *column, float *dirs, Ints flies, Floats flown, Floats limit, Ints bounces) {
	Floats at = load(column), dir = load(dirs);
	at = choose(flies, at + dir * flown, at);
	store(column, greater(-limit, lesser(limit, at)));
	store(dirs, choose(bounces & ((at > limit) | (at < -limit)), -dir, dir));
}

void morula_integrate(float *x, float *y, float *r, float *age, float *dirX, float *dirY, float *boost, ptrdiff_t n, MotionRules rules) {
	for (ptrdiff_t i = 0; i < n; i += LANES) {
		Floats size = load(r + i), left = load(boost + i), flown = left * rules.spend;
		Ints flies = left > 1;
		left = choose(flies, left - flown, left);
		size = choose(size > rules.decayAbove, size - size * rules.decay, size);
		store(age + i, load(age + i) + rules.dt);
		store(boost + i, left);
		store(r + i, size);
		flyAndWall(x + i, dirX + i, flies, flown, rules.halfWidth - size, left > 1);
		flyAndWall(y + i, dirY + i, flies, flown, rules.halfHeight - size, left > 1);
	}
}
