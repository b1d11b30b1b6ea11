// Colours SSL and JavaScript. The colours need not be exact, so one pattern serves both.

const KEYWORDS = new Set(
  `and andalso async await begin break bwand bwnot bwor bwxor call case const continue critical default div do else end
  export false for foreach from function if import in inline let not or orelse procedure pure return switch then this
  true variable while yield`.split(/\s+/),
);

const TOKEN =
  /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))|(?<string>"(?:\\.|[^"\\\n])*")|(?<number>\b\d[\w.]*)|(?<keyword>#\w+)|(?<word>[\w$]+)/g;

/**
 * Splits each line into pieces of text, each with its class if it has one.
 * @param {string} text
 * @returns {[text: string, type?: string][][]}
 */
export function highlight(text) {
  const source = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  /** @type {[string, string?][][]} */
  const lines = [[]];
  /** @type {(piece: string, type?: string) => void} */
  const add = (piece, type) =>
    piece.split("\n").forEach((part, index) => {
      if (index > 0) lines.push([]);
      if (part) lines[lines.length - 1].push([part, type]);
    });
  let done = 0;
  for (const { 0: token, index, groups = {} } of source.matchAll(TOKEN)) {
    const isCall = source[index + token.length] === "(";
    const ofWord = KEYWORDS.has(token.toLowerCase()) ? "keyword" : isCall ? "call" : undefined;
    const type = groups.word ? ofWord : Object.keys(groups).find((name) => groups[name]);
    if (!type) continue;
    add(source.slice(done, index));
    add(token, type);
    done = index + token.length;
  }
  add(source.slice(done));
  return lines;
}
