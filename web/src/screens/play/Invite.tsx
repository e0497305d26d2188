/** The host's side of a game on a screen each. It shows no card, so it can face the room. */
import { Copy, DoorOpen, ExternalLink, RefreshCw } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { callNow, connection } from "../../protocol/client";
import type { Chair, GuestLink, HostDesk, Reach } from "../../protocol/generated/hosting";
import { useTask } from "../../protocol/hooks";
import { go, href } from "../../state/route";
import { stored } from "../../state/stored";
import {
  Badge,
  Button,
  counted,
  Field,
  Loading,
  Notice,
  Page,
  Panel,
  Problems,
  ProgressBar,
  Segments,
  toast,
  toastError,
} from "../../ui";
import { botTitle } from "./table";
import "./people.css";

const LOOK_MS = 1000;
const QUIET_ZONE = 4;

const lastWay = stored("play.invite", { way: "home", url: "", port: "8765" });

export function Invite({ file }: { file: string }) {
  const [desk, setDesk] = useState<HostDesk | null>();
  const inviting = useTask("hosting.invite");
  const online = connection.value !== "lost";
  /** If the server restarts under a game that is open, it is opened again as it was. */
  const isOpen = useRef(false);

  async function look() {
    const found = await callNow("hosting.desk", { file }).catch(() => undefined);
    if (found === undefined) return;
    isOpen.current = !!found;
    setDesk(found);
    return found;
  }
  const invite = (reach: Reach) => inviting.run({ file, reach }).then(look);

  useEffect(() => {
    if (!online) return;
    const wasOpen = isOpen.current;
    void look().then((found) => (found === null && wasOpen ? invite({}) : null));
    const timer = setInterval(() => void look(), LOOK_MS);
    return () => clearInterval(timer);
  }, [online]);

  async function close() {
    isOpen.current = false;
    await callNow("hosting.close", { file });
    go("play", { file });
  }

  if (desk === undefined) return <Loading />;
  if (desk)
    return <Desk file={file} desk={desk} onChange={() => void look()} onClose={() => void close().catch(toastError)} />;
  return (
    <Page
      title="Play on a screen each"
      lead="Each person gets a link, and installs nothing. This machine runs the game."
      actions={
        <a class="button" href={href("play", { file })}>
          Back to the board
        </a>
      }
    >
      <Opening busy={inviting.busy} onOpen={(reach) => void invite(reach)}>
        {inviting.busy && inviting.progress && (
          <ProgressBar label="The bots are learning this game" progress={inviting.progress} onStop={inviting.stop} />
        )}
        <Problems problems={inviting.problems} />
      </Opening>
    </Page>
  );
}

const WAYS = {
  home: "Phones on the same Wi-Fi can join. That traffic is not encrypted, so use a network that you trust.",
  far: "Run a tunnel or proxy of your choice to this port of 127.0.0.1, and give its address.",
  here: "For trying it out in other windows. No other machine can join.",
};

function Opening(props: { busy: boolean; onOpen: (reach: Reach) => void; children: ComponentChildren }) {
  const { way, url, port } = lastWay.value;
  const change = (changed: object) => (lastWay.value = { ...lastWay.value, ...changed });
  function open(event: Event) {
    event.preventDefault();
    const far = way === "far" && { public_url: url, port: Number(port) };
    props.onOpen({ listen: way === "here" ? "127.0.0.1" : "", public_url: "", ...far });
  }
  return (
    <form class="panel people-opening" onSubmit={open}>
      <h2>Where are your friends?</h2>
      <Segments
        label="Where your friends are"
        value={way}
        options={[
          ["home", "Same Wi-Fi"],
          ["far", "Elsewhere"],
          ["here", "Right here"],
        ]}
        onChange={(way) => change({ way })}
      />
      <p>{WAYS[way as keyof typeof WAYS]}</p>
      {way === "far" && (
        <div class="row">
          <Field label="Port">
            <input
              required
              type="number"
              min={1}
              max={65535}
              value={port}
              onInput={(event) => change({ port: event.currentTarget.value })}
            />
          </Field>
          <Field label="Public address">
            <input
              required
              type="url"
              placeholder="https://"
              value={url}
              onInput={(event) => change({ url: event.currentTarget.value })}
            />
          </Field>
        </div>
      )}
      <p class="muted small">Guests reach only this game, and each sees only what their seat may.</p>
      {props.children}
      <div class="row">
        <Button kind="primary" type="submit" icon={DoorOpen} busy={props.busy} disabled={props.busy}>
          Make the links
        </Button>
      </div>
    </form>
  );
}

