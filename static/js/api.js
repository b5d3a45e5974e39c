// Requests, event streams and sockets to our server.

export const unreachable = "The server is not answering. This page reconnects when ckalab is running again.";
const retryDelay = 1000;

/** The exam's task that this page shows, if any. The server keeps other pages out of its lab. */
const home = document.getElementById("workspace")?.dataset.home ?? "";

/** The sign-in that this page was drawn for. The server refuses the page once the browser has another. */
const signIn = document.querySelector('meta[name="ckalab-sign-in"]')?.getAttribute("content") ?? "";

/** The address of a stream or a socket, which can have no headers of ours. @param {string} path */
export function signed(path) {
  const address = new URL(path, location.origin);
  address.searchParams.set("sign-in", signIn);
  return address;
}

/** The headers that every action needs beside the cookie. */
export const keyHeader = () => ({ "X-Ckalab-Key": localStorage.getItem("key") ?? "", "X-Ckalab-Sign-In": signIn, "X-Ckalab-Home": home });

/** The server's refusal, in a sentence for the learner. Its status is 0 if there was no answer. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error @param {number} status */
export const refusedWith = (error, status) => error instanceof Refusal && error.status === status;

/**
 * Sends a form or JSON, and returns the JSON of the reply if it has any. It throws a Refusal.
 * @param {string} method
 * @param {string} path
 * @param {URLSearchParams | object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  const json = body !== undefined && !(body instanceof URLSearchParams);
  const response = await fetch(path, {
    method,
    headers: { ...keyHeader(), ...(json && { "Content-Type": "application/json" }) },
    body: json ? JSON.stringify(body) : body,
    keepalive: body instanceof URLSearchParams,
  }).catch(() => {
    throw new Refusal(0, unreachable);
  });
  if (!response.ok) throw new Refusal(response.status, await response.text());
  return response.headers.get("Content-Type")?.includes("json") ? response.json() : undefined;
}

/**
 * Follows server-sent events that carry JSON, and reconnects for ever. The server must begin each
 * connection with the whole state. A browser allows six connections to a server across all its
 * tabs, so a hidden tab closes its connection.
 * @param {string} path
 * @param {(data: any) => void} onMessage
 * @param {() => void} [onLost]
 * @returns {() => void} stops following
 */
export function stream(path, onMessage, onLost) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  const close = () => {
    clearTimeout(timer);
    source?.close();
  };
  const connect = () => {
    close();
    if (document.hidden) return;
    source = new EventSource(signed(path));
    source.onmessage = (event) => onMessage(JSON.parse(event.data));
    source.onerror = () => {
      close();
      timer = window.setTimeout(connect, retryDelay);
      onLost?.();
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
  return () => {
    document.removeEventListener("visibilitychange", connect);
    close();
  };
}

/** @param {string} path */
export function openSocket(path) {
  const address = signed(path);
  address.protocol = location.protocol.replace("http", "ws");
  address.searchParams.set("key", localStorage.getItem("key") ?? "");
  if (home) address.searchParams.set("home", home);
  const socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";
  return socket;
}
