"""The pages' controls, under the command-line flags that they stand for. Advice names these instead."""

from medrules.messages import deferred

CONTROLS = {
    "--text-column": deferred("Columns with the text"),
    "--name": deferred("Name of the lexicon"),
    "--label": deferred("Label"),
    "--term": deferred("Column of terms"),
    "--force": deferred("Update even if most entries would go"),
}
