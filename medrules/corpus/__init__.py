"""Reading notes and labelled text as users saved them, and writing results."""
