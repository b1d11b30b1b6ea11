// Plays the editor's part of the language server protocol, against a real process.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { BINARY } from "../support/project.js";

const PATIENCE = Number(process.env.VAULTBAKE_PATIENCE ?? 120) * 1000;
const LINE_END = /\r\n|\r|\n/g;

export function positionAt(text, offset) {
  const lines = text.slice(0, offset).split(LINE_END);
  return { line: lines.length - 1, character: lines.at(-1).length };
}

export function applyEdits(text, edits) {
  const starts = [0, ...[...text.matchAll(LINE_END)].map((end) => end.index + end[0].length)];
  const offset = ({ line, character }) => (starts[line] ?? text.length) + character;
  const ordered = edits.toSorted((a, b) => offset(a.range.start) - offset(b.range.start));
  let [result, done] = ["", 0];
  for (const { range, newText } of ordered) {
    result += text.slice(done, offset(range.start)) + newText;
    done = offset(range.end);
  }
  return result + text.slice(done);
}

export class Editor extends EventEmitter {
  /** These hold the text and the version of each open file, and the last report on each file, by name. */
  texts = new Map();
  versions = new Map();
  reports = new Map();
  shownMessages = [];
  stderr = "";
  #waiting = new Map();
  #lastId = 0;

  /** With a test's context, the server stops when the test ends, and must not have panicked. */
  static async start(context, folder, { command = [BINARY, "lsp"], ...parameters } = {}) {
    const editor = new Editor(folder, command);
    context?.after(() => editor.stop());
    const workspace = { workspaceEdit: { resourceOperations: ["create"] } };
    const rootUri = pathToFileURL(folder).href;
    const { capabilities } = await editor.request("initialize", {
      rootUri,
      capabilities: { workspace },
      ...parameters,
    });
    editor.capabilities = capabilities;
    editor.notify("initialized", {});
    return editor;
  }

  constructor(folder, [program, ...args]) {
    super();
    this.folder = folder;
    this.child = spawn(program, args);
    this.exited = once(this.child, "exit");
    this.child.stderr.on("data", (chunk) => (this.stderr += chunk));
    this.child.on("exit", () => this.#waiting.forEach(({ reject }) => reject(new Error(`it ended: ${this.stderr}`))));
    let unread = Buffer.alloc(0);
    this.child.stdout.on("data", (chunk) => {
      unread = Buffer.concat([unread, chunk]);
      for (let head; (head = unread.indexOf("\r\n\r\n")) >= 0;) {
        const end = head + 4 + Number(/Content-Length: (\d+)/i.exec(unread.subarray(0, head))[1]);
        if (unread.length < end) break;
        this.#hear(JSON.parse(unread.subarray(head + 4, end)));
        unread = unread.subarray(end);
      }
    });
  }

  #hear({ id, method, params, result, error }) {
    if (method === undefined) {
      const { resolve, reject } = this.#waiting.get(id);
      this.#waiting.delete(id);
      return error ? reject(Object.assign(new Error(error.message), error)) : resolve(result);
    }
    if (id !== undefined)
      this.send({ id, result: method === "workspace/configuration" ? params.items.map(() => ({})) : null });
    if (method === "textDocument/publishDiagnostics") this.reports.set(this.nameOf(params.uri), params);
    if (method === "window/showMessage") this.shownMessages.push(params.message);
    this.emit("news", method, params);
  }

