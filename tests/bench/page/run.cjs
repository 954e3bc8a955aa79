const { inSite, launchChromium, serve } = require("../../web/serve.cjs");

/** @type {() => Promise<string>} Runs in the page. */
async function measure() {
  const imports = { page: { milliseconds: () => performance.now() } };
  const { exports } = (await WebAssembly.instantiateStreaming(fetch("flipstage_timed_page.wasm"), imports)).instance;
  const start = exports.measure() >>> 0;
  const bytes = new Uint8Array(exports.memory.buffer, start);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

(async () => {
  const [browser, origin] = await Promise.all([launchChromium(), serve((path) => path === "/index.html" ? "<p>" : inSite(path))]);
  const page = await browser.newPage();
  await page.goto(origin);
  for (let run = 0; run < 3; run++) console.log(await page.evaluate(measure));
  await browser.close();
})();
