// The game in main.rs, built by `cargo flipstage web` and played as a person would. `.ci/web` runs this.

const assert = require("node:assert/strict");
const { readFile } = require("node:fs/promises");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { PATIENCE, inSite, launchChromium, serve, until } = require("./serve.cjs");

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{ runs: number, ticks: number, events: string[], click: [number, number] }} Seen */

const { GOLDEN, HASHES, SCREENSHOTS, SITE } = process.env;
const FOLDER = "/my%20games/hop/";
const OTHER_FOLDER = "/html/2/";
/** The save as the first release stored it, and as the page in `FOLDER` does. */
const FIRST_SAVE = "flipstage/Hop----b-skip--b-/seen.json";
const SAVE = "flipstage/Hop----b-skip--b-/page-27d31e4e/seen.json";
/** What the game's pages stored last. */
const LATEST_SAVE = "flipstage/Hop----b-skip--b-/crate-bb9c94d0/seen.json";

/** Pages of the user's own, which are long enough to scroll. */
const OWN_PAGES = {
  "/framed.html": `<body style="height: 5000px"><input><iframe src="${FOLDER}" width="640" height="360"></iframe>`,
  "/own.html": `<title>Mine</title><body style="height: 5000px"><input>
    <div id="flipstage" style="width: 640px; height: 360px"></div>
    <script type="module">import init from "${FOLDER}game.js"; init();</script>`,
};

/** @type {import("playwright-core").Browser} */
let browser;
/** @type {string} */
let origin;
before(async () => {
  origin = await serve(async (asked) => {
    const path = asked.replace(OTHER_FOLDER, FOLDER);
    if (OWN_PAGES[path]) return `<!doctype html><link rel="icon" href="data:,">${OWN_PAGES[path]}`;
    return path.startsWith(FOLDER) && inSite(path.slice(FOLDER.length));
  });
  browser = await launchChromium();
});
after(() => browser.close());

/**
 * A test with a new profile. It fails at an error in the console, unless it expects some.
 * @param {string} title
 * @param {import("playwright-core").BrowserContextOptions & { fails?: boolean }} options
 * @param {(page: Page, lines: string[]) => Promise<void>} body It gets the lines of the console.
 */
function inBrowser(title, { fails, ...options }, body) {
  test(title, async (context) => {
    const page = await browser.newPage({ viewport: { width: 840, height: 360 }, ...options });
    context.after(() => page.close());
    const [lines, faults] = [[], []];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => lines.push(message.text()) && message.type() === "error" && faults.push(message.text()));
    await body(page, lines);
    if (!fails) assert.deepEqual(faults, []);
  });
}

/** @type {(page: Page, wanted?: (seen: Seen) => boolean) => Promise<Seen>} The save, once it is as wanted. */
const saved = (page, wanted = () => true) => until(async () => {
  const seen = JSON.parse(await page.evaluate((key) => localStorage.getItem(key), LATEST_SAVE))?.data;
  return seen && wanted(seen) && seen;
});

/** @type {(page: Page, count: number) => Promise<string[]>} What the game has seen, once it is so many events. */
const events = async (page, count) => (await saved(page, (seen) => seen.events.length >= count)).events;

/** @type {(page: Page, address?: string) => Promise<void>} */
async function play(page, address = FOLDER) {
  await page.goto(origin + address);
  await saved(page);
}

/** @type {(page: Page) => Promise<number>} The leftmost column of the canvas in which the hero is. */
const heroColumn = (page) => page.locator("canvas").evaluate((canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const pixels = [...new Uint32Array(data.buffer)];
  return Math.min(...pixels.flatMap((pixel, index) => (pixel === 0xff5b50e8 ? [index % canvas.width] : [])));
});

