// The socket that keeps this screen current, and the requests that change the table.

const HEARTBEAT_MS = 10_000;
const PATIENCE_MS = 4_000;
const SEAT_LOST = 4401;
const RETRIES = 5;

let socket;
let silence;
const awaitingEcho = [];

/** Call `show` with the board's HTML, now and whenever it changes. */
export function watch(show) {
  const offline = document.getElementById("offline");

  function connect() {
    clearTimeout(silence);
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = new WebSocket(location.href.replace(/^http/, "ws").split("#")[0]);
    socket.onopen = () => {
      sendAddress();
      awaitingEcho.forEach(() => socket.send(""));
    };
    socket.onmessage = ({ data }) => {
      clearTimeout(silence);
      offline.hidden = true;
      if (data) show(data);
      else awaitingEcho.shift()?.();
    };
    socket.onclose = ({ code }) => {
      if (code === SEAT_LOST) return location.reload();
      clearTimeout(silence);
      offline.hidden = false;
      silence = setTimeout(connect, 500);
    };
  }

  // A phone that has slept can hold a socket that looks open and is dead.
  function beat() {
    if (socket.readyState === WebSocket.CLOSED) return;
    caughtUp();
    clearTimeout(silence);
    silence = setTimeout(() => {
      offline.hidden = false;
      connect();
    }, PATIENCE_MS);
  }

  connect();
  setInterval(beat, HEARTBEAT_MS);
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
}

const isOpen = () => socket?.readyState === WebSocket.OPEN;

/** Send a heartbeat, now or on connecting. The server answers it once this screen is current. */
export function caughtUp() {
  if (isOpen()) socket.send("");
  return new Promise((resume) => awaitingEcho.push(resume));
}

/** Tell the server what is open on this screen. */
export function sendAddress({ search } = location) {
  if (isOpen()) socket.send(search || "?");
}

/** Send a command. Its key makes trying again safe. */
export async function post(command) {
  // Plain HTTP has no crypto.randomUUID.
  const key = crypto.getRandomValues(new BigUint64Array(2)).join("-");
  const body = JSON.stringify({ ...command, key });
  for (let attempt = 1; ; attempt++) {
    try {
      return await fetch(location.pathname, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body,
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
    } catch (error) {
      if (attempt === RETRIES) throw error;
      await new Promise((resume) => setTimeout(resume, 300 * attempt));
    }
  }
}
