import { commands, ExtensionContext, LogOutputChannel, window, workspace } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient, State } from "vscode-languageclient/node";
import { createClient } from "./client";
import { locateServer } from "./locate";
import { Status } from "./status";

let client: LanguageClient | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("Corrigo", { log: true });
  const status = new Status();
  let started = Promise.resolve();
  // One after another, so that two servers never run at once.
  const restart = () => (started = started.then(() => start(log, status)));
  const onActiveDocument = (command: string) => () => {
    const uri = window.activeTextEditor?.document.uri;
    return uri && client?.isRunning() ? commands.executeCommand(command, uri.toString()) : undefined;
  };
  context.subscriptions.push(
    log,
    status,
    commands.registerCommand("corrigo.editor.fixAll", onActiveDocument("corrigo.fixAll")),
    commands.registerCommand("corrigo.editor.restoreIgnored", onActiveDocument("corrigo.restoreIgnored")),
    commands.registerCommand("corrigo.editor.restart", restart),
    commands.registerCommand("corrigo.editor.showLog", () => log.show()),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("corrigo.server") || change.affectsConfiguration("corrigo.languages")) {
        restart();
      } else if (change.affectsConfiguration("corrigo") && client?.isRunning()) {
        client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
      }
    }),
  );
  restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  // Stopping fails for a server that has died or hangs, and the library then kills what is left.
  await stopping?.dispose().catch(() => {});
}

async function start(log: LogOutputChannel, status: Status): Promise<void> {
  await deactivate();
  try {
    client = createClient(locateServer(), log);
    client.onDidChangeState(({ newState }) => status.show(newState));
    await client.start();
  } catch (error) {
    status.show(State.Stopped);
    void offerHelp(error instanceof Error ? error.message : String(error));
  }
}

async function offerHelp(problem: string): Promise<void> {
  const choice = await window.showErrorMessage(`Corrigo cannot start: ${problem}`, "Retry", "Open Settings");
  if (choice === "Retry") {
    await commands.executeCommand("corrigo.editor.restart");
  } else if (choice) {
    await commands.executeCommand("workbench.action.openSettings", "corrigo.server.path");
  }
}
