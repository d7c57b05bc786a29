// A list of which only the rows in sight exist, so that it may be of any length.
/* exported LongList, element */

const ROW_PIXELS = 24;
const TALLEST_LIST = 8e6;  // browsers cap an element's height

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

class LongList {
  // `box` holds an element of the list's full height, which holds one for the rows.
  constructor(box, {cellsOf, chosen, choose}) {
    Object.assign(this, {box, cellsOf, chosen, choose, items: []});
    box.addEventListener("scroll", () => this.showRows());
    new ResizeObserver(() => this.revealChosen()).observe(box);
  }

  setItems(items) {
    this.items = items;
    this.box.firstChild.style.height = `${Math.min(items.length * ROW_PIXELS, TALLEST_LIST)}px`;
    this.box.scrollTop = 0;
    this.showRows();
  }

  rowsInSight() {
    return Math.max(Math.floor(this.box.clientHeight / ROW_PIXELS), 1);
  }

  rowsPerScrolledPixel() {
    const {items, box} = this;
    return Math.max(items.length - this.rowsInSight(), 0) / Math.max(box.scrollHeight - box.clientHeight, 1);
  }

  firstRowInSight() {
    return Math.round(this.box.scrollTop * this.rowsPerScrolledPixel());
  }

  rowOf(item) {
    const row = element("div", {onclick: () => this.choose(item)}, ...this.cellsOf(item));
    row.setAttribute("role", "option");
    row.setAttribute("aria-selected", item === this.chosen());
    return row;
  }

  showRows() {
    const first = this.firstRowInSight();
    const items = this.items.slice(first, first + this.rowsInSight());
    this.box.firstChild.firstChild.replaceChildren(...items.map(item => this.rowOf(item)));
  }

  revealChosen() {
    const row = this.items.indexOf(this.chosen());
    const first = Math.min(Math.max(this.firstRowInSight(), row - this.rowsInSight() + 1), row);
    if (row >= 0) this.box.scrollTop = first / this.rowsPerScrolledPixel() || 0;
    this.showRows();
  }

  step(rows) {
    const row = Math.min(Math.max(this.items.indexOf(this.chosen()) + rows, 0), this.items.length - 1);
    if (row >= 0) this.choose(this.items[row]);
  }
}
