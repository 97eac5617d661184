// The instructions on 4 lanes that Go's assembler lacks. They take the numbers of V registers
// and read right to left, as Go's own do: FSUB4(b, a, d) is d = a - b, and FCMGT4(b, a, d) is d = a > b.
#define ENCODE(opcode, m, n, d) WORD $((opcode) | (m)<<16 | (n)<<5 | (d))

#define FADD4(m, n, d) ENCODE(0x4e20d400, m, n, d)
#define FSUB4(m, n, d) ENCODE(0x4ea0d400, m, n, d)
#define FMUL4(m, n, d) ENCODE(0x6e20dc00, m, n, d)
#define FDIV4(m, n, d) ENCODE(0x6e20fc00, m, n, d)
#define FCMGT4(m, n, d) ENCODE(0x6ea0e400, m, n, d)
#define FCMGE4(m, n, d) ENCODE(0x6e20e400, m, n, d)
#define CMGT4(m, n, d) ENCODE(0x4ea03400, m, n, d)
#define FSQRT4(n, d) ENCODE(0x6ea1f800, 0, n, d)
#define FABS4(n, d) ENCODE(0x4ea0f800, 0, n, d)
#define FNEG4(n, d) ENCODE(0x6ea0f800, 0, n, d)
#define MUL4(m, n, d) ENCODE(0x4ea09c00, m, n, d)
#define FCVTZU4(n, d) ENCODE(0x6ea1b800, 0, n, d)
#define SCVTF4(n, d) ENCODE(0x4e21d800, 0, n, d)

// These pass over a quiet NaN, which is the only kind that arithmetic gives.
#define FMINNM4(m, n, d) ENCODE(0x4ea0c400, m, n, d)
#define FMAXNM4(m, n, d) ENCODE(0x4e20c400, m, n, d)

// These fold all lanes into the first.
#define FMINNMV4(n, d) ENCODE(0x6eb0c800, 0, n, d)
#define FMAXNMV4(n, d) ENCODE(0x6e30c800, 0, n, d)
#define UMAXV4(n, d) ENCODE(0x6eb0a800, 0, n, d)

// SPLAT fills a vector with a constant. It uses R8.
#define SPLAT(bits, v) \
	MOVD $(bits), R8; \
	VDUP R8, v.S4

#define ONE 0x3f800000

// FOR_LANES runs BODY on the columns at R1, R2 and R3, 4 entries at a time, in V0, V1 and V2.
// Lanes past the end are 0, and clear in V31. R4 is the length.
#define FOR_LANES(BODY) FOR_LANES_AND(NOTHING, NO_LANE, BODY)
#define NOTHING
#define NO_LANE(lane)

// FOR_LANES_AND takes further loads: WHOLE for 4 entries, and LANE for one.
#define FOR_LANES_AND(WHOLE, LANE, BODY) \
	VMOVI  $255, V31.B16;    \
	SUBS   $4, R4;           \
	BLT    tail;             \
whole:                       \
	VLD1.P 16(R1), [V0.S4];  \
	VLD1.P 16(R2), [V1.S4];  \
	VLD1.P 16(R3), [V2.S4];  \
	WHOLE;                   \
	BODY;                    \
	SUBS   $4, R4;           \
	BGE    whole;            \
tail:                        \
	ANDS   $3, R4;           \
	BEQ    done;             \
	VMOVI  $0, V0.B16;       \
	VMOVI  $0, V1.B16;       \
	VMOVI  $0, V2.B16;       \
	VMOVI  $0, V31.B16;      \
	MOVD   $-1, R8;          \
	CMP    $2, R4;           \
	LOAD_LANE(0, LANE);      \
	BLT    last;             \
	LOAD_LANE(1, LANE);      \
	BEQ    last;             \
	LOAD_LANE(2, LANE);      \
last:                        \
	BODY;                    \
done:

#define LOAD_LANE(lane, LANE) \
	VLD1.P 4(R1), V0.S[lane]; \
	VLD1.P 4(R2), V1.S[lane]; \
	VLD1.P 4(R3), V2.S[lane]; \
	VMOV   R8, V31.S[lane];   \
	LANE(lane)

