// `scripts/bench viewer`: what spectators cost a world and a game, and how seeks and pages scale.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { ask, cleanUp, inLab, open, playlab, serve, start, study } from "./lab.js";

const SPECTATORS = 200;
const SECONDS = 6;
const BOUNDS = {
  tick_rate: [0.98, Infinity],
  game_rate: [0.8, Infinity],
  seek_growth: [0, 10],
  page_growth: [0, 10],
};

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const rounded = (value) => Number(value.toPrecision(3));

async function timed(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

/** Spectators of a site's feed. Every second one never reads, and the others call `onEvent`. */
async function connectSpectators(url, size, onEvent) {
  const [feeds, readers] = [[], []];
  while (feeds.length < size) {
    const [feed] = await once(http.get(`${url}/events`), "response");
    if (feeds.push(feed.on("error", () => {})) % 2 === 0) continue;
    const reader = {};
    readers.push(reader);
    feed.on("data", (data) => onEvent(reader, `${data}`));
  }
  return { readers, leave: () => feeds.forEach((feed) => feed.destroy()) };
}

/** A player walks about in real time. */
async function world(spectators) {
  const world = await serve(`world serve --record ${spectators}.rec`);
  const headers = {};
  const post = async (route, body) => {
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    return (await fetch(world.url + route, request)).json();
  };
  headers["X-Session"] = (await post("/join?name=Ada")).session;
  const viewer = await serve(`view ${spectators}.rec`);
  const crowd = await connectSpectators(viewer.url, spectators, (reader, event) => {
    reader.tick = Number(event.match(/id: (\d+)/)?.[1] ?? reader.tick);
  });
  const walk = (x) => post("/input", { type: "MoveTo", data: { position: [x, 0, -20] } });
  const [first, began, waits] = [(await walk(0)).tick, performance.now(), []];
  let tick = first;
  while (performance.now() - began < SECONDS * 1000) {
    waits.push(await timed(async () => ({ tick } = await walk(waits.length % 20))));
  }
  const result = {
    ticks_per_second: rounded(((tick - first) * 1000) / (performance.now() - began)),
    input_ms: rounded(median(waits)),
    ticks_behind: Math.max(0, ...crowd.readers.map((it) => tick - it.tick)),
  };
  crowd.leave();
  await Promise.all([viewer.stop(), world.stop()]);
  return result;
}

/** Scripted players move as fast as they can. A reader fetches the page after each event, as site.js does. */
async function season(name, spectators) {
  playlab(`chess init ${name} --offline`);
  const [viewer, waits, fetches] = [await serve(`view ${name}`), [], []];
  const refresh = async (reader) => {
    waits.push(await timed(async () => assert.equal((await ask(viewer.url, "/")).status, 200)));
    await sleep(500);
    reader.isBusy = false;
  };
  const crowd = await connectSpectators(viewer.url, spectators, (reader) => {
    if (!reader.isBusy) fetches.push(refresh(Object.assign(reader, { isBusy: true })));
  });
  const league = start(`chess season ${name} --weeks 1000`);
  league.child.stderr.resume();
  await sleep(SECONDS * 1000);
  await league.stop("SIGKILL");
  crowd.leave();
  await Promise.all(fetches);
  await viewer.stop();
  const players = JSON.parse(playlab(`chess ratings ${name} --json`));
  const games = players.reduce((sides, player) => sides + player.games, 0) / 2;
  return { games, pages: waits.length, page_ms: rounded(median(waits) ?? 0) };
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
      const began = performance.now();
      scrubber.value = scrubber.max * ((at * 0.618) % 1);
      scrubber.dispatchEvent(new Event("input"));
      frames.pop()();
      return performance.now() - began;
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

/** Prints a case, and gives its figures. */
async function shown(title, measuring) {
  const figures = await measuring;
  console.log(`${title}: ${JSON.stringify(figures)}`);
  return figures;
}

try {
  const alone = await shown("a world alone", world(0));
  const watched = await shown(`a world with ${SPECTATORS} spectators`, world(SPECTATORS));
  const rates = [];
  for (const round of [1, 2, 3]) {
    const quiet = await shown("a season alone", season(`quiet-${round}`, 0));
    const crowded = season(`crowded-${round}`, SPECTATORS);
    rates.push(
      (await shown(`a season with ${SPECTATORS} spectators`, crowded)).games / quiet.games,
    );
  }
  const minute = await shown("a seek in a minute, ms", seek("1m"));
  const hour = await shown("a seek in an hour, ms", seek("1h"));
  const small = await shown("pages of 100 games, first and median ms", lab(100));
  const large = await shown("pages of 10,000 games, first and median ms", lab(10_000));
  const ratios = {
    tick_rate: watched.ticks_per_second / alone.ticks_per_second,
    game_rate: median(rates),
    seek_growth: hour / minute,
    page_growth: Math.max(...Object.keys(large).map((page) => large[page][1] / small[page][1])),
  };
  for (const [name, [low, high]] of Object.entries(BOUNDS)) {
    if (ratios[name] >= low && ratios[name] <= high) continue;
    console.error(`${name} is ${ratios[name]}, outside its bounds of ${low} to ${high}`);
    process.exitCode = 1;
  }
  console.log(JSON.stringify(ratios, (key, value) => (key ? rounded(value) : value)));
} finally {
  await cleanUp();
}
