// The report of the spoiled game in tests/outside, used as a person would. `.ci/report` runs this.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const { CHROMIUM, REPORTS, SCREENSHOTS } = process.env;
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map((part) => `--disable-${part}`);
const [SKY, SUN, MARK] = ["#4a86c5", "#fff1a8", "#ff00ff"];

let browser;
before(async () => (browser = await chromium.launch({ executablePath: CHROMIUM, args: [...QUIET, "--no-first-run"] })));
after(() => browser.close());

/** A test of the page of one failure. It fails at any error, dialog or request for another file. */
function onPage(title, { report = "failed", open, ...options }, body) {
  test(title, async () => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 1000 }, colorScheme: "dark", ...options });
    const [address, faults] = [pathToFileURL(`${REPORTS}/${report}/report.html`).href, []];
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => request.url() === address || /^(data|blob):/.test(request.url()) || faults.push(request.url()));
    await page.goto(address);
    assert.deepEqual(faults, []);
    if (open) {
      await page.locator("nav a", { hasText: open }).click();
      await page.locator("h2", { hasText: open }).waitFor();
    }
    await body(page, (name) => page.screenshot({ path: `${SCREENSHOTS}/${name}.png` }));
    assert.deepEqual(faults, []);
    await page.close();
  });
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const text = (page, selector) => page.locator(selector).innerText();
const totals = (page) => page.locator("body > header .chip").allInnerTexts();
const zoomOf = async (page) => parseInt(await text(page, ".zoom"));
const CHOSEN = ".owners [aria-pressed=true]";

/** How many pixels of a colour each pane shows. */
async function counts(page, colour) {
  await page.locator(".pane canvas").first().waitFor();
  return page.locator(".pane canvas").evaluateAll((canvases, colour) => canvases.map((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const wanted = parseInt(colour.slice(1), 16);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += (data[at] << 16 | data[at + 1] << 8 | data[at + 2]) === wanted;
    return count;
  }), colour);
}

async function dragTo(page, handle, within, fraction) {
  await page.locator(handle).scrollIntoViewIfNeeded();
  const [from, track] = [await page.locator(handle).boundingBox(), await page.locator(within).boundingBox()];
  await page.mouse.move(from.x + from.width / 2, from.y + from.height / 2);
  await page.mouse.down();
  await page.mouse.move(track.x + track.width * fraction, from.y + from.height / 2, { steps: 3 });
  await page.mouse.up();
}

onPage("it names the causes, and a name is never markup", { open: "two_hops" }, async (page, shoot) => {
  const causes = await page.locator(".causes li").allInnerTexts();
  assert.deepEqual(causes, ["sun: moved 2 px down", "score: text 2 -> 4", "<img src=x onerror=alert(1)></script>: gone"]);
  assert.equal(await page.locator("img[src=x]").count(), 0);
  const marks = await counts(page, MARK);
  assert.deepEqual(marks.map((count) => count > 0), [false, false, true]);
  await shoot("side-by-side");
});

onPage("the slider uncovers the expected or the actual", { open: "two_hops", colorScheme: "light" }, async (page, shoot) => {
  await press(page, "Slider");
  const cloudAt = async (fraction) => {
    await dragTo(page, ".handle", ".panes", fraction);
    return (await counts(page, "#ffffff"))[0];
  };
  const [actual, expected] = [await cloudAt(0.02), await cloudAt(0.98)];
  assert.ok(expected - actual >= 70 * 18, `${expected} and ${actual} white pixels`);
  await cloudAt(0.36);
  await shoot("slider");
});

onPage("zoom shows whole pixels, and reads the one under the pointer", { open: "two_hops" }, async (page, shoot) => {
  await counts(page, SKY);
  const box = await page.locator(".pane canvas").first().boundingBox();
  const zoom = parseInt(await text(page, ".zoom")) / 100;
  // The top of the old sun, which is sky in the new frame.
  const spot = [box.x + box.width / 2 + (270.5 - 160) * zoom, box.y + box.height / 2 + (15.5 - 90) * zoom];
  await page.mouse.move(...spot);
  for (let times = 0; times < 4; times++) await page.mouse.dblclick(...spot);
  assert.ok(parseInt(await text(page, ".zoom")) > 1500);
  await page.mouse.move(spot[0] + 1, spot[1]);
  assert.match(await text(page, ".probe"), new RegExp(`2[67]\\d, 1[45]\\s+expected #\\w+\\s+actual ${SKY}\\s+differs`));
  assert.ok((await counts(page, SUN))[0] > 10_000);
  await shoot("zoom");
  await press(page, "Fit");
  assert.equal(parseInt(await text(page, ".zoom")) / 100, zoom);
});

