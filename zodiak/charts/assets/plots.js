// Draws each .zk-plot under `root` from its data-figure, in the colors of the page around it.
function drawPlots(root, Plotly) {
  const drawings = [];
  for (const plot of root.querySelectorAll(".zk-plot")) {
    const width = plot.clientWidth;
    const ink = getComputedStyle(plot).color;
    const wanted = `${width} ${ink} ${plot.dataset.figure}`;
    if (!width || plot.drawn === wanted) continue;
    plot.drawn = wanted;
    const { data, layout } = JSON.parse(plot.dataset.figure);
    Object.assign(layout, { width, paper_bgcolor: "rgba(0,0,0,0)", font: { ...layout.font, color: ink } });
    drawings.push(Plotly.react(plot, data, layout, { displayModeBar: false }));
  }
  return Promise.all(drawings);
}