  send(...messages) {
    const bodies = messages.map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
    this.child.stdin.write(bodies.map((body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`).join(""));
  }

  notify(method, params) {
    this.send({ method, params });
  }

  request(method, params, { isCancelled = false } = {}) {
    const id = ++this.#lastId;
    this.send({ id, method, params }, ...(isCancelled ? [{ method: "$/cancelRequest", params: { id } }] : []));
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  async stop() {
    if (this.child.exitCode === null) {
      await this.request("shutdown");
      this.notify("exit");
    }
    const [status] = await this.exited;
    if (status !== 0 || this.stderr.includes("panicked")) throw new Error(`status ${status}: ${this.stderr}`);
  }

  uri(name) {
    return pathToFileURL(path.join(this.folder, name)).href;
  }

  nameOf(uri) {
    return path.relative(this.folder, fileURLToPath(uri)).replaceAll("\\", "/");
  }

  textOf(name) {
    return this.texts.get(name) ?? fs.readFileSync(path.join(this.folder, name), "utf8");
  }

  open(name, text = this.textOf(name)) {
    this.texts.set(name, text);
    this.versions.set(name, 1);
    this.notify("textDocument/didOpen", {
      textDocument: { uri: this.uri(name), languageId: "fallout-ssl", version: 1, text },
    });
  }

  close(name) {
    this.texts.delete(name);
    this.versions.delete(name);
    this.notify("textDocument/didClose", { textDocument: { uri: this.uri(name) } });
  }

  /** Replaces the text between two offsets. */
  splice(name, start, end, text) {
    const old = this.texts.get(name);
    this.texts.set(name, old.slice(0, start) + text + old.slice(end));
    this.#changed(name, { range: { start: positionAt(old, start), end: positionAt(old, end) }, text });
  }

  setText(name, text) {
    this.texts.set(name, text);
    this.#changed(name, { text });
  }

  replace(name, old, text) {
    const start = this.#find(name, old);
    this.splice(name, start, start + old.length, text);
  }

  #changed(name, change) {
    this.versions.set(name, this.versions.get(name) + 1);
    const textDocument = { uri: this.uri(name), version: this.versions.get(name) };
    this.notify("textDocument/didChange", { textDocument, contentChanges: [change] });
  }

  #find(name, text) {
    const offset = this.textOf(name).indexOf(text);
    if (offset < 0) throw new Error(`${name} has no ${text}`);
    return offset;
  }

  /** `marked` is a piece of the file's text, with `|` for the cursor. */
  at(name, marked) {
    const offset = this.#find(name, marked.replace("|", "")) + Math.max(0, marked.indexOf("|"));
    return { textDocument: { uri: this.uri(name) }, position: positionAt(this.textOf(name), offset) };
  }

  /** Without `marked`, the request is about the whole file. */
  ask(feature, name, marked, more = {}) {
    const subject = marked ? this.at(name, marked) : { textDocument: { uri: this.uri(name) } };
    return this.request(`textDocument/${feature}`, { ...subject, ...more });
  }

  async hover(name, marked) {
    return (await this.ask("hover", name, marked))?.contents.value;
  }

  slice(name, { start, end }) {
    return this.textOf(name).split(LINE_END)[start.line].slice(start.character, end.character);
  }

  /** Spells locations as `file:line text`. */
  spell(locations) {
    return locations.map(({ uri, range }) =>
      `${this.nameOf(uri)}:${range.start.line + 1} ${this.slice(this.nameOf(uri), range)}`.trim(),
    );
  }

  /** Makes the changes in the editor, opening files as it goes. */
  apply({ changes }) {
    for (const [uri, edits] of Object.entries(changes)) {
      const name = this.nameOf(uri);
      if (!this.texts.has(name)) this.open(name);
      this.setText(name, applyEdits(this.textOf(name), edits));
    }
  }

  async until(isSo, describe = () => "") {
    const signal = AbortSignal.timeout(PATIENCE);
    while (!isSo())
      await once(this, "news", { signal }).catch(() => Promise.reject(new Error(`never happened: ${describe()}`)));
  }

  /** Waits for a report on the file's present text, and one that `isWanted` if that is given. */
  async diagnostics(name, isWanted = () => true) {
    const report = () => this.reports.get(name);
    const isCurrent = () => report() && report().version === this.versions.get(name);
    await this.until(
      () => isCurrent() && isWanted(report().diagnostics),
      () => JSON.stringify(report()),
    );
    return report().diagnostics;
  }

  /** Waits until the file's findings are these, each spelled as `code text`. */
  untilFindings(name, expected) {
    const spell = (found) => found.map(({ code, range }) => `${code} ${this.slice(name, range)}`.trim());
    return this.diagnostics(name, (found) => `${spell(found).sort()}` === `${expected.toSorted()}`);
  }

  /** Only Linux tells this. */
  residentMegabytes(field = "VmRSS") {
    return (
      Number(new RegExp(`${field}:\\s*(\\d+)`).exec(fs.readFileSync(`/proc/${this.child.pid}/status`, "utf8"))[1]) /
      1024
    );
  }
}
