// `duel` between a page and a desktop process, which meet at a relay on this machine.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { writeFileSync } = require("node:fs");
const { after, before, test } = require("node:test");
const { inSite, launchChromium, serve, until } = require("./serve.cjs");

const RED = "5 press D\n20 press Space\n70 release D\n150 release Space\n";
const GREEN = "9 press Left\n30 press Enter\n60 release Left\n";
const ROOM = /--join (ws:[^`]+)`/;
const HASHES = /state \w+ frame \w+/;

const children = [];
let browser, origin, relay;

/** @type {(program: string, ...words: string[]) => (pattern: RegExp) => Promise<RegExpMatchArray>} Waits for its output. */
function start(program, ...words) {
  let said = "";
  const child = spawn(program, words);
  children.push(child);
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (said += text));
  return (pattern) => until(() => said.match(pattern) ?? assert.doesNotMatch(said, /error/));
}

/** @type {(...flags: string[]) => ReturnType<typeof start>} */
const desktop = (...flags) => start(process.env.PLAY, "duel", "--headless", "--ticks", "300", "--hash", ...flags);

/** @type {(query: string) => Promise<[import("playwright-core").Page, ReturnType<typeof start>]>} */
async function open(query) {
  let said = "";
  const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
  page.on("console", (message) => (said += `${message.text()}\n`));
  await page.goto(`${origin}/play.html?game=duel&${query}`);
  return [page, (pattern) => until(() => said.match(pattern) ?? assert.doesNotMatch(said, /error:/))];
}

before(async () => {
  const files = { "/red.replay": RED, "/green.replay": GREEN };
  [browser, origin] = await Promise.all([launchChromium(), serve(async (path) => files[path] ?? inSite(path))]);
  for (const [name, text] of Object.entries(files)) writeFileSync(`.${name}`, text);
  [relay] = await start(process.env.FLIPSTAGE, "relay", "--listen", "127.0.0.1:0")(/ws:[^`]+/);
});

after(() => (children.forEach((child) => child.kill()), browser.close()));

test("a page and a desktop end as two desktops do, whichever hosts", async () => {
  const pair = desktop("--host", relay, "--replay", "red.replay");
  desktop("--join", (await pair(ROOM))[1], "--replay", "green.replay");
  const [expected] = await pair(HASHES);

  const host = desktop("--host", relay, "--replay", "red.replay");
  const [, guest] = await open(`join=${(await host(ROOM))[1]}&replay=green.replay&ticks=300&hash`);
  assert.deepEqual([(await host(HASHES))[0], (await guest(HASHES))[0]], [expected, expected]);

  const [page, hosting] = await open(`host=${relay}&replay=red.replay&ticks=300&hash`);
  const [, room] = await hosting(ROOM);
  await page.screenshot({ path: `${process.env.SCREENSHOTS}/online-room.png` });
  const joining = desktop("--join", room, "--replay", "green.replay");
  assert.deepEqual([(await hosting(HASHES))[0], (await joining(HASHES))[0]], [expected, expected]);
});

test("a person's keys in a page reach the desktop", async () => {
  const host = desktop("--host", relay, "--record", "keys.replay");
  const [page, guest] = await open(`join=${(await host(ROOM))[1]}&ticks=300&hash`);
  await until(async () => (await page.title()) === "duel: player 2");
  await page.keyboard.down("Enter");
  await page.screenshot({ path: `${process.env.SCREENSHOTS}/online-guest.png` });
  assert.equal((await guest(HASHES))[0], (await host(HASHES))[0]);
  assert.match(require("node:fs").readFileSync("keys.replay", "utf8"), /player 1\n\d+ press Enter/);
});

test("a wrong code is named", async () => {
  const [, guest] = await open(`join=${relay}/AAAA-AAAA-AAAA`);
  await guest(/there is no room with that code/);
});
