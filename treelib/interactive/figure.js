// Shows the frame that the slider, a pointer or a finger picks. It does no arithmetic of the book's.
function play(figure, { slider: sliderName, height, start, dataSets }) {
  figure.querySelector(".live")?.remove();
  const live = figure.appendChild(document.createElement("div"));
  live.className = "live";
  live.innerHTML = `<label>Responses <select></select></label>
    <svg height="${height}" aria-hidden="true"></svg>
    <label><input type="range" min="0"><span></span></label>
    <div class="says"></div>`;
  const [menu, picture, slider, name, caption] = live.querySelectorAll("select, svg, input, span, .says");
  menu.append(...dataSets.map((dataSet) => new Option(dataSet.name)));
  if (dataSets.length === 1) menu.parentElement.remove();
  name.textContent = sliderName;
  menu.dataset.lmSuppressShortcuts = slider.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the keys

  const { grips } = dataSets[0];
  slider.max = grips.length - 1;
  slider.value = start;
  slider.style.marginLeft = `calc(${grips[0]}% - 8px)`; // so that the thumb sits under the picture's own mark
  slider.style.width = `calc(${grips.at(-1) - grips[0]}% + 16px)`;

  function show() {
    const { pieces, captions } = dataSets[menu.selectedIndex];
    const frame = slider.valueAsNumber;
    picture.innerHTML = pieces.map((piece) => (Array.isArray(piece) ? piece[frame] : piece)).join("");
    caption.textContent = slider.ariaValueText = captions[frame];
  }

  function follow(event) {
    const { left, width } = picture.getBoundingClientRect();
    const distances = grips.map((grip) => Math.abs(grip - (100 * (event.clientX - left)) / width));
    slider.value = distances.indexOf(Math.min(...distances));
    show();
  }

  live.addEventListener("input", show);
  picture.addEventListener("click", follow);
  picture.addEventListener("pointermove", (event) => {
    // A finger that is scrolling the page moves more up or down than sideways.
    if (event.buttons === 1 && Math.abs(event.movementX) > Math.abs(event.movementY)) follow(event);
  });
  show();
}