const called = (chair: Chair) => chair.title + (chair.name && ` (${chair.name})`);
const listed = (chairs: Chair[]) => new Intl.ListFormat("en-GB").format(chairs.map(called));

function Desk(props: { file: string; desk: HostDesk; onChange: () => void; onClose: () => void }) {
  const { file, desk, onChange } = props;
  const { chairs, winners, notes } = desk.game;
  const giving = useTask("hosting.give_seat");
  const awaited = chairs.filter((each) => each.is_awaited);
  const standing = winners
    ? `${listed(chairs.filter((each) => winners.includes(each.seat))) || "Nobody"} won.`
    : awaited.length > 0 && `Waiting for ${listed(awaited)}.`;
  const replace = (holder: string) =>
    void callNow("hosting.replace_link", { file, holder })
      .then(() => toast("The old link no longer works."), toastError)
      .then(onChange);
  return (
    <Page
      title={`Hosting ${desk.game.title}`}
      lead={
        <span role="status">
          {standing} {notes > 0 && `${counted(notes, "note")} pinned.`}
        </span>
      }
      actions={<Button onClick={props.onClose}>Stop hosting</Button>}
    >
      <Problems problems={[...desk.game.problems, ...(giving.problems ?? [])]} />
      {giving.busy && giving.progress && (
        <ProgressBar label="The bot is learning this game" progress={giving.progress} onStop={giving.stop} />
      )}
      {desk.cautions.map((each) => (
        <Notice key={each}>{each}</Notice>
      ))}
      <div class="tiles people-links">
        {chairs.map((chair) => (
          <Panel key={chair.seat} title={called(chair)} actions={!winners && <Presence chair={chair} />}>
            <select
              aria-label={`Who has seat ${chair.seat}`}
              value={chair.player}
              disabled={giving.busy || !!winners}
              onChange={(event) =>
                void giving.run({ file, seat: chair.seat, player: event.currentTarget.value }).then(onChange)
              }
            >
              {[...new Set(["human", ...desk.bots, chair.player])].map((player) => (
                <option key={player} value={player}>
                  {player === "human" ? "A person" : botTitle(player)}
                </option>
              ))}
            </select>
            {desk.links[chair.seat] && (
              <Link link={desk.links[chair.seat]!} verb="Play here" onReplace={() => replace(chair.seat)} />
            )}
          </Panel>
        ))}
        <Panel title="Onlookers" actions={<Badge>{desk.onlookers} here</Badge>}>
          <p class="muted small people-about">They see only what is public.</p>
          <Link link={desk.links.watch!} verb="Watch" onReplace={() => replace("watch")} />
        </Panel>
      </div>
      <Problems problems={desk.game.warnings} />
    </Page>
  );
}

function Presence({ chair }: { chair: Chair }) {
  if (chair.player !== "human") return null;
  if (!chair.is_here) return <Badge tone="warning">away</Badge>;
  return <Badge tone={chair.is_awaited ? "info" : "good"}>{chair.is_awaited ? "choosing" : "here"}</Badge>;
}

function Link({ link: { url, code }, verb, onReplace }: { link: GuestLink; verb: string; onReplace: () => void }) {
  const squares = code.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const size = code.length + 2 * QUIET_ZONE;
  const copy = () => void navigator.clipboard.writeText(url).then(() => toast("The link is copied."), toastError);
  return (
    <>
      <svg
        class="people-code"
        role="img"
        aria-label="QR code of the link"
        viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`}
      >
        <path d={squares.join("")} />
      </svg>
      <code class="people-url">{url}</code>
      <div class="row">
        <a class="button compact" href={url} target="_blank" rel="noreferrer">
          <ExternalLink size={15} /> {verb}
        </a>
        <Button compact icon={Copy} label="Copy the link" onClick={copy} />
        <Button compact icon={RefreshCw} label="Replace the link" onClick={onReplace} />
      </div>
    </>
  );
}
