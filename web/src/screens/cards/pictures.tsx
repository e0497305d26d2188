// Pictures in the grid: putting them on cards, and showing them in their cells.
import { ImagePlus } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { call, callNow } from "../../protocol/client";
import { base64Of } from "../../shell/Dropping";
import { files, refreshFiles, stem } from "../../state/files";
import { Button, counted, toast, toastError } from "../../ui";
import { fold } from "../../ui/inputs";
import { withCells, withColumn } from "./edits";
import type { Sheet } from "./sheet";

/** That column if it holds pictures, or else the first that does. Cards that have no such field are given one. */
async function pictureColumn(sheet: Sheet, column: number): Promise<number> {
  const { checker, history, grid } = sheet;
  const holds = grid.peek().headings.map((heading) => checker.inputFor(heading)?.sort === "picture");
  if (holds.includes(true)) return holds[column] ? column : holds.indexOf(true);
  let field = checker.inputs.peek().find((each) => each.sort === "picture")?.name;
  if (!field) {
    field = await call("cards.picture_field", { name: sheet.name });
    toast(`added the field \`${field}\` to \`${sheet.name.rules}\``, "info");
  }
  const place = () => grid.peek().headings.findIndex((each) => fold(each) === fold(field));
  if (place() < 0) history.change(withColumn(grid.peek(), field));
  return place();
}

/** One goes on that row. Of several, each goes to the card of its name, or else to the next that has none. */
export async function putPictures(sheet: Sheet, pictures: File[], row: number, near = -1): Promise<void> {
  const kept: [string, string][] = [];
  for (const each of pictures) {
    try {
      await call("files.admit", { file: `${stem(each.name).replace(/^[.~]+/, "")}_.png`, size: each.size });
      const text = await call("cards.picture", { name: sheet.name, file: each.name, content: await base64Of(each) });
      kept.push([fold(stem(each.name)), text]);
    } catch (error) {
      toastError(error);
    }
  }
  if (!kept.length) return;
  const column = await pictureColumn(sheet, near);
  let grid = sheet.grid.peek();
  const put = (row: number, text: string) => (grid = withCells(grid, { row, column }, [[text]]));
  const names = grid.headings.findIndex((heading) => sheet.checker.inputFor(heading)?.name === "name");
  const nameless = kept.filter(([name, text]) => {
    const at = pictures.length > 1 ? grid.rows.findIndex((cells) => fold(cells[names] ?? "") === name) : row;
    return at < 0 || !put(at, text);
  });
  const left = nameless.filter(([, text]) => {
    const at = grid.rows.findIndex((cells, at) => at >= row && cells.some(Boolean) && !cells[column]);
    return at < 0 || !put(at, text);
  });
  sheet.history.change(grid);
  if (left.length)
    toast(`${counted(left.length, "picture is", "pictures are")} in your folder, but on no card`, "info");
  await refreshFiles();
}

export function ChoosePicture({ sheet, row }: { sheet: Sheet; row: number }) {
  function choose() {
    const accept = "image/png,image/jpeg,image/webp,image/svg+xml";
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept });
    input.onchange = () => void putPictures(sheet, [...input.files!], row).catch(toastError);
    input.click();
  }
  return (
    <Button compact icon={ImagePlus} onClick={choose}>
      Choose a picture
    </Button>
  );
}

const thumbnails = new Map<string, Promise<string>>();

/** `text` is as in a cell of the `list`. */
export function Thumbnail({ list, text }: { list: string; text: string }) {
  const parts: string[] = [];
  for (const part of [...list.split("/").slice(0, -1), ...text.trim().split(/[\\/]/)])
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  const path = parts.join("/").toLowerCase();
  const { file, stamp } = files.value.find((each) => each.kind === "picture" && each.file.toLowerCase() === path) ?? {};
  const [address, setAddress] = useState("");
  useEffect(() => {
    let isWanted = true;
    const key = `${file} ${stamp}`;
    setAddress("");
    // After a pause, so that rows that only scroll past ask for nothing.
    const timer = setTimeout(
      () => {
        if (!file) return;
        if (!thumbnails.has(key))
          thumbnails.set(
            key,
            callNow("cards.thumbnail", { file }).catch(() => ""),
          );
        void thumbnails.get(key)!.then((made) => isWanted && setAddress(made));
      },
      thumbnails.has(key) ? 0 : 150,
    );
    return () => ((isWanted = false), clearTimeout(timer));
  }, [file, stamp]);
  return address ? <img class="cards-thumbnail" src={address} alt="" /> : null;
}