onPage("the timeline scrubs through frames, input, contacts and state", { open: "two_hops" }, async (page, shoot) => {
  assert.match(await text(page, ".clock"), /after 150 of 150/);
  const lastFrame = await page.locator(".screen img").getAttribute("src");
  await page.locator(".owners button", { hasText: "Hero" }).click();
  await dragTo(page, ".playhead", ".lanes", 30 / 150);
  assert.match(await text(page, ".touching"), /ground \(\dv1\) and Hero/);
  await page.keyboard.press("ArrowRight");
  assert.match(await text(page, ".clock"), /after 31 of/);
  assert.notEqual(await page.locator(".screen img").getAttribute("src"), lastFrame);
  assert.deepEqual(await page.locator(".held .chip").allInnerTexts(), ["Right held", "tap Space"]);
  // A jump of 220, less one tick of gravity.
  const speed = await page.locator(".fields tr.changed", { hasText: "Velocity.y" }).locator("td").nth(1).innerText();
  assert.ok(Math.abs(speed - 210) < 1, speed);
  await page.locator(".inspector input").fill("velocity");
  assert.equal(await page.locator(".owners button").count(), 1);
  await page.locator(".inspector input").fill("");
  await page.locator("main").evaluate((main) => main.scrollTo(0, main.scrollHeight));
  await shoot("timeline");
  await press(page, "Play");
  await page.locator(".clock", { hasText: "after 150 of" }).waitFor();
});

onPage("a panic has its message, and its replay can be saved", { open: "no_input_breaks" }, async (page, shoot) => {
  assert.match(await text(page, "pre"), /no such cheat/);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save the replay")]);
  assert.match(readFileSync(await download.path(), "utf8"), /0 tap Up\n1 tap Down\n2 tap B\n2 end\n$/);
  await shoot("panic");
});

onPage("tests are filtered, walked with keys, and kept in the address", {}, async (page, shoot) => {
  assert.deepEqual(await totals(page), ["5 tests failed", "0 tests passed", "2 changed", "2 new", "2 unused"]);
  await shoot("first");
  await page.keyboard.press("j");
  await page.locator("h2", { hasText: "a_jump" }).waitFor();
  await page.reload();
  assert.match(await text(page, "h2"), /a_jump/);
  await counts(page, SKY);
  await shoot("strip");
  await page.locator("nav input").fill("score");
  assert.deepEqual(await page.locator("nav a:visible b").allInnerTexts(), ["two_hops_collect_two_coins", "Unused goldens"]);
  await page.getByText("Unused goldens").click();
  await page.locator("pre", { hasText: "sun_and_ground_look_right/sun.png" }).waitFor();
});

onPage("a narrow screen does not scroll sideways", { open: "the_sun_and", viewport: { width: 420, height: 900 } }, async (page, shoot) => {
  assert.deepEqual((await counts(page, SKY)).map((count) => count > 0), [true, true]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 420);
  await shoot("narrow");
});

onPage("a run that passed says so", { report: "passed" }, async (page) => {
  assert.match(await text(page, "main"), /Passed\s+4 goldens matched, pixel for pixel. 4 tests passed/);
  assert.deepEqual(await totals(page), ["4 tests passed", "4 matched"]);
});

onPage("a run that lacks a partition is not green", { report: "incomplete" }, async (page, shoot) => {
  assert.match(await text(page, "main"), /hash:2\/2 is not among these results.\s+Incomplete/);
  assert.equal(await page.locator(".good").count(), 0);
  await shoot("incomplete");
});

onPage("an unreadable golden has not changed, and a renamed test's frame has", { report: "mixed", open: "hopping_pays" }, async (page, shoot) => {
  assert.deepEqual(await totals(page), ["4 tests failed", "0 tests passed", "1 changed", "2 new", "1 unreadable", "3 unused"]);
  assert.deepEqual(await page.locator(".card > header .chip").allInnerTexts(), ["changed", "renamed"]);
  assert.equal(await page.locator(".causes li").first().innerText(), "sun: moved 2 px down");
  assert.deepEqual((await counts(page, MARK)).map((count) => count > 0), [false, false, true]);
  await shoot("renamed");
});

onPage("each frame of a strip that differs is marked, and it opens on the first with the entity to blame", { open: "a_jump" }, async (page) => {
  const marks = await page.locator(".lane.bad i").evaluateAll((bars) => bars.map((bar) => bar.title));
  assert.deepEqual(marks, [20, 32, 44, 56].map((ticks) => `jump after ${ticks} ticks`));
  assert.match(await text(page, ".clock"), /after 20 of 56/);
  assert.match(await text(page, CHOSEN), /^sun /);
  await press(page, "Next difference");
  assert.match(await text(page, ".clock"), /after 32 of 56/);
});

onPage("a coin that is picked up is met before it parts", { open: "a_coin_is" }, async (page) => {
  const chips = await page.locator(".touching .chip", { hasText: "Coin" }).allInnerTexts();
  assert.deepEqual(chips.map((chip) => chip.replace(/ \(\w+\)/g, "")), ["Hero and Coin meet", "Hero and Coin part"]);
});

