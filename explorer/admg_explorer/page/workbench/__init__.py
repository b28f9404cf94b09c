"""Panel widgets and Bokeh plots for parameters and data."""
