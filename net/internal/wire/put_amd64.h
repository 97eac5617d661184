// A bitWriter in registers: R10 is the unfinished byte, which has the R11 bits in R12.

// OPEN_WRITER and CLOSE_WRITER take the writer in AX.
#define OPEN_WRITER \
	MOVQ bitWriter_tail(AX), R12; \
	MOVQ bitWriter_at(AX), R11;   \
	MOVQ R11, R10;                \
	SHRQ $3, R10;                 \
	ADDQ bitWriter_buf(AX), R10;  \
	ANDL $7, R11

#define CLOSE_WRITER \
	SUBQ bitWriter_buf(AX), R10; \
	LEAQ (R11)(R10*8), R11;      \
	MOVQ R11, bitWriter_at(AX);  \
	MOVQ R12, bitWriter_tail(AX)

// PUT is putAt for the R13 bits in AX. It uses DX.
#define PUT \
	SHLXQ R11, AX, AX;  \
	ORQ   AX, R12;      \
	ADDL  R13, R11;     \
	MOVQ  R12, (R10);   \
	MOVL  R11, DX;      \
	ANDL  $7, R11;      \
	ANDL  $~7, DX;      \
	SHRXQ DX, R12, R12; \
	SHRL  $3, DX;       \
	ADDQ  DX, R10
