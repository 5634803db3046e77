"""One file for each kind of device. Each defines `KIND`, and is found by being here."""

import pkgutil
from importlib import import_module

from ..kind import DeviceKind

# By domain.
KINDS: dict[str, DeviceKind] = {
    domain: kind
    for module in pkgutil.iter_modules(__path__)
    for kind in [import_module(f"{__name__}.{module.name}").KIND]
    for domain in kind.domains
}
