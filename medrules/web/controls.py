"""The pages' controls, under the command-line flags that they stand for. Advice names these instead."""

from medrules.messages import deferred

CONTROLS = {
    "--text-column": deferred("Column with the text"),
}
