// Runs in the real window: a cashier with a scanner, whose keys go through the page's own scan pipeline.
/* exported scanFirstItem, sellByScanning */

const getTotal = () => document.querySelector("[data-total]")?.textContent;

function pressKey(key, code = key) {
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, code, bubbles: true, cancelable: true }));
}

function waitUntil(condition) {
  return new Promise((resolve) => {
    if (condition()) return resolve();
    const observer = new MutationObserver(() => condition() && resolve(observer.disconnect()));
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  });
}

/** Resolves in the first task after the next frame has been drawn. */
function waitForPaint() {
  return new Promise((resolve) =>
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve();
      channel.port2.postMessage(null);
    }),
  );
}

function scanCode(code) {
  const before = getTotal();
  for (const digit of code) pressKey(digit, `Digit${digit}`);
  pressKey("Enter");
  return waitUntil(() => document.querySelector("[data-line]") && getTotal() !== before);
}

function payCart() {
  pressKey("F8");
  return waitUntil(() => !document.querySelector("[data-line]"));
}

async function scanFirstItem(code) {
  await waitUntil(() => document.querySelector("#entry") && getTotal());
  await scanCode(code);
  await waitForPaint();
}

/** Returns each scan's time to its painted line. With `isPaced`, scans are 30 to 46 ms apart. */
async function sellByScanning(codes, linesPerSale, isPaced) {
  const timings = [];
  for (const [index, code] of codes.entries()) {
    if (isPaced) await new Promise((resolve) => setTimeout(resolve, 30 + (index % 17)));
    const started = performance.now();
    await scanCode(code);
    if (isPaced) await waitForPaint();
    timings.push(performance.now() - started);
    if ((index + 1) % linesPerSale === 0) await payCart();
  }
  return timings;
}
