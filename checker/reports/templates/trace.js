// Shows one round at a time. The URL fragment names the round, so that links and Back work.
const [slider, backButton, nextButton, roundLabel] = ["slider", "back", "next", "number"].map(
  id => document.getElementById(id));
const sections = [...document.querySelectorAll(".round")];

function showRound(requestedRound) {
  const round = Math.min(Math.max(requestedRound, 1), sections.length);
  sections.forEach((section, index) => section.classList.toggle("current", index + 1 === round));
  slider.value = round;
  roundLabel.value = `Round ${round} of ${sections.length}`;
  backButton.ariaDisabled = round === 1;
  nextButton.ariaDisabled = round === sections.length;
  if (pointData) renderPointTables(round);
}

function goToRound(requestedRound) {
  showRound(requestedRound);
  history.replaceState(null, "", `#round-${slider.value}`);
}

function showRoundFromUrl() {
  showRound(Number(location.hash.match(/^#round-(\d+)$/)?.[1] ?? 1));
}

// A large run has up to a million distances, so they are computed here, one round at a time.
// A coordinate is [numerator, denominator], and BigInt keeps the arithmetic exact.
function renderPointTables(round) {
  document.querySelectorAll(".listing").forEach(listing => listing.replaceChildren());
  for (const listing of sections[round - 1].querySelectorAll(".listing")) {
    const {centres, labels} = pointData.runs[listing.dataset.run][round - 1];
    const rows = [...labels].map((label, index) => renderPointRow(index, centres, Number(label)));
    listing.innerHTML = `<h3>Every point</h3><table class="values wide"><thead>
      <tr><th>point<th>squared distances<th>label<tbody>${rows.join("")}</table>`;
  }
}

function renderPointRow(index, centres, label) {
  const distances = centres.map(centre => formatSquaredDistance(pointData.points[index], centre));
  const cells = distances.map((distance, centre) => {
    const text = `c${centre + 1}:&nbsp;${distance}`;
    return distance === distances[label] ? `<b>${text}</b>` : text;
  });
  const name = pointData.names[index];
  return `<tr><th>${name}<td class="exact">${cells.join(", ")}<td>c${label + 1}`;
}

function formatSquaredDistance(point, centre) {
  const [x, y] = point.map(BigInt);
  const [xNum, xDen, yNum, yDen] = centre.flat().map(BigInt);
  const numerator = ((x * xDen - xNum) * yDen) ** 2n + ((y * yDen - yNum) * xDen) ** 2n;
  const denominator = (xDen * yDen) ** 2n;
  const gcd = computeGcd(numerator, denominator);
  return gcd === denominator ? `${numerator / gcd}` : `${numerator / gcd}/${denominator / gcd}`;
}

function computeGcd(a, b) {
  return b ? computeGcd(b, a % b) : a;
}

backButton.onclick = () => goToRound(slider.valueAsNumber - 1);
nextButton.onclick = () => goToRound(slider.valueAsNumber + 1);
slider.oninput = () => goToRound(slider.valueAsNumber);
document.onkeydown = ({target, key, altKey, ctrlKey, metaKey, shiftKey}) => {
  const step = {ArrowLeft: -1, ArrowRight: 1}[key];
  const isHandledByBrowser = altKey || ctrlKey || metaKey || shiftKey || target === slider;
  if (step && !isHandledByBrowser) goToRound(slider.valueAsNumber + step);
};
window.onhashchange = window.onpageshow = showRoundFromUrl;
showRoundFromUrl();
