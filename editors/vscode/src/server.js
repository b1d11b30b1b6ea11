// Runs `vaultbake lsp`, and makes the requests that are its own.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { prepareFor } from "./documents.js";
import { setting } from "./settings.js";

/**
 * @typedef {object} FileDescription
 * @property {string | null} key The asset that is made from the file.
 * @property {"script" | "table" | "text" | null} kind This is null unless the file is a text of the mod.
 * @property {string} encoding
 * @property {boolean} exists
 * @property {string | null} config The path of the config in use.
 */

export class Server {
  /** @type {Promise<LanguageClient>} */
  #client = this.#start();

  async #start() {
    const args = setting("config") ? ["lsp", `--config=${setting("config")}`] : ["lsp"];
    const client = new LanguageClient(
      "vaultbake",
      { command: setting("path"), args },
      {
        documentSelector: ["fallout-ssl", "fallout-msg", "fallout-data"].flatMap((language) => [
          { language, scheme: "file" },
          { language, scheme: "untitled" },
        ]),
        middleware: {
          provideRenameEdits: async (document, position, name, token, next) => {
            const edit = await next(document, position, name, token);
            await prepareFor(this, edit);
            return edit;
          },
          provideCodeActions: async (document, range, context, token, next) => {
            const actions = await next(document, range, context, token);
            for (const action of actions ?? [])
              if (action instanceof vscode.CodeAction) await prepareFor(this, action.edit);
            return actions;
          },
        },
      },
    );
    await client.start().catch(() => {
      throw new Error(`\`${setting("path")} lsp\` did not start. Put vaultbake on the PATH, or set vaultbake.path.`);
    });
    return client;
  }

  async untilStarted() {
    await this.#client;
  }

  async stop() {
    const client = await this.#client.catch(() => undefined);
    await client?.dispose();
  }

  async restart() {
    await (this.#client = this.stop().then(() => this.#start()));
  }

  /**
   * @param {vscode.Uri} uri
   * @returns {Promise<FileDescription>}
   */
  async describe(uri) {
    return (await this.#client).sendRequest("vaultbake/describeFile", { textDocument: { uri: uri.toString() } });
  }

  /**
   * @param {vscode.TextEditor} editor
   * @returns {Promise<{ name: string, expansion: string } | null>}
   */
  async expandMacro({ document, selection }) {
    const client = await this.#client;
    const place = client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active);
    return client.sendRequest("vaultbake/expandMacro", place);
  }
}
