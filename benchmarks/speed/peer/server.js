/** boardgame.io as it comes: one process, with every match in memory. */
import { Server } from "boardgame.io/dist/cjs/server.js";
import { Swipe } from "./game.js";

await Server({ games: [Swipe], origins: [] }).run({
  port: { host: "127.0.0.1", port: Number(process.argv[2]) },
});
