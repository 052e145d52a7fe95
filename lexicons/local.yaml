# Your own terms. This file comes first, so its codes win, and no import changes it.
# An entry with the name of an existing concept adds its variants to that concept.
format: 1
label: disease
source: {name: local}
concepts:
