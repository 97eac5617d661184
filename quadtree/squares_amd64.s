#include "textflag.h"
#include "go_asm.h"
#include "../asm/avx2_amd64.h"

// LOAD_LATTICE fills Y9 with the left edge, Y10 the top, Y11 the squares to a unit, Y12 and Y13 the last column
// and row, Y14 the number of columns and Y15 zero.
#define LOAD_LATTICE(l) \
	VBROADCASTSS lattice_left(l), Y9;     \
	VBROADCASTSS lattice_top(l), Y10;     \
	VBROADCASTSS lattice_perUnit(l), Y11; \
	VBROADCASTSS lattice_columns(l), Y14; \
	VBROADCASTSS lattice_rows(l), Y13;    \
	VPCMPEQD     Y15, Y15, Y15;           \
	VPADDD       Y15, Y14, Y12;           \
	VPADDD       Y15, Y13, Y13;           \
	VCVTDQ2PS    Y12, Y12;                \
	VCVTDQ2PS    Y13, Y13;                \
	VPXOR        Y15, Y15, Y15

#define PLACE(v, edge, last) \
	VSUBPS     edge, v, v; \
	VMULPS     Y11, v, v;  \
	VMAXPS     Y15, v, v;  \
	VMINPS     last, v, v; \
	VCVTTPS2DQ v, v

// DI the squares; SI, R9 the columns, and BX their index; Y8 the number for no square.
TEXT ·squaresVector(SB), NOSPLIT, $0-44
	MOVQ         l+0(FP), AX
	LOAD_LATTICE(AX)
	MOVQ         squares+8(FP), DI
	MOVQ         x+16(FP), SI
	MOVQ         y+24(FP), R9
	MOVQ         n+32(FP), CX
	MOVL         none+40(FP), AX
	VMOVD        AX, X8
	VPBROADCASTD X8, Y8
	XORL         BX, BX

vector:
	VMOVUPS   (SI)(BX*4), Y0
	VMOVUPS   (R9)(BX*4), Y1
	VCMPPS    $3, Y0, Y0, Y2 // x is NaN
	PLACE(Y0, Y9, Y12)
	PLACE(Y1, Y10, Y13)
	VPMULLD   Y14, Y1, Y1
	VPADDD    Y1, Y0, Y0
	VBLENDVPS Y2, Y8, Y0, Y0
	VMOVDQU   Y0, (DI)(BX*4)
	ADDQ      $8, BX
	CMPQ      BX, CX
	JLT       vector
	VZEROUPPER
	RET

// DI, R11, R12 the covers' columns; SI, R9, R10 the circles', and BX their index; Y8 the scale.
TEXT ·coversVector(SB), NOSPLIT, $0-52
	MOVQ         l+0(FP), AX
	LOAD_LATTICE(AX)
	MOVQ         c+8(FP), AX
	MOVQ         Covers_First(AX), DI
	MOVQ         Covers_Last(AX), R11
	MOVQ         Covers_Width(AX), R12
	MOVQ         x+16(FP), SI
	MOVQ         y+24(FP), R9
	MOVQ         r+32(FP), R10
	MOVQ         n+40(FP), CX
	VBROADCASTSS scale+48(FP), Y8
	VPCMPEQD     Y7, Y7, Y7
	XORL         BX, BX

vector:
	VMOVUPS (SI)(BX*4), Y0
	VMOVUPS (R9)(BX*4), Y1
	VMULPS  (R10)(BX*4), Y8, Y2
	EDGES
	PLACE(Y3, Y9, Y12)
	PLACE(Y4, Y10, Y13)
	PLACE(Y5, Y9, Y12)
	PLACE(Y6, Y10, Y13)
	VPMULLD Y14, Y4, Y4
	VPMULLD Y14, Y6, Y6
	VPADDD  Y3, Y4, Y4
	VPADDD  Y3, Y6, Y6
	VPSUBD  Y3, Y5, Y5
	VPSUBD  Y7, Y5, Y5
	VMOVDQU Y4, (DI)(BX*4)
	VMOVDQU Y6, (R11)(BX*4)
	VMOVDQU Y5, (R12)(BX*4)
	ADDQ    $8, BX
	CMPQ    BX, CX
	JLT     vector
	VZEROUPPER
	RET
