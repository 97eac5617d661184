// The replay file: a GIF, and after its closing ";" the recorded packets. docs/replays.md describes the bytes.
import type { Packet } from "../netcode/mirror.ts";

export const MAX_FILE_BYTES = 64 << 20;

export interface Recorded {
  /** The time since the replay's start. */
  atMs: number;
  packet: Packet;
}

export type Fault = "notGif" | "plain" | "cut" | "altered" | "version" | "tooBig";

/** Says why a file cannot be played. */
export class ReplayError extends Error {
  constructor(readonly fault: Fault) {
    super(`not a playable replay: ${fault}`);
  }
}

const VERSION = 1;
const MAGIC = "MORULAGR";
/** Starts the extension in the picture that holds the whole file's size, by which a cut file is known. */
export const SIZE_MARK = "\x21\xff\x0bMORULARP1.0\x04";
/** Where that size is: after the GIF's header, its 256 colours and the mark. */
const SIZE_AT = 13 + 3 * 256 + SIZE_MARK.length;
const HEADER_BYTES = MAGIC.length + 2;
const FOOTER_BYTES = 8;
const RECORD_HEADER_BYTES = 9;
const GIF_TRAILER = 0x3b;

/** Appends the records to a picture from `writeGif`. */
export function pack(picture: Uint8Array, records: readonly Recorded[]): Uint8Array<ArrayBuffer> {
  const encoder = new TextEncoder();
  const packets = records.map(({ packet }) => (typeof packet === "string" ? encoder.encode(packet) : packet));
  const bodyBytes = packets.reduce((sum, packet) => sum + RECORD_HEADER_BYTES + packet.length, 0);
  const file = new Uint8Array(picture.length + HEADER_BYTES + bodyBytes + FOOTER_BYTES);
  const data = new DataView(file.buffer);
  file.set(picture);
  data.setUint32(SIZE_AT, file.length, true);
  file.set(encoder.encode(MAGIC), picture.length);
  data.setUint16(picture.length + MAGIC.length, VERSION, true);
  let at = picture.length + HEADER_BYTES;
  for (const [i, packet] of packets.entries()) {
    data.setUint32(at, Math.round(records[i].atMs), true);
    data.setUint8(at + 4, typeof records[i].packet === "string" ? 1 : 0);
    data.setUint32(at + 5, packet.length, true);
    file.set(packet, at + RECORD_HEADER_BYTES);
    at += RECORD_HEADER_BYTES + packet.length;
  }
  data.setUint32(at, crc32(file.subarray(0, at)), true);
  data.setUint32(at + 4, at + 4 - picture.length, true);
  return file;
}

/** Returns a file's records, or throws a ReplayError. */
export function unpack(file: Uint8Array): Recorded[] {
  const data = new DataView(file.buffer, file.byteOffset, file.length);
  const end = file.length - FOOTER_BYTES;
  const start = end < HEADER_BYTES ? -1 : end + 4 - data.getUint32(end + 4, true);
  if (start < 0 || start > end - HEADER_BYTES || !hasText(file, start, MAGIC)) {
    throw new ReplayError(diagnose(file, data));
  }
  if (crc32(file.subarray(0, end)) !== data.getUint32(end, true)) throw new ReplayError("altered");
  if (data.getUint16(start + MAGIC.length, true) !== VERSION) throw new ReplayError("version");

  const decoder = new TextDecoder();
  const records: Recorded[] = [];
  for (let at = start + HEADER_BYTES; at < end; ) {
    const from = at + RECORD_HEADER_BYTES;
    if (from >= end) throw new ReplayError("altered");
    const atMs = data.getUint32(at, true);
    const form = file[at + 4];
    at = from + data.getUint32(at + 5, true);
    if (at === from || at > end || form > 1 || atMs < (records.at(-1)?.atMs ?? 0)) throw new ReplayError("altered");
    const bytes = file.subarray(from, at);
    records.push({ atMs, packet: form === 1 ? decoder.decode(bytes) : bytes });
  }
  return records;
}

/** Says why a file does not end in a payload. */
function diagnose(file: Uint8Array, data: DataView): Fault {
  if (!hasText(file, 0, "GIF8")) return "notGif";
  if (file.length < SIZE_AT + 4) return file.at(-1) === GIF_TRAILER ? "plain" : "cut";
  if (!hasText(file, SIZE_AT - SIZE_MARK.length, SIZE_MARK)) return "plain";
  return file.length < data.getUint32(SIZE_AT, true) ? "cut" : "altered";
}

function hasText(file: Uint8Array, at: number, text: string): boolean {
  return String.fromCharCode(...file.subarray(at, at + text.length)) === text;
}

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** CRC-32 as in zip and PNG. */
function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (let i = 0; i < bytes.length; i++) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ bytes[i]) & 0xff];
  return ~crc >>> 0;
}
