"""`medrules lsp`."""

from click import option

from medrules.cli.options import command
from medrules.cli.scope import Scope
from medrules.extras import require
from medrules.messages import tr


@command
@option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Many clients add it unasked.
def run(scope: Scope) -> int:
    """Run a language server on standard input and output. An editor starts it."""
    require("lsp", tr("the language server"))
    from medrules.lsp.server import serve

    serve(scope.profile)
    return 0
