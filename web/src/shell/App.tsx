import { signal } from "@preact/signals";
import { Unplug } from "lucide-preact";
import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { connection } from "../protocol/client";
import { problemsOf } from "../protocol/transport";
import { folder, isListedWhole } from "../state/files";
import { href, route } from "../state/route";
import { storageFailed } from "../state/stored";
import { Button, Loading, Notice, Page, Problems, Toasts } from "../ui";
import { Dropping } from "./Dropping";
import { host } from "./host";
import { type Screen, screens } from "./screens";
import { TopBar } from "./TopBar";

const loaded = signal<Partial<Record<string, ComponentType | null>>>({});

function load({ name, load }: Screen): Promise<unknown> {
  return load()
    .catch(() => null)
    .then((view) => (loaded.value = { ...loaded.value, [name]: view }));
}

export function App() {
  const screen = screens.find((each) => each.name === route.value.screen) ?? screens[0]!;
  useEffect(() => {
    document.title = `${screen.title} · ${folder.value.name || "Workshop"}`;
    // The others come next, so that they open even when the server has gone.
    void load(screen).then(() => screens.filter((each) => !loaded.peek()[each.name]).map(load));
  }, [screen, folder.value.name]);

  const lost = connection.value === "lost" && (
    <Notice tone="warning" icon={Unplug} banner>
      <b>The server is away.</b> Your work is kept in this page. Run <code>superclub-dsl workshop</code> on this folder
      again, and it carries on.
    </Notice>
  );
  if (!folder.value.path) return <main>{lost || <Loading label="Opening the workshop" />}</main>;
  return (
    <div class="shell">
      <nav class="rail" aria-label="Screens">
        <svg class="mark" viewBox="0 0 32 32" aria-hidden="true">
          <rect x="4" y="6" width="16" height="22" rx="3" transform="rotate(-12 12 17)" />
          <rect x="12" y="4" width="16" height="22" rx="3" transform="rotate(10 20 15)" />
        </svg>
        {screens.map(({ name, title, icon: Icon }) => (
          <a key={name} href={href(name)} aria-current={name === screen.name ? "page" : undefined}>
            <Icon size={21} />
            <span>{title}</span>
          </a>
        ))}
      </nav>
      <div class="top">
        <TopBar />
        {lost}
        {!isListedWhole.value && (
          <Notice tone="warning" banner>
            This folder holds too many files to list them all. Open the workshop on a folder inside it.
          </Notice>
        )}
        {host.Banners && <host.Banners />}
        {!host.Banners && storageFailed.value && (
          <Notice tone="warning" banner>
            This browser's storage is full or blocked, so whatever is not yet in a file won't survive a reload.
          </Notice>
        )}
      </div>
      <main key={screen.name}>
        <Slot screen={screen} />
      </main>
      <Dropping />
      <Toasts />
    </div>
  );
}

function Slot({ screen }: { screen: Screen }) {
  const [error] = useErrorBoundary(reportError) as [unknown, unknown];
  const View = loaded.value[screen.name];
  if (connection.value === "connecting" && !screen.standsAlone) return <Loading label="Starting the rules engine" />;
  if (!error && View !== null) return View ? <View /> : <Loading />;
  return (
    <Page title={screen.title} actions={<Button onClick={() => location.reload()}>Reload</Button>}>
      <Problems problems={problemsOf(error ?? "this screen could not be fetched")} />
    </Page>
  );
}
