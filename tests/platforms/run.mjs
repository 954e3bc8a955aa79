// Prints the hashes, or the kernels, of the WebAssembly build. Nothing of the host can reach it: the
// rollback library's clock brings some imports, and each of those throws if it is called.
import { readFileSync } from "node:fs";

const program = new WebAssembly.Module(readFileSync(process.argv[2]));
const imports = {};
for (const { module, name } of WebAssembly.Module.imports(program)) {
  (imports[module] ??= {})[name] = () => {
    throw new Error(`it called the host's ${name}`);
  };
}
const instance = new WebAssembly.Instance(program, imports);
const start = instance.exports[`${process.argv[3] ?? "hashes"}_text`]() >>> 0;
const memory = new Uint8Array(instance.exports.memory.buffer);
process.stdout.write(memory.slice(start, memory.indexOf(0, start)));
