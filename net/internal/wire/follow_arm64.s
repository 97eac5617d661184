#include "textflag.h"
#include "go_asm.h"
#include "follow.h"

// The instructions that Go's assembler lacks. They take the numbers of V registers, and read right to left.
#define ENCODE(opcode, m, n, d) WORD $((opcode) | (m)<<16 | (n)<<5 | (d))
#define FCVTL(n, d) ENCODE(0x0e617800, 0, n, d)
#define FCVTL2(n, d) ENCODE(0x4e617800, 0, n, d)
#define FMUL2(m, n, d) ENCODE(0x6e60dc00, m, n, d)
#define FADD2(m, n, d) ENCODE(0x4e60d400, m, n, d)
#define CLZ4(n, d) ENCODE(0x6ea04800, 0, n, d)
#define CMHI4(m, n, d) ENCODE(0x6ea03400, m, n, d)
#define USHL4(m, n, d) ENCODE(0x6ea04400, m, n, d)
#define SSHR4(by, n, d) ENCODE(0x4f000400, 64-(by), n, d)
#define UQADD16(m, n, d) ENCODE(0x6e200c00, m, n, d)
#define BIC16(m, n, d) ENCODE(0x4e601c00, m, n, d)

#define SPLAT(value, v) \
	MOVD $(value), R0; \
	VDUP R0, v.S4

#define SPLAT_FIELD(field, v) \
	MOVWU field(R15), R0; \
	VDUP  R0, v.S4

// ROUND is scale.round for the next 4 of a column. It uses V14 and V15.
#define ROUND(column, to) \
	VLD1.P 16(column), [V15.S4]; \
	FCVTL(15, 14);               \
	FCVTL2(15, 15);              \
	FMUL2(19, 14, 14);           \
	FMUL2(19, 15, 15);           \
	FADD2(20, 14, 14);           \
	FADD2(20, 15, 15);           \
	VUZP1  V15.S4, V14.S4, to.S4

// TRANSPOSE transposes 4 by 4 words. It uses V14 and V15.
#define TRANSPOSE(a, b, c, d) \
	VZIP1 b.S4, a.S4, V14.S4;   \
	VZIP2 b.S4, a.S4, b.S4;     \
	VZIP1 d.S4, c.S4, V15.S4;   \
	VZIP2 d.S4, c.S4, d.S4;     \
	VZIP1 d.D2, b.D2, c.D2;     \
	VZIP2 d.D2, b.D2, d.D2;     \
	VZIP1 V15.D2, V14.D2, a.D2; \
	VZIP2 V15.D2, V14.D2, b.D2

#define LOAD_TRACK(lane, first, second) \
	VMOV  V12.S[lane], R0;          \
	ADD   R0<<TRACK_SHIFT, R10, R0; \
	FLDPQ (R0), (first, second)

// STORE_HALF writes the columns V8 to V11 as 4 words of each of 4 tracks.
#define STORE_HALF(half) \
	TRANSPOSE(V8, V9, V10, V11);         \
	FMOVQ F8, (half)(R9);                \
	FMOVQ F9, (half+track__size)(R9);    \
	FMOVQ F10, (half+2*track__size)(R9); \
	FMOVQ F11, (half+3*track__size)(R9)

#define STORE_CODE(lane, from) \
	VMOV V12.S[lane], R0; \
	ADD  R0<<3, R11, R0;  \
	VST1 from, (R0)

// ZIGZAG takes a register and its number. It uses V14.
#define ZIGZAG(v, number) \
	SSHR4(31, number, 14); \
	VADD v.S4, v.S4, v.S4; \
	VEOR V14.B16, v.B16, v.B16

// LOW_HALF sets V14 to the signed 16 bits at the bottom of each lane.
#define LOW_HALF(v) \
	VSHL $16, v.S4, V14.S4; \
	SSHR4(16, 14, 14)

