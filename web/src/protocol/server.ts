import { signal } from "@preact/signals";
import { type Connection, Exchange, refusal, type Transport } from "./transport";

const RETRY_MS = 700;

const lost = () =>
  refusal("lost", "the workshop's server can't be reached", "start it again, and this page carries on");

/** A WebSocket to the server that served this page. It keeps trying while that is away. */
export function serverTransport(): Transport {
  const connection = signal<Connection>("connecting");
  const early: string[] = [];
  let socket: WebSocket;
  const exchange = new Exchange((message) => {
    if (connection.peek() === "open") socket.send(message);
    else early.push(message);
  });

  function connect() {
    socket = new WebSocket(new URL("calls", location.href.replace(/^http/, "ws")));
    socket.onopen = () => {
      for (const message of early.splice(0)) socket.send(message);
      connection.value = "open";
    };
    socket.onmessage = (event: MessageEvent<string>) => exchange.receive(event.data);
    socket.onclose = () => {
      early.length = 0;
      connection.value = "lost";
      exchange.failAll(lost());
      setTimeout(connect, RETRY_MS);
    };
  }

  connect();
  return {
    connection,
    call: (method, params, options) =>
      connection.peek() === "lost" ? Promise.reject(lost()) : exchange.call(method, params, options),
  };
}
