#include <immintrin.h>

INLINE Floats root(Floats v) { return _mm256_sqrt_ps(v); }
INLINE Floats lesser(Floats a, Floats b) { return _mm256_min_ps(a, b); }
INLINE Floats greater(Floats a, Floats b) { return _mm256_max_ps(a, b); }
INLINE uint32_t laneBits(Ints mask) { return _mm256_movemask_ps((Floats)mask); }
INLINE Floats loadFew(const float *from, ptrdiff_t left) { return _mm256_maskload_ps(from, (__m256i)firstLanes(left)); }

// pack moves the lanes whose bits are set to the front.
INLINE Floats pack(Floats v, uint32_t bits) {
	extern uint64_t morula_set_lanes[1 << LANES];
	return _mm256_permutevar8x32_ps(v, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(morula_set_lanes[bits])));
}
