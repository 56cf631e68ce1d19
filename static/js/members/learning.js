// Keeps the taste page's figures in step with the personal model, whose state the socket pushes.

import { Socket } from "../session/socket.js";
import { refresh } from "./refresh.js";

let latest = Promise.resolve();

new Socket({
  received({ member }) {
    const behind = () => member && member.model !== document.getElementById("accuracy").dataset.state;
    latest = latest.then(() => behind() && refresh("accuracy")).catch(() => {});
  },
  lost() {},
  expired: () => location.reload(),
});