// R1 to R8 are the columns, R9 the next track, R10 before, R11 codes, and R12 how many are left.
// V16 has the lanes' indices in the frame, and V17 to V31 are constants.
TEXT ·followVector(SB), NOSPLIT, $0-8
	MOVD  job+0(FP), R15
	MOVD  followJob_x(R15), R1
	MOVD  followJob_y(R15), R2
	MOVD  followJob_size(R15), R3
	MOVD  followJob_extra(R15), R4
	MOVD  followJob_kind(R15), R5
	MOVD  followJob_owner(R15), R6
	MOVD  followJob_id(R15), R7
	MOVD  followJob_lasts(R15), R8
	MOVD  followJob_tracks(R15), R9
	MOVD  followJob_before(R15), R10
	MOVD  followJob_codes(R15), R11
	MOVWU followJob_count(R15), R12
	VMOVQ $0x100000000, $0x300000002, V0
	SPLAT_FIELD(followJob_first, V16)
	VADD  V0.S4, V16.S4, V16.S4
	SPLAT_FIELD(followJob_top, V17)
	SPLAT_FIELD(followJob_spare, V18)
	MOVD  followJob_scale(R15), R0
	VDUP  R0, V19.D2
	MOVD  $ROUNDER_BITS, R0
	VDUP  R0, V20.D2
	SPLAT(1, V21)
	SPLAT(4, V22)
	SPLAT(32, V23)
	SPLAT(0x0101, V24)
	SPLAT(BITS_OF(const_codeResized), V25)
	SPLAT(RESIZED_FIXED-1, V26)
	SPLAT(BITS_OF(const_codeAbsolute), V27)
	SPLAT(LENGTH_OF(const_codeAbsolute), V28)
	MOVD  followJob_forms(R15), R0
	FMOVQ accelForms_prefixes(R0), F29
	FMOVQ accelForms_prefixTails(R0), F30
	FMOVQ accelForms_widths(R0), F31

