// What the forms of followVector take from the Go code. They read a track as 8 words.
#define TRACK_SHIFT 5
#define KIND_MASK ((1<<const_kindBits)-1)

// ROUNDER_BITS is 1.5 × 2^52, which scale.round adds.
#define ROUNDER_BITS 0x4338000000000000

// LENGTH_OF has a code's flag above its length.
#define BITS_OF(code) ((code)>>const_codeShift)
#define LENGTH_OF(code) (((code)>>const_indexBits)&0xff)

// RESIZED_FIXED counts the bits of a resized code that are neither growth nor acceleration.
#define RESIZED_FIXED (LENGTH_OF(const_codeResized)+2*const_shortWidthBits)
#define MAX_GROWTH_BITS ((1<<const_shortWidthBits)-1)

// On amd64, PREFETCH_FOUR asks for four lines of the tracks that come later in both frames. Few entities
// move far in the scene, so those of the last frame mostly follow the one at DX.
#define TRACKS_AHEAD 2048
#define PREFETCH_TRACKS(offset) \
	PREFETCHT0 (TRACKS_AHEAD+offset)(R14)(DX*1); \
	PREFETCHT0 (TRACKS_AHEAD+offset)(R13)

#define PREFETCH_FOUR(offset) \
	PREFETCH_TRACKS(offset);     \
	PREFETCH_TRACKS(offset+64);  \
	PREFETCH_TRACKS(offset+128); \
	PREFETCH_TRACKS(offset+192)
