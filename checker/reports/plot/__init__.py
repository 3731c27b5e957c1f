"""Layout of the picture of points and centres. templates/plot.html renders it as SVG."""
