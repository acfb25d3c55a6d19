// Resizes an image for use as the shop's logo.

/** In printer dots: the narrowest paper's width by about 24 mm. Even a noisy PNG of this size is under 300 KB. */
const MAX_WIDTH = 384;
const MAX_HEIGHT = 192;

/** Converts a base64 image to a PNG on white that fits a receipt. Rejects if it cannot be decoded. */
export async function resizeLogo(base64: string): Promise<string> {
  const image = new Image();
  // Browsers detect the image type from its bytes and ignore the declared one.
  image.src = `data:image/png;base64,${base64}`;
  await image.decode();
  const scale = Math.min(1, MAX_WIDTH / image.width, MAX_HEIGHT / image.height);
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(image.width * scale);
  canvas.height = Math.ceil(image.height * scale);
  const context = canvas.getContext("2d");
  if (!context) throw new Error('canvas.getContext("2d") returned null');
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png").replace(/^[^,]*,/, "");
}
