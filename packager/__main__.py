import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from packager import linux, macos, portable, windows
from packager.freezing import freeze
from packager.icons import derive_icons
from packager.order import CHECKOUT, SYSTEM, BuildFailed, Order, read_order
from packager.staging import stage
from packager.tools import require


def build(order: Order) -> list[Path]:
    system = {"windows": windows, "macos": macos}.get(SYSTEM, linux)
    if system is linux:
        require("objdump", "Install binutils.")
    if order.wants_installer:
        system.find_tool()
    if order.work.exists():
        shutil.rmtree(order.work)

    print(f"Building version {order.version}. This takes about two minutes.", flush=True)
    source = order.work / "source"
    stage(order, source / "clipferry")
    derive_icons(order.logo or CHECKOUT / "resources" / "icon.svg", order.icons)
    freeze(order, source)
    if system is windows:
        windows.write_installer_source(order)

    app = macos.bundle(order) if system is macos else order.app
    with ThreadPoolExecutor() as pool:
        packing = [pool.submit(portable.archive, app, order.output(".tar.gz"))]
        if order.wants_installer:
            packing.append(pool.submit(system.installer, order))
    return [app, *(each.result() for each in packing)]


if __name__ == "__main__":
    try:
        for made in build(read_order(sys.argv[1:])):
            print(f"{portable.size_of(made) / 1e6:5.0f} MB  {made.relative_to(CHECKOUT).as_posix()}")
    except (BuildFailed, OSError) as failure:
        sys.exit(str(failure))
