"""`share`: the workshop and some rules as one file, which runs in a browser. See web/README.md."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.share.sharing import SharedFile, pack, share
    from superclub_dsl.share.software import built
else:
    __getattr__ = exports(__name__)
