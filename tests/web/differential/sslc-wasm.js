// Runs sslc's WebAssembly build once for each command line in the JSON on standard input.
// sslc stops at its first failure, and a process for each script would be slow, so each gets a new instance.

import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { repository } from "../support/project.js";

const BUILD = repository("node_modules/@bgforge/mls-server/out/sslc-emscripten-noderawfs");
const { default: createCompiler } = await import(pathToFileURL(`${BUILD}/sslc.mjs`));
const code = new WebAssembly.Module(fs.readFileSync(`${BUILD}/sslc.wasm`));

for (const args of JSON.parse(fs.readFileSync(0, "utf8"))) {
  const sslc = await createCompiler({
    noInitialRun: true,
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(code, imports), code),
  });
  // An instance closes its files when it ends, but the next one still needs this process's standard streams.
  for (const stream of sslc.FS.streams) stream.shared.refcnt = Infinity;
  try {
    sslc.callMain(args);
  } catch (error) {
    // A crash counts as a refusal, as it would for the native program.
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
  }
}
process.exitCode = 0;
