import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { rulesFor } from "../games/gems/motion.ts";
import type { Settings } from "./control.gen.ts";
import { Action, type Point } from "./rules.ts";
import { drawnAt, FRAME_MS, Netsim } from "./testing/netsim.ts";

const SPEED = 0.2;
const EMPTY = { BOTS: 0, GEM_COUNT: 0, TRAP_COUNT: 0, PLAYER_SPEED: SPEED * 1000, MAP_HW: 16000, MAP_HH: 16000 };

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

async function playGems(t: TestContext, lag: string, settings: Settings = {}, clients = 1) {
  const sim = await Netsim.start(t, "gems", { ...EMPTY, ...settings }, lag, clients);
  for (const { mirror, inputSender } of sim.clients) {
    assert.ok(mirror.spec);
    mirror.use(rulesFor(mirror.spec));
    inputSender.press(Action.spawn, 0, 0);
  }
  await sim.run(2000);
  const [client] = sim.clients;
  return { sim, ...client, drawn: () => drawnAt(client.mirror, client.mirror.player) };
}

for (const delayMs of [0, 150, 230]) {
  for (const seed of [1, 2]) {
    test(`at ${delayMs} ms, seed ${seed}, an undisturbed path needs no correction, walls and all`, async (t) => {
      const lag = `delay=${delayMs}ms,jitter=40ms,seed=${seed}`;
      const { sim, mirror, inputSender, drawn } = await playGems(t, lag, { MAP_HW: 220, MAP_HH: 200 });
      let last = drawn();
      let atWall = 0;
      await sim.run(8000, () => {
        inputSender.controls.x = Math.floor(sim.nowMs / 2000) * 2 + Math.sin(sim.nowMs / 90);
        assert.ok(mirror.predicting);
        assert.ok(distance(drawn(), last) <= SPEED * FRAME_MS + 0.01, "no frame jumps");
        last = drawn();
        if (Math.abs(last.x) === 200 || Math.abs(last.y) === 180) atWall++;
      });
      assert.ok(atWall > 0);
      assert.deepEqual([mirror.stats.corrections, mirror.stats.snaps, sim.refused], [0, 0, 0]);
    });
  }
}

test("at 150 ms a turn shows within two frames, and without prediction only after the round trip", async (t) => {
  const { sim, mirror, inputSender, drawn } = await playGems(t, "delay=150ms,jitter=40ms,seed=1");
  const turn = async (angle: number, forMs: number) => {
    const before = drawn();
    inputSender.controls.x = angle;
    await sim.run(forMs);
    return drawn().y - before.y;
  };
  assert.ok((await turn(Math.PI / 2, 2 * FRAME_MS - 1)) > 0);
  mirror.switches.prediction = false;
  await turn(0, 1000);
  assert.equal(await turn(Math.PI / 2, 150), 0);
  assert.ok((await turn(Math.PI / 2, 250)) > 0);
});

test("at 400 ms the player is shown where the server had them, and is never refused", async (t) => {
  const { sim, mirror, drawn, truth } = await playGems(t, "delay=400ms,jitter=40ms,seed=1");
  await sim.run(5000, () => {
    assert.ok(!mirror.predicting);
    assert.ok(drawn().x < truth.x - SPEED * 200);
    assert.ok(drawn().x <= mirror.own.getFloat32(1, true) + 0.25);
  });
  assert.equal(sim.refused, 0);
});

test("a stall of over 300 ms snaps back to the server, and prediction then resumes", async (t) => {
  const { sim, mirror, drawn } = await playGems(t, "delay=150ms,jitter=20ms,stall=700ms,every=8s,seed=1");
  const { snaps } = mirror.stats;
  let last = { predicting: mirror.predicting, x: drawn().x };
  let resumed = 0;
  await sim.run(20_000, () => {
    if (last.predicting && !mirror.predicting) assert.ok(drawn().x < last.x, "it is put back");
    if (!last.predicting && mirror.predicting) resumed++;
    last = { predicting: mirror.predicting, x: drawn().x };
  });
  assert.ok(mirror.stats.snaps > snaps && resumed > 0 && sim.refused > 0);
});

