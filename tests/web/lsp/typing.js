// Types and cuts scripts as an author would, and asks about the place of each edit.

import { positionAt } from "./editor.js";

const AT_A_PLACE = ["definition", "signatureHelp", "documentHighlight", "prepareCallHierarchy"];
const OF_A_FILE = ["documentSymbol", "foldingRange", "semanticTokens/full", "inlayHint", "codeAction"];

/** Every request must be answered without an error. */
export function askAround(editor, name, offset, isThorough) {
  const position = positionAt(editor.textOf(name), offset);
  const range = { start: { line: 0, character: 0 }, end: position };
  const features = ["completion", "hover", ...(isThorough ? [...AT_A_PLACE, ...OF_A_FILE] : [])];
  return Promise.all(features.map((feature) => editor.ask(feature, name, null, { position, range })));
}

/** Returns the number of edits, which is `most` unless the text is shorter. */
export async function typeIn(editor, name, text, most = Infinity) {
  const letters = [...text.replaceAll("\r\n", "\n")].slice(0, most);
  editor.setText(name, "");
  for (const [count, letter] of letters.entries()) {
    const end = editor.textOf(name).length;
    editor.splice(name, end, end, letter);
    await askAround(editor, name, end + letter.length, count % 50 === 0);
  }
  return letters.length;
}

/** Cuts off the text's end, or a piece from its middle. */
export async function cut(editor, name, text, random) {
  const start = random.below(text.length);
  const rest = random.chance(0.3) ? "" : text.slice(start + random.below(random.pick([3, 30, 300])));
  editor.setText(name, (text.slice(0, start) + rest).toWellFormed());
  await askAround(editor, name, start, true);
}
