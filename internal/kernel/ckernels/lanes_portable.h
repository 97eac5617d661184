#ifdef __aarch64__
#include <arm_neon.h>

typedef union { Floats all; float32x4_t floats[2]; uint32x4_t bits[2]; } Halves;

INLINE Floats root(Floats v) {
	Halves h = {v};
	return (Halves){.floats = {vsqrtq_f32(h.floats[0]), vsqrtq_f32(h.floats[1])}}.all;
}

INLINE uint32_t laneBits(Ints mask) {
	Halves h = {(Floats)(mask & 1 << LANE_NUMBERS)};
	return vaddvq_u32(h.bits[0] | h.bits[1]);
}
#else
INLINE Floats root(Floats v) {
	for (int lane = 0; lane < LANES; lane++) v[lane] = sqrtf(v[lane]);
	return v;
}

INLINE uint32_t laneBits(Ints mask) {
	uint32_t bits = 0;
	for (int lane = 0; lane < LANES; lane++) bits |= mask[lane] & 1 << lane;
	return bits;
}
#endif

INLINE Floats lesser(Floats a, Floats b) { return choose(a < b, a, b); }
INLINE Floats greater(Floats a, Floats b) { return choose(a > b, a, b); }

INLINE Floats loadFew(const float *from, ptrdiff_t left) {
	Floats v = {0};
	for (int lane = 0; lane < left; lane++) v[lane] = from[lane];
	return v;
}

// pack moves the lanes whose bits are set to the front.
INLINE Floats pack(Floats v, uint32_t bits) {
	Bits packed = {0};
	for (int to = 0; bits != 0; bits &= bits - 1) packed[to++] = ((Bits)v)[__builtin_ctz(bits)];
	return (Floats)packed;
}
