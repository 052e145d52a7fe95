"""Reads a Bundle into strict FHIR R4 models, and prints what they hold."""

import json
import sys
from pathlib import Path

from fhirclient.models.bundle import Bundle

print(json.dumps(Bundle(json.loads(Path(sys.argv[1]).read_bytes()), strict=True).as_json()))
