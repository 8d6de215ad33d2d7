import { homedir } from "node:os";
import { LogOutputChannel, Uri, workspace } from "vscode";
import { LanguageClient, LSPObject } from "vscode-languageclient/node";

// Not git's old versions or other read-only views. "vscode-scm" is the commit message box.
const SCHEMES = ["file", "untitled", "vscode-scm", "vscode-notebook-cell", "vscode-vfs"];
const SERVER_KEYS = [
  "dialect", "sensitivity", "completion", "words", "dictionaries", "rule-files", "rules", "severity", "exclude",
];

export function createClient(command: string, outputChannel: LogOutputChannel): LanguageClient {
  const languages = workspace.getConfiguration("corrigo").get<string[]>("languages", []);
  const client = new LanguageClient(
    "corrigo",
    "Corrigo",
    // Started in the workspace, a launcher such as pyenv's would follow the workspace's files.
    { command, options: { cwd: homedir() } },
    {
      documentSelector: SCHEMES.flatMap((scheme) => languages.map((language) => ({ scheme, language }))),
      outputChannel,
      middleware: {
        workspace: { configuration: ({ items }) => items.map(({ scopeUri }) => chosenSettings(scopeUri)) },
      },
    },
  );
  // The library pulls diagnostics only for tabs, which would leave out the commit message box.
  client.registerFeature({
    fillClientCapabilities: (capabilities) => delete capabilities.textDocument?.diagnostic,
    initialize: () => {},
    getState: () => ({ kind: "static" }),
    clear: () => {},
  });
  return client;
}

/** Only what the user has set: the manifest's defaults would override the project's corrigo.toml. */
function chosenSettings(scopeUri: string | undefined): LSPObject {
  const settings = workspace.getConfiguration("corrigo", scopeUri ? Uri.parse(scopeUri) : undefined);
  const chosen = SERVER_KEYS.filter((key) => {
    const { globalValue, workspaceValue, workspaceFolderValue } = settings.inspect(key) ?? {};
    return (workspaceFolderValue ?? workspaceValue ?? globalValue) !== undefined;
  });
  return Object.fromEntries(chosen.map((key) => [key, settings.get(key)]));
}