/** @type {(page: Page, png: Buffer, zoom?: number) => Promise<string>} The size and the pixels, as a PNG of the browser's. */
const decoded = (page, png, zoom = 1) => page.evaluate(async ([bytes, zoom]) => {
  const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width * zoom, height: image.height * zoom });
  Object.assign(canvas.getContext("2d"), { imageSmoothingEnabled: false }).drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}, [[...png], zoom]);

/** Runs in the page: taps what is connected to the speakers, and notes when each piece is to play. */
function listenIn() {
  const heard = (window.heard = { peak: 0, pieces: [], leads: [] });
  const [{ connect }, { start }] = [AudioNode.prototype, AudioBufferSourceNode.prototype];
  let analyser;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) connect.call(this, (analyser ??= new AnalyserNode(this.context)));
    return connect.call(this, target);
  };
  AudioBufferSourceNode.prototype.start = function (when) {
    heard.pieces.push({ first: Math.round(when * this.context.sampleRate), length: this.buffer.length });
    heard.leads.push(when + this.buffer.duration - this.context.currentTime);
    start.call(this, when);
  };
  setInterval(() => {
    const samples = new Float32Array(2048);
    analyser?.getFloatTimeDomainData(samples);
    heard.peak = Math.max(heard.peak, ...samples);
  }, 20);
}

inBrowser("it loads from a sub-folder, and sound starts after one click", {}, async (page) => {
  await page.addInitScript(listenIn);
  await play(page);
  await saved(page, (seen) => seen.ticks >= 90);
  assert.equal(await page.title(), "Hop & <b>skip</b>");
  assert.equal(await page.locator("body").innerText(), "");
  assert.deepEqual(await page.evaluate(() => heard), { peak: 0, pieces: [], leads: [] });
  await page.mouse.click(400, 100);
  await until(() => page.evaluate(() => heard.peak > 0.02 && heard.pieces.length > 300));
  const { pieces, leads } = await page.evaluate(() => heard);
  const gaps = pieces.slice(1).map((piece, index) => piece.first - pieces[index].first - pieces[index].length);
  assert.ok(gaps.every((gap) => gap >= 0) && gaps.includes(0), `the pieces do not lie end to end: ${gaps}`);
  const lead = leads.sort((one, other) => one - other)[leads.length >> 1];
  console.log(`sound is mixed ${Math.round(lead * 1e3)} ms ahead, with ${gaps.filter(Boolean).length} gaps in ${gaps.length} frames`);
});

inBrowser("real keys play it, and one that repeats counts once", {}, async (page) => {
  await play(page, `${FOLDER}?v=3&utm_source=x`);
  const start = await heroColumn(page);
  await page.keyboard.down("ArrowRight");
  await page.keyboard.down("ArrowRight");
  await until(async () => (await heroColumn(page)) > start + 20);
  await page.keyboard.up("ArrowRight");
  const taps = { Space: "Space", KeyW: "W", Digit1: "Digit1", Meta: "SuperLeft", Tab: "Tab" };
  for (const key of Object.keys(taps)) await page.keyboard.press(key);
  const expected = ["Right", ...Object.values(taps)].flatMap((name) => [`Press(${name})`, `Release(${name})`]);
  assert.deepEqual(await events(page, expected.length), expected);
  await page.screenshot({ path: `${SCREENSHOTS}/web.png` });
});

for (const input of ["replay=hops.replay", "demo"]) {
  inBrowser(`after ?${input} the canvas, the screen and the hashes are the desktop's`, { deviceScaleFactor: 1.5 }, async (page, lines) => {
    await page.goto(`${origin}${FOLDER}?${input}&hash`);
    assert.equal(await until(() => lines.find((line) => line.startsWith("state "))), HASHES);
    const [canvas, golden] = [page.locator("canvas"), await readFile(GOLDEN)];
    assert.ok((await canvas.evaluate((it) => it.toDataURL())) === (await decoded(page, golden)), "the canvas differs");
    // What a browser does when it has lost a canvas's memory.
    await canvas.evaluate((it) => (it.getContext("2d").reset(), it.dispatchEvent(new Event("contextrestored"))));
    const screen = await decoded(page, await canvas.screenshot());
    assert.ok(screen === (await decoded(page, golden, 3)), "the screen differs");
    assert.equal(await page.evaluate(() => localStorage.length), 0);
  });
}

