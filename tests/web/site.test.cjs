// The examples' site, on a phone.

const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { inSite, launchChromium, serve, until } = require("./serve.cjs");

/** @typedef {import("playwright-core").Page} Page */

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 640, height: 360 } };

/** Where a finger comes down, if not in the middle. It then drags to the right. */
const PLACES = { platformer: [320, 226], quest: [320, 205], isle: [50, 300], workshop: [464, 274] };

let browser, origin;
before(async () => ([browser, origin] = await Promise.all([launchChromium(), serve(inSite)])));
after(() => browser.close());

/** Runs in the page: frames come only when they are asked for, so two runs differ by their input alone. */
function takeClock() {
  let [now, next] = [0, null];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => (next = callback) && 1;
  window.isReady = () => next !== null;
  window.pass = (frames) => Array.from({ length: frames }, () => next((now += 1000 / 60)));
}

/** @type {(game: string, isTouched: boolean) => Promise<string>} The picture after a second. */
async function outcome(game, isTouched) {
  const page = await browser.newPage(PHONE);
  await page.addInitScript(takeClock);
  await page.goto(`${origin}/play.html?game=${game}&seed=1`);
  await until(() => page.evaluate(() => isReady()));
  const [screen, [x, y]] = [await page.context().newCDPSession(page), PLACES[game] ?? [320, 180]];
  const isMenu = game === "platformer" || game === "quest";
  for (const [type, touchPoints] of [["touchStart", [{ x, y }]], ["touchMove", [{ x: x + (isMenu ? 0 : 60), y }]], ["touchEnd", []]]) {
    await page.evaluate(() => void pass(10));
    if (isTouched) await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await new Promise((done) => setTimeout(done, 200));
  }
  await page.evaluate(() => void pass(30));
  assert.equal(await page.getByRole("alert").count(), 0);
  const picture = await page.locator("canvas").first().evaluate((canvas) => canvas.toDataURL());
  if (isTouched) require("node:fs").writeFileSync(`${process.env.SCREENSHOTS}/site-${game}.png`, picture.split(",")[1], "base64");
  await page.close();
  return picture;
}

test("it opens on all the games, and each answers a finger", async (context) => {
  const page = await browser.newPage({ viewport: { width: 1200, height: 1000 } });
  await page.goto(origin);
  assert.ok(await page.evaluate(() => [...document.images].every((image) => image.naturalWidth > 0)));
  await page.screenshot({ path: `${process.env.SCREENSHOTS}/site.png` });
  const games = await page.getByRole("heading", { level: 2 }).allInnerTexts();
  assert.ok(games.length > 10);
  for (const game of games) {
    await context.test(game, async () => {
      const [alone, again, touched] = [await outcome(game, false), await outcome(game, false), await outcome(game, true)];
      assert.ok(alone === again, "two runs without input differ");
      assert.ok(alone !== touched, "the finger changed nothing");
    });
  }
});

test("a wrong game or flag is a plain error", async () => {
  const page = await browser.newPage();
  for (const [query, words] of [["game=pong", /^error: there is no game "pong": they are/], ["game=castle&style=igloo", /^error: --style/]]) {
    await page.goto(`${origin}/?${query}`);
    assert.match(await page.getByRole("alert").innerText(), words);
  }
});
