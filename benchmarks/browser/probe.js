// Runs before a page's own scripts, and counts what it draws and receives.
const probe = { drawCalls: 0, drawnAt: 0, socketBytes: 0, chunks: 0, drawing: true, context: null };
window.probe = probe;

const gl = WebGL2RenderingContext.prototype;
for (const name of Object.getOwnPropertyNames(gl)) {
  if (!/^(draw(Arrays|Elements|RangeElements)|clear$|blitFramebuffer)/.test(name)) continue;
  const original = gl[name];
  gl[name] = function (...values) {
    probe.context = this;
    probe.drawnAt = performance.now();
    if (name.startsWith("draw")) probe.drawCalls++;
    if (probe.drawing) original.apply(this, values);
  };
}

window.WebSocket = class extends WebSocket {
  constructor(...values) {
    super(...values);
    this.addEventListener("message", ({ data }) => {
      probe.socketBytes += data.byteLength;
      if (new TextDecoder().decode(data.slice(0, 5)) === "world") probe.chunks++;
    });
  }
};

const nextPicture = () => new Promise(requestAnimationFrame);

/** Reading a pixel waits until the picture is really finished. */
function finishPicture() {
  const { context } = probe;
  context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
  return performance.now();
}

/** When the page, as it now stands, reaches the screen. The browser times a full stop added to it. */
function onScreen() {
  const mark = document.createElement("div");
  mark.textContent = ".";
  mark.style.cssText = "position:fixed;top:0;left:0";
  mark.setAttribute("elementtiming", "mark");
  document.body.append(mark);
  return new Promise((resolve) => {
    new PerformanceObserver((entries, observer) => {
      observer.disconnect();
      mark.remove();
      resolve(entries.getEntries()[0].renderTime);
    }).observe({ type: "element" });
  });
}

/** Resolves once each selector matches something. */
function present(...selectors) {
  return new Promise((resolve) => {
    const check = () => {
      if (!selectors.every((selector) => document.querySelector(selector))) return;
      observer.disconnect();
      resolve();
    };
    const observer = new MutationObserver(check);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    check();
  });
}

/** Every file that was asked for before the first frame counts, even if it came later. */
probe.firstFrame = async () => {
  await replayer.ready;
  const { drawnAt, socketBytes } = probe;
  const ms = finishPicture();
  await new Promise((resolve) => setTimeout(resolve, 500));
  const files = performance.getEntries().filter(({ startTime }) => startTime < drawnAt);
  const bytes = files.reduce((sum, file) => sum + (file.transferSize ?? 0), socketBytes);
  return { ms, bytes };
};

/** Until the island, the transcript, the timeline's lanes and the last controls are on screen. */
probe.wholePage = async () => {
  await replayer.ready;
  // The menu fills from the explanation, as does the last lane. That is asked for last.
  await present('[role="feed"] article', '[aria-label="Inspect"] option + option');
  await replayer.seek(replayer.time); // This waits for the overview.
  return { ms: await onScreen() };
};

/** Milliseconds until the scene holds the moment, or null if it was loaded already. */
probe.seek = async (t) => {
  const [started, chunks] = [performance.now(), probe.chunks];
  const drawn = replayer.seek(t);
  while (replayer.state().t !== t) await new Promise((resolve) => setTimeout(resolve));
  const ms = probe.chunks > chunks ? performance.now() - started : null;
  await drawn;
  return ms;
};

/** Milliseconds until the island and the transcript at the moment are on screen. */
probe.seekOnScreen = async (t) => {
  const started = performance.now();
  await replayer.seek(t);
  return (await onScreen()) - started;
};

/** Plays until `end`, and notes how many calls drew each picture. */
probe.play = async (speed, end) => {
  const [started, drawCalls] = [performance.now(), []];
  replayer.speed = speed;
  replayer.play();
  while (replayer.time < end) {
    const before = probe.drawCalls;
    await nextPicture();
    if (probe.drawCalls > before) drawCalls.push(probe.drawCalls - before);
  }
  replayer.pause();
  return { seconds: (performance.now() - started) / 1000, drawCalls };
};

/** Plays on from hour to hour, and stops in the middle of this one. */
probe.playUntil = async (hour, speed) => {
  replayer.speed = speed;
  replayer.play();
  while (!location.pathname.endsWith(`/${hour}`)) await nextPicture();
  replayer.pause();
  await replayer.seek(1800);
};

/** For each picture, the epoch time and the moment that the scene holds. */
probe.shownMoments = async (seconds) => {
  const [until, shown] = [Date.now() + seconds * 1000, []];
  while (Date.now() < until) {
    await nextPicture();
    shown.push([Date.now() / 1000, replayer.state().t]);
  }
  return shown;
};
