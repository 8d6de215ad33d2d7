// Bundles the extension into one file, with the licences of the libraries that go into it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  external: ["vscode"],
  platform: "node",
  metafile: true,
});
const folders = Object.keys(metafile.inputs).flatMap((file) => file.match(/^.*node_modules\/[^/]+/) ?? []);
const licences = [...new Set(folders)].map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split("/").pop()}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
});
writeFileSync("dist/THIRD-PARTY.txt", licences.join("\n\n"));
