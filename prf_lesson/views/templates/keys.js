// Every widget brings this script, and the first one to arrive starts it.
window.prfKeys ??= (() => {
  const listen = (type, listener) => window.addEventListener(type, listener, true);
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  const LIVE = ".prf:not(.jupyter-widgets-disconnected)";
  const DEAD = ".prf.jupyter-widgets-disconnected"; // its kernel has stopped
  const CELLS = ".jp-Cell";

  // Shift+Enter in JupyterLab runs a cell again, which resets its explorer and closes its folds.
  // So if the learner is using a cell's output, it only goes to the next cell.

  // What the learner last pressed or tabbed to. The focus does not tell: a slider or a picture
  // leaves it to the cell, and a control that is removed or disabled leaves it to the page.
  let used = null;
  const note = ({ target }) => {
    const output = target.closest(".jp-OutputArea-output");
    used = output && { output, cell: output.closest(CELLS) };
  };
  listen("pointerdown", note);
  listen("focusin", (event) => event.target.contains(used?.output ?? null) || note(event));

  // A saved fold looks like a new one, but its cell must still be run.
  const ran = new WeakSet();
  const hasRun = (cell) => {
    const notebook = cell.closest(".jp-Notebook");
    const isPassed = cell.matches(`:has(~ ${CELLS} ${LIVE})`);
    const isEdited = cell.matches(".jp-mod-dirty");
    return (ran.has(cell) || isPassed) && !isEdited && !notebook.querySelector(DEAD);
  };

  const isInUse = (cell) => {
    const hasFold = cell.querySelector(".jp-OutputArea details");
    return used?.cell === cell && (cell.querySelector(LIVE) || (hasFold && hasRun(cell)));
  };

  // Press Check or Save for an answer that has no verdict yet. Says whether it was a typed one.
  const handIn = (question) => {
    const judged = question.querySelector("[data-judged]")?.dataset.judged;
    const typed = question.querySelector("[type=text]")?.value.trim();
    const isWaiting = typed ? typed !== judged : question.querySelector(":checked") && !judged;
    if (isWaiting) question.querySelector("button").click();
    return Boolean(isWaiting && typed);
  };

  // JupyterLab's own keys. ipywidgets hides from it every key that is pressed in a box.
  const RUN = { key: "Enter", keyCode: 13, shiftKey: true };
  const NEXT_CELL = { key: "ArrowDown", keyCode: 40 };
  const NEW_CELL = { key: "b", keyCode: 66 };
  const press = (cell, key) => {
    cell.focus({ preventScroll: true }); // a box sends what was typed when it loses the focus
    cell.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }));
  };

  listen("keydown", (event) => {
    if (event.key !== "Enter" || !event.shiftKey) return;
    const cell = event.target === document.body ? used?.cell : event.target.closest(CELLS);
    if (!cell) return;
    if (!isInUse(cell)) {
      ran.add(cell);
      if (event.target.matches(`${DEAD} input`)) {
        swallow(event);
        press(cell, RUN);
      }
      return;
    }
    swallow(event);
    const question = [...cell.querySelectorAll(".prf-answer")].find((box) => box.offsetParent);
    const isVerdictToRead = question && handIn(question);
    const isLast = !cell.matches(`:has(~ ${CELLS})`);
    if (!isVerdictToRead) press(cell, isLast ? NEW_CELL : NEXT_CELL);
  });

  // The second half of a double click on a button does nothing if the button acts only once, or
  // if the page has scrolled and something else is under the pointer.
  let pressed = null;
  for (const type of ["mousedown", "click", "dblclick"]) {
    listen(type, (event) => {
      if (event.detail === 1 && type === "mousedown") pressed = event.target.closest(".prf button");
      if (event.detail < 2 || !pressed) return;
      const isRepeat = event.detail === 2 && pressed.matches(".prf-once");
      if (isRepeat || !pressed.contains(event.target)) swallow(event);
    });
  }

  // A widget's HTML is replaced whole, which would close a fold that the learner has opened in it.
  const keepOpen = new MutationObserver((changes) => {
    for (const { target, removedNodes } of changes) {
      const before = document.createElement("div");
      before.append(...removedNodes);
      const open = [...before.querySelectorAll("[open] > summary")].map((old) => old.textContent);
      for (const summary of target.querySelectorAll("summary")) {
        if (open.includes(summary.textContent)) summary.parentElement.open = true;
      }
    }
  });
  listen("click", ({ target }) => {
    const html = target.closest(".prf summary")?.closest(".widget-html-content");
    if (html) keepOpen.observe(html, { childList: true });
  });

  listen("animationend", ({ target, animationName }) => {
    if (animationName.startsWith("prf-")) target.closest(CELLS).classList.remove(animationName);
  });
  return true;
})();

// kit.css scrolls to the cell of a new widget. A :has() rule could find it, but slows every redraw.
this.closest(".jp-Cell")?.classList.add(this.closest(".prf-tall") ? "prf-arrive-tall" : "prf-arrive");