inBrowser("the pointer is where the frame shows it, on a dense screen and after a resize", { deviceScaleFactor: 2 }, async (page) => {
  await play(page);
  // The frame is doubled, between bars of 100 pixels.
  await page.mouse.click(140, 31);
  assert.deepEqual((await saved(page, (seen) => seen.events.length === 2)).click, [-140, 74.5]);
  await page.setViewportSize({ width: 320, height: 400 });
  await until(async () => (await page.locator("canvas").boundingBox()).width === 320);
  await page.mouse.move(300, 280);
  await page.mouse.down();
  await page.mouse.down({ button: "right" });
  await page.mouse.up();
  await page.mouse.up({ button: "right" });
  await page.mouse.wheel(0, -240);
  const chord = ["Press(MouseLeft)", "Press(MouseRight)", "Release(MouseLeft)", "Release(MouseRight)"];
  assert.deepEqual((await events(page, 8)).slice(2), [...chord, "Press(WheelUp)", "Release(WheelUp)"]);
  assert.deepEqual((await saved(page)).click, [140, -80]);
});

inBrowser("two fingers touch, move and lift, and the first is the pointer", { hasTouch: true }, async (page) => {
  await play(page);
  const screen = await page.context().newCDPSession(page);
  const [first, second] = [{ id: 7, x: 440, y: 140 }, { id: 8, x: 100, y: 0 }];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first, second] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ ...first, y: 240 }, second] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  const seen = await events(page, 9);
  const moves = ["Touch(1, Vec2(-160.0, 90.0))", "Touch(0, Vec2(10.0, -30.0))"];
  assert.deepEqual(seen.slice(0, 6), ["Touchscreen", "PointingFinger(0)", "Touch(0, Vec2(10.0, 20.0))", "Press(MouseLeft)", ...moves]);
  assert.deepEqual(seen.slice(6).sort(), ["Lift(0)", "Lift(1)", "Release(MouseLeft)"]);
});

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 740, height: 360 } };

inBrowser("on a phone it keeps clear of a notch, turns, and has a button for full screen", PHONE, async (page) => {
  await play(page);
  await (await page.context().newCDPSession(page)).send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 100 } });
  await until(async () => (await page.locator("canvas").boundingBox()).x === 100);
  await page.touchscreen.tap(420, 180);
  assert.deepEqual((await hears(page, "Release(MouseLeft)")).click, [0, 0]);
  await page.setViewportSize({ width: 420, height: 740 });
  await until(async () => (await page.locator("canvas").boundingBox()).width === 320);
  await page.getByRole("button", { name: "Full screen" }).tap();
  await hears(page, "Fullscreen(true)");
});

inBrowser("a phone's keyboard is raised within a tap, and deletes without a key", PHONE, async (page) => {
  await play(page);
  await page.keyboard.press("F2");
  const field = page.locator("textarea:focus");
  await field.evaluate((it) => {
    addEventListener("touchend", () => (window.isTapping = true), true);
    addEventListener("touchend", () => (window.isTapping = false));
    it.onfocus = () => (window.isRaised ||= window.isTapping);
  });
  await page.touchscreen.tap(400, 100);
  await until(() => page.evaluate(() => window.isRaised));
  await page.evaluate(() => ["insertText", "delete"].forEach((command) => document.execCommand(command, false, "q")));
  await field.evaluate((it) => it.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true })));
  assert.deepEqual((await hears(page, "Press(Enter)")).events.slice(-4), ["Type('q')", "Press(Backspace)", "Release(Backspace)", "Press(Enter)"]);
});

