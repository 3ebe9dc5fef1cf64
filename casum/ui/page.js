// What a page needs from the browser and Streamlit doesn't offer.
const DOUBLE_CLICK_MS = 750;

export default function ({ data }) {
  document.cookie = data.cookie;
  if (!window.casum) {
    window.casum = {};
    ignoreSecondClicks();
    reportFailedUploads();
  }
  if (window.casum.place !== data.place) document.querySelector(".stMain")?.scrollTo(0, 0);
  window.casum.place = data.place;
}

// By the second click of a double click, another card's button may lie under the pointer.
function ignoreSecondClicks() {
  let last;
  const guard = (event) => {
    if (!event.detail || !event.target.closest("[data-do], .stButton")) return;
    const again =
      last &&
      event.timeStamp - last.timeStamp < DOUBLE_CLICK_MS &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < 5;
    if (again) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = event;
    }
  };
  document.addEventListener("click", guard, true);
}

// A file that is too big, or whose upload fails, never reaches the server. Only its chip in the
// uploader says so, and that is gone as soon as the other files have been taken.
function reportFailedUploads() {
  const seen = new WeakSet();
  const report = () => {
    for (const chip of document.querySelectorAll(".stFileChip[aria-invalid]")) {
      if (seen.has(chip)) continue;
      seen.add(chip);
      const name = chip.querySelector(".stFileChipName").title;
      const cause = chip.querySelector("[role=alert]").textContent.replace("Error: ", "");
      failures().appendChild(document.createElement("p")).textContent =
        `${name} was not uploaded: ${cause}`;
    }
  };
  const watched = { subtree: true, childList: true, attributeFilter: ["aria-invalid"] };
  new MutationObserver(report).observe(document.body, watched);
}

function failures() {
  let box = document.querySelector(".upload-failures");
  if (!box) {
    box = document.body.appendChild(document.createElement("div"));
    Object.assign(box, { className: "upload-failures", role: "alert" });
    const dismiss = box.appendChild(document.createElement("button"));
    Object.assign(dismiss, { textContent: "Dismiss", onclick: () => box.remove() });
  }
  return box;
}
