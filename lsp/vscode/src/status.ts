import { Disposable, languages, StatusBarAlignment, window } from "vscode";
import { State } from "vscode-languageclient/node";

/** The status bar's item: the server's state, or the number of findings in the active editor. */
export class Status implements Disposable {
  private readonly item = window.createStatusBarItem("corrigo", StatusBarAlignment.Right);
  private readonly listeners = [
    languages.onDidChangeDiagnostics(() => this.show()),
    window.onDidChangeActiveTextEditor(() => this.show()),
  ];
  private state = State.Starting;

  show(state = this.state): void {
    this.state = state;
    const uri = window.activeTextEditor?.document.uri;
    const count = uri ? languages.getDiagnostics(uri).filter(({ source }) => source === "corrigo").length : 0;
    const [text, tooltip, command] =
      state === State.Running
        ? [count ? `Corrigo: ${count}` : "Corrigo", "Show the findings", "workbench.actions.view.problems"]
        : state === State.Starting
          ? ["$(sync~spin) Corrigo", "Starting", "corrigo.editor.showLog"]
          : ["$(warning) Corrigo", "Not running. Click to restart", "corrigo.editor.restart"];
    Object.assign(this.item, { name: "Corrigo", text, tooltip, command });
    this.item.show();
  }

  dispose(): void {
    Disposable.from(this.item, ...this.listeners).dispose();
  }
}
