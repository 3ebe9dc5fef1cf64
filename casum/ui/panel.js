// Shows a piece of HTML, and reports a click on any element in it that has `data-do`.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".casum");
  if (root.shown === data) return;
  const scrolled = root.querySelector(".scroll")?.scrollTop ?? 0;
  const focused = root.contains(document.activeElement) && document.activeElement.dataset.on;
  // A count that was opened stays open, at the same place, while its sentences are clicked.
  const unfolded = new Map(
    [...root.querySelectorAll("details[open]")].map((d) => [d.dataset.name, d.lastChild.scrollTop]),
  );
  root.shown = root.innerHTML = data;
  for (const details of root.querySelectorAll("details")) {
    details.open = unfolded.has(details.dataset.name);
    details.lastChild.scrollTop = unfolded.get(details.dataset.name) ?? 0;
  }
  const again = focused && [...root.querySelectorAll(`[data-on="${CSS.escape(focused)}"]`)];
  if (again) {
    const kind = root.readsByKey ? ".sentence" : "a, button";
    again.find((each) => each.matches(kind))?.focus({ preventScroll: true });
  }

  const ask = (element) => {
    root.readsByKey = element.matches(".sentence");
    setTriggerValue("click", { ...element.dataset });
    if (element.dataset.do !== "open") return;
    // In a narrow window the source is not beside the summary, but far below it.
    const sheet = document.querySelector(".casum .sheet"), top = sheet?.getBoundingClientRect().top;
    if (sheet && !root.contains(sheet) && (top < 0 || top > innerHeight - 200)) sheet.scrollIntoView();
  };
  root.onclick = (event) => {
    const asked = event.target.closest("[data-do]");
    if (!asked) return;
    event.preventDefault();
    // A drag across the text is for copying it.
    if (asked.tagName === "BUTTON" || !event.detail || !String(getSelection())) ask(asked);
  };
  root.onkeydown = (event) => {
    if (!event.target.matches(".sentence") || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    ask(event.target);
  };

  const box = root.querySelector(".scroll"), opened = box?.querySelector(".opened");
  if (!opened) return;
  const inSight = (top) =>
    top <= opened.offsetTop && opened.offsetTop + opened.offsetHeight <= top + box.clientHeight;
  box.scrollTop = [scrolled, 0].find(inSight) ?? opened.offsetTop - box.clientHeight / 4;
}
