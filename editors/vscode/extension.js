// Runs `dm4f lsp` for .dm files, and starts it again when its settings change.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;
// Restarts wait for one another, so that two servers never run at once.
let restarted = Promise.resolve();

async function start() {
  const settings = vscode.workspace.getConfiguration("dm4f");
  const command = settings.get("path");
  const args = ["lsp", ...settings.get("include").flatMap((folder) => ["-I", folder])];
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "dm4f" }));
  client = new LanguageClient("dm4f", "dm4f", { command, args }, { documentSelector });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Could not run "${command} lsp". Install dm4f, or set dm4f.path.`);
  }
}

async function stop() {
  if (client?.isRunning()) {
    // A server that does not answer is killed, so there is nothing more to do about it.
    await client.dispose().catch(() => {});
  }
}

function restart() {
  restarted = restarted.then(stop).then(start);
  return restarted;
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("dm4f.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("dm4f") && restart()),
  );
  return restart();
};

exports.deactivate = () => restarted.then(stop);