test("slow frames and a hidden tab are never refused", async (t) => {
  const { sim, mirror, truth } = await playGems(t, "delay=150ms,jitter=40ms,seed=1");
  const from = truth.x;
  await sim.run(3000, undefined, 100);
  assert.ok(Math.abs(truth.x - from - SPEED * 3000) < SPEED * 150, "slow frames lose no travel");
  await sim.run(10_000, undefined, 10_000);
  await sim.run(2000);
  assert.ok(mirror.predicting);
  assert.equal(sim.refused, 0);
});

test("what the server alone knows, such as slowing down with each gem, is corrected without a jump", async (t) => {
  const settings = { MAP_HW: 1500, MAP_HH: 1500, GEM_COUNT: 2000, GEM_GROWTH: 100, PLAYER_SLOWDOWN: 0.5 };
  const { sim, mirror, inputSender, drawn } = await playGems(t, "delay=150ms,jitter=40ms,seed=1", settings);
  let last = drawn();
  await sim.run(6000, () => {
    inputSender.controls.x = sim.nowMs / 900;
    assert.ok(distance(drawn(), last) < 1.2 * SPEED * FRAME_MS);
    last = drawn();
  });
  assert.ok(mirror.stats.corrections > 5);
});

test("another player is drawn close to where they see themselves", async (t) => {
  const settings = { MAP_HW: 900, MAP_HH: 900, PLAYER_VIEW_SIZE: 4000 };
  const { sim, mirror } = await playGems(t, "delay=150ms,jitter=40ms,seed=1", settings, 2);
  const other = sim.clients[1];
  const meanGap = async () => {
    const gaps: number[] = [];
    await sim.run(4000, () => {
      other.inputSender.controls.x = sim.nowMs / 1000;
      gaps.push(distance(drawnAt(mirror, other.mirror.player), drawnAt(other.mirror, other.mirror.player)));
    });
    return gaps.slice(60).reduce((sum, gap) => sum + gap) / (gaps.length - 60);
  };
  const extrapolated = await meanGap();
  mirror.switches.prediction = false;
  const interpolated = await meanGap();
  t.diagnostic(`mean gap: ${extrapolated.toFixed(1)} extrapolated, ${interpolated.toFixed(1)} interpolated`);
  assert.ok(extrapolated < SPEED * 40 && interpolated > SPEED * 200);
});

test("a cell turns on the next frame, and comes to rest on the aim with the server's", async (t) => {
  const sim = await Netsim.start(
    t,
    "cells",
    { BOTS: 0, PELLET_COUNT: 0, VIRUS_COUNT: 0 },
    "delay=150ms,jitter=20ms,seed=1",
  );
  const [{ mirror, inputSender, truth }] = sim.clients;
  const { PLAYER_SPEED, TIME_SCALE } = mirror.settings;
  const speed = (size: number) => 1.76 * size ** -0.4396754 * Number(PLAYER_SPEED) * Number(TIME_SCALE);
  mirror.use({ steering: { kinds: 1, aim: inputSender.controls, speed } });
  inputSender.press(Action.spawn, 0, 0);
  await sim.run(3000);
  const before = drawnAt(mirror, mirror.player);
  Object.assign(inputSender.controls, before);
  await sim.run(3000);
  const rest = drawnAt(mirror, mirror.player);
  assert.ok(distance(rest, before) < 2 && distance(rest, truth) < 2);

  const toward = -Math.sign(rest.x);
  inputSender.controls.x += toward * 400;
  await sim.run(FRAME_MS - 1);
  let last = drawnAt(mirror, mirror.player);
  assert.ok((last.x - rest.x) * toward > 0.5 * speed(mirror.frame.size[0]) * FRAME_MS);
  let overshoot = 0;
  await sim.run(3000, () => {
    last = drawnAt(mirror, mirror.player);
    overshoot = Math.max(overshoot, (last.x - inputSender.controls.x) * toward);
  });
  t.diagnostic(`overshoot: ${overshoot.toFixed(1)}`);
  assert.ok(overshoot < 20 && distance(last, inputSender.controls) < 2 && distance(last, truth) < 2);
});
