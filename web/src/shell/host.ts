import type { ComponentType } from "preact";

/** What a shared file puts in the shell. It fills this in before the app starts. */
export const host: {
  /** Says where the work is kept, in place of the folder's name. */
  Place?: ComponentType;
  /** In place of the warning about the browser's storage. */
  Banners?: ComponentType;
  /** What Share would otherwise get from the installation: the sender's secret in base64, and the software. */
  sharing?: { secret: string; finish: (html: string) => Promise<string> };
  /** With no server, nobody can be invited. The games of a `gift` go back to whoever sent it. */
  origin?: "page" | "gift";
} = {};
