// Draws a page's charts, and again when its width changes.
const redraw = () => (window.zodiakDrawn = drawPlots(document, Plotly));
new ResizeObserver(redraw).observe(document.body);
redraw();
