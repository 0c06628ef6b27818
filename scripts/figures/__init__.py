"""The figures that `plot.py` draws.

`battlesim example plot.py` and the Python package join these modules into one file, in the order
that `src/cli/plot_script.rs` lists. So no two of them may define the same name, and each import of
one by another must take one line.
"""
