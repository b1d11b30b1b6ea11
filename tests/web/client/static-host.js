// A web server that knows nothing of vaultbake.

import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css" };

/** Serves a folder until the test ends, and returns its URL. */
export async function staticHost(context, folder) {
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const file = path.join(folder, decodeURIComponent(pathname).replace(/\/$/, "/index.html"));
    fs.readFile(file, (error, bytes) => {
      response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(file)] ?? "text/plain" }).end(bytes);
    });
  });
  context.after(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}
