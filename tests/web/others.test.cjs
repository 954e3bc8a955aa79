// The game in main.rs, in real windows of Firefox and WebKit. The page tells the server what it sees.

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { mkdtempSync, readdirSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { text } = require("node:stream/consumers");
const { test } = require("node:test");
const { inSite, serve, until } = require("./serve.cjs");

/** Runs in the page: reports, plays the demo first, and then waits for a player. */
function inform() {
  const seen = { lines: JSON.parse(sessionStorage.lines ?? "[]"), pieces: 0 };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) {
    seen.pieces++;
    start.call(this, when);
  };
  console.error = console.log = (line) => {
    sessionStorage.lines = JSON.stringify((seen.lines = [...seen.lines, String(line)]));
    if (location.search) location.search = "";
  };
  setInterval(() => {
    const save = JSON.parse(Object.values(localStorage)[0] ?? "null")?.data;
    fetch("/seen", { method: "POST", body: JSON.stringify({ ...seen, save }) });
  }, 100);
}

const FIREFOX_SETTINGS = {
  "browser.aboutwelcome.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
};

/** @type {Record<string, (home: string) => string[]>} */
const BROWSERS = {
  firefox(home) {
    const lines = Object.entries(FIREFOX_SETTINGS).map(([name, value]) => `user_pref("${name}", ${value});\n`);
    writeFileSync(`${home}/user.js`, lines.join(""));
    return ["firefox-esr", "--profile", home, "--no-remote"];
  },
  webkit() {
    const folder = "/usr/lib/x86_64-linux-gnu";
    return [`${folder}/${readdirSync(folder).find((name) => name.startsWith("webkit2gtk-4."))}/MiniBrowser`];
  },
};

for (const [name, command] of Object.entries(BROWSERS)) {
  test(`${name} has the desktop's hashes, and plays with real keys and clicks`, async (context) => {
    let seen = { lines: [] };
    const origin = await serve(async (path, request) => {
      if (path === "/seen") return (seen = JSON.parse(await text(request))) && "thanks";
      const file = await inSite(path);
      return path === "/index.html" ? String(file).replace("<body>", `<body><script>(${inform})()</script>`) : file;
    });
    const home = mkdtempSync(`${tmpdir()}/browser-`);
    const [program, ...flags] = command(home);
    const env = { ...process.env, HOME: home };
    const browser = spawn(program, [...flags, `${origin}/?demo&hash`], { env, detached: true, stdio: "ignore" });
    context.after(() => {
      process.kill(-browser.pid, "SIGKILL");
      rmSync(home, { recursive: true, force: true, maxRetries: 20 });
    });

    await until(() => seen.lines.length);
    assert.deepEqual(seen.lines, [process.env.HASHES]);
    await until(() => seen.save);
    const xdotool = (...words) => execFileSync("xdotool", words.map(String), { encoding: "utf8" }).trim();
    const window = xdotool("getactivewindow");
    xdotool("mousemove", "--window", window, 300, 300, "click", 1, "sleep", 0.3, "key", "space", "sleep", 0.3, "click", 4);
    const taps = ["MouseLeft", "Space", "WheelUp"].flatMap((it) => [`Press(${it})`, `Release(${it})`]);
    await until(() => seen.save.events.length >= taps.length);
    assert.deepEqual(seen.save.events, taps);
    execFileSync("import", ["-silent", "-window", window, `${process.env.SCREENSHOTS}/${name}.png`]);
    console.log(`${name} played ${seen.pieces} pieces of sound`);
  });
}
