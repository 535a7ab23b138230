// One replay: its controls, and the notes beside the board.

const SPEEDS = [1, 2, 5, 20, 100, 500, 2000];
const LONGEST_PLAY_SECONDS = 60;
const LARGEST_WITHOUT_CLOSE_UP = 20;
const CLOSE_UP_SPAN = 7;
const KEY_PIXELS = 26;
const DIRECTIONS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  PageUp: "leapBack",
  PageDown: "leapForward",
  Home: "first",
  End: "last",
  " ": "toggle",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  Escape: "forget",
};

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

function legendKey(holder, [name, look]) {
  return element(holder, tile(look, Math.round(KEY_PIXELS * devicePixelRatio)), name);
}

class Replay {
  constructor(root, film) {
    root.append(document.getElementById("replay").content.cloneNode(true));
    root.classList.add("mounted");
    Object.assign(this, { root, film, timeline: new Timeline(film), chosen: null, playing: null });
    this.grid = this.timeline.grid;
    this.board = this.addBoard(".board");
    const isLarge = Math.max(this.grid.height, this.grid.width) > LARGEST_WITHOUT_CLOSE_UP;
    this.closeUp = isLarge ? this.addBoard(".close-up", CLOSE_UP_SPAN) : null;
    this.part(".close-up").hidden = !isLarge;
    this.addControls();
    this.timeline.seek(film.start);
    this.setView(0);
    DARK_SCHEME.addEventListener("change", () => this.showLegend());
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  addBoard(selector, span) {
    const board = new Board(this.part(selector), this.grid, this.film.looks, span);
    board.holder.addEventListener("click", (event) => {
      const cell = board.cellAt(event);
      this.choose(cell === this.chosen ? null : cell);
    });
    return board;
  }

  addControls() {
    for (const button of this.root.querySelectorAll("[data-do]")) {
      button.addEventListener("click", () => this[button.dataset.do]());
    }
    this.viewButtons = ART.views.map(([, title], view) => {
      const button = this.part(".views").appendChild(element("button", title));
      button.addEventListener("click", () => this.setView(view));
      return button;
    });
    this.part(".cell").addEventListener("click", () => {
      if (getSelection().isCollapsed) this.forget();
    });
    this.slider = this.part("input");
    this.slider.max = this.timeline.end;
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.speed = this.part("select");
    this.speed.append(...SPEEDS.map((speed) => new Option(`${speed}/s`, speed)));
    this.speed.value =
      SPEEDS.find((speed) => speed * LONGEST_PLAY_SECONDS >= this.timeline.end) ?? SPEEDS.at(-1);
  }

  // Says whether the key was ours.
  press({ key, shiftKey, ctrlKey, altKey, metaKey, target }) {
    const isTaken = target.matches("select") || (key === " " && target.matches("button, summary"));
    if (isTaken || ctrlKey || altKey || metaKey) return false;
    if (shiftKey && key in DIRECTIONS) this.moveChoice(...DIRECTIONS[key]);
    else if (key in KEYS) this[KEYS[key]]();
    else if (ART.views[key - 1]) this.setView(key - 1);
    else return false;
    return true;
  }

  first() { this.go(0); }
  last() { this.go(this.timeline.end); }
  back() { this.go(this.timeline.at - 1); }
  forward() { this.go(this.timeline.at + 1); }
  leapBack() { this.go(this.timeline.at - Math.ceil(this.timeline.end / 10)); }
  leapForward() { this.go(this.timeline.at + Math.ceil(this.timeline.end / 10)); }
  faster() { this.speed.selectedIndex = Math.min(this.speed.selectedIndex + 1, SPEEDS.length - 1); }
  slower() { this.speed.selectedIndex = Math.max(this.speed.selectedIndex - 1, 0); }
  forget() { this.choose(null); }

  toFault() {
    this.chosen = null;
    this.go(this.film.wrong);
  }

  go(point) {
    this.pause();
    this.timeline.seek(point);
    this.show();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
    this.show();
  }

  pause() {
    cancelAnimationFrame(this.playing);
    this.playing = null;
  }

  play() {
    const { timeline } = this;
    if (timeline.at === timeline.end) timeline.seek(0);
    let [due, before] = [0, null];
    const tick = (now) => {
      // A tab in the background gets no frames, and must not leap ahead on its return.
      due += (Math.min(now - (before ?? now), 250) / 1000) * this.speed.value;
      before = now;
      this.playing = requestAnimationFrame(tick);
      if (due < 1) return;
      timeline.seek(timeline.at + Math.floor(due));
      due %= 1;
      if (timeline.at === timeline.end) this.pause();
      this.show();
    };
    this.playing = requestAnimationFrame(tick);
  }

  choose(cell) {
    this.chosen = cell;
    this.show();
  }

  moveChoice(down, right) {
    if (this.chosen === null) return this.choose(this.timeline.focus());
    const { height, width } = this.grid;
    const within = (place, size) => Math.max(0, Math.min(place, size - 1));
    const [row, column] = this.grid.place(this.chosen);
    this.choose(within(row + down, height) * width + within(column + right, width));
  }

  setView(view) {
    this.view = view;
    this.viewButtons.forEach((button, each) => button.setAttribute("aria-pressed", each === view));
    this.showLegend();
    this.show();
  }

  show() {
    const move = this.timeline.nextMove();
    const why = this.chosen === null ? null : this.timeline.why(this.chosen);
    this.showBoards(move, why);
    this.showNotes(move, why);
    this.showControls();
  }

  showBoards(move, why) {
    let marks = move?.marks ?? [];
    if (why) {
      // The evidence on the board is for one thing at a time: now the chosen cell.
      const evidence = why.evidence.map((cell) => ["cited", cell]);
      const target = marks.slice(-1).filter(([, cell]) => cell !== this.chosen);
      marks = [...evidence, ...target, ["chosen", this.chosen]];
    }
    const lookOf = (cell) => this.timeline.lookOf(cell, this.view);
    this.closeUp?.centreOn(this.chosen ?? this.timeline.focus());
    this.closeUp?.show(lookOf, marks);
    this.board.show(lookOf, marks, this.closeUp);
  }

  showNotes(move, why) {
    const { timeline, film } = this;
    const [step, steps] = [timeline.at + 1, timeline.end].map((n) => n.toLocaleString("en"));
    const result = timeline.lastResult();
    const texts = {
      ".count": move ? `Step ${step} of ${steps}` : "The end",
      ".headline": move ? move.name[0].toUpperCase() + move.name.slice(1) : film.outcome,
      ".reason": move ? move.reason : film.afterword,
      ".result": result ? `Just before: ${result}` : film.opening,
      ".cell-name": why ? `Cell ${this.grid.name(this.chosen)}` : "Why is a cell safe, or not?",
      ".why": why ? why.text : "Click or tap one on the board.",
    };
    for (const [selector, text] of Object.entries(texts)) {
      // Writing the same text again would make a screen reader repeat it.
      if (this.part(selector).textContent !== text) this.part(selector).textContent = text;
    }
    this.part(".cell").classList.toggle("answering", why !== null);
    const isAtFault = timeline.at === film.wrong;
    this.part(".move").classList.toggle("at-fault", isAtFault);
    this.part(".flag").hidden = !isAtFault;
    this.part(".to-fault").hidden = isAtFault || film.wrong === null;
  }

  showControls() {
    const { at, end } = this.timeline;
    const isPlaying = this.playing !== null;
    this.slider.value = at;
    this.root.classList.toggle("playing", isPlaying);
    this.part(".move").setAttribute("aria-live", isPlaying ? "off" : "polite");
    this.part("[data-do=toggle]").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    for (const [action, limit] of Object.entries({ first: 0, back: 0, forward: end, last: end })) {
      this.part(`[data-do=${action}]`).setAttribute("aria-disabled", at === limit);
    }
  }

  // Lists what this view shows at any point of the run, so that the list keeps still.
  showLegend() {
    const { looks, lookSets, hidden, frames } = this.film;
    const places = lookSets.map((set) => set[this.view]);
    if (this.view === WORLD_VIEW) places.push(...new Set(hidden.map(([, look]) => look)));
    const shown = new Set();
    for (const place of places) {
      shown.add(`ground ${looks[place][0]}`);
      for (const [shape] of looks[place][1]) shown.add(shape);
    }
    for (const [, , , move] of frames) for (const [shape] of move?.[2] ?? []) shown.add(shape);
    const keys = ART.legend
      .filter(([, [ground, figures]]) => shown.has(figures[0]?.[0] ?? `ground ${ground}`))
      .map((entry) => legendKey("li", entry));
    if ([...shown].some((name) => name.startsWith("ground heat"))) {
      keys.unshift(element("li", ...ART.heatLegend.map((entry) => legendKey("span", entry))));
      keys[0].className = "scale";
    }
    this.part(".legend").replaceChildren(...keys);
  }
}
