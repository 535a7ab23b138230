// Starts each board when it nears the screen, since a class's report may have hundreds.

const replays = new Map();
const waiting = new Set(document.querySelectorAll(".replay, .still"));
const onlyReplay = document.querySelector("main > .replay");

function start(root) {
  if (!waiting.delete(root)) return;
  const data = JSON.parse(root.firstElementChild.textContent);
  if (root.matches(".replay")) {
    replays.set(root, new Replay(root, data));
  } else {
    new Board(root, new Grid(data.board), data.looks).show((cell) => data.cells[cell], data.marks);
  }
}

const lookout = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && start(entry.target)),
  { rootMargin: "100%" },
);
waiting.forEach((root) => lookout.observe(root));
if (onlyReplay) start(onlyReplay);

addEventListener("beforeprint", () => waiting.forEach(start));

// In a report the keys go to the replay that has the focus, and otherwise scroll as usual.
document.addEventListener("keydown", (event) => {
  const replay = replays.get(onlyReplay ?? event.target.closest(".replay"));
  if (replay?.press(event)) event.preventDefault();
});
