/** The app in a shared file. share/boot.js starts it. */
import { batch } from "@preact/signals";
import { Gift } from "lucide-preact";
import { callNow } from "../protocol/client";
import { host } from "../shell/host";
import { screens } from "../shell/screens";
import { startApp } from "../shell/start";
import { choice, choose } from "../state/choice";
import { files, folder } from "../state/files";
import { keepOn, PlainShelf, recall, remember } from "../state/stored";
import { About } from "./About";
import { Banners, Place } from "./Keeping";
import { about, FOLDER, withSoftware } from "./parts";
import { asCharacters } from "./sealing";
import { moveFrom, ownShelf } from "./shelves";
import { PyodideTransport } from "./transport";
import "./shared.css";

const transport = new PyodideTransport();

keepOn(ownShelf);
const isFirstVisit = !recall("choice");
if (isFirstVisit) moveFrom(new PlainShelf(FOLDER));
const hasChosen = !!recall("choice");
batch(() => {
  folder.value = { path: FOLDER, name: about.name };
  files.value = about.files;
});
const [first] = about.features[0]?.games ?? [];
// Release 2 sent one expansion and no variants, so what was chosen there gives way only to more than that.
if (first && isFirstVisit && (!hasChosen || first.expansions.length > 1 || Object.keys(first.variants).length)) {
  choose({ game: first.game, expansions: first.expansions, variants: first.variants });
}

screens[about.is_workshop ? "push" : "unshift"]({
  name: "about",
  title: "About",
  icon: Gift,
  standsAlone: true,
  load: () => Promise.resolve(About),
});
host.origin = about.is_workshop ? "page" : "gift";
host.Place = Place;
const secret = recall<string>("sharing-secret") ?? btoa(asCharacters(crypto.getRandomValues(new Uint8Array(32))));
remember("sharing-secret", secret);
host.sharing = { secret, finish: withSoftware };
host.Banners = () => <Banners failure={transport.failure.value} />;

startApp(transport);
void transport.start(async () => {
  files.value = (await callNow("files.listing", {})).files;
  // The rules load while the visitor reads. Any mistake in them is for a screen to show.
  callNow("play.seating", { choice: choice.peek() }).catch(() => null);
});
document.getElementById("cover")!.remove();
