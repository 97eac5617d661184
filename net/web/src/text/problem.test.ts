import assert from "node:assert/strict";
import { test } from "node:test";
import type { Reason } from "../netcode/index.ts";
import { localProblem } from "../netcode/session.ts";
import { catalogues } from "./catalogues.ts";
import { explainProblem } from "./problem.ts";
import { translator } from "./translate.ts";

function explain(reason: Reason, remainingSeconds: number, remark = "", language = "en"): string {
  const t = translator(() => language, catalogues);
  return explainProblem(t, language, { ...localProblem(reason, "the server's words"), remark, remainingSeconds });
}

test("a kick, a mute and a ban each give their reason and their end", () => {
  assert.equal(explain("REASON_KICKED", 0, "teaming"), "You were kicked. “teaming”");
  assert.equal(explain("REASON_KICKED", 0, "Teaming", "de"), "Du wurdest entfernt. „Teaming“");
  assert.equal(explain("REASON_KICKED", 90), "You were kicked. You can come back in 90 seconds.");
  assert.equal(explain("REASON_MUTED", 3599, "spam"), "You are muted. You can write again in 60 minutes. “spam”");
  assert.equal(
    explain("REASON_MUTED", 7 * 86_400, "", "de"),
    "Du bist stummgeschaltet. Du kannst in 7 Tagen wieder schreiben.",
  );
  assert.equal(explain("REASON_BANNED", 0, "cheating"), "You are banned. There is no end date. “cheating”");
});

test("where a reason says little, the server's own words name the cause", () => {
  assert.equal(explain("REASON_UNKNOWN", 0), "the server's words");
  assert.match(explain("REASON_MALFORMED", 0), /\(the server's words\)$/);
  assert.match(explain("REASON_NOT_ALLOWED", 0, "", "de"), /\w+\. \(the server's words\)$/);
});
