// @ts-check
// Uses the page as a person would, and leaves what it saw in the title.
{
  /** @type {(selector: string) => HTMLElement[]} */
  const select = (selector) => Array.from(document.querySelectorAll(selector));

  /**
   * @param {Record<string, string>} filters
   * @returns {(string | undefined)[]} The kinds of the findings that are visible.
   */
  const visibleWith = (filters) => {
    for (const control of select("#filters [name]")) {
      Object.assign(control, { value: filters[control.getAttribute("name") ?? ""] ?? "" });
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const visible = select(".finding").filter((finding) => finding.checkVisibility());
    return visible.map((finding) => finding.dataset.kind);
  };

  const places = [".message", ".shader", ".log", ".values", ".sides"];
  const seen = {
    all: visibleWith({}),
    kind: visibleWith({ kind: "panic" }),
    target: visibleWith({ target: "wgsl-in" }),
    blame: visibleWith({ blame: "both" }),
    system: visibleWith({ system: "windows" }),
    status: visibleWith({ status: "new" }),
    text: visibleWith({ text: "DEPOSIT" }),
    contradictory: visibleWith({ kind: "panic", target: "wgsl-in" }),
    marked: select(".sides mark").map((mark) => mark.textContent),
    points: select("#plot circle").length,
    literal: places.map((place) => select(place)[0].textContent?.includes("<img src=x")),
    // The page has one script of its own, and this is the other.
    injected: select("img, a[href], script").length - 2 + Number("ran" in window),
  };
  document.title = `«${JSON.stringify(seen)}»`;
}
