// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { Problem } from "./base";
import type { Board, NewsLine, Scene, ZoneView } from "./match";
import type { Method } from "../types";

/** The board with no zones and no lines, and which of those it has. */
export interface BoardOutline {
  board: Board;
  zones: string[];
  lines: number[];
}

/** What everyone may know of a seat. */
export interface Chair {
  seat: string;
  title: string;
  player: string;
  name: string;
  is_awaited: boolean;
  is_here: boolean;
}

/** For the host, who may have a seat too. Each change makes another, so it needs no lock. */
export interface GameSoFar {
  title: string;
  chairs: Chair[];
  notes: number;
  winners: string[] | null;
  problems: Problem[];
  warnings: Problem[];
}

export interface GuestLink {
  url: string;
  code: string[];
}

/** What has changed since the last one. */
export interface GuestUpdate {
  outline?: BoardOutline;
  zones?: ZoneView[];
  lines?: NewsLine[];
  scenes?: Scene[];
  chairs?: Chair[];
  notes?: string[];
}

/** All that the host is shown. It has none of the game's secrets. */
export interface HostDesk {
  game: GameSoFar;
  links: Record<string, GuestLink>;
  onlookers: number;
  bots: string[];
  cautions: string[];
}

/** None is as it was when this game was last hosted. An empty text, or port 0, leaves it to the host. */
export interface Reach {
  listen?: string | null;
  port?: number | null;
  public_url?: string | null;
}

export const LONG: string[] = ["hosting.close", "hosting.give_seat", "hosting.invite"];

declare module "../types" {
  interface Methods {
    /** It waits for a move that is being made. */
    "hosting.close": Method<{ file: string }, null>;
    /** None unless the game is open to guests. */
    "hosting.desk": Method<{ file: string }, HostDesk | null>;
    "hosting.give_seat": Method<{ file: string, seat: string, player: string }, null>;
    /** The bots may first have to learn the game. */
    "hosting.invite": Method<{ file: string, reach: Reach }, HostDesk>;
    "hosting.replace_link": Method<{ file: string, holder: string }, null>;
  }
}
