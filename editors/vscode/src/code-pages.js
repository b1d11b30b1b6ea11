// VS Code's names for the code pages.

/** Any other name is the standard's, without its punctuation. @type {Record<string, string>} */
const IRREGULAR = { Big5: "cp950", IBM866: "cp866", macintosh: "macroman" };

/** @param {string} standardName This is a name of the WHATWG Encoding Standard, such as `windows-1251`. */
export const editorEncoding = (standardName) =>
  IRREGULAR[standardName] ?? standardName.toLowerCase().replace(/[-_]/g, "");