// START_HITS and KEEP_HITS append to the list at R0 the numbers of the lanes set in V3.
// They leave the bytes of those lanes in V4, and how many bytes in R9.
// R6 is the list's length in bytes and R7 is setLanes; V30 has the lanes' numbers and V29 is 4.
// Summed over the hits, V28 has their row of setLanes in its low byte and their size above it.
#define START_HITS(base) \
	MOVD  ZR, R6;                                       \
	MOVD  $·setLanes(SB), R7;                           \
	MOVW  base, R8;                                     \
	VDUP  R8, V29.S4;                                   \
	VMOVQ $0x0000000100000000, $0x0000000300000002, V30; \
	VADD  V29.S4, V30.S4, V30.S4;                       \
	VMOVQ $0x0000042000000410, $0x0000048000000440, V28; \
	SPLAT(4, V29)

#define KEEP_HITS \
	VAND  V28.B16, V31.B16, V4.B16;  \
	VAND  V4.B16, V3.B16, V3.B16;    \
	VADDV V3.S4, V3;                 \
	FMOVS F3, R9;                    \
	AND   $255, R9, R8;              \
	ADD   R7, R8;                    \
	VLD1  (R8), [V4.B16];            \
	VTBL  V4.B16, [V30.B16], V3.B16; \
	APPEND(V3, R0);                  \
	VADD  V29.S4, V30.S4, V30.S4;    \
	LSR   $8, R9

#define APPEND(v, list) \
	ADD  R6, list, R8; \
	VST1 [v.S4], (R8)

// LOAD_VIEW puts a Box's four edges in V16 to V19.
#define LOAD_VIEW(box) VLD4R (box), [V16.S4, V17.S4, V18.S4, V19.S4]

// TOUCHES sets V3 where the boxes touch the view. It uses V3 to V6.
#define TOUCHES(minX, minY, maxX, maxY) \
	FCMGE4(minX, 18, 3);         \
	FCMGE4(minY, 19, 4);         \
	FCMGE4(16, maxX, 5);         \
	FCMGE4(17, maxY, 6);         \
	VAND V4.B16, V3.B16, V3.B16; \
	VAND V6.B16, V5.B16, V5.B16; \
	VAND V5.B16, V3.B16, V3.B16

// EDGES puts the boxes of the circles in V0, V1 and V2 into V3 to V6.
#define EDGES \
	FSUB4(2, 0, 3); \
	FSUB4(2, 1, 4); \
	FADD4(2, 0, 5); \
	FADD4(2, 1, 6)

// SQUARE_LENGTH makes dx into dx² + dy². It overwrites dy.
#define SQUARE_LENGTH(dx, dy) \
	FMUL4(dx, dx, dx); \
	FMUL4(dy, dy, dy); \
	FADD4(dy, dx, dx)

// WITHIN sets dx where dx² + dy² < reach². It overwrites all three.
#define WITHIN(dx, dy, reach) \
	SQUARE_LENGTH(dx, dy);      \
	FMUL4(reach, reach, reach); \
	FCMGT4(dx, reach, dx)

// MASK_OF makes R8 a mask of 32 lanes, given as bytes that are all set or all clear. V23 has BIT_OF_EACH_BYTE.
#define BIT_OF_EACH_BYTE 0x8040201008040201
#define MASK_OF(low, high) \
	VAND  V23.B16, low.B16, low.B16;   \
	VAND  V23.B16, high.B16, high.B16; \
	VADDP high.B16, low.B16, V0.B16;   \
	VADDP V0.B16, V0.B16, V0.B16;      \
	VADDP V0.B16, V0.B16, V0.B16;      \
	FMOVS F0, R8

// NARROW makes a byte in out of each lane of four vectors.
#define NARROW(a, b, c, d, out) \
	VUZP1 b.H8, a.H8, a.H8; \
	VUZP1 d.H8, c.H8, c.H8; \
	VUZP1 c.B16, a.B16, out.B16

// SPLAT_ARGUMENT fills a vector with a float32. It uses R8.
#define SPLAT_ARGUMENT(argument, v) \
	MOVWU argument, R8; \
	VDUP  R8, v.S4
