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

/** Every file that was asked for before the first frame counts, even if it came later. */
probe.firstFrame = async (ready) => {
  await ready;
  const { drawnAt, socketBytes, context } = probe;
  // Reading a pixel waits until the picture is really finished.
  context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
  const ms = performance.now();
  await new Promise((resolve) => setTimeout(resolve, 500));
  const files = performance.getEntries().filter(({ startTime }) => startTime < drawnAt);
  const bytes = files.reduce((sum, file) => sum + (file.transferSize ?? 0), socketBytes);
  return { ms, drawnAt, bytes };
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
