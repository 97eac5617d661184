#include "lanes.h"

// A Push is how far 8 Selves move back and their others on, and which others lay wholly inside.
typedef struct { Floats selfX, selfY, otherX, otherY; Ints contained; } Push;

INLINE Push pushApart(Floats dx, Floats dy, Floats ra, Floats rb) {
	Floats square = dx * dx + dy * dy, distance = root(square), areaA = ra * ra, areaB = rb * rb;
	Floats perArea = distance * (1 / (square * (areaA + areaB) + 1e-20f)), ux = dx * perArea, uy = dy * perArea;
	Floats overlap = greater(ra + rb - distance, splat(0)), moveA = lesser(overlap, ra) * areaB, moveB = lesser(overlap, rb) * areaA;
	return (Push){moveA * ux, moveA * uy, moveB * ux, moveB * uy, (distance + rb < ra) & (distance > 0)};
}