inBrowser("Apple's wheel and Caps Lock count once each, and Alt+Left is the browser's", {}, async (page) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  await play(page);
  const isLeftToBrowser = await page.locator(".flipstage").evaluate((area) => {
    area.dispatchEvent(Object.defineProperty(new WheelEvent("wheel", { deltaY: 4.000244 }), "wheelDeltaY", { value: -120 }));
    for (const name of ["keydown", "keyup"]) area.dispatchEvent(new KeyboardEvent(name, { code: "CapsLock" }));
    return [true, false].map((altKey) => area.dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowLeft", altKey, cancelable: true })));
  });
  assert.deepEqual(isLeftToBrowser, [true, false]);
  const taps = ["WheelDown", "CapsLock", "CapsLock"].flatMap((name) => [`Press(${name})`, `Release(${name})`]);
  assert.deepEqual((await events(page, 6)).slice(0, 6), taps);
});

inBrowser("a bar shows the download, and a demo says that it is one", {}, async (page) => {
  let release;
  await page.route(/game_bg/, async (route) => route.continue(await new Promise((it) => (release = it))));
  await page.goto(`${origin}${FOLDER}?demo`, { waitUntil: "commit" });
  const bar = await page.getByRole("progressbar").elementHandle();
  (await until(() => release))();
  await page.getByText("Demo").waitFor();
  assert.equal(await bar.evaluate((it) => it.position), 1);
  await page.getByText("Demo").waitFor({ state: "detached" });
});

inBrowser("a made-up gamepad comes, plays and goes", {}, async (page) => {
  await play(page);
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === 9, value: index === 7 ? 0.25 : 0 }));
    navigator.getGamepads = () => [null, { index: 1, mapping: "standard", buttons, axes: [0, -0.5, 0, 0] }];
  });
  await events(page, 4);
  await page.evaluate(() => void (navigator.getGamepads = () => []));
  const coming = ["Connect", "Press(Start)", "Axis(RightTrigger, 0.25)", "Axis(LeftStickY, 0.5)"];
  const going = ["Release(Start)", "Axis(LeftStickY, 0.0)", "Axis(RightTrigger, 0.0)", "Disconnect"];
  assert.deepEqual(await events(page, 8), [...coming, ...going].map((event) => `Pad(0, ${event})`));
});

/** @type {(page: Page, event: string) => Promise<Seen>} */
const hears = (page, event) => saved(page, (seen) => seen.events.includes(event));

inBrowser("text is typed, composed and pasted only while the game takes it", { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
  await play(page);
  await page.keyboard.press("x");
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.press("F2");
  await page.locator("textarea:focus").waitFor({ state: "attached" });
  for (const key of ["Shift+KeyA", "Space", "Enter", "Control+b"]) await page.keyboard.press(key);
  const method = await page.context().newCDPSession(page);
  await method.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  await hears(page, "Compose('に')");
  await method.send("Input.insertText", { text: "二" });
  await page.evaluate(() => navigator.clipboard.writeText("é\n!"));
  await page.keyboard.press("Control+v");
  await page.keyboard.press("F2");
  await page.locator(".flipstage:focus").waitFor();
  await page.keyboard.press("y");
  const { events } = await hears(page, "Release(Y)");
  assert.deepEqual(events.flatMap((event) => event.match(/^Type\('(.+)'\)/)?.[1] ?? []), ["A", " ", "二", "é", "\\n", "!"]);
  assert.ok(events.includes("ClearComposition") && !events.includes("Release(Left)"));
});

