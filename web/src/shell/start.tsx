import { render } from "preact";
import { connectTo } from "../protocol/client";
import type { Transport } from "../protocol/transport";
import { watchFiles } from "../state/files";
import "../styles/tokens.css";
import "../styles/base.css";
import "../styles/components.css";
import "./shell.css";
import { App } from "./App";

export function startApp(transport: Transport): void {
  connectTo(transport);
  void watchFiles();
  render(<App />, document.getElementById("app")!);
}
