import assert from "node:assert/strict";
import { test } from "node:test";
import type { RoomInfo } from "../netcode/index.ts";
import type { Socket } from "../netcode/session.ts";
import { Line } from "./line.ts";
import { foldRooms } from "./rooms.ts";

class FakeSocket implements Socket {
  binaryType: BinaryType = "blob";
  onopen: ((event: Event) => void) | null = null;
  onmessage: ((event: MessageEvent) => void) | null = null;
  onclose: ((event: CloseEvent) => void) | null = null;
  readonly sent: unknown[] = [];
  closed = false;

  constructor(readonly url: string) {}

  send(data: unknown): void {
    this.sent.push(JSON.parse(String(data)));
  }

  close(): void {
    this.closed = true;
  }

  open(): void {
    this.onopen?.(new Event("open"));
  }

  say(message: object): void {
    this.onmessage?.(new MessageEvent("message", { data: JSON.stringify(message) }));
  }
}

function rig() {
  const sockets: FakeSocket[] = [];
  const heard: unknown[] = [];
  const line = new Line(
    () => ({ guest: "me" }),
    (url) => sockets[sockets.push(new FakeSocket(url)) - 1],
  );
  const connect = () => {
    const socket = line.connect("ws://gateway");
    socket.onopen = () => socket.send(JSON.stringify({ hello: { room: "ffa" } }));
    socket.onmessage = ({ data }) => heard.push(JSON.parse(data));
    return sockets[sockets.length - 1];
  };
  return { sockets, heard, line, connect };
}

const placement = { url: "ws://game", seatTicket: "ticket" };

test("a placement is followed with the same hello, and the session hears only the game server", () => {
  const { sockets, heard, connect } = rig();
  const gateway = connect();
  gateway.open();
  gateway.say({ placement });
  sockets[1].open();
  sockets[1].say({ welcome: {} });
  assert.deepEqual([gateway.closed, gateway.sent], [true, [{ hello: { room: "ffa", guest: "me" } }]]);
  assert.deepEqual([sockets[1].url, sockets[1].binaryType], ["ws://game", "arraybuffer"]);
  assert.deepEqual(sockets[1].sent, [{ hello: { room: "ffa", guest: "me", seatTicket: "ticket" } }]);
  assert.deepEqual(heard, [{ welcome: {} }]);
});

test("a resume goes straight to the game server when the gateway does not answer", () => {
  const { line, connect } = rig();
  connect().say({ placement });
  line.onSeated();
  assert.deepEqual([connect().url, connect().url, connect().url], ["ws://gateway", "ws://game", "ws://gateway"]);
});

test("only a fleet's lost server is worth another try, and only for a while", (t) => {
  let nowMs = 0;
  t.mock.method(performance, "now", () => nowMs);
  const { line, connect } = rig();
  const tries = (reason: string) => {
    const will = line.tryElsewhere({ reason: `REASON_${reason}`, text: "" }, assert.fail);
    line.cancel();
    return will;
  };
  assert.equal(tries("SHUTDOWN"), false);
  connect().say({ placement });
  assert.deepEqual(["SHUTDOWN", "DROPPED", "BANNED", "KICKED"].map(tries), [true, true, false, false]);
  nowMs = 16_000;
  assert.equal(tries("SHUTDOWN"), false);
  line.onSeated();
  assert.equal(tries("SHUTDOWN"), true);
});

test("a fleet's instances of an operator's room are offered as one", () => {
  const rooms = ["ffa@a", "ffa~2@a", "ffa@b"].map((name) => ({ name, players: 2, permanent: !name.includes("~") }));
  assert.deepEqual(
    foldRooms(rooms as RoomInfo[]).map((room) => `${room.name} ${room.players}`),
    ["ffa 4", "ffa~2@a 2"],
  );
});
