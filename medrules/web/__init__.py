"""The workbench: a local web server over the functions that the commands use."""
