// Starts the language server, and offers the commands.

import * as vscode from "vscode";
import { adopt } from "./documents.js";
import { Server } from "./server.js";
import { setting } from "./settings.js";
import { Watcher } from "./watcher.js";

const EXPANSION_SCHEME = "vaultbake-expansion";

/** @type {Server} */
let server;

/** @param {Error} error */
const showError = (error) => void vscode.window.showErrorMessage(`vaultbake: ${error.message}`);

/** A server that did not start has said so once, and need not say it for each file. @param {vscode.TextDocument} document */
const adoptQuietly = (document) => adopt(server, document).catch(console.error);

/** @param {vscode.Uri} [uri] This is given when the command comes from a file's menu. */
function describeCurrent(uri) {
  uri ??= vscode.window.activeTextEditor?.document.uri ?? vscode.workspace.workspaceFolders?.[0].uri;
  if (!uri) throw new Error("Open a mod's folder first.");
  return server.describe(uri);
}

/**
 * @param {Watcher} watcher
 * @param {vscode.Uri} [uri]
 */
async function openInViewer(watcher, uri) {
  const { key, config } = await describeCurrent(uri);
  const local = vscode.Uri.parse(setting("viewerUrl") || (await watcher.start(config)));
  // A remote editor forwards the port under another address, and may drop the fragment when it does.
  const address = await vscode.env.asExternalUri(local);
  await vscode.env.openExternal(address.with({ path: address.path || "/", fragment: `/${key ?? ""}` }));
}

async function showExpansion() {
  const editor = vscode.window.activeTextEditor;
  const found = editor && (await server.expandMacro(editor));
  if (!found) throw new Error("Put the cursor on a use of a macro.");
  const uri = vscode.Uri.from({ scheme: EXPANSION_SCHEME, path: `${found.name}.ssl`, query: found.expansion });
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
}

async function restart() {
  await server.restart();
  vscode.workspace.textDocuments.forEach(adoptQuietly);
}

/** @param {vscode.ExtensionContext} context */
export function activate({ subscriptions }) {
  server = new Server();
  server.untilStarted().catch(showError);
  const watcher = new Watcher();
  /** @type {Record<string, (uri?: vscode.Uri) => Promise<unknown>>} */
  const commands = {
    watch: async () => watcher.start((await describeCurrent()).config),
    stopWatching: async () => watcher.stop(),
    openInViewer: (uri) => openInViewer(watcher, uri),
    expandMacro: showExpansion,
    restart,
  };
  for (const [name, run] of Object.entries(commands)) {
    subscriptions.push(vscode.commands.registerCommand(`vaultbake.${name}`, (uri) => run(uri).catch(showError)));
  }
  subscriptions.push(
    watcher,
    vscode.workspace.registerTextDocumentContentProvider(EXPANSION_SCHEME, {
      provideTextDocumentContent: (uri) => uri.query,
    }),
    vscode.workspace.onDidOpenTextDocument(adoptQuietly),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("vaultbake") && restart().catch(showError),
    ),
  );
  vscode.workspace.textDocuments.forEach(adoptQuietly);
}

export const deactivate = () => server.stop();