inBrowser("a click finishes composed text, and selecting all deletes nothing", {}, async (page) => {
  await play(page);
  await page.keyboard.press("F2");
  await page.locator("textarea:focus").waitFor({ state: "attached" });
  const method = await page.context().newCDPSession(page);
  await method.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  await hears(page, "Compose('に')");
  await page.locator("canvas").click();
  for (const key of ["Control+a", "b"]) await page.keyboard.press(key);
  const { events } = await hears(page, "Release(B)");
  const order = events.filter((event) => /^Type|^Press\((MouseLeft|Backspace)/.test(event));
  assert.deepEqual(order, ["Type('に')", "Press(MouseLeft)", "Type('b')"]);
});

inBrowser("text is typed after the focus comes back without a click", {}, async (page) => {
  await play(page);
  await page.keyboard.press("F2");
  await page.locator("textarea:focus").waitFor({ state: "attached" });
  await page.locator(".flipstage").evaluate((area) => area.focus());
  await page.keyboard.press("z");
  await hears(page, "Type('z')");
});

inBrowser("Alt+Enter goes to full screen, and the game hears when the browser leaves it", {}, async (page) => {
  await play(page);
  await page.keyboard.press("Alt+Enter");
  await until(() => page.evaluate(() => document.fullscreenElement?.className === "flipstage"));
  await hears(page, "Fullscreen(true)");
  await page.evaluate(() => document.exitFullscreen());
  assert.ok(!(await hears(page, "Fullscreen(false)")).events.includes("Press(Enter)"));
});

inBrowser("the game sets the title, icon, pointer and clipboard, rumbles, and is asked about leaving", { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
  await play(page);
  await page.evaluate(() => {
    const vibrationActuator = { playEffect: async (...effect) => Promise.reject((window.effect = effect)) };
    navigator.getGamepads = () => [{ index: 0, mapping: "standard", buttons: [], axes: [], vibrationActuator }];
  });
  await page.keyboard.press("F4");
  assert.deepEqual(await until(() => page.evaluate(() => window.effect)), ["dual-rumble", { duration: 250, strongMagnitude: 0.5, weakMagnitude: 0.5 }]);
  assert.equal(await page.title(), "Asked");
  assert.match(await page.locator("link[rel=icon]").getAttribute("href"), /^data:image\/png;base64,iVBOR/);
  assert.equal(await page.locator(".flipstage").evaluate((area) => area.style.cursor), "pointer");
  await until(async () => (await page.evaluate(() => navigator.clipboard.readText())) === "copied");
  assert.ok(await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))));
  await hears(page, "Close");
  await page.keyboard.press("F10");
  await until(() => page.evaluate(() => document.pointerLockElement !== null));
  await page.locator(".flipstage").evaluate((area) => area.dispatchEvent(new PointerEvent("pointermove", { movementX: 7, movementY: 5, button: -1 })));
  await hears(page, "Motion(Vec2(7.0, -5.0))");
  await page.keyboard.press("F10");
  await until(() => page.evaluate(() => document.pointerLockElement === null));
});

