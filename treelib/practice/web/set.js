// A practice set: one problem at a time, with its answer box and a button for the next.
const typeset = (part) => {
  // JupyterLab keeps its MathJax to itself, so there the formulas stay as plain text.
  const startup = window.MathJax?.startup;
  if (!startup?.promise) return;
  startup.promise = startup.promise.then(() => {
    for (const formula of part.querySelectorAll("[data-tex]")) {
      const pieces = formula.dataset.tex.split("\n");
      formula.replaceChildren();
      delete formula.dataset.tex;
      pieces.forEach((piece, index) => {
        if (index) formula.append(" ");
        add(formula, "span", { className: "math", textContent: `\\(${piece}\\)` });
      });
    }
    return MathJax.typesetPromise([part]);
  });
};

const drawSet = (set, { boxes, others }) => {
  if (set.querySelector("form")) return;
  const [question, solution] = set.querySelectorAll(".treelib-question, .treelib-solution");
  const fold = solution.parentElement;
  fold.onkeydown = keepKeys;
  const pages = [[question.innerHTML, solution.innerHTML], ...others];
  const box = add(set, "div", { className: "treelib-answer" });
  fold.before(box);
  const next = add(add(set, "div", { className: "treelib-answer" }), "form", { onkeydown: keepKeys });
  add(next, "button", { textContent: "Another one" });
  const counter = add(next, "span");
  counter.style.marginLeft = "1em";
  let shown = 0;
  const drawControls = () => {
    drawBox(box, boxes[shown]);
    counter.textContent = `Problem ${shown + 1} of ${pages.length}`;
  };
  next.onsubmit = (event) => {
    event.preventDefault();
    shown = (shown + 1) % pages.length;
    window.MathJax?.typesetClear?.([set]);
    [question.innerHTML, solution.innerHTML] = pages[shown];
    fold.open = false;
    drawControls();
    typeset(set);
    // A screen reader now reads the new question, and Tab leads on to its box.
    question.tabIndex = -1;
    Object.assign(question.style, { outline: 0, scrollMargin: "5em" });
    question.focus({ preventScroll: true });
    question.scrollIntoView({ block: "nearest" });
  };
  drawControls();
  addEventListener("DOMContentLoaded", () => typeset(set));
};
