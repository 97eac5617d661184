import assert from "node:assert/strict";
import { test } from "node:test";
import { idTags } from "./id-tags.ts";

test("a tag grows until it tells two guests apart", () => {
  const tags = idTags(["k3x9q2ma", "", "abcdefgh", "k3x9q7zz", "abcdefgh"]);
  assert.deepEqual(Object.fromEntries(tags), { abcdefgh: "abcd", k3x9q2ma: "k3x9q2", k3x9q7zz: "k3x9q7" });
});
