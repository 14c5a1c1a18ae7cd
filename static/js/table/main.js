import { emit, join, socket } from "./socket.js";

socket.on("state", (state) => emit("drawn", state));
document.addEventListener("DOMContentLoaded", () =>
  join({ name: document.body.dataset.name ?? "", watch: "tv" in document.body.dataset }),
);
