// Runs the grammar in the engine that VS Code uses.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const loaded = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => oniguruma),
  loadGrammar: async () => require("../syntaxes/dm.tmLanguage.json"),
}).loadGrammar("source.dm4f");

// Each case is a line, a piece of it, and the innermost scope of that piece.
const cases = [
  ["let rec go' x = x", "go'", "entity.name.function"],
  ["private let größe = 1", "größe", "entity.name.function"],
  ["let f in' = 1", "in'", "source"],
  ["let f x1 = 0", "1", "source"],
  ["let f = by done mod return", "by done mod return", "source"],
  ["val id : 'a -> Tot 'a", "'a", "entity.name.type.parameter"],
  ["type tree = | Leaf", "tree", "entity.name.type"],
  ["type t = A of int", "of", "keyword.other.declaration"],
  ["  STATE?.get ()", "get", "support.function"],
  ["  List.map f", "List", "entity.name.namespace"],
  ["  (requires p /\\ q)", "requires", "keyword.other.specification"],
  ["  p /\\ q", "/\\", "keyword.operator"],
  ["  forall x. {:pattern f x} p", ":pattern", "keyword.other.specification"],
  ["(* a (* b *) still *) 1", "still", "comment.block"],
  ["(* a (* b *) c *) 1", "1", "constant.numeric"],
  ['  "a \\" (* // b" ^ s', "(* // b", "string.quoted.double"],
  ["  1 // let (*", "let (*", "comment.line.double-slash"],
];

for (const [line, piece, scope] of cases) {
  test(`${piece} is ${scope} in: ${line}`, async () => {
    const start = line.indexOf(piece);
    const { tokens } = (await loaded).tokenizeLine(line, textmate.INITIAL);
    const token = tokens.find((t) => t.startIndex <= start && start + piece.length <= t.endIndex);
    assert.equal(token?.scopes.at(-1), `${scope}.dm4f`);
  });
}

test("no example leaves a comment or a string open", async () => {
  const grammar = await loaded;
  const folder = path.join(__dirname, "../../../examples");
  const files = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".dm"));
  assert.notEqual(files.length, 0);
  for (const name of files) {
    const lines = fs.readFileSync(path.join(folder, name), "utf8").split("\n");
    const state = lines.reduce((before, line) => grammar.tokenizeLine(line, before).ruleStack, textmate.INITIAL);
    assert.equal(state.depth, 1, name);
  }
});
