// Paints looks on a canvas. What a cell looks like was decided before the page was written.

const FONT = getComputedStyle(HOST).fontFamily;
const OUTLINES = new Map(
  Object.values(ART.shapes).flat().map(([outline]) => [outline, new Path2D(outline)]),
);

// In CSS pixels.
const AXIS = 24;
const SMALLEST_LETTERED_CELL = 19;
const SMALLEST_SPACED_CELL = 12;
const SMALLEST_MARK = 16;

const BOARDS = [];

function colour(role) {
  return screenPalette()[role];
}

function paintShape(pen, name, x, y, scale, angle = 0) {
  pen.save();
  pen.translate(x, y);
  pen.scale(scale, scale);
  pen.rotate((angle * Math.PI) / 180);
  pen.lineCap = pen.lineJoin = "round";
  for (const [outline, fill, stroke, width, dashes] of ART.shapes[name]) {
    if (fill) {
      pen.fillStyle = colour(fill);
      pen.fill(OUTLINES.get(outline));
    }
    if (stroke) {
      pen.strokeStyle = colour(stroke);
      pen.lineWidth = width;
      pen.setLineDash(dashes);
      pen.stroke(OUTLINES.get(outline));
    }
  }
  pen.restore();
}

// One cell as a canvas of its own, `pixels` device pixels wide.
function tile([ground, figures, label, ink], pixels) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = pixels;
  const pen = canvas.getContext("2d");
  const shown = pixels / devicePixelRatio;
  pen.scale(pixels / 100, pixels / 100);
  pen.translate(50, 50);
  pen.fillStyle = colour(ground);
  if (shown < SMALLEST_SPACED_CELL) {
    pen.fillRect(-50, -50, 100, 100);
  } else {
    pen.roundRect(-48, -48, 96, 96, 9);
    pen.fill();
  }
  for (const figure of figures) paintShape(pen, ...figure);
  if (label && shown >= SMALLEST_LETTERED_CELL) {
    const cramped = shown < 44;
    pen.font = `bold ${cramped ? 44 : 25}px ${FONT}`;
    pen.fillStyle = colour(ink);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillText(cramped ? label.replace("%", "") : label, 0, 2, 72);
  }
  return canvas;
}

// A board's rows and columns, with the numbers that its game gives them.
class Grid {
  constructor({ down, across, acrossFirst }) {
    Object.assign(this, { down, across, acrossFirst, height: down.length, width: across.length });
  }

  place(cell) {
    return [Math.floor(cell / this.width), cell % this.width];
  }

  name(cell) {
    const [row, column] = this.place(cell);
    const numbers = [this.down[row], this.across[column]];
    return `(${this.acrossFirst ? numbers.reverse() : numbers})`;
  }
}

// Shows up to `span` by `span` cells of a grid, and repaints only those that changed.
class Board {
  constructor(holder, grid, looks, span = Infinity) {
    const [rows, columns] = [Math.min(span, grid.height), Math.min(span, grid.width)];
    Object.assign(this, { holder, grid, looks, rows, columns, top: 0, left: 0, pixels: 0 });
    [this.cellPen, this.markPen] = [0, 1].map(() =>
      holder.appendChild(document.createElement("canvas")).getContext("2d"),
    );
    this.layOut();
    new ResizeObserver(() => this.layOut()).observe(holder);
    new IntersectionObserver(() => this.layOut(), { rootMargin: "100%" }).observe(holder);
    BOARDS.push(this);
    DARK_SCHEME.addEventListener("change", () => this.layOut());
  }

  layOut() {
    const room = Math.floor((this.holder.clientWidth - AXIS) * devicePixelRatio);
    const { top, bottom } = this.holder.getBoundingClientRect();
    // Printing starts every board of a class, and their canvases would fill the memory.
    if (room <= 0 || top > 2 * innerHeight + 1 || bottom < -innerHeight - 1) return;
    // Tiny cells are rounded up and the canvas shrunk, or the board would not fill its place.
    const exact = room / Math.max(this.rows, this.columns);
    this.pixels = exact < 12 ? Math.ceil(exact) : Math.floor(exact);
    this.ratio = devicePixelRatio * Math.max(1, this.pixels / exact);
    this.margin = Math.round(AXIS * this.ratio);
    for (const { canvas } of [this.cellPen, this.markPen]) {
      [canvas.width, canvas.height] = [this.edge(this.columns), this.edge(this.rows)];
      canvas.style.width = `${canvas.width / this.ratio}px`;
    }
    this.tiles = [];
    this.painted = new Int32Array(this.rows * this.columns).fill(-1);
    this.paint();
  }

  centreOn(cell) {
    const first = (middle, span, size) => Math.max(0, Math.min(middle - (span >> 1), size - span));
    const [row, column] = this.grid.place(cell);
    this.top = first(row, this.rows, this.grid.height);
    this.left = first(column, this.columns, this.grid.width);
  }

