// Runs the real binary in a throwaway folder.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

export const repository = (...parts) => path.resolve(fileURLToPath(new URL("../../..", import.meta.url)), ...parts);

export const BINARY = repository(
  process.env.VAULTBAKE_BINARY ??
    path.join(
      process.env.CARGO_TARGET_DIR ?? "target",
      "debug",
      `vaultbake${process.platform === "win32" ? ".exe" : ""}`,
    ),
);

export const CORPUS = process.env.VAULTBAKE_CORPUS && repository(process.env.VAULTBAKE_CORPUS);
/** Options for a test that needs the corpus. */
export const NEEDS_CORPUS = needs("VAULTBAKE_CORPUS");

/** Returns options that skip a test unless these variables are set. tools/check-skips.js reads the reason. */
export function needs(...variables) {
  const unset = variables.filter((variable) => !process.env[variable]);
  return { skip: unset.length > 0 && `needs ${unset.join(", ")}` };
}

export class Project {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "vaultbake-"));
  /** The daemon is started through this command, such as one that takes away its rights. */
  launcher = [];
  #watchers = [];

  /** With a test's context, the project closes when the test ends. */
  constructor(context, files = {}) {
    context?.after(() => this.close());
    for (const [name, contents] of Object.entries(files)) this.write(name, contents);
  }

  /** A copy of the sample game, with the root config. */
  static sample(context) {
    const project = new Project(context);
    for (const name of ["sample", "config.toml"]) fs.cpSync(repository(name), project.path(name), { recursive: true });
    return project;
  }

  path(...parts) {
    return path.join(this.folder, ...parts);
  }

  write(name, contents) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), contents);
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  run(...args) {
    return spawnSync(BINARY, args, { cwd: this.folder, encoding: "utf8", maxBuffer: 1 << 28 });
  }

  /** Throws unless the build succeeds. Returns the manifest's `assets`. */
  build(...args) {
    const { status, stdout, stderr } = this.run("build", ...args);
    if (status !== 0) throw new Error(`build ended with ${status}:\n${stdout}${stderr}`);
    return this.assets();
  }

  assets() {
    return JSON.parse(this.read("out/manifest.json")).assets;
  }

  /** The JSON that a key names. */
  json(key) {
    return JSON.parse(this.read(`out/${this.assets()[key].file}`));
  }

  /** A file's editable form. */
  inspect(file) {
    return JSON.parse(this.run("inspect", file, "--format", "json").stdout);
  }

  /** The module that a script's key names. */
  import(key) {
    return import(pathToFileURL(this.path("out", this.assets()[key].file)));
  }

  /** Starts the daemon on a free port, and returns its URL. */
  serve(...args) {
    return this.serveAt("http://127.0.0.1:0", ...args);
  }

  /** Starts the daemon at the URL of one that has been stopped. */
  async serveAt(url, ...args) {
    const watch = ["watch", "--listen", new URL(url).host, "--format", "json", ...args];
    const [program, ...command] = [...this.launcher, BINARY, ...watch];
    const child = spawn(program, command, { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    this.#watchers.push([child, once(child, "exit")]);
    const printed = [];
    for await (const line of readline.createInterface({ input: child.stdout })) {
      const event = JSON.parse(line);
      if (event.type === "ready") {
        setImmediate(() => child.stdout.resume());
        return event.url;
      }
      printed.push(line);
    }
    throw new Error(`watch ended:\n${printed.join("\n")}`);
  }

  /** This is the process id of the newest daemon. */
  get daemon() {
    return this.#watchers.at(-1)[0].pid;
  }

  async stop() {
    for (const [child, exited] of this.#watchers.splice(0)) {
      child.kill();
      await exited;
    }
  }

  async close() {
    await this.stop();
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}
