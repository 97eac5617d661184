#include <stddef.h>
#include <stdint.h>

// These have the layout of their namesakes in packages asm and solver.
typedef struct { float minX, minY, maxX, maxY; } Box;
typedef struct { int32_t a, b; } Pair;
typedef struct { int32_t self, from, to; } ContactRange;
typedef struct { float dt, spend, decay, decayAbove, halfWidth, halfHeight; } MotionRules;

// MAX_CONTACTS is solver.MaxContacts.
#define MAX_CONTACTS 64

typedef const float *Column;

ptrdiff_t morula_cull(int32_t *hits, Column x, Column y, Column r, ptrdiff_t n, Box view, int32_t base);
ptrdiff_t morula_cull_boxes(int32_t *hits, Column minX, Column minY, Column maxX, Column maxY, ptrdiff_t n, Box view, int32_t base);
void morula_cull_masks(uint32_t *masks, const uint16_t *runs, Column x, Column y, Column r, ptrdiff_t n, Box view);
ptrdiff_t morula_select(float *toX, float *toY, float *toR, int32_t *tags, Column x, Column y, Column r, ptrdiff_t n, Box view, int32_t base);
ptrdiff_t morula_overlap(int32_t *hits, Column x, Column y, Column r, ptrdiff_t n, float cx, float cy, float cr, int32_t base);
ptrdiff_t morula_find_engulfed(Pair *pairs, ptrdiff_t capacity, Column ax, Column ay, Column ar, ptrdiff_t na,
                       Column bx, Column by, Column br, ptrdiff_t nb, float ratio, float depth, ptrdiff_t later);
Box morula_bounds(Box box, Column x, Column y, Column r, ptrdiff_t n);
void morula_moments(float *sums, Column x, Column y, Column r, ptrdiff_t n);
void morula_integrate(float *x, float *y, float *r, float *age, float *dirX, float *dirY, float *boost, ptrdiff_t n, MotionRules rules);
void morula_advance(float *x, float *y, Column vx, Column vy, ptrdiff_t n, float dt);
void morula_steer(float *x, float *y, Column r, ptrdiff_t n, float aimX, float aimY, float stride, float power, Column log2Terms, Column exp2Terms);
ptrdiff_t morula_separate(float *x, float *y, float *reach, const ContactRange *ranges, ptrdiff_t n, ptrdiff_t limit);
ptrdiff_t morula_all_pairs(float *selves, float *others, ptrdiff_t length, ptrdiff_t n);
