# Runs in gdb. Prints, for each module and each call of `stop`, every number in the variables declared above the call.
import json
from collections.abc import Iterator

import gdb


def numbers(name: str, value: gdb.Value) -> Iterator[tuple[str, str]]:
    kind = value.type.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_STRUCT:
        # A static member has no position.
        for field in (field for field in kind.fields() if hasattr(field, "bitpos")):
            # A base class has a name in one debug set, and none in the others.
            is_named = field.name and not field.is_base_class
            yield from numbers(f"{name}.{field.name}" if is_named else name, value[field])
    elif kind.code == gdb.TYPE_CODE_ARRAY:
        for index in range(kind.range()[1] + 1):
            yield from numbers(f"{name}[{index}]", value[index])
    elif kind.code != gdb.TYPE_CODE_PTR and not value.is_optimized_out:
        number = "%.4g" % float(value) if kind.code == gdb.TYPE_CODE_FLT else str(int(value))
        yield name, "synthetic" if "<synthetic pointer>" in str(value) else number


def shown(frame: gdb.Frame) -> dict[str, str]:
    found = {}
    while frame and frame.find_sal().symtab and frame.find_sal().symtab.filename.endswith((".cl", ".cpp")):
        block, line = frame.block(), frame.find_sal().line
        while block:
            for symbol in block:
                is_variable = symbol.is_variable or symbol.is_argument or symbol.is_constant
                if is_variable and not symbol.name.startswith("__") and 0 < symbol.line < line:
                    try:
                        found.update(numbers(f"{symbol.name}:{symbol.line}", symbol.value(frame)))
                    except gdb.error:
                        pass
            block = None if block.function else block.superblock
        frame = frame.older()
    return found


modules = []


class Begin(gdb.Breakpoint):
    def stop(self) -> None:
        modules.append([])


class Stop(gdb.Breakpoint):
    def stop(self) -> None:
        # A SYCL program is one module, and does not call `begin`.
        if not modules:
            modules.append([])
        modules[-1].append(shown(gdb.newest_frame().older()))


gdb.execute("set breakpoint pending on")
Begin("-qualified begin")
Stop("-qualified stop")
gdb.execute("run")
print("HALTS", json.dumps(modules))
