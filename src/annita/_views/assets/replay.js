// One replay: its boards and its controls.

const SPEEDS = [1, 2, 5, 20, 100, 500, 2000];
const LONGEST_PLAY_SECONDS = 60;
const LARGEST_WITHOUT_CLOSE_UP = 20;
const CLOSE_UP_SPAN = 7;
const COUNTER_WORLD_SPAN = 8;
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

class Replay {
  constructor(root, film) {
    root.append(HOST.querySelector("template").content.cloneNode(true));
    root.classList.add("mounted");
    // A click anywhere in it then brings it the keys.
    root.tabIndex = -1;
    const timeline = new Timeline(film);
    Object.assign(this, { root, film, timeline, grid: timeline.grid, chosen: null, playing: null });
    this.notes = new Notes(root, timeline);
    this.legend = new Legend(this.part(".legend"), timeline);
    this.board = this.addBoard(".board");
    const isLarge = Math.max(this.grid.height, this.grid.width) > LARGEST_WITHOUT_CLOSE_UP;
    this.part(".close-up").hidden = !isLarge;
    this.closeUp = isLarge ? this.addBoard(".close-up", CLOSE_UP_SPAN) : null;
    this.counter = new Board(this.part(".supposed"), this.grid, film.looks, COUNTER_WORLD_SPAN);
    this.addControls();
    this.restore({});
    DARK_SCHEME.addEventListener("change", () => this.showLegend());
  }

  state() {
    return { at: this.timeline.at, view: this.view, chosen: this.chosen };
  }

  restore({ at = this.film.start, view = 0, chosen = null }) {
    this.pause();
    this.timeline.seek(at);
    this.chosen = chosen;
    this.setView(view);
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  addBoard(selector, span) {
    const board = new Board(this.part(selector), this.grid, this.film.looks, span);
    board.holder.addEventListener("click", (event) => {
      const cell = board.cellAt(event);
      this.choose(cell === this.chosen ? null : cell);
      // On a narrow screen the answer is below the board.
      if (this.chosen !== null) this.part(".why").scrollIntoView({ block: "nearest" });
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
    this.faultButtons = this.film.flaws.map(({ step, kind, when }) => {
      const label = this.film.flaws.length > 1 ? `${kind}, ${when}` : "the fault";
      const button = this.part(".to-faults").appendChild(element("button", `Go to ${label}`));
      button.addEventListener("click", () => this.toFault(step));
      return button;
    });
    const { first, end } = this.timeline;
    this.slider = Object.assign(this.part("input"), { max: end, min: first });
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.leap = Math.ceil((end - first) / 10);
    this.speed = SPEEDS.find((speed) => speed * LONGEST_PLAY_SECONDS >= end - first) ?? SPEEDS.at(-1);
  }

  // Says whether the key was ours. Enter and Space belong to a button that has the focus.
  press({ key, target, shiftKey, ctrlKey, altKey, metaKey }) {
    if (ctrlKey || altKey || metaKey || (key === " " && target.matches("button"))) return false;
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
  leapBack() { this.go(this.timeline.at - this.leap); }
  leapForward() { this.go(this.timeline.at + this.leap); }
  faster() { this.changeSpeed(1); }
  slower() { this.changeSpeed(-1); }

  changeSpeed(notches) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed;
    this.showControls();
  }

  forget() {
    // The button that closes the answer goes with it, and must not take the focus along.
    if (this.part(".close").matches(":focus")) this.root.focus({ preventScroll: true });
    this.choose(null);
  }

  toFault(step) {
    this.chosen = null;
    this.go(step);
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
      due += (Math.min(now - (before ?? now), 250) / 1000) * this.speed;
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
    this.show();
  }

  show() {
    const move = this.timeline.nextMove();
    const why = this.chosen === null ? null : this.timeline.why(this.chosen);
    this.notes.showMove(move);
    this.notes.showCell(why);
    this.showBoards(move, why);
    this.showLegend();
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
    if (why?.counter) {
      this.counter.centreOn(this.chosen);
      this.counter.show(why.counter.lookOf, [["chosen", this.chosen]]);
    }
    marks = [...marks, ...this.timeline.flags()];
    const lookOf = (cell) => this.timeline.lookOf(cell, this.view);
    this.closeUp?.centreOn(this.chosen ?? this.timeline.focus());
    this.closeUp?.show(lookOf, marks);
    this.board.show(lookOf, marks, this.closeUp);
  }

  showLegend(palette = screenPalette()) {
    this.legend.show(this.view, palette);
  }

  showControls() {
    const { at, first, end } = this.timeline;
    const isPlaying = this.playing !== null;
    this.slider.value = at;
    this.root.classList.toggle("playing", isPlaying);
    this.part(".move").setAttribute("aria-live", isPlaying ? "off" : "polite");
    this.part("[data-do=toggle]").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    this.notes.write(".speed", `${this.speed}/s`);
    const spent = {
      first: at === first,
      back: at === first,
      forward: at === end,
      last: at === end,
      slower: this.speed === SPEEDS[0],
      faster: this.speed === SPEEDS.at(-1),
    };
    // A button that was disabled or hidden would lose the focus, and the keys with it.
    for (const [action, isSpent] of Object.entries(spent)) {
      this.part(`[data-do=${action}]`).setAttribute("aria-disabled", isSpent);
    }
    this.faultButtons.forEach((button, each) =>
      button.setAttribute("aria-disabled", this.film.flaws[each].step === at && this.chosen === null),
    );
  }
}
