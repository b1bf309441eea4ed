// The score pads opened on this device. Nobody signs in, so this is the way back to one.
import { Store } from "./store.js";

const MOST = 10;
const store = new Store("pads");

export const recentPads = () => store.all().sort((a, b) => b.opened - a.opened);

export function rememberPad(path, { players, hands }) {
  const played = hands.filter((hand) => hand.written).length;
  store.set(path, { path, players, played, hands: hands.length, opened: Date.now() });
  for (const pad of recentPads().slice(MOST)) store.remove(pad.path);
}
