// What the tests of pages share.

const assert = require("node:assert/strict");
const { readFile } = require("node:fs/promises");
const { createServer } = require("node:http");
const { extname } = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map((part) => `--disable-${part}`);
const PATIENCE = 120_000;

/**
 * Serves on this machine alone.
 * @param {(path: string, request: import("node:http").IncomingMessage) => Promise<string | Buffer | false>} find
 * @returns {Promise<string>} The origin.
 */
async function serve(find) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const body = await find(path, request);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body || "");
  });
  await new Promise((listening) => server.unref().listen(0, "127.0.0.1", listening));
  return `http://127.0.0.1:${server.address().port}`;
}

/** @type {(path: string) => Promise<Buffer | false>} */
const inSite = (path) => readFile(`${process.env.SITE}/${path}`).catch(() => false);

/** @type {() => Promise<import("playwright-core").Browser>} */
const launchChromium = () => require("playwright-core").chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: [...QUIET, "--no-first-run", "--autoplay-policy=document-user-activation-required"],
});

/**
 * @template T
 * @param {() => Promise<T> | T} look
 * @returns {Promise<T>} Its first answer that counts as true.
 */
async function until(look) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(50)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`gave up waiting for ${look}`);
}

module.exports = { PATIENCE, inSite, launchChromium, serve, until };
