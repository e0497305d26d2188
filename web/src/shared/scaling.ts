// Does for Python what Pillow does on a desktop. It runs in the page, since in WebKit our workers can read no Blob.
import type { Bytes, Scaling } from "./messages";

/** The right way up, with no camera data. Empty if the picture can't be unpacked. */
export async function scale([content, width, height, type, quality]: Scaling): Promise<Bytes> {
  const whole = await createImageBitmap(new Blob([content])).catch(() => null);
  if (!whole) return new Uint8Array();
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  context.imageSmoothingQuality = "high";
  context.drawImage(whole, 0, 0, width, height);
  whole.close();
  const encode = (type: string) => canvas.convertToBlob({ type, quality: quality / 100 });
  let made = await encode(type);
  // Safari writes no WebP, and gives a PNG, which only a picture with see-through parts is worth.
  const isOpaque = () => context.getImageData(0, 0, width, height).data.every((each, at) => at % 4 < 3 || each === 255);
  if (made.type !== type && isOpaque()) made = await encode("image/jpeg");
  return new Uint8Array(await made.arrayBuffer());
}
