#include "textflag.h"
#include "go_asm.h"
#include "../asm/neon_arm64.h"

// LOAD_LATTICE fills V16 with the left edge, V17 the top, V18 the squares to a unit, V19 the number
// of columns, V20 and V21 the last column and row, and V22 ones.
#define LOAD_LATTICE(l) \
	VLD4R.P 16(l), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	VLD1R   (l), [V21.S4];                           \
	SPLAT(1, V22);                                   \
	VSUB    V22.S4, V19.S4, V20.S4;                  \
	VSUB    V22.S4, V21.S4, V21.S4

// The conversion saturates, and gives 0 for a NaN.
#define PLACE(v, vReg, edge, last) \
	FSUB4(edge, v, v); \
	FMUL4(18, v, v);   \
	FCVTZU4(v, v);     \
	VUMIN last.S4, vReg.S4, vReg.S4

// R0 the squares; R1, R2 the columns; V23 the number for no square.
TEXT ·squaresVector(SB), NOSPLIT, $0-44
	MOVD l+0(FP), R9
	LOAD_LATTICE(R9)
	MOVD squares+8(FP), R0
	MOVD x+16(FP), R1
	MOVD y+24(FP), R2
	MOVD n+32(FP), R4
	SPLAT_ARGUMENT(none+40(FP), V23)

vector:
	VLD1.P 16(R1), [V0.S4]
	VLD1.P 16(R2), [V1.S4]
	FCMGE4(0, 0, 2)               // x is a number
	PLACE(0, V0, 16, V20)
	PLACE(1, V1, 17, V21)
	MUL4(19, 1, 1)
	VADD   V1.S4, V0.S4, V0.S4
	VBIF   V2.B16, V23.B16, V0.B16
	VST1.P [V0.S4], 16(R0)
	SUBS   $4, R4
	BGT    vector
	RET

// R0, R11, R12 the covers' columns; R1, R2, R3 the circles'; V23 the scale.
TEXT ·coversVector(SB), NOSPLIT, $0-52
	MOVD l+0(FP), R9
	LOAD_LATTICE(R9)
	MOVD c+8(FP), R8
	MOVD Covers_First(R8), R0
	MOVD Covers_Last(R8), R11
	MOVD Covers_Width(R8), R12
	MOVD x+16(FP), R1
	MOVD y+24(FP), R2
	MOVD r+32(FP), R3
	MOVD n+40(FP), R4
	SPLAT_ARGUMENT(scale+48(FP), V23)

vector:
	VLD1.P 16(R1), [V0.S4]
	VLD1.P 16(R2), [V1.S4]
	VLD1.P 16(R3), [V2.S4]
	FMUL4(23, 2, 2)
	EDGES
	PLACE(3, V3, 16, V20)
	PLACE(4, V4, 17, V21)
	PLACE(5, V5, 16, V20)
	PLACE(6, V6, 17, V21)
	MUL4(19, 4, 4)
	MUL4(19, 6, 6)
	VADD   V3.S4, V4.S4, V4.S4
	VADD   V3.S4, V6.S4, V6.S4
	VSUB   V3.S4, V5.S4, V5.S4
	VADD   V22.S4, V5.S4, V5.S4
	VST1.P [V4.S4], 16(R0)
	VST1.P [V6.S4], 16(R11)
	VST1.P [V5.S4], 16(R12)
	SUBS   $4, R4
	BGT    vector
	RET
