/**
 * How to speak to each server. Both go over the bare `ws` library, so neither pays for a heavier client.
 * `read` answers whatever is not a state, and says whether the frame is one.
 */
import { randomBytes } from "node:crypto";
import WebSocket from "ws";

const PLAIN = { perMessageDeflate: false, skipUTF8Validation: true };
const opening = (frame) => frame.latin1Slice(0, Math.min(frame.length, 24));

const swipe = {
  connect(port, code, seat) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/ws/table/${code}/`, {
      ...PLAIN,
      origin: `http://127.0.0.1:${port}`,
      headers: { Cookie: `swipe_browser=${randomBytes(16).toString("hex")}` },
    });
    socket.on("open", () => socket.send(JSON.stringify({ type: "join", name: `Player ${seat}` })));
    return socket;
  },

  read(socket, frame) {
    const start = opening(frame);
    if (start.includes('"state"')) return true;
    if (start.includes('"ping"')) socket.send('{"type":"pong"}');
    else if (start.includes('"error"')) socket.emit("error", new Error(String(frame)));
    return false;
  },

  view: (frame) => JSON.parse(frame),
  write: (socket, message) => socket.send(JSON.stringify(message)),
};

/** Socket.IO's framing: 0 opens, 2 and 3 are ping and pong, 40 joins a namespace, 42 is an event. */
const NAMESPACE = "/swipe,";

const boardgame = {
  connect(port, code, seat) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`, PLAIN);
    return Object.assign(socket, { code, playerID: String(seat) });
  },

  read(socket, frame) {
    const start = opening(frame);
    if (start.includes('["update"') || start.includes('["sync"')) return true;
    if (start === "2") socket.send("3");
    else if (start.startsWith("0")) socket.send(`40${NAMESPACE}`);
    else if (start.startsWith("40")) emit(socket, "sync", socket.code, socket.playerID, null, 4);
    return false;
  },

  view(frame) {
    const [event, , body] = JSON.parse(frame.subarray(2 + NAMESPACE.length));
    const { G, _stateID } = event === "sync" ? body.state : body;
    return Object.assign(G, { stateID: _stateID });
  },

  write(socket, { type, ...fields }, view) {
    const { code, playerID } = socket;
    const action = { type: "MAKE_MOVE", payload: { type, args: [fields], playerID } };
    emit(socket, "update", action, view.stateID, code, playerID);
  },
};

function emit(socket, ...event) {
  socket.send(`42${NAMESPACE}${JSON.stringify(event)}`);
}

export const DIALECTS = { swipe, boardgame };
