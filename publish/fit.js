// Paper cannot scroll. Shrink each formula, table and listing that is too wide, and name any that would
// become too small to read or that still reaches past the margin.
async (smallest) => {
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  const room = (element) => {
    const box = element.parentElement.closest("p, li, dd, div, section");
    const style = getComputedStyle(box);
    return box.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  };
  const width = (element) => Math.max(element.offsetWidth, element.matches("pre") ? element.scrollWidth : 0);
  const wide = [...document.querySelectorAll("article :is(table, pre, mjx-math:not(table *))")]
    .filter((element) => width(element) > room(element) + 1)
    .map((element) => [element, (0.99 * room(element)) / width(element)]);
  for (const [element, zoom] of wide) element.style.zoom = zoom;

  const tiny = wide.filter(([, zoom]) => zoom < smallest).map(([element]) => element);
  const clipped = [...document.querySelectorAll("article :is(table, pre, mjx-math, img, svg, p)")].filter(
    (element) => element.getBoundingClientRect().right > document.body.clientWidth + 1,
  );
  const words = (element) => (element.closest("mjx-container") ?? element).textContent.trim().slice(0, 60);
  return [...tiny, ...clipped].map((element) => `${element.closest("section").id}: ${words(element)}`);
};
