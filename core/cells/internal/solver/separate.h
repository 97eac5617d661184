// Separate works in waves of up to 16 independent ranges, one to a lane:
//
//  1. Scan each range, 32 circles at a time or 16 at its end, into masks of hits.
//  2. Walk all the masks' bits in one loop, and deal each lane's k-th hit into round k.
//  3. Push, a round at a time, in all lanes at once.
//  4. Write the circles back.

// The frame. A row has 4 bytes for each lane, and an entry is an offset from a first row.
#define ROW 64
#define ROUNDS (const_MaxContacts*ROW)
#define SELF_X 0
#define SELF_Y (1*ROW)
#define SELF_REACH (2*ROW)
#define SELF_INDEX (3*ROW)
#define NEXT_ENTRY (4*ROW)
#define OTHER_X (5*ROW)
#define OTHER_Y (OTHER_X+ROUNDS+ROW)
#define OTHER_REACH (OTHER_Y+ROUNDS+ROW)
#define RANGES_END (OTHER_REACH+ROUNDS+ROW)
#define ENTRIES_END (RANGES_END+8)
#define CONTACT_COUNT (RANGES_END+16)
// Each mask is its bits, the index of its first, its lane's entry and Self's reach.
// A wave takes no range past 128 masks, and one range adds at most 128.
#define MASKS (RANGES_END+ROW)
#define MASKS_FULL (MASKS+128*16)
// Each contact is a circle's index and its entry.
#define CONTACTS (MASKS+257*16)
