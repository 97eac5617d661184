import assert from "node:assert/strict";
import { test } from "node:test";
import type { RoomInfo } from "../netcode/index.ts";
import { foldRooms } from "./rooms.ts";

test("a fleet's instances of an operator's room are offered as one", () => {
  const rooms = ["ffa@a", "ffa~2@a", "ffa@b"].map((name) => ({ name, players: 2, permanent: !name.includes("~") }));
  assert.deepEqual(
    foldRooms(rooms as RoomInfo[]).map((room) => `${room.name} ${room.players}`),
    ["ffa 4", "ffa~2@a 2"],
  );
});