for (const width of [390, 960, 1100, 1280]) {
  onPage(`at a width of ${width}, values and commands are whole and the frame is by its lanes`, { open: "two_hops", viewport: { width, height: 800 } }, async (page, shoot) => {
    await counts(page, SKY);
    await page.locator(".viewer").scrollIntoViewIfNeeded();
    await shoot(`viewer-${width}`);
    await page.locator(".owners button", { hasText: "Hero" }).click();
    const cut = await page.locator(".fields td:nth-child(-n + 2), footer code").evaluateAll((all) =>
      all.filter((each) => each.clientWidth < 100 || each.scrollWidth > each.clientWidth).map((each) => each.textContent));
    assert.deepEqual(cut, []);
    assert.ok((await page.locator(".fields tr").count()) > 5);
    await shoot(`inspector-${width}`);

    await page.locator(".lanes").evaluate((lanes) => lanes.scrollIntoView({ block: "center" }));
    const [frame, lanes] = [await page.locator(".screen").boundingBox(), await page.locator(".lanes").boundingBox()];
    assert.ok(frame.y > -frame.height / 4 && frame.y + frame.height <= lanes.y && lanes.y + lanes.height <= 800, JSON.stringify([frame, lanes]));
    assert.ok(await page.evaluate(() => [document.documentElement, document.querySelector("main")].every((it) => it.scrollWidth <= it.clientWidth)));
    await shoot(`timeline-${width}`);
  });
}

onPage("an entity can be clicked while the timeline plays", { open: "two_hops" }, async (page) => {
  await page.locator(".timeline select").selectOption("0.25");
  await press(page, "Play");
  await page.locator(".owners button", { hasText: "ground" }).hover();
  await page.mouse.down();
  const before = await text(page, ".clock");
  await page.waitForFunction((before) => document.querySelector(".clock").textContent !== before, before);
  await page.mouse.up();
  assert.match(await text(page, CHOSEN), /^ground /);
});

for (const [open, width] of [["two_hops", 1440], ["a_jump", 1440], ["two_hops", 390]]) {
  onPage(`zooming to the change of ${open} at a width of ${width} zooms in, on pixels that differ`, { open, viewport: { width, height: 900 } }, async (page) => {
    await counts(page, SKY);
    for (const first of ["Fit", "Zoom in", "Zoom in"]) {
      await press(page, first);
      const before = await zoomOf(page);
      await press(page, "Zoom to change");
      assert.ok((await zoomOf(page)) > before, `from ${before} to ${await zoomOf(page)}`);
    }
    assert.ok((await counts(page, MARK))[2] > 0);
  });
}

onPage("keys pan and zoom", { open: "two_hops" }, async (page) => {
  const canvas = page.locator(".pane canvas").first();
  await canvas.focus();
  const before = await zoomOf(page);
  await page.keyboard.press("+");
  assert.ok(Math.abs((await zoomOf(page)) - 2 * before) <= 1);
  const centre = async () => {
    await canvas.hover({ position: { x: 5, y: 100 } });
    await canvas.hover();
    return (await text(page, ".probe b")).split(", ").map(Number);
  };
  const [x, y] = await centre();
  for (const key of ["ArrowRight", "ArrowUp"]) await page.keyboard.press(key);
  const [right, up] = await centre();
  assert.ok(right > x + 10 && up < y - 10, `from ${[x, y]} to ${[right, up]}`);
});

onPage("a pinch zooms", { open: "two_hops", viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true }, async (page) => {
  await press(page, "Actual");
  await page.locator(".pane canvas").scrollIntoViewIfNeeded();
  const [box, before] = [await page.locator(".pane canvas").boundingBox(), await zoomOf(page)];
  const session = await page.context().newCDPSession(page);
  const fingers = (reach) => [-1, 1].map((side, id) => ({ id, x: box.x + box.width / 2 + side * reach, y: box.y + box.height / 2 }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(30) });
  for (const reach of [60, 90]) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(reach) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  const ratio = (await zoomOf(page)) / before;
  assert.ok(Math.abs(ratio - 3) < 0.1, `${ratio}`);
});

onPage("the list is filtered by new or changed, and unused goldens are shown", {}, async (page, shoot) => {
  const listed = async (kind) => {
    await page.locator(".kinds button", { hasText: kind }).click();
    return page.locator("nav a:visible b").allInnerTexts();
  };
  assert.deepEqual(await listed("new"), ["the_sun_and_the_ground_look_right"]);
  assert.deepEqual(await listed("changed"), ["a_jump_goes_up_and_comes_down", "two_hops_collect_two_coins"]);
  assert.equal((await listed("all")).length, 6);
  await page.getByText("Unused goldens").click();
  await page.locator(".gallery").waitFor();
  const sizes = await page.locator(".gallery img").evaluateAll((all) =>
    Promise.all(all.map((image) => image.decode().then(() => [image.naturalWidth, image.naturalHeight]))));
  assert.deepEqual(sizes, [[80, 60], [32, 32]]);
  await shoot("unused");
});

onPage("a replay shows its frame at each checkpoint that differs", { report: "replay" }, async (page, shoot) => {
  assert.deepEqual(await totals(page), ["1 test failed", "0 tests passed", "1 replay"]);
  assert.ok((await counts(page, SUN))[0] > 0);
  await press(page, "After 120 ticks");
  assert.deepEqual(await counts(page, SUN), [0]);
  assert.equal(await text(page, "footer code"), "cargo flipstage accept FOLDER --only hop::replayed/hop.replay");
  await shoot("replay");
});
