"""The Share button, which only the server's page has."""

from pathlib import Path
from typing import Any

from superclub_dsl.protocol.calls import Call, long_method, problem


@long_method
def page(call: Call, names: list[str]) -> dict[str, Any]:
    """What `share` would write for these rules, named after the last, for the browser to download."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    from superclub_dsl.share.gathering import gather
    from superclub_dsl.share.sharing import pack

    gathered = gather([call.folder.rules_name(each) for each in names])
    out = f"{Path(names[-1]).stem if names else 'workshop'}.html"
    # Packing changes the current folder, on which the other calls depend.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
        content, listing, warnings = apart.submit(pack, gathered, out).result()
    return listing | {"html": content.decode(), "problems": [problem(each) for each in warnings]}
