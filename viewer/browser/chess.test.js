import assert from "node:assert/strict";
import { on, once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { after, before, test } from "node:test";
import {
  MARKUP,
  ask,
  checkLinks,
  cleanUp,
  host,
  inLab,
  open,
  playlab,
  serve,
  start,
  study,
} from "./lab.js";

after(cleanUp);

let url;

before(async () => {
  playlab("chess init lab --offline");
  ({ url } = await serve("view lab"));
});

const position = (page) => page.locator(".board").getAttribute("aria-label");

test("moves and results appear on the home page without a reload", async (t) => {
  const page = await open(t, url);
  assert.equal(await page.textContent("h1"), "No game has been played yet");
  await page.evaluate(() => (window.isTheSamePage = true));
  playlab("chess season lab --weeks 1");
  await page.locator(".facts", { hasText: "week 1, final" }).waitFor();
  await page.locator("h1", { hasText: "The last game" }).waitFor();
  assert.equal(await page.locator(".rail li").count(), 9);
  assert.ok(await page.locator(".arrow").getAttribute("d"));
  assert.ok(await page.evaluate(() => window.isTheSamePage));
});

test("the rail is lit while a model thinks, and its move appears live", async (t) => {
  const model = http.createServer();
  const calls = on(model, "request");
  await once(model.listen(0, "127.0.0.1"), "listening");
  t.after(() => model.close().closeAllConnections());
  const agent = `kind = "api", api = "anthropic", model = "ada", key_env = "MADE_UP_KEY"`;
  fs.mkdirSync(inLab("models"));
  fs.writeFileSync(
    inLab("models/lab.toml"),
    `format = 1
    calendar = { first_monday = "2027-01-04", time = "18:00", zone = "UTC" }
    yardstick.kind = "built-in"
    prices.ada = { input = 0.0, output = 1000.0 }
    [[player]]
    name = "ada"
    tier = "small"
    one_call = true
    agent = { ${agent}, base_url = "http://127.0.0.1:${model.address().port}" }`,
  );
  const page = await open(t, (await serve("view models")).url);
  start("chess season models --weeks 1", { MADE_UP_KEY: "made-up" });
  await page.locator(".rail .current", { hasText: "Plan" }).waitFor();
  assert.equal(await page.textContent(".spotlight h2"), "ada is thinking");

  const [, response] = (await calls.next()).value;
  const text = JSON.stringify({ move: "b3", reason: MARKUP });
  const usage = { input_tokens: 10, output_tokens: 10 };
  response.setHeader("content-type", "application/json");
  response.end(
    JSON.stringify({ content: [{ type: "text", text }], stop_reason: "end_turn", usage }),
  );
  await page.locator(".feed li", { hasText: `1. b3ada ${MARKUP}` }).waitFor();
  assert.match(await position(page), /\/1P6\/P1PPPPPP\//);
});

test("arrow keys step through a game, and its PGN can be had", async (t) => {
  const page = await open(t, `${url}/games/9.html#ply-0`);
  assert.match(await position(page), /rnbqkbnr\/pppppppp\/8\/8\/8\/8\/PPPPPPPP\/RNBQKBNR w/);
  assert.equal(await page.locator(".pieces use").count(), 32);
  await page.keyboard.press("ArrowRight");
  assert.match(await position(page), / b KQkq/);
  assert.match(await page.locator("[data-ply]:visible h3").textContent(), /^1\. /);
  assert.ok(page.url().endsWith("#ply-1"));
  assert.ok(playlab("chess export lab").includes((await ask(url, "/games/9.pgn")).text.trim()));
});

test("lists are paged, a name made of markup stays text, and the export works", async (t) => {
  const game = (round) =>
    `[Round "${round}"]\n[White "${MARKUP}"]\n[Black "../B"]\n\n1. e4 e5 1-0\n\n`;
  fs.writeFileSync(inLab("guests.pgn"), Array.from({ length: 60 }, (_, at) => game(at)).join(""));
  playlab("chess import lab guests.pgn");
  playlab("view lab --export public");
  checkLinks(inLab("public"));

  const phone = { viewport: { width: 360, height: 700 } };
  const site = await host(inLab("public"));
  const page = await open(t, `${site}/games-1.html`, phone);
  assert.equal(await page.locator("tbody tr").count(), 50);
  await page.locator("tbody a").first().click();
  assert.equal(await page.textContent("h1"), MARKUP);
  assert.equal(await page.locator("main img").count(), 0);
  for (const name of [
    "index",
    "games/9",
    "players/scripted-large/index",
    "tournaments-1",
    "about",
  ]) {
    await page.goto(`${site}/${name}.html`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  }
});

test("a chess study's score leads to its games, and a damaged match spoils its page only", async (t) => {
  study(
    "match",
    `name = "match"\nstage = "chess"\nchess = { pairs = 1, yardstick.kind = "built-in" }
    play.sessions = 1\nevaluate.goals = ["twin"]
    arm = [{ name = "a", agents = 1, agent = { kind = "scripted" } }]`,
  );
  fs.writeFileSync(inLab("match/runs/a-01/session-001/games.pgn"), "1. e5 1-0");
  const { spoilt } = JSON.parse(playlab("view match --export matches --json"));
  assert.deepEqual(spoilt, ["runs/a-01/session-001/index.html"]);
  checkLinks(inLab("matches"));

  const page = await open(t, `${await host(inLab("matches"))}/index.html`);
  await page.click("a.score");
  await page.click("a[href='game-2.html']");
  await page.locator(".moves [aria-current]").waitFor();
  assert.equal(await page.textContent(".seat.black"), "learner");
  await page.keyboard.press("Home");
  assert.equal(await page.locator(".pieces use").count(), 32);
});
