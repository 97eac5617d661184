// Operands read right to left: VSUBPS b, a, d is d = a - b, and VCMPPS LT, b, a, d
// is d = a < b. VMINPS b, a, d is lesser(a, b), and VMAXPS is greater likewise.
#define LT $0x11
#define LE $0x12
#define GE $0x1d
#define GT $0x1e

// SPLAT fills a vector with a constant. It uses AX.
#define SPLAT(bits, x, y) \
	MOVL         $(bits), AX; \
	VMOVD        AX, x;       \
	VPBROADCASTD x, y

#define ONE 0x3f800000
#define SIGN 0x80000000

// TAIL_MASK selects the first count lanes, for loads that must not pass a column's end. It uses AX.
#define TAIL_MASK(count, mask) \
	LEAQ    ·tailMasks+32(SB), AX; \
	SUBQ    count, AX;             \
	SUBQ    count, AX;             \
	SUBQ    count, AX;             \
	SUBQ    count, AX;             \
	VMOVDQU (AX), mask

// FOR_LANES runs BODY on three columns, 8 entries at a time, in Y0, Y1 and Y2.
// Lanes past the end are 0, and clear in Y15. It uses AX, BX (the index) and CX (the length).
#define FOR_LANES(a, b, c, BODY) \
	VPCMPEQD   Y15, Y15, Y15;     \
	XORQ       BX, BX;            \
	SUBQ       $8, CX;            \
	JLE        tail;              \
whole:                            \
	VMOVUPS    (a)(BX*4), Y0;     \
	VMOVUPS    (b)(BX*4), Y1;     \
	VMOVUPS    (c)(BX*4), Y2;     \
	BODY;                         \
	ADDQ       $8, BX;            \
	CMPQ       BX, CX;            \
	JLT        whole;             \
tail:                             \
	ADDQ       $8, CX;            \
	SUBQ       BX, CX;            \
	TAIL_MASK(CX, Y15);           \
	VMASKMOVPS (a)(BX*4), Y15, Y0; \
	VMASKMOVPS (b)(BX*4), Y15, Y1; \
	VMASKMOVPS (c)(BX*4), Y15, Y2; \
	BODY

// START_HITS and KEEP_HITS append to the list at DI the numbers of the lanes set
// in Y3, and leave those lanes' own indexes in Y4.
// DX counts hits, R8 is setLanes, Y14 is the number of lane 0, Y13 is 8.
#define START_HITS(base) \
	XORQ         DX, DX;            \
	LEAQ         ·setLanes(SB), R8; \
	MOVL         base, AX;          \
	VMOVD        AX, X14;           \
	VPBROADCASTD X14, Y14;          \
	SPLAT(8, X13, Y13)

#define KEEP_HITS \
	VPAND     Y15, Y3, Y3;     \
	VMOVMSKPS Y3, AX;          \
	VPMOVZXBD (R8)(AX*8), Y4;  \
	VPADDD    Y14, Y4, Y3;     \
	VMOVDQU   Y3, (DI)(DX*4);  \
	VPADDD    Y13, Y14, Y14;   \
	POPCNTL   AX, AX

// LOAD_VIEW puts a Box's four edges in Y9 to Y12.
#define LOAD_VIEW(box) \
	VBROADCASTSS Box_MinX(box), Y9;  \
	VBROADCASTSS Box_MinY(box), Y10; \
	VBROADCASTSS Box_MaxX(box), Y11; \
	VBROADCASTSS Box_MaxY(box), Y12

// TOUCHES sets Y3 where the boxes touch the view. It uses Y3 to Y6.
#define TOUCHES(minX, minY, maxX, maxY) \
	VCMPPS LE, Y11, minX, Y3; \
	VCMPPS LE, Y12, minY, Y4; \
	VCMPPS GE, Y9, maxX, Y5;  \
	VCMPPS GE, Y10, maxY, Y6; \
	VPAND  Y4, Y3, Y3;        \
	VPAND  Y6, Y5, Y5;        \
	VPAND  Y5, Y3, Y3

// EDGES puts the boxes of the circles in Y0, Y1 and Y2 into Y3 to Y6.
#define EDGES \
	VSUBPS Y2, Y0, Y3; \
	VSUBPS Y2, Y1, Y4; \
	VADDPS Y2, Y0, Y5; \
	VADDPS Y2, Y1, Y6

// WITHIN sets dx where dx² + dy² < reach². It overwrites all three.
#define WITHIN(dx, dy, reach) \
	VMULPS dx, dx, dx;          \
	VMULPS dy, dy, dy;          \
	VMULPS reach, reach, reach; \
	VADDPS dy, dx, dx;          \
	VCMPPS LT, reach, dx, dx
