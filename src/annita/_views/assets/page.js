// Starts each board when it nears the screen, since a class's report may have hundreds.

const roots = [...HOST.querySelectorAll(".replay, .still")];
const waiting = new Set(roots);
const replays = new Map();
const isOwnPage = document.documentElement.hasAttribute("data-annita");
const isFramed = isOwnPage && parent !== window;
const onlyReplay = isOwnPage ? HOST.querySelector("main > .replay") : null;

function start(root) {
  if (!waiting.delete(root)) return;
  const data = JSON.parse(root.firstElementChild.textContent);
  if (root.matches(".replay")) {
    replays.set(root, new Replay(root, data));
    recall(root);
  } else {
    new Board(root, new Grid(data.board), data.looks).show((cell) => data.cells[cell], data.marks);
  }
}

// A reload returns to the same step, unless the file was written anew in between.

function memoryKey(root) {
  let hash = 0;
  for (const letter of root.firstElementChild.textContent) hash = (hash * 31 + letter.charCodeAt(0)) | 0;
  return `annita ${location.pathname} ${roots.indexOf(root)} ${hash}`;
}

function withMemory(use) {
  try {
    if (isOwnPage) use(sessionStorage);
  } catch {
    // A frame in a notebook has no storage, and a browser may refuse it.
  }
}

function recall(root) {
  withMemory((memory) => {
    const state = memory.getItem(memoryKey(root));
    if (state) replays.get(root).restore(JSON.parse(state));
  });
}

addEventListener("pagehide", () =>
  withMemory((memory) =>
    replays.forEach((replay, root) => memory.setItem(memoryKey(root), JSON.stringify(replay.state()))),
  ),
);

// Paper gets every board and all folded text, in the light colours. A report's replays show their
// faults there, wherever the reader left them.

let unfolded = [];
const leftAt = new Map();

addEventListener("beforeprint", () => {
  waiting.forEach(start);
  for (const replay of onlyReplay ? [] : replays.values()) {
    if (!leftAt.has(replay)) leftAt.set(replay, replay.state());
    replay.restore({});
  }
  BOARDS.forEach((board) => board.drawForPaper());
  replays.forEach((replay) => replay.showLegend(ART.light));
  unfolded.push(...HOST.querySelectorAll("details:not([open])"));
  for (const details of unfolded) details.open = true;
});

addEventListener("afterprint", () => {
  BOARDS.forEach((board) => board.drawing?.remove());
  leftAt.forEach((state, replay) => replay.restore(state));
  leftAt.clear();
  replays.forEach((replay) => replay.showLegend());
  for (const details of unfolded) details.open = false;
  unfolded = [];
});

// In a report the keys go to the replay that has the focus, and otherwise scroll as usual.

function replayFor({ target }) {
  return replays.get(onlyReplay ?? target.closest(".replay"));
}

const keyboard = isOwnPage ? document : HOST;

keyboard.addEventListener("keydown", (event) => {
  if (replayFor(event)?.press(event)) event.preventDefault();
});

// A frame in a notebook takes the height of this page, so no size here may follow the window's.
HOST.classList.toggle("embedded", isFramed || !isOwnPage);
if (isFramed) {
  const tellHeight = () => parent.postMessage({ height: Math.ceil(HOST.offsetHeight) + 1 }, "*");
  new ResizeObserver(tellHeight).observe(HOST);
  addEventListener("message", tellHeight);
  // A link within the page would otherwise load the notebook's own address into the frame.
  HOST.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link) return;
    event.preventDefault();
    document.getElementById(link.getAttribute("href").slice(1))?.scrollIntoView();
  });
}

const lookout = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && start(entry.target)),
  { rootMargin: "100%" },
);
waiting.forEach((root) => lookout.observe(root));
if (onlyReplay) {
  onlyReplay.classList.add("has-keys");
  start(onlyReplay);
}
