"""Results in, charts and pictures out."""

from zodiak.charts.builders import bars, heatmap, lines, sankey
from zodiak.charts.chart import Chart
from zodiak.charts.distributions import distribution

__all__ = ["Chart", "bars", "distribution", "heatmap", "lines", "sankey"]
