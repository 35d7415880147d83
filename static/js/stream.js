// Follows one job over a socket. Reconnects by itself, and asks for a snapshot whenever it may have missed a step.

const NOT_FOUND = 4404;
const UNNUMBERED = new Set(["error", "ping"]);
// A browser may take minutes to notice that a line has died. For a player in a room this is four missed pings.
// Nobody else is pinged, so they ask for an echo, and wait as long again.
const SILENCE_MS = 8000;

/**
 * `onEvent` gets the snapshot, then events in order. An event may repeat what a snapshot already held.
 * `onStatus` gets "live", "offline", "parked" (the job keeps failing) or "gone".
 * Returns `send`, which says whether the message left.
 * Aborting `signal` closes the socket for good.
 */
export function follow(path, { onEvent, onStatus = () => {}, signal }) {
  let socket;
  let step = null;
  let highestSeen = 0;
  let delay = 250;
  let silence;
  let pinged;

  function send(message) {
    const open = socket.readyState === WebSocket.OPEN;
    if (open) socket.send(JSON.stringify(message));
    return open;
  }

  function resync() {
    step = null;
    send({ type: "sync" });
  }

  function probe() {
    send({ type: "echo" });
    silence = setTimeout(drop, SILENCE_MS);
  }

  function receive(event) {
    pinged ||= event.type === "ping";
    clearTimeout(silence);
    silence = setTimeout(pinged ? drop : probe, SILENCE_MS);
    if (event.type === "echo") return;
    if (UNNUMBERED.has(event.type)) return onEvent(event);
    if (event.type === "resync") return resync();
    if (event.type === "parked") return onStatus("parked");
    highestSeen = Math.max(highestSeen, event.step);
    if (event.type === "snapshot") {
      step = event.step;
      delay = 250;
      onStatus("live");
      onEvent(event);
      if (highestSeen > step) resync();
    } else if (step === null || event.step < step) {
      // A snapshot is on its way, or has overtaken this event.
    } else if (event.type === "step") {
      if (event.step > step) resync();
    } else if (event.step > step + 1) {
      resync();
    } else {
      step = event.step;
      onEvent(event);
    }
  }

  function connect() {
    if (signal?.aborted) return;
    step = null;
    highestSeen = 0;
    pinged = false;
    socket = new WebSocket(new URL(path, location.href.replace(/^http/, "ws")));
    socket.onmessage = (message) => receive(JSON.parse(message.data));
    socket.onclose = ({ code }) => drop(code);
  }

  function drop(code) {
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
    onStatus(code === NOT_FOUND ? "gone" : "offline");
    if (code === NOT_FOUND) return;
    setTimeout(connect, delay * (0.5 + Math.random()));
    delay = Math.min(delay * 2, 3000);
  }

  signal?.addEventListener("abort", () => socket.close());
  connect();
  return send;
}
