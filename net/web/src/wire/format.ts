// The numbers of the state message. docs/protocol.md describes it.

export const MAX_OWN_BYTES = 255;
export const MAX_EFFECTS = 255;

export const SLOT_WIDTH_BITS = 4;
export const BASE_FRAME_BITS = 16;
export const KIND_BITS = 4;
export const OWNER_BITS = 16;

// A change's class is a run of ones. These give the widths of each class's fields.
export const TURN_BITS: readonly number[] = [0, 2, 4, 6, 0, 3, 8, 10, 0];
export const GROWTH_BITS: readonly number[] = [0, 0, 0, 0, 0, 2, 0, 10, 0];
export const CLASS_GONE = 4;
export const CLASS_RESTATED = 8;
