// What the user has set.

import * as vscode from "vscode";

/** @param {"path" | "config" | "viewerUrl"} name */
export const setting = (name) => vscode.workspace.getConfiguration("vaultbake").get(name, "");
