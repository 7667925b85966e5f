import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { MARKUP, cleanUp, inLab, open, serve, start } from "./lab.js";

after(cleanUp);

test("a live move appears without a reload, and a broken connection loses nothing", async (t) => {
  const world = await serve("world serve --clock stepped --record live.rec");
  let session = "";
  const post = async (route, body) => {
    const request = {
      method: "POST",
      headers: { "X-Session": session },
      body: JSON.stringify(body),
    };
    const response = await fetch(world.url + route, request);
    assert.equal(response.status, 200, route);
    return response.json();
  };
  ({ session } = await post(`/join?name=${encodeURIComponent("<b>Ada</b>")}`));
  await post("/wait", { seconds: 5 });
  const viewer = await serve("view live.rec");
  const page = await open(t, viewer.url, { tolerate: /ERR_(CONNECTION|INCOMPLETE)/ });
  await page.locator("#clock", { hasText: "0:05 / 0:05" }).waitFor();
  await page.evaluate(() => (window.isTheSamePage = true));
  const before = await page.locator("canvas").screenshot();

  await post("/input", { type: "MoveTo", data: { position: [-20, 0, 20] } });
  await post("/chat", { content: `one ${MARKUP} ${session}` });
  await post("/wait", { seconds: 5 });
  await page.locator("#clock", { hasText: "0:10 / 0:10" }).waitFor();
  assert.ok(!before.equals(await page.locator("canvas").screenshot()));

  await viewer.stop();
  await post("/chat", { content: "two" });
  await post("/wait", { seconds: 5 });
  await serve("view live.rec", new URL(viewer.url).port);
  await post("/chat", { content: "three" });
  await post("/wait", { seconds: 1 });
  await world.stop();
  await page.locator("#live").waitFor({ state: "hidden" });
  const said = await page.locator("#talk .say p").allTextContents();
  assert.deepEqual(said, [`one ${MARKUP} [secret]`, "two", "three"]);
  assert.equal(await page.locator("#talk .say b").first().textContent(), "<b>Ada</b>");
  assert.ok(await page.evaluate(() => window.isTheSamePage));
});

test("a running study's page follows it to the end, and so does a session's", async (t) => {
  const text = `
    name = "live"
    stage = "island"
    clock = "realtime"
    play = { sessions = 1, length = "20s", warning = "2s" }
    arm = [{ name = "played", agents = 1, agent = { kind = "explorer" } }]`;
  fs.writeFileSync(inLab("live.toml"), text);
  const run = start("study run live.toml --out live");
  while (!fs.existsSync(inLab("live/study.json")) && run.child.exitCode === null) await sleep(50);
  const { url } = await serve("view live");
  const home = await open(t, url);
  const address = await home.locator("a.score.running").getAttribute("href");
  await sleep(500);
  const session = await open(t, `${url}/${address}`, { viewport: { width: 400, height: 600 } });
  await session.locator("#live[aria-pressed=true]").waitFor();

  await home.locator(".badge.finished").waitFor();
  await session.locator("#clock", { hasText: "0:20 / 0:20" }).waitFor();
  await session.locator("#talk", { hasText: "Ended: ok" }).waitFor();
});
