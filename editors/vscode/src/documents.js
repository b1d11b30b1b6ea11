// Gives each file of the mod its language and its code page.

import * as vscode from "vscode";
import { editorEncoding } from "./code-pages.js";

/** @import { Server } from "./server.js" */

/** Other projects have files with these endings too, so only the server can tell that one is the mod's. */
const SHARED_ENDINGS = /\.(h|txt|sve|bio)$/i;
const LANGUAGES = { script: "fallout-ssl", table: "fallout-data" };

/**
 * An unsaved text keeps its code page, since reading the file again would lose the edits.
 * @param {Server} server
 * @param {vscode.TextDocument} document
 */
export async function adopt(server, document) {
  const hasOurLanguage = document.languageId.startsWith("fallout-");
  if (document.uri.scheme !== "file" || !(hasOurLanguage || SHARED_ENDINGS.test(document.uri.path))) return;
  const { kind, encoding } = await server.describe(document.uri);
  if (document.isClosed || !(hasOurLanguage || kind)) return;
  const wanted = editorEncoding(encoding);
  if (!document.isDirty && document.encoding.replace(/bom$/, "") !== wanted) {
    await vscode.workspace.openTextDocument(document.uri, { encoding: wanted });
  }
  if (!hasOurLanguage && kind && kind !== "text")
    await vscode.languages.setTextDocumentLanguage(document, LANGUAGES[kind]);
}

/**
 * Opens the files of an edit in their own code pages. VS Code would take them for UTF-8, put the edit in the wrong
 * column, and spoil their other letters when it saves.
 * @param {Server} server
 * @param {vscode.WorkspaceEdit | null | undefined} edit
 */
export async function prepareFor(server, edit) {
  const open = new Set(vscode.workspace.textDocuments.map(({ uri }) => uri.toString()));
  for (const [uri] of edit?.entries() ?? []) {
    if (open.has(uri.toString())) continue;
    const { encoding, exists } = await server.describe(uri);
    if (exists) await vscode.workspace.openTextDocument(uri, { encoding: editorEncoding(encoding) });
  }
}
