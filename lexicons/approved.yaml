# Proposals accepted in `medrules review`.
format: 1
label: disease
source: {name: approved}
concepts:
