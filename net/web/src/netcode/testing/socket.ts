/** Stands in for a WebSocket, and keeps what is sent on it. */
export class FakeSocket {
  binaryType = "blob";
  onopen: (() => void) | null = null;
  onmessage: ((event: { data: unknown }) => void) | null = null;
  onclose: (() => void) | null = null;
  readonly texts: unknown[] = [];
  readonly binaries: Uint8Array[] = [];
  closedWith: number | undefined;

  send(data: string | Uint8Array): void {
    if (typeof data === "string") this.texts.push(JSON.parse(data));
    else this.binaries.push(data.slice());
  }

  close(code: number): void {
    this.closedWith = code;
  }

  accept(answer: string): void {
    this.onopen?.();
    this.onmessage?.({ data: answer });
  }

  /** The first sequence number of each batch. */
  get batches(): number[] {
    return this.binaries.map((bytes) => new DataView(bytes.buffer).getUint32(1, true));
  }
}
