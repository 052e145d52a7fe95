"""The version of medrules."""

VERSION = "0.1.0"
