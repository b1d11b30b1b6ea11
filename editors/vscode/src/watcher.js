// Runs `vaultbake watch`, which serves the viewer.

import { spawn } from "node:child_process";
import readline from "node:readline";
import * as vscode from "vscode";
import { setting } from "./settings.js";

/** @typedef {{ type: string, url?: string, severity?: string, message?: string, file?: string, line?: number }} Event */

/** @param {Event} event */
const spell = ({ severity, message, file, line }) => `${file ? `${file}:${line ?? 1}: ` : ""}${severity}: ${message}`;

export class Watcher {
  #log = vscode.window.createOutputChannel("vaultbake watch");
  #status = Object.assign(vscode.window.createStatusBarItem(), { command: "vaultbake.openInViewer" });
  /** @type {{ child: import("node:child_process").ChildProcess, url: Promise<string> } | undefined} */
  #running;

  /**
   * Starts the daemon unless it runs, and gives the viewer's address once the first build is done.
   * @param {string | null} config
   */
  start(config) {
    if (this.#running) return this.#running.url;
    if (!config) throw new Error("This mod has no config yet. Run `vaultbake init` in its folder.");
    const args = ["watch", "--listen=0", "--edit", "--format=json", `--config=${config}`];
    const child = spawn(setting("path"), args, { stdio: ["ignore", "pipe", "pipe"], windowsHide: true });
    this.#show("$(sync~spin) vaultbake: building");
    const url = new Promise((resolve, reject) => {
      let lastProblem = "";
      /** @param {string} problem */
      const report = (problem) => this.#log.appendLine((lastProblem = problem));
      readline.createInterface(child.stderr).on("line", report);
      readline.createInterface(child.stdout).on("line", (line) => {
        /** @type {Event} */
        const event = JSON.parse(line);
        if (event.type === "diagnostic") report(spell(event));
        if (event.type !== "ready") return;
        this.#log.appendLine(`The viewer is at ${event.url}`);
        this.#show("$(eye) vaultbake: watching");
        resolve(event.url);
      });
      child.on("error", (error) => report(error.message));
      child.on("close", () => {
        if (this.#running?.child === child) this.stop();
        reject(new Error(`\`vaultbake watch\` ended. ${lastProblem}`));
      });
    });
    this.#running = { child, url };
    return url;
  }

  /** @param {string} text */
  #show(text) {
    this.#status.text = text;
    this.#status.show();
  }

  stop() {
    this.#running?.child.kill();
    this.#running = undefined;
    this.#status.hide();
  }

  dispose() {
    this.stop();
    this.#status.dispose();
    this.#log.dispose();
  }
}
