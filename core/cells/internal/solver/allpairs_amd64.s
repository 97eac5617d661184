#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/avx2_amd64.h"
#include "allpairs.h"

// SHIFT moves the circles at place back by move times direction, where they meet.
#define SHIFT(place, move, direction) \
	VMULPS  direction, move, Y2; \
	VANDPS  Y6, Y2, Y2;          \
	VMOVUPS place, Y3;           \
	VSUBPS  Y2, Y3, Y3;          \
	VMOVUPS Y3, place

// SI selves, DI others as this diagonal pairs them, BX a Self's index.
// R8 the diagonal, R9 the last one, R10 its first Self (if not below 0), R11 its last.
// Y10 counts contacts, Y11 tiny, Y12 one, Y13 zero, Y14 the sign bit, Y15 all other bits.
TEXT ·allPairsVector(SB), NOSPLIT, $0-24
	MOVQ  s+0(FP), SI
	MOVQ  n+8(FP), CX
	LEAQ  (pairColumns_others+4*const_lanes-8)(SI)(CX*4), DI
	MOVQ  $1, R8
	LEAQ  -3(CX)(CX*1), R9
	MOVQ  $2, R10
	SUBQ  CX, R10
	VPXOR Y10, Y10, Y10
	VPXOR Y13, Y13, Y13
	SPLAT(const_tinyBits, X11, Y11)
	SPLAT(ONE, X12, Y12)
	SPLAT(SIGN, X14, Y14)
	SPLAT(SIGN-1, X15, Y15)

diagonal:
	LEAQ -1(R8), R11
	SHRQ $1, R11
	JCS  pairs

	// The last Self's contacts begin. It lies just after the circle that it meets first.
	MOVL (X_AT+4)(DI)(R11*4), AX
	MOVL (Y_AT+4)(DI)(R11*4), BX
	MOVL (REACH_AT+4)(DI)(R11*4), CX
	MOVL AX, X_AT(SI)(R11*4)
	MOVL BX, Y_AT(SI)(R11*4)
	MOVL CX, REACH_AT(SI)(R11*4)

pairs:
	MOVQ  R10, BX
	SARQ  $63, BX
	ANDNQ R10, BX, BX
	ANDQ  $-8, BX

	PCALIGN $32

eight:
	VMOVUPS X_AT(DI)(BX*4), Y0
	VMOVUPS Y_AT(DI)(BX*4), Y1
	VMOVUPS REACH_AT(DI)(BX*4), Y9
	VSUBPS  X_AT(SI)(BX*4), Y0, Y0
	VSUBPS  Y_AT(SI)(BX*4), Y1, Y1
	VMULPS  Y0, Y0, Y2
	VMULPS  Y1, Y1, Y3
	VADDPS  Y3, Y2, Y2                     // the distance, squared
	VANDPS  REACH_AT(SI)(BX*4), Y15, Y3    // ra
	VANDPS  Y9, Y15, Y4                    // rb
	VADDPS  Y4, Y3, Y5
	VMULPS  Y5, Y5, Y6
	VCMPPS  LT, Y6, Y2, Y6
	VANDPS  REACH_AT(SI)(BX*4), Y9, Y7
	VPSRAD  $31, Y7, Y7
	VPANDN  Y6, Y7, Y6                     // the pairs that meet
	VPSUBD  Y6, Y10, Y10
	VSQRTPS Y2, Y7                         // the distance
	VSUBPS  Y7, Y5, Y5
	VMAXPS  Y13, Y5, Y5                    // the overlap

	VADDPS  Y4, Y7, Y8
	VCMPPS  LT, Y3, Y8, Y8
	VANDPS  Y6, Y8, Y8
	VCMPPS  GT, Y13, Y7, Y9
	VANDPS  Y9, Y8, Y8
	VORPS   REACH_AT(DI)(BX*4), Y8, Y8
	VMOVUPS Y8, REACH_AT(DI)(BX*4)         // contained, or as it was

	// The other's move is negated, since only subtracting 0 leaves every place as it is.
	VMINPS Y3, Y5, Y8
	VMINPS Y4, Y5, Y9
	VORPS  Y14, Y3, Y5
	VMULPS Y5, Y3, Y3                      // Self's area, negated
	VMULPS Y4, Y4, Y4
	VMULPS Y4, Y8, Y8
	VMULPS Y3, Y9, Y9
	VSUBPS Y3, Y4, Y4
	VMULPS Y4, Y2, Y2
	VADDPS Y11, Y2, Y2
	VDIVPS Y2, Y12, Y2
	VMULPS Y2, Y7, Y7
	VMULPS Y7, Y0, Y0
	VMULPS Y7, Y1, Y1                      // the direction, over both areas
	SHIFT(X_AT(SI)(BX*4), Y8, Y0)
	SHIFT(Y_AT(SI)(BX*4), Y8, Y1)
	SHIFT(X_AT(DI)(BX*4), Y9, Y0)
	SHIFT(Y_AT(DI)(BX*4), Y9, Y1)
	ADDQ   $8, BX
	CMPQ   BX, R11
	JLE    eight

	SUBQ $4, DI
	INCQ R10
	INCQ R8
	CMPQ R8, R9
	JLE  diagonal

	VEXTRACTI128 $1, Y10, X0
	VPADDD       X10, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVQ         AX, ret+16(FP)
	VZEROUPPER
	RET
