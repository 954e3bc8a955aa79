// Prints the hashes, or the kernels, of the WebAssembly build. It gets no imports, so nothing of the
// host can reach it.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {});
const start = instance.exports[`${process.argv[3] ?? "hashes"}_text`]() >>> 0;
const memory = new Uint8Array(instance.exports.memory.buffer);
process.stdout.write(memory.slice(start, memory.indexOf(0, start)));
