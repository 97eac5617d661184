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
#define SCVTF4(n, d) ENCODE(0x4e21d800, 0, n, d)

// These pass over a quiet NaN, which is the only kind that arithmetic gives.
#define FMINNM4(m, n, d) ENCODE(0x4ea0c400, m, n, d)
#define FMAXNM4(m, n, d) ENCODE(0x4e20c400, m, n, d)

// These fold all lanes into the first.
#define FMINNMV4(n, d) ENCODE(0x6eb0c800, 0, n, d)
#define FMAXNMV4(n, d) ENCODE(0x6e30c800, 0, n, d)
#define UMAXV4(n, d) ENCODE(0x6eb0a800, 0, n, d)
