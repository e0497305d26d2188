// node run_pyodide.mjs CODE FOLDER...: runs Python under Pyodide, with those folders on its path.
import process from "node:process";
import { loadPyodide } from "../../../web/node_modules/pyodide/pyodide.mjs";

const [code, ...folders] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
folders.forEach((folder, at) => {
  pyodide.mountNodeFS(`/mounted/${at}`, folder);
  pyodide.runPython(`import sys; sys.path.append("/mounted/${at}")`);
});
pyodide.runPython(code);