inBrowser("a save survives a reload, and a damaged one is kept", {}, async (page, lines) => {
  await play(page);
  await page.reload();
  await saved(page, (seen) => seen.runs === 2);
  await page.goto(`${origin}${FOLDER}?ticks=0&demo`);
  await page.evaluate((key) => localStorage.setItem(key, '"cut off"'), SAVE);
  await play(page);
  await saved(page, (seen) => seen.runs === 1);
  assert.equal(await page.evaluate((key) => localStorage.getItem(`${key}.damaged-1`), SAVE), '"cut off"');
  assert.match(lines.join("\n"), /warning: cannot load the save `flipstage\//);
});

inBrowser("pages of one site keep apart, and a new one starts from the latest save", {}, async (page) => {
  await page.goto(`${origin}${FOLDER}?ticks=0&demo`);
  const first = JSON.stringify({ "flipstage-save": 1, version: 1, data: { runs: 40, ticks: 0, events: [], click: [0, 0] } });
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [FIRST_SAVE, first]);
  for (const [address, runs] of [[FOLDER, 41], [OTHER_FOLDER, 42], [OTHER_FOLDER, 43], [`${FOLDER}index.html`, 42]]) {
    await page.goto(origin + address);
    await saved(page, (seen) => seen.runs === runs);
  }
  assert.equal(await page.evaluate((key) => localStorage.getItem(key), FIRST_SAVE), first);
});

inBrowser("what happened just before a panic is saved", { fails: true }, async (page) => {
  await play(page);
  await page.keyboard.press("a", { delay: 50 });
  await page.keyboard.press("p", { delay: 50 });
  await page.getByRole("alert").waitFor();
  assert.equal((await saved(page)).events[0], "Press(A)");
});

inBrowser("going out of sight saves at once, and the time away is not caught up on", {}, async (page) => {
  await play(page);
  const [before, back] = await page.evaluate(async (key) => {
    const ticks = () => document.dispatchEvent(new Event("visibilitychange")) && JSON.parse(localStorage[key]).data.ticks;
    const before = ticks();
    for (const end = performance.now() + 500; performance.now() < end; );
    await new Promise(requestAnimationFrame);
    return [before, ticks()];
  }, SAVE);
  assert.equal(back, before);
});

for (const address of Object.keys(OWN_PAGES)) {
  inBrowser(`in ${address} no key scrolls the page, and losing the focus lets go`, { viewport: { width: 900, height: 500 } }, async (page) => {
    await play(page, address);
    await page.mouse.click(400, 200);
    await page.keyboard.press("Space");
    await page.keyboard.down("ArrowDown");
    await page.mouse.wheel(0, 120);
    await events(page, 7);
    assert.equal(await page.evaluate(() => scrollY), 0);
    await page.locator("input").click();
    await page.keyboard.type("a b");
    assert.deepEqual((await events(page, 8)).slice(7), ["Release(Down)"]);
    assert.equal(await page.locator("input").inputValue(), "a b");
    assert.equal(await page.title(), address === "/own.html" ? "Mine" : "");
  });
}

inBrowser("a panic, a failed tick and the game's end are told on the page", { fails: true }, async (page, lines) => {
  const endings = { q: /The game has ended/, n: /error: seed 5: .*stray/, p: /panicked at src.main.rs.*\n<b>no such cheat<\/b>/ };
  for (const [key, words] of Object.entries(endings)) {
    await page.goto(`${origin}${FOLDER}?seed=5`);
    await page.locator("canvas").click();
    await page.keyboard.press(key);
    assert.match(await page.getByRole("alert").innerText(), words);
  }
  for (const [kind, words] of [["replay", /^seed 5\n[^]* (tap|press) P\n\d+ end/m], ["log", endings.p]]) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: `.${kind}` }).click()]);
    assert.match(await readFile(await download.path(), "utf8"), words);
  }
  await page.keyboard.press("Space");
  assert.match(lines.join("\n"), endings.p);
  assert.equal(await page.getByRole("alert").count(), 1);
  await page.screenshot({ path: `${SCREENSHOTS}/web-panic.png` });
});

inBrowser("a bad address, a missing file and a page off a server say what is wrong", { fails: true }, async (page) => {
  const mistakes = {
    "seed=many": /'many' for '--seed <S>': expected a whole number/,
    "png=last.png": /cannot run headless or write a file/,
    "replay=lost.replay": /`lost.replay`: the server answers with status 404/,
    [`replay=${origin.replace("127.0.0.1", "localhost")}${FOLDER}hops.replay`]: /it is on another site/,
  };
  for (const [query, words] of Object.entries(mistakes)) {
    await page.goto(`${origin}${FOLDER}?${query}`);
    assert.match(await page.getByRole("alert").innerText(), words);
  }
  await page.route(/game_bg/, (route) => route.fulfill({ status: 404 }));
  await page.goto(origin + FOLDER);
  await page.getByText("The game cannot start").waitFor();
  await page.goto(pathToFileURL(`${SITE}/index.html`).href);
  await page.getByText("python3 -m http.server").waitFor();
});
