// Eight lanes, in the vector extension that GCC and Clang share, and intrinsics for what it cannot say.
#include <math.h>
#include <string.h>

#include "kernels.h"

// A fused multiply-add would round differently from the other back ends. GCC fuses nothing under -std=c11.
#ifdef __clang__
#pragma clang fp contract(off)
#endif

#define LANES 8
typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t Bits __attribute__((vector_size(4 * LANES)));

#define LANE_NUMBERS ((Ints){0, 1, 2, 3, 4, 5, 6, 7})
#define INLINE static inline __attribute__((always_inline))

INLINE Floats splat(float v) { return (Floats){v, v, v, v, v, v, v, v}; }
INLINE Floats load(const float *from) { Floats v; memcpy(&v, from, sizeof v); return v; }
INLINE void store(void *to, Floats v) { memcpy(to, &v, sizeof v); }
INLINE Floats choose(Ints mask, Floats yes, Floats no) { return (Floats)((mask & (Ints)yes) | (~mask & (Ints)no)); }
INLINE Floats magnitude(Floats v) { return (Floats)((Ints)v & INT32_MAX); }
INLINE Ints within(Floats dx, Floats dy, Floats reach) { return dx * dx + dy * dy < reach * reach; }

// firstLanes selects as many lanes as there are entries left.
INLINE Ints firstLanes(ptrdiff_t left) { return LANE_NUMBERS < (int32_t)(left < LANES ? left : LANES); }

#ifdef __AVX2__
#include "lanes_avx2.h"
#else
#include "lanes_portable.h"
#endif

// loadUpTo reads no more than the entries left. The other lanes are 0.
INLINE Floats loadUpTo(const float *from, ptrdiff_t left) { return left >= LANES ? load(from) : loadFew(from, left); }

// FOR_LANES runs the statements for each i that starts 8 entries, or the few that are left at the end.
#define FOR_LANES(start, n, ...)                              \
	do {                                                      \
		ptrdiff_t i = (start);                                \
		for (; i + LANES <= (n); i += LANES) {                \
			const ptrdiff_t left = LANES;                     \
			__VA_ARGS__                                       \
		}                                                     \
		if (i < (n)) {                                        \
			const ptrdiff_t left = (n) - i;                   \
			__VA_ARGS__                                       \
		}                                                     \
	} while (0)
