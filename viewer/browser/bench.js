// What spectators cost a world, and how seeks and pages scale, each beside its baseline.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { ask, cleanUp, inLab, open, playlab, serve, study } from "./lab.js";

const SPECTATORS = 200;
const SECONDS = 8;

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const rounded = (value) => Number(value.toPrecision(3));

async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** A player walks about in real time. Every second spectator never reads. */
async function world(spectators) {
  const world = await serve(`world serve --record ${spectators}.rec`);
  const headers = {};
  const post = async (route, body) => {
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    return (await fetch(world.url + route, request)).json();
  };
  headers["X-Session"] = (await post("/join?name=Ada")).session;
  const viewer = await serve(`view ${spectators}.rec`);
  const crowd = [];
  while (crowd.length < spectators) {
    const [feed] = await once(http.get(`${viewer.url}/events`), "response");
    const spectator = { feed: feed.on("error", () => {}), reads: crowd.length % 2 === 0, tick: 0 };
    const read = (data) =>
      (spectator.tick = +(`${data}`.match(/id: (\d+)/)?.[1] ?? spectator.tick));
    if (spectator.reads) feed.on("data", read);
    crowd.push(spectator);
  }
  const walk = (x) => post("/input", { type: "MoveTo", data: { position: [x, 0, -20] } });
  const [first, start, waits] = [(await walk(0)).tick, performance.now(), []];
  let tick = first;
  while (performance.now() - start < SECONDS * 1000) {
    waits.push(await timed(async () => ({ tick } = await walk(waits.length % 20))));
  }
  const result = {
    ticks_per_second: rounded(((tick - first) * 1000) / (performance.now() - start)),
    input_ms: rounded(median(waits)),
    ticks_behind: Math.max(0, ...crowd.filter((it) => it.reads).map((it) => tick - it.tick)),
  };
  for (const { feed } of crowd) feed.destroy();
  await Promise.all([viewer.stop(), world.stop()]);
  return result;
}

/** The median time of a seek in the page, without the drawing on the GPU. */
async function seek(length) {
  study(
    length,
    `name = "seek"\nstage = "island"\nclock = "stepped"
    play = { sessions = 1, length = "${length}", warning = "5s" }
    arm = [{ name = "a", agents = 1, agent = { kind = "explorer" } }]`,
  );
  const { url } = await serve(`view ${length}`);
  const page = await open({ after() {} }, `${url}/runs/a-01/session-001/`);
  await page.locator("canvas").waitFor();
  await sleep(1000);
  const times = await page.evaluate(() => {
    const [scrubber, frames] = [document.getElementById("scrubber"), []];
    window.requestAnimationFrame = (frame) => frames.push(frame);
    return Array.from({ length: 21 }, (_, at) => {
      const start = performance.now();
      scrubber.value = scrubber.max * ((at * 0.618) % 1);
      scrubber.dispatchEvent(new Event("input"));
      frames.pop()();
      return performance.now() - start;
    });
  });
  await page.close();
  return rounded(median(times));
}

/** A lab of one played week and imported games. Each page's first time, then its median. */
async function lab(games) {
  const name = `lab-${games}`;
  const game = (_, at) =>
    `[Round "${at}"]\n[White "p${at % 20}"]\n[Black "q${at % 19}"]\n\n1. e4 e5 ${at % 3 ? "1-0" : "0-1"}\n\n`;
  fs.writeFileSync(inLab(`${name}.pgn`), Array.from({ length: games - 9 }, game).join(""));
  playlab(`chess init ${name} --offline`);
  playlab(`chess import ${name} ${name}.pgn`);
  playlab(`chess season ${name} --weeks 1`);
  const { url } = await serve(`view ${name}`);
  const pages = {
    home: "/",
    games: "/games-2.html",
    game: `/games/${games}.html`,
    player: "/players/p1/",
  };
  for (const [page, address] of Object.entries(pages)) {
    const get = async () => assert.equal((await ask(url, address)).status, 200);
    const times = [];
    while (times.length < 21) times.push(await timed(get));
    pages[page] = [times[0], median(times)].map(rounded);
  }
  return pages;
}

try {
  const figures = {
    alone: await world(0),
    watched: await world(SPECTATORS),
    seek_ms: { minute: await seek("1m"), hour: await seek("1h") },
    page_ms: { 100: await lab(100), 10_000: await lab(10_000) },
  };
  console.log(JSON.stringify(figures));
} finally {
  await cleanUp();
}
