"""The version of medrules."""

VERSION = "0.2.0"
