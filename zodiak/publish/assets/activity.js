// The bar above an activity. Widgets keep no state in a notebook, so a pupil's work is saved as a copy of the page.
const zodiakActions = { work: downloadWork };

function downloadFile(name, text) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([text])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// A copy that needs no script: fields hold what was typed, and formulas are plain MathML.
function frozen(part) {
  if (part.matches(".cm-content")) {
    const textContent = [...part.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n");
    return Object.assign(document.createElement("pre"), { textContent });
  }
  const copy = part.cloneNode(true);
  const fields = part.querySelectorAll("input, textarea, option");
  copy.querySelectorAll("input, textarea, option").forEach((field, index) => {
    const { value, checked, selected, type } = fields[index];
    if (field.matches("option")) field.toggleAttribute("selected", selected);
    else if (field.matches("textarea")) field.textContent = value;
    else if (type === "checkbox") field.toggleAttribute("checked", checked);
    else field.setAttribute("value", value);
  });
  for (const control of copy.querySelectorAll("input, textarea, select, button")) control.inert = true;
  for (const formula of copy.querySelectorAll("mjx-container")) formula.replaceWith(formula.querySelector("math") ?? "");
  for (const extra of copy.querySelectorAll("script, .jp-InternalAnchorLink, .anchor-link, .zk-languages, .modebar")) extra.remove();
  return copy;
}

function downloadWork() {
  const { name, title } = document.getElementById("zodiak-bar").dataset;
  const copy = document.implementation.createHTMLDocument(title);
  const add = (parent, kind, properties) => parent.appendChild(Object.assign(copy.createElement(kind), properties));
  copy.documentElement.lang = document.documentElement.lang;
  add(copy.head, "meta").setAttribute("charset", "utf-8");
  add(copy.head, "meta", { name: "viewport", content: "width=device-width, initial-scale=1" });
  const ours = [...document.querySelectorAll("style")].filter((style) => style.textContent.includes(".zk-panel") || style.id.startsWith("plotly"));
  const rules = new Set(ours.map((style) => [...style.sheet.cssRules].map((rule) => rule.cssText).join("\n")));
  const page = "body { max-width: 1000px; margin: auto; padding: 16px; font: 17px/1.5 system-ui, sans-serif } body > * { margin: 12px 0 }";
  add(copy.head, "style", { textContent: [page, ...rules].join("\n") });
  const parts = document.querySelectorAll(".jp-RenderedMarkdown, .jp-CodeCell .cm-content, .jp-OutputArea-output");
  for (const part of parts) if (part.offsetHeight && !part.parentElement.closest(".jp-OutputArea-output")) copy.body.append(frozen(part));
  downloadFile(`${name}.html`, `<!DOCTYPE html>\n${copy.documentElement.outerHTML}`);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest?.("#zodiak-bar [data-do]");
  if (button) zodiakActions[button.dataset.do](button);
});
document.documentElement.lang = document.getElementById("zodiak-bar")?.lang ?? document.documentElement.lang;
