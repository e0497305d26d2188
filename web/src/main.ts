import { serverTransport } from "./protocol/server";
import { startApp } from "./shell/start";

startApp(serverTransport());
