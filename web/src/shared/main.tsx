/** The app in a shared file. share/boot.js starts it. */
import { batch } from "@preact/signals";
import { Gift } from "lucide-preact";
import { callNow } from "../protocol/client";
import { host } from "../shell/host";
import { screens } from "../shell/screens";
import { startApp } from "../shell/start";
import { type Choice, choice, choose } from "../state/choice";
import { files, folder } from "../state/files";
import { recall } from "../state/stored";
import { About } from "./About";
import { Banners, Place } from "./Keeping";
import { about, FOLDER } from "./parts";
import { PyodideTransport } from "./transport";
import "./shared.css";

const transport = new PyodideTransport();

batch(() => {
  folder.value = { path: FOLDER, name: about.name };
  files.value = about.files;
});
if (!recall<Choice>("choice")?.game) choose(about.features[0]?.games[0]?.choice ?? {});

screens.unshift({ name: "about", title: "About", icon: Gift, standsAlone: true, load: () => Promise.resolve(About) });
host.Place = Place;
host.Banners = () => <Banners failure={transport.failure.value} />;

startApp(transport);
void transport.start(async () => {
  files.value = (await callNow("files.listing", {})).files;
  // The rules load while the visitor reads. Any mistake in them is for a screen to show.
  callNow("play.seating", { choice: choice.peek() }).catch(() => null);
});
document.getElementById("cover")!.remove();
