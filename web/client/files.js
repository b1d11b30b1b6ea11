// Reads outputs over HTTP or, in Node, from a folder.

/**
 * Gets one of Node's modules in a way that bundlers leave alone. In a browser there is none.
 * @param {string} name
 * @returns {any}
 */
const builtin = (name) => /** @type {any} */ (globalThis).process?.getBuiltinModule?.(name);

/** @type {Map<string, number>} */
const failedImports = new Map();

const RELATIVE_IMPORT = /(\b(?:from|import)\s*\(?\s*)(["'])(\.\.?\/[^"'\n]+)\2/g;

/**
 * The URL of the folder that holds `manifest.json`.
 * @param {string | URL} place
 */
export function folderUrl(place) {
  const page = globalThis.location?.href;
  const isPath = !page && typeof place === "string" && !/^(https?|file):/i.test(place);
  const url = isPath ? builtin("node:url").pathToFileURL(place) : new URL(place, page);
  url.pathname = url.pathname.replace(/(\/manifest\.json|\/)?$/, "/");
  return new URL(".", url);
}

/**
 * @param {URL} url
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function read(url, options) {
  if (url.protocol === "file:") return new Response(await builtin("node:fs/promises").readFile(url));
  const response = await fetch(url, options).catch((cause) => {
    throw new Error(`cannot reach ${url}`, { cause });
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status} ${response.statusText}`);
  return response;
}

/**
 * @param {URL} url
 * @param {URL[]} companions These are the files that it may import.
 */
export async function importModule(url, companions) {
  const isNodeOverHttp = !globalThis.location && url.protocol !== "file:";
  const failures = failedImports.get(url.href) ?? 0;
  // A browser remembers that an import failed, so a second try needs a URL that looks different.
  const specifier = isNodeOverHttp ? await inline(url, companions) : url.href + (failures > 0 ? `#${failures}` : "");
  return import(/* @vite-ignore */ /* webpackIgnore: true */ specifier).catch((error) => {
    failedImports.set(url.href, failures + 1);
    throw error;
  });
}

/**
 * Node imports nothing over HTTP, so a module and those that it imports become `data:` URLs.
 * @param {URL} url
 * @param {URL[]} companions
 * @returns {Promise<string>}
 */
async function inline(url, companions) {
  let code = await (await read(url)).text();
  for (const [statement, keyword, , path] of [...code.matchAll(RELATIVE_IMPORT)]) {
    const imported = companions.find(({ href }) => href === new URL(path, url).href);
    if (!imported) continue;
    const inlined = await inline(
      imported,
      companions.filter((other) => other !== imported),
    );
    code = code.replace(statement, () => `${keyword}"${inlined}"`);
  }
  return `data:text/javascript;base64,${builtin("node:buffer").Buffer.from(code).toString("base64")}`;
}
