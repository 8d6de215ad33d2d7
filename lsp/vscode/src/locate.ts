import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { workspace } from "vscode";

const IS_WINDOWS = process.platform === "win32";
const PROGRAM = IS_WINDOWS ? "corrigo-ls.exe" : "corrigo-ls";
const INSTALL =
  'Install it with "pipx install ." in a clone of Corrigo\'s repository and choose Retry, ' +
  "or set corrigo.server.path to its full path.";

/** The server's full path. An untrusted workspace has no say in it, by a setting or by a file. */
export function locateServer(): string {
  const trusted = workspace.isTrusted ? (workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath) : [];
  // The manifest restricts this setting, so VS Code leaves out an untrusted workspace's value.
  const chosen = workspace.getConfiguration("corrigo").get("server.path", "").replace(/^~(?=[/\\])/, homedir());
  const candidates = chosen
    ? [chosen, ...trusted.map((folder) => join(folder, chosen))]
    : [
        ...(process.env.PATH ?? "").split(delimiter),
        // Where pipx and uv install. An editor started from the desktop may not have it on its PATH.
        join(homedir(), ".local", "bin"),
        ...trusted.map((folder) => join(folder, ".venv", IS_WINDOWS ? "Scripts" : "bin")),
      ].map((folder) => join(folder, PROGRAM));
  // A relative path would start from the workspace.
  const found = candidates.filter((path) => isAbsolute(path)).find(isProgram);
  if (!found) {
    throw new Error(`${chosen ? "corrigo.server.path names no program" : `${PROGRAM} was not found`}. ${INSTALL}`);
  }
  return found;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
