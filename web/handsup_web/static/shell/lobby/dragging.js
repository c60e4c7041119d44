// Putting a list's rows in order by dragging. The rows only slide until the drop, since a row that
// was moved in the document would lose the finger.

/**
 * Props for the grip of a row, which needs `touch-action: none`.
 * @param {number} rows How many of the list's first rows can change places.
 * @param {(place: number) => void} drop
 */
export function grip(rows, drop) {
  function onpointerdown(down) {
    const handle = down.currentTarget;
    const row = handle.closest("li");
    const all = [...row.parentElement.children].slice(0, rows);
    const [from, stepPx] = [all.indexOf(row), row.offsetHeight];
    const fingerPx = (event) => event.clientY - row.parentElement.getBoundingClientRect().top + row.parentElement.scrollTop;
    const startPx = fingerPx(down);
    let to = from;

    function move(event) {
      const byPx = Math.max(-from * stepPx, Math.min((all.length - 1 - from) * stepPx, fingerPx(event) - startPx));
      to = from + Math.round(byPx / stepPx);
      all.forEach((other, place) => {
        const makesWay = place > from && place <= to ? -1 : Number(place < from && place >= to);
        other.style.transform = `translateY(${other === row ? byPx : makesWay * stepPx}px)`;
      });
    }

    function end(event) {
      Object.assign(handle, { onpointermove: null, onpointerup: null, onlostpointercapture: null });
      for (const other of all) other.style.transform = "";
      delete row.dataset.lifted;
      if (event.type === "pointerup" && to !== from) drop(to);
    }

    if (down.button || handle.onpointermove) return;
    handle.setPointerCapture(down.pointerId);
    row.dataset.lifted = "";
    Object.assign(handle, { onpointermove: move, onpointerup: end, onlostpointercapture: end });
  }
  return { onpointerdown };
}
