#include "textflag.h"
#include "go_asm.h"
#include "../../../../asm/neon_arm64.h"

#define COLUMN(column, reg) \
	MOVD column(R8), reg; \
	ADD  R9<<2, reg

#define PACK(v, column) \
	VTBL V4.B16, [v.B16], v.B16; \
	APPEND(v, column)

// R10, R11, R12, R0 the list's columns; R1, R2, R3, R13, R14 the cells' x, y, r, age and boost; R4 how many are left.
// V16 to V20 the rules, V21 the last place, V22 all bits but the sign, V23 the rises, V24 the soft ones' counts, V25 the sign to give, V26 n.
TEXT ·siftVector(SB), NOSPLIT, $0-81
	MOVD    toX+0(FP), R10
	MOVD    toY+8(FP), R11
	MOVD    reach+16(FP), R12
	MOVD    places+24(FP), R0
	MOVD    f+32(FP), R8
	MOVD    from+40(FP), R9
	COLUMN(Motion_X, R1)
	COLUMN(Motion_Y, R2)
	COLUMN(Motion_R, R3)
	COLUMN(Motion_Age, R13)
	COLUMN(Motion_Boost, R14)
	MOVD    rules+56(FP), R8
	VLD4R.P 16(R8), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1R   (R8), [V20.S4]
	MOVD    n+48(FP), R4
	VDUP    R4, V26.S4
	SUB     $1, R4, R8
	VDUP    R8, V21.S4
	SPLAT(0x7fffffff, V22)
	VSHL    $31, V20.S4, V25.S4
	VMOVI   $0, V23.B16
	VMOVI   $0, V24.B16
	START_HITS(ZR)

vector:
	// The next key is bigger if its radius, plus 1 for a bigger boost, is.
	FMOVQ  4(R3), F5
	FMOVQ  4(R14), F6
	VLD1.P 16(R1), [V0.S4]
	VLD1.P 16(R2), [V1.S4]
	VLD1.P 16(R3), [V2.S4]
	VLD1.P 16(R13), [V3.S4]
	VLD1.P 16(R14), [V7.S4]
	VAND   V22.B16, V5.B16, V5.B16
	VAND   V22.B16, V6.B16, V6.B16
	VAND   V22.B16, V7.B16, V7.B16
	VUSHR  $14, V6.S4, V6.S4
	VUSHR  $14, V7.S4, V7.S4
	CMGT4(7, 6, 6)
	VAND   V22.B16, V2.B16, V7.B16
	VADD   V6.S4, V7.S4, V7.S4
	CMGT4(7, 5, 5)
	CMGT4(30, 21, 6)
	VAND   V6.B16, V5.B16, V5.B16
	VORR   V5.B16, V23.B16, V23.B16

	CMGT4(30, 26, 31)             // within the n
	FMUL4(17, 2, 5)
	FMUL4(19, 2, 6)
	FSUB4(5, 3, 5)
	FCMGT4(6, 5, 6)
	FCMGT4(18, 5, 5)
	VAND V6.B16, V5.B16, V5.B16
	VAND V31.B16, V5.B16, V5.B16  // soft
	VSUB V5.S4, V24.S4, V24.S4
	FCMGT4(16, 3, 3)
	VORR V20.B16, V5.B16, V6.B16
	VAND V6.B16, V3.B16, V3.B16   // kept
	VAND V25.B16, V5.B16, V5.B16
	VORR V5.B16, V2.B16, V2.B16
	KEEP_HITS
	PACK(V0, R10)
	PACK(V1, R11)
	PACK(V2, R12)
	ADD  R9, R6
	SUBS $4, R4
	BGT  vector

	LSR   $2, R6
	MOVD  R6, kept+64(FP)
	VADDV V24.S4, V24
	FMOVS F24, R8
	MOVD  R8, soft+72(FP)
	UMAXV4(23, 23)
	FMOVS F23, R8
	CMP   ZR, R8
	CSET  EQ, R8
	MOVB  R8, sorted+80(FP)
	RET
