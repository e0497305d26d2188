import type { About } from "../protocol/generated/share";

declare global {
  /** From share/boot.js. */
  function sharedPart(name: string): Promise<ArrayBuffer>;
  const sharedFirst: { about: ArrayBuffer; files: ArrayBuffer };
}

/** What `share` worked out when the file was made. */
export const about = JSON.parse(new TextDecoder().decode(sharedFirst.about)) as About;
export const sharedFiles = sharedFirst.files;

/** Where the files are, as Python sees it. Release 2 kept the page's own memory under this too. */
export const FOLDER = `/shared/${about.id}/${about.name}`;

const read = new Promise((resolve) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
  else resolve(null);
});

/** The app starts while the browser is still reading these. */
export const laterPart = (name: string): Promise<ArrayBuffer> => read.then(() => sharedPart(name));

/** A file that is made here comes without its software, which is this page's own. */
export async function withSoftware(html: string): Promise<string> {
  await read;
  return html.replace(
    /id="(part-\w+)">(?=<)/g,
    (opening, id: string) => opening + document.getElementById(id)!.textContent,
  );
}
