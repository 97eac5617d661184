// The numbers of the state message. docs/protocol.md describes it.

export const MAX_OWN_BYTES = 255;
export const MAX_EFFECTS = 255;

export const SLOT_WIDTH_BITS = 4;
/** A wide state has one bit more for that, and slots of up to so many bits. */
export const MAX_WIDE_SLOT_BITS = 20;
export const BASE_FRAME_BITS = 16;
export const KIND_BITS = 4;
export const OWNER_BITS = 16;

export const SMALL_ACCEL_BITS = 2;
export const CLASS_BITS = 3;
/** The widths of the classes of change that are accelerations. */
export const ACCEL_BITS: readonly number[] = [3, 4, 5, 7, 9, 11];
export const CLASS_GONE = 6;
export const CLASS_OTHER = 7;
export const SHORT_WIDTH_BITS = 4;
