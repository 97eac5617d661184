import { test } from "node:test";
import { assertMatchesVectors } from "../../netcode/testing/vectors.ts";
import { rulesFor } from "./motion.ts";

test("a predicted step gives the server's bits", () => {
  assertMatchesVectors("shooter", ({ MAP_HW, MAP_HH }) => {
    return rulesFor({ halfWidth: Number(MAP_HW), halfHeight: Number(MAP_HH) }).motion;
  });
});
