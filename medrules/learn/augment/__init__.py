"""Making more labelled text: the NTCIR-16 paper's three methods, and swapping mentions."""