four:
	// An index past the last frame's end is stale. The top track, read in its place, has another id.
	VLD1.P 16(R8), [V12.S4]
	VUMIN  V17.S4, V12.S4, V12.S4
	LOAD_TRACK(0, F0, F4)
	LOAD_TRACK(1, F1, F5)
	LOAD_TRACK(2, F2, F6)
	LOAD_TRACK(3, F3, F7)
	TRANSPOSE(V0, V1, V2, V3)
	TRANSPOSE(V4, V5, V6, V7)

	// The first half of a track is x, y, size and extra. V0 to V3 get the changes in them.
	ROUND(R1, V8)
	ROUND(R2, V9)
	ROUND(R3, V10)
	VMOVI  $0, V11.B16
	CBZ    R4, 2(PC)
	VLD1.P 16(R4), [V11.S4]
	VSUB   V0.S4, V8.S4, V0.S4
	VSUB   V1.S4, V9.S4, V1.S4
	VSUB   V2.S4, V10.S4, V2.S4
	VSUB   V3.S4, V11.S4, V3.S4
	STORE_HALF(0)

	// The second is look, id, the steps, and age with rest. V4 is set for the entities that were there.
	FMOVS.P 4(R5), F8
	VUXTL   V8.B8, V8.H8
	VUXTL   V8.H4, V8.S4
	VLD1.P  8(R6), [V9.H4]
	VUXTL   V9.H4, V9.S4
	VSLI    $const_kindBits, V9.S4, V8.S4
	VLD1.P  16(R7), [V9.S4]
	VCMEQ   V8.S4, V4.S4, V4.S4
	VCMEQ   V9.S4, V5.S4, V5.S4
	VAND    V5.B16, V4.B16, V4.B16
	VTRN1   V1.H8, V0.H8, V10.H8
	VAND    V4.B16, V10.B16, V10.B16
	VBIF    V4.B16, V18.B16, V12.B16

	// V5 and V6 get the acceleration, V13 both of its fields together, and V2 the growth.
	LOW_HALF(V6)
	SSHR4(16, 6, 6)
	VSUB V14.S4, V0.S4, V5.S4
	VSUB V6.S4, V1.S4, V6.S4
	ZIGZAG(V5, 5)
	ZIGZAG(V6, 6)
	ZIGZAG(V2, 2)
	VORR V5.B16, V6.B16, V13.B16

	// Age and rest rise to MaxAge, and any change ends the rest.
	UQADD16(24, 7, 11)
	VAND   V4.B16, V11.B16, V11.B16
	VORR   V0.B16, V1.B16, V7.B16
	VORR   V2.B16, V3.B16, V14.B16
	VORR   V13.B16, V7.B16, V7.B16
	VORR   V14.B16, V7.B16, V7.B16
	VCMTST V7.S4, V7.S4, V7.S4
	VSHL   $8, V7.S4, V7.S4
	BIC16(7, 11, 11)
	STORE_HALF(16)

	// V3 is 0 where no field is too wide, and extra is as it was.
	LOW_HALF(V0)
	VEOR  V14.B16, V0.B16, V0.B16
	LOW_HALF(V1)
	VEOR  V14.B16, V1.B16, V1.B16
	VUSHR $const_maxAccelBits, V13.S4, V7.S4
	VUSHR $MAX_GROWTH_BITS, V2.S4, V8.S4
	VORR  V1.B16, V0.B16, V0.B16
	VORR  V8.B16, V7.B16, V7.B16
	VORR  V0.B16, V3.B16, V3.B16
	VORR  V7.B16, V3.B16, V3.B16

	// What comes before an acceleration is V0, of V1+1 bits. The acceleration's fields have V13 bits. First, as resizedCode has them.
	CLZ4(13, 13)
	CLZ4(2, 1)
	VSUB V13.S4, V23.S4, V13.S4
	VSUB V1.S4, V23.S4, V1.S4
	USHL4(1, 13, 0)
	VORR V2.B16, V0.B16, V0.B16
	VSHL $const_shortWidthBits, V0.S4, V0.S4
	VORR V1.B16, V0.B16, V0.B16
	VSHL $LENGTH_OF(const_codeResized), V0.S4, V0.S4
	VORR V25.B16, V0.B16, V0.B16
	VADD V26.S4, V1.S4, V1.S4

	// Then, where there is no growth, as the forms do.
	VCMTST V2.S4, V2.S4, V2.S4
	VTBL   V13.B16, [V29.B16], V7.B16
	VTBL   V13.B16, [V30.B16], V8.B16
	VTBL   V13.B16, [V31.B16], V9.B16
	VBIF   V2.B16, V7.B16, V0.B16
	VBIF   V2.B16, V8.B16, V1.B16
	VBIF   V2.B16, V9.B16, V13.B16

	// V0 gets the codes' upper halves, and V1 their lower.
	VADD   V21.S4, V1.S4, V1.S4
	USHL4(13, 6, 6)
	VORR   V5.B16, V6.B16, V6.B16
	USHL4(1, 6, 6)
	VORR   V6.B16, V0.B16, V0.B16
	VADD   V13.S4, V1.S4, V1.S4
	VADD   V13.S4, V1.S4, V1.S4
	CMHI4(23, 1, 2)
	VCMTST V3.S4, V3.S4, V3.S4
	VORR   V2.B16, V3.B16, V3.B16
	VBIT   V3.B16, V27.B16, V0.B16
	VBIT   V3.B16, V28.B16, V1.B16
	VSHL   $const_indexBits, V1.S4, V1.S4
	VORR   V16.B16, V1.B16, V1.B16
	VADD   V22.S4, V16.S4, V16.S4

	VZIP1 V0.S4, V1.S4, V2.S4
	VZIP2 V0.S4, V1.S4, V3.S4
	STORE_CODE(0, V2.D[0])
	STORE_CODE(1, V2.D[1])
	STORE_CODE(2, V3.D[0])
	STORE_CODE(3, V3.D[1])

	ADD  $(4*track__size), R9
	SUBS $4, R12
	BNE  four
	RET
