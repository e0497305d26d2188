import { signal } from "@preact/signals";
import { type Connection, Exchange, refusal, type Transport } from "./transport";

const RETRY_MS = 700;

export interface Line {
  /** What a call is refused with while the server is away. */
  lost: [message: string, help: string];
  /** For a server that keeps talking: after so long a silence, the line counts as dead. */
  silenceMs?: number;
  /** The wait before trying again, given why the socket was closed. */
  pause?: (code?: number) => Promise<unknown>;
}

const WORKSHOP: Line = { lost: ["the workshop's server can't be reached", "start it again, and this page carries on"] };

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** A WebSocket to the server that served this page. It keeps trying while that is away. */
export function serverTransport({ lost, silenceMs, pause = () => sleep(RETRY_MS) }: Line = WORKSHOP): Transport {
  const connection = signal<Connection>("connecting");
  const early: string[] = [];
  let socket: WebSocket | undefined;
  let heardAt = 0;
  const exchange = new Exchange((message) => {
    if (connection.peek() === "open") socket!.send(message);
    else early.push(message);
  });

  function connect() {
    const made = (socket = new WebSocket(new URL("calls", location.href.replace(/^http/, "ws"))));
    heardAt = Date.now();
    made.onopen = () => {
      for (const message of early.splice(0)) made.send(message);
      connection.value = "open";
    };
    made.onmessage = (event: MessageEvent<string>) => {
      heardAt = Date.now();
      exchange.receive(event.data);
    };
    made.onclose = (event) => drop(event.code);
  }

  function drop(code?: number) {
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
    early.length = 0;
    connection.value = "lost";
    exchange.failAll(refusal("lost", ...lost));
    void pause(code).then(connect);
  }

  // By the date, as timers stand still while a phone sleeps.
  if (silenceMs) setInterval(() => Date.now() - heardAt > silenceMs && drop(), 1000);
  connect();
  return {
    connection,
    call: (method, params, options) =>
      connection.peek() === "lost" ? Promise.reject(refusal("lost", ...lost)) : exchange.call(method, params, options),
  };
}