  // `lookOf` gives a cell's place in `looks`; `inset` is another board to outline on this one.
  show(lookOf, marks, inset = null) {
    this.picture = { lookOf, marks, inset };
    this.paint();
  }

  cellAt({ clientX, clientY }) {
    const box = this.cellPen.canvas.getBoundingClientRect();
    const [row, column] = [clientY - box.top, clientX - box.left].map((offset) =>
      Math.floor((offset * this.ratio - this.margin) / this.pixels),
    );
    return this.holds(row, column) ? this.cellIn(row, column) : null;
  }

  cellIn(row, column) {
    return (this.top + row) * this.grid.width + this.left + column;
  }

  holds(row, column) {
    return Math.min(row, column) >= 0 && row < this.rows && column < this.columns;
  }

  edge(place) {
    return this.margin + place * this.pixels;
  }

  paint() {
    if (!this.picture || !this.pixels) return;
    this.paintCells();
    this.markPen.clearRect(0, 0, this.edge(this.columns), this.edge(this.rows));
    this.paintAxes();
    this.paintInset();
    this.paintMarks();
  }

  // Paper gets a drawing: a canvas is blurred there, and blank if it was never on the screen.
  drawForPaper() {
    if (!this.picture) return;
    const { grid, rows, columns, top, left } = this;
    const side = Math.max(rows, columns);
    const [size, stride] = [4.2 * side, Math.ceil(side / 12)];
    const number = (text, x, y) => vectorText(text, x, y, size, ART.light.faint);
    const parts = [];
    for (let row = 0; row < rows; row++) {
      if (row % stride === 0) parts.push(number(grid.down[top + row], -50 - size, 100 * row));
      for (let column = 0; column < columns; column++) {
        const look = this.looks[this.picture.lookOf(this.cellIn(row, column))];
        parts.push(vectorLook(ART.light, look, 100 * column, 100 * row));
      }
    }
    for (let column = 0; column < columns; column += stride) {
      parts.push(number(grid.across[left + column], 100 * column, -50 - size));
    }
    for (const [shape, row, column] of this.visibleMarks()) {
      parts.push(vectorShape(ART.light, shape, 100 * column, 100 * row, Math.max(1, side / 20)));
    }
    const margin = 2 * size;
    const box = [-50 - margin, -50 - margin, 100 * columns + margin + 8, 100 * rows + margin + 8];
    this.drawing?.remove();
    this.drawing = vector("svg", { class: "drawing", viewBox: box.join(" ") }, parts);
    this.holder.append(this.drawing);
  }

  paintCells() {
    const { rows, columns, painted } = this;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const look = this.picture.lookOf(this.cellIn(row, column));
        if (painted[row * columns + column] === look) continue;
        painted[row * columns + column] = look;
        this.paintCell(look, this.edge(column), this.edge(row));
      }
    }
  }

  paintCell(look, x, y) {
    const { cellPen, pixels } = this;
    const [ground, figures] = this.looks[look];
    if (pixels < SMALLEST_SPACED_CELL * devicePixelRatio && !figures.length) {
      // Most cells of a large board are bare, and filling is much cheaper than copying.
      cellPen.fillStyle = colour(ground);
      cellPen.fillRect(x, y, pixels, pixels);
    } else {
      cellPen.clearRect(x, y, pixels, pixels);
      cellPen.drawImage((this.tiles[look] ??= tile(this.looks[look], pixels)), x, y);
    }
  }

  paintAxes() {
    const pen = this.markPen;
    const stride = [1, 2, 5, 10, 20, 50].find((n) => n * this.pixels >= 24 * this.ratio) ?? 100;
    pen.font = `${12 * this.ratio}px ${FONT}`;
    pen.fillStyle = colour("faint");
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (let column = 0; column < this.columns; column += stride) {
      const number = this.grid.across[this.left + column];
      pen.fillText(number, this.edge(column + 0.5), this.margin * 0.55);
    }
    for (let row = 0; row < this.rows; row += stride) {
      pen.fillText(this.grid.down[this.top + row], this.margin * 0.45, this.edge(row + 0.5));
    }
  }

  paintInset() {
    const { inset } = this.picture;
    if (!inset) return;
    const sides = [inset.columns * this.pixels, inset.rows * this.pixels];
    this.markPen.strokeStyle = colour("ink");
    this.markPen.lineWidth = 1.5 * this.ratio;
    this.markPen.strokeRect(this.edge(inset.left), this.edge(inset.top), ...sides);
  }

  *visibleMarks() {
    for (const [shape, cell] of this.picture.marks) {
      const [down, across] = this.grid.place(cell);
      const [row, column] = [down - this.top, across - this.left];
      if (this.holds(row, column)) yield [shape, row, column];
    }
  }

  paintMarks() {
    for (const [shape, row, column] of this.visibleMarks()) {
      const scale = Math.max(this.pixels, SMALLEST_MARK * this.ratio) / 100;
      paintShape(this.markPen, shape, this.edge(column + 0.5), this.edge(row + 0.5), scale);
    }
  }
}
